"""The mirror images and rotations of a click board."""

from collections.abc import Iterator
from itertools import permutations, product

from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle

_TASK = ("board", "start", "target", "forbidden", "holes", "name", "author", "copyright")


def canonical_form(puzzle: ClickPuzzle) -> object:
    """The same for all the images. A board without a shape, or with effects of its own, has only the one."""
    board, rules = puzzle.board, {key: value for key, value in puzzle.data().items() if key not in _TASK}
    if board.name is None or "effects" in rules:
        return puzzle.content()
    cells = [
        (
            puzzle.start.state_of(cell),
            puzzle.target.state_of(cell),
            cell in puzzle.forbidden,
            cell in puzzle.holes,
        )
        for cell in board.cells
    ]
    image = min(sorted(zip(places, cells, strict=True)) for places in _images(board))
    return board.name.partition(":")[0], sorted(rules.items()), image


def _images(board: Board) -> Iterator[list[tuple[int, ...]]]:
    """The cells' places in each.

    Hexagons have three axes, and each image puts the axes in some order and direction.
    """
    rows = enumerate(board.row_lengths or ())
    if board.has_squares:
        places: list[tuple[int, ...]] = [(x, y) for y, length in rows for x in range(length)]
        directions = list(product((1, -1), repeat=2))
    else:
        places = [(x - y, -x - y, 2 * y) for y, length in rows for x in range(1 - length, length, 2)]
        directions = [(1, 1, 1), (-1, -1, -1)]
    for axes, signs in product(permutations(zip(*places, strict=True)), directions):
        moved = [[sign * at for at in axis] for axis, sign in zip(axes, signs, strict=True)]
        yield list(
            zip(
                *([at - least for at in axis] for axis, least in zip(moved, map(min, moved), strict=True)),
                strict=True,
            )
        )
