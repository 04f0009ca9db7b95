"""The boards of click puzzles: which cells there are, and which touch."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, islice, pairwise

from gridproof.models.frozen import Frozen
from gridproof.models.validation import (
    MAX_BOARD_CELLS,
    MAX_SIDE,
    PuzzleError,
    TooLarge,
    items_of,
    whole_number,
)
from gridproof.utilities.wording import quoted

_SQUARE_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1))
_HEX_STEPS = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))  # x counts half cells


class Board(Frozen):
    """Cells numbered from 1 in reading order. `name` and `row_lengths` are None for a neighbour list.

    A hole keeps its number, and touches nothing.
    """

    name: str | None
    neighbour_lists: tuple[tuple[int, ...], ...]
    row_lengths: tuple[int, ...] | None
    holes: frozenset[int] = frozenset()
    _whole: "Board | None" = None  # as it was before the holes were made

    def __init__(
        self,
        neighbour_lists: tuple[tuple[int, ...], ...],
        name: str | None = None,
        row_lengths: tuple[int, ...] | None = None,
    ) -> None:
        self._set(neighbour_lists=neighbour_lists, name=name, row_lengths=row_lengths)

    @property
    def size(self) -> int:
        return len(self.neighbour_lists)

    @property
    def cells(self) -> range:
        return range(1, self.size + 1)

    @property
    def written(self) -> str | tuple[tuple[int, ...], ...]:
        """The board as a puzzle file gives it, which is without its holes."""
        return self.name or (self._whole or self).neighbour_lists

    @property
    def has_squares(self) -> bool:
        return (self.name or "").startswith(("square", "torus"))

    def with_holes(self, holes: Iterable[int]) -> "Board":
        """With these holes in place of any that it had."""
        whole = self._whole or self
        if not (holes := whole.cell_set(holes, "holes")):
            return whole
        lists = (
            tuple(other for other in near if other not in holes and cell not in holes)
            for cell, near in enumerate(whole.neighbour_lists, 1)
        )
        board = Board(tuple(lists), self.name, self.row_lengths)
        board._set(holes=holes, _whole=whole)
        return board

    def in_rows(self, marks: str) -> list[str]:
        """A character for each cell, cut into rows. A board of unknown shape is a single row."""
        return [marks[a:b] for a, b in pairwise([0, *accumulate(self.row_lengths or (self.size,))])]

    def neighbours(self, cell: int) -> tuple[int, ...]:
        return self.neighbour_lists[cell - 1]

    def cell_set(self, cells: Iterable[int], what: str) -> frozenset[int]:
        """A user's list of cells, checked against this board."""
        return frozenset(cell_number(cell, self.size, what) for cell in items_of(cells, what))

    def parts(self, cells: Iterable[int]) -> list[list[int]]:
        """`cells` in groups that do not touch each other, each rising, in order of their first cells."""
        unseen = set(cells)
        parts = []
        for first in sorted(unseen):
            if first in unseen:
                unseen.remove(first)
                part = [first]
                for cell in part:
                    found = unseen.intersection(self.neighbours(cell))
                    unseen -= found
                    part += found
                parts.append(sorted(part))
        return parts

    def __repr__(self) -> str:
        return repr(self.written)


BoardLike = Board | str | Iterable[Iterable[int]]


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    return _named_board(board) if isinstance(board, str) else _listed_board(board)


def board_of_rows(lengths: list[int]) -> Board | None:
    """The rectangle, hexagon or triangle whose rows have these lengths."""
    if len(set(lengths)) == 1 and lengths[0]:
        return as_board(f"square:{lengths[0]}x{len(lengths)}")
    if lengths == hexagon_rows((len(lengths) + 1) // 2):
        return as_board(f"hex:{lengths[0]}")
    return as_board(f"triangle:{len(lengths)}") if lengths == [*range(1, len(lengths) + 1)] else None


def cell_number(value: object, size: int, what: str, noun: str = "cell") -> int:
    cell = whole_number(value, f"{what}: a {noun}")
    if not 1 <= cell <= size:
        raise PuzzleError(f"{what}: there is no {noun} {quoted(cell)}; the {noun}s are 1 to {size}")
    return cell


def hexagon_rows(side: int) -> list[int]:
    return [2 * side - 1 - abs(y) for y in range(1 - side, side)]


@lru_cache(maxsize=32)
def _named_board(name: str) -> Board:
    plain = "".join(name.lower().split())
    if match := re.fullmatch(r"(hex|triangle):0*([1-9][0-9]{0,8})", plain):
        return _of_hexagons(match[1], int(match[2]))
    if match := re.fullmatch(r"(square|torus):0*([1-9][0-9]{0,8})x0*([1-9][0-9]{0,8})", plain):
        return _rectangle(match[1], int(match[2]), int(match[3]))
    raise PuzzleError(
        f"a board is hex:N, triangle:N, square:WxH, torus:WxH or neighbour lists, not {quoted(name)}"
    )


def _of_hexagons(shape: str, side: int) -> Board:
    _require_size(3 * side * (side - 1) + 1 if shape == "hex" else side * (side + 1) // 2)
    lengths = hexagon_rows(side) if shape == "hex" else range(1, side + 1)
    places = [(x, y) for y, length in enumerate(lengths) for x in range(1 - length, length, 2)]
    around = [[(x + dx, y + dy) for dx, dy in _HEX_STEPS] for x, y in places]
    return Board(_numbered(places, around), f"{shape}:{side}", tuple(lengths))


def _rectangle(shape: str, width: int, height: int) -> Board:
    _require_size(width * height)
    if max(width, height) > MAX_SIDE:
        raise TooLarge(f"a board of {width}x{height}")
    places = [(x, y) for y in range(height) for x in range(width)]
    around = [[(x + dx, y + dy) for dx, dy in _SQUARE_STEPS] for x, y in places]
    if shape == "torus":
        around = [[(x % width, y % height) for x, y in near] for near in around]
    return Board(_numbered(places, around), f"{shape}:{width}x{height}", (width,) * height)


def _numbered(
    places: list[tuple[int, int]], around: list[list[tuple[int, int]]]
) -> tuple[tuple[int, ...], ...]:
    number = {place: cell for cell, place in enumerate(places, 1)}
    # On a narrow torus a step can lead home, or two steps to one cell. It is a neighbour once at most.
    return tuple(
        tuple(sorted({number[other] for other in near if other in number and other != place}))
        for place, near in zip(places, around, strict=True)
    )


def _listed_board(written: Iterable[Iterable[int]]) -> Board:
    lists = list(islice(items_of(written, "board"), MAX_BOARD_CELLS + 1))
    if not lists:
        raise PuzzleError("a board needs at least one cell")
    _require_size(len(lists))
    neighbour_lists = []
    for cell, near in enumerate(lists, 1):
        what = f"the neighbours of cell {cell}"
        neighbours = {cell_number(other, len(lists), what) for other in items_of(near, what)}
        if cell in neighbours:
            raise PuzzleError(f"cell {cell} is listed as its own neighbour")
        neighbour_lists.append(tuple(sorted(neighbours)))
    return Board(tuple(neighbour_lists))


def _require_size(cells: int) -> None:
    if cells > MAX_BOARD_CELLS:
        raise PuzzleError(f"the board is too large: the limit is {MAX_BOARD_CELLS:,} cells on a click board")


def tally_drawing(board: Board, cells: Iterable[int], once: str = "1") -> str:
    """The board with how often each cell is among `cells`. A plus sign stands for more than 9."""
    times, marks = Counter(cells), f".{once}23456789+"
    return laid_out(board, "".join([marks[min(10, times[cell])] for cell in board.cells]))


def laid_out(board: Board, marks: str) -> str:
    """A character for each cell, in the shape of the board. A hole is left blank."""
    if board.holes:
        marks = "".join([" " if cell in board.holes else mark for cell, mark in enumerate(marks, 1)])
    longest = max(board.row_lengths or (board.size,))
    return "\n".join([" " * (longest - len(row)) + " ".join(row) for row in board.in_rows(marks)])
