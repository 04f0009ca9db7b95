"""The rotations and reflections of a click puzzle, by which duplicates are found."""

from collections.abc import Iterator
from itertools import permutations, product

from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle

Coordinates = tuple[int, ...]  # a square has two, and a hexagon has three
Contents = tuple[int, int, bool, bool]  # a cell's start, its target, whether it is forbidden, and a hole

# These keys of a puzzle's data are either moved by a symmetry, or are only credits. The others are its rules.
_NOT_RULES = ("board", "start", "target", "forbidden", "holes", "name", "author", "copyright")


def canonical_form(puzzle: ClickPuzzle) -> object:
    """Return a value that is the same for a puzzle and for all its rotations and reflections.

    No symmetries are looked for if the board has no shape, or if the puzzle lists its buttons' effects.
    """
    board = puzzle.board
    rules = {key: value for key, value in puzzle.data().items() if key not in _NOT_RULES}
    if board.name is None or "effects" in rules:
        return puzzle.content()
    shape = board.name.partition(":")[0]
    return shape, sorted(rules.items()), min(_turned_and_mirrored(puzzle))


def number_of_orientations(puzzle: ClickPuzzle) -> int:
    """Count the different puzzles on the same board that are this one's rotations and reflections."""
    if puzzle.board.name is None or "effects" in puzzle.data():
        return 1
    images = list(_turned_and_mirrored(puzzle))
    # An image is on another board if its outline, its holes or its forbidden cells have moved.
    boards = [[(place, cell[2:]) for place, cell in image] for image in images]
    return len({tuple(image) for image, board in zip(images, boards, strict=True) if board == boards[0]})


def _turned_and_mirrored(puzzle: ClickPuzzle) -> Iterator[list[tuple[Coordinates, Contents]]]:
    """Yield the puzzle's cells under each rotation and reflection, starting with the puzzle as it is."""
    contents = [
        (
            puzzle.start.state_of(cell),
            puzzle.target.state_of(cell),
            cell in puzzle.forbidden,
            cell in puzzle.holes,
        )
        for cell in puzzle.board.cells
    ]
    for coordinates in _images(puzzle.board):
        yield sorted(zip(coordinates, contents, strict=True))


def _images(board: Board) -> Iterator[list[Coordinates]]:
    """Yield the coordinates of all the cells, under each rotation and reflection.

    Such a symmetry puts the axes in some order, and reverses some of them. The two axes of squares can be
    reversed separately, which gives 8 symmetries. The three axes of hexagons are reversed together, which
    gives 12.
    """
    axes = list(zip(*_coordinates(board), strict=True))  # each has one coordinate of every cell
    sign_choices = list(product((1, -1), repeat=2)) if board.has_squares else [(1, 1, 1), (-1, -1, -1)]
    for reordered_axes, signs in product(permutations(axes), sign_choices):
        moved_axes = []
        for axis, sign in zip(reordered_axes, signs, strict=True):
            values = [sign * value for value in axis]
            least = min(values)
            moved_axes.append([value - least for value in values])  # so that every image starts at 0
        yield list(zip(*moved_axes, strict=True))


def _coordinates(board: Board) -> list[Coordinates]:
    """Return the column and row of each square, or the cube coordinates of each hexagon, which sum to 0."""
    rows = enumerate(board.row_lengths or ())
    if board.has_squares:
        return [(x, y) for y, length in rows for x in range(length)]
    # Here x counts half cells from the middle of the row, so the coordinates are twice the usual ones.
    return [(x - y, -x - y, 2 * y) for y, length in rows for x in range(1 - length, length, 2)]
