"""The boards of click puzzles: which cells there are, and which of them touch.

A board is given by its name, or by a list of the neighbours of each cell. The names are:

    hex:N         a hexagon of hexagonal cells, with N cells on a side
    triangle:N    a triangle of hexagonal cells, with N cells on a side
    square:WxH    a rectangle of square cells, each touching up to four others
    torus:WxH     such a rectangle whose opposite edges touch
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from gridproof.models.validation import MAX_BOARD_CELLS, MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

NeighbourLists = tuple[tuple[int, ...], ...]  # for each cell in turn, its neighbours in rising order
Point = tuple[int, int]  # x to the right, and y downwards

_SQUARE_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1))
_HEX_STEPS = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))  # x counts half cells


@dataclass(frozen=True, repr=False)
class Board:
    """Cells numbered from 1 in reading order, and their neighbours.

    A hole is a cell that is taken out of the board. It keeps its number, and touches nothing.
    """

    neighbour_lists: NeighbourLists
    name: str | None = None  # None for a board that is given by its neighbour lists
    row_lengths: tuple[int, ...] | None = None  # likewise
    holes: frozenset[int] = frozenset()
    _whole: "Board | None" = None  # if there are holes, the board as it was before they were made

    @property
    def size(self) -> int:
        """The number of cells, including the holes."""
        return len(self.neighbour_lists)

    @property
    def cells(self) -> range:
        """The numbers of the cells, including the holes."""
        return range(1, self.size + 1)

    @property
    def as_json(self) -> str | NeighbourLists:
        """The board as a puzzle file gives it: its name, or its neighbour lists before holes were made."""
        if self.name:
            return self.name
        return self._without_holes().neighbour_lists

    @property
    def has_squares(self) -> bool:
        """Whether the cells are squares. It is False for any board that is given by its neighbour lists."""
        return self.name is not None and self.name.startswith(("square", "torus"))

    def neighbours(self, cell: int) -> tuple[int, ...]:
        """Return the cells that touch a cell, in rising order."""
        return self.neighbour_lists[cell - 1]

    def with_holes(self, holes: Iterable[int]) -> "Board":
        """Return the board with these holes in place of any that it had. They must be cells of it."""
        whole = self._without_holes()
        holes = frozenset(holes)
        if not holes:
            return whole
        neighbour_lists = tuple(
            () if cell in holes else tuple(other for other in neighbours if other not in holes)
            for cell, neighbours in enumerate(whole.neighbour_lists, 1)
        )
        return Board(neighbour_lists, self.name, self.row_lengths, holes, whole)

    def _without_holes(self) -> "Board":
        return self._whole or self

    def split_rows(self, marks: str) -> list[str]:
        """Cut a string of one character a cell into the board's rows. A board of unknown shape is one row."""
        row_ends = accumulate(self.row_lengths or (self.size,))
        return [marks[start:end] for start, end in pairwise([0, *row_ends])]

    def components(self, cells: Iterable[int]) -> list[list[int]]:
        """Split the cells into connected components. Each is sorted, and they come by their lowest cells."""
        unvisited = set(cells)
        components = []
        for first in sorted(unvisited):
            if first not in unvisited:
                continue
            unvisited.remove(first)
            component = [first]
            for cell in component:  # a breadth-first search: the list grows as it is read
                reached = unvisited.intersection(self.neighbours(cell))
                unvisited -= reached
                component += reached
            components.append(sorted(component))
        return components

    def __repr__(self) -> str:
        return repr(self.as_json)


def hexagon_rows(side: int) -> list[int]:
    """Return the lengths of the rows of a hexagon. For a side of 3, they are 3, 4, 5, 4 and 3."""
    return [2 * side - 1 - abs(y) for y in range(1 - side, side)]


@lru_cache(maxsize=32)
def named_board(name: str) -> Board:
    """Build the board of this name. Case, spaces and leading zeros are ignored."""
    normalised = "".join(name.lower().split())
    number = "0*([1-9][0-9]{0,8})"
    if match := re.fullmatch(f"(hex|triangle):{number}", normalised):
        return _board_of_hexagons(match[1], int(match[2]))
    if match := re.fullmatch(f"(square|torus):{number}x{number}", normalised):
        return _board_of_squares(match[1], int(match[2]), int(match[3]))
    raise PuzzleError(
        f"a board is hex:N, triangle:N, square:WxH, torus:WxH or neighbour lists, not {quoted(name)}"
    )


def _board_of_hexagons(shape: str, side: int) -> Board:
    """Build a "hex" or a "triangle". Each row is centred on x = 0, and its cells are 2 apart."""
    if shape == "hex":
        check_cell_count(3 * side * (side - 1) + 1)
        row_lengths = hexagon_rows(side)
    else:
        check_cell_count(side * (side + 1) // 2)
        row_lengths = list(range(1, side + 1))
    points = [(x, y) for y, length in enumerate(row_lengths) for x in range(1 - length, length, 2)]
    adjacent = {(x, y): [(x + dx, y + dy) for dx, dy in _HEX_STEPS] for x, y in points}
    return Board(_neighbour_lists(adjacent), f"{shape}:{side}", tuple(row_lengths))


def _board_of_squares(shape: str, width: int, height: int) -> Board:
    """Build a "square" or a "torus"."""
    check_cell_count(width * height)
    if max(width, height) > MAX_SIDE:
        raise TooLarge(f"a board of {width}x{height}")
    points = [(x, y) for y in range(height) for x in range(width)]
    if shape == "torus":
        adjacent = {
            (x, y): [((x + dx) % width, (y + dy) % height) for dx, dy in _SQUARE_STEPS] for x, y in points
        }
    else:
        adjacent = {(x, y): [(x + dx, y + dy) for dx, dy in _SQUARE_STEPS] for x, y in points}
    return Board(_neighbour_lists(adjacent), f"{shape}:{width}x{height}", (width,) * height)


def _neighbour_lists(adjacent: dict[Point, list[Point]]) -> NeighbourLists:
    """Number the cells, which are the keys, from 1, and list for each the adjacent points that are cells.

    On a narrow torus, a step can lead back to its own cell, and two steps can lead to the same cell. A cell
    is never its own neighbour, and never a neighbour twice.
    """
    cell_at = {point: cell for cell, point in enumerate(adjacent, 1)}
    return tuple(
        tuple(sorted({cell_at[other] for other in others if other in cell_at and other != point}))
        for point, others in adjacent.items()
    )


def check_cell_count(cell_count: int) -> None:
    """Raise PuzzleError if a board of so many cells exceeds the limit."""
    if cell_count > MAX_BOARD_CELLS:
        raise PuzzleError(f"the board is too large: the limit is {MAX_BOARD_CELLS:,} cells on a click board")
