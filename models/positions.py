"""A position is the state of every cell of a click board. This module reads the ways of writing one.

The states are numbered from 0, and a cell is *on* if its state is not 0. In Mudcraft, on means forest. On the
board square:2x2, these all give the same position:

    [1, 4]              the cells that are on
    ["#.", ".#"]        rows of marks
    [[1, 0], [0, 1]]    rows of states
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from gridproof.models.board import Board
from gridproof.models.pictures import as_lists, as_row, is_matrix
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted

# The marks of a drawing. The letter O is left out: some mean a lit lamp by it, and others a zero.
LIT = "#1*xX"
DARK = ".0-_"
HOLE = "~"
DIGITS = "0123456789"

PositionLike = Iterable[int] | Iterable[str] | Iterable[Iterable[int]]

_STATE_OF_MARK = {
    **dict.fromkeys(LIT, 1),
    **dict.fromkeys(DARK + HOLE, 0),
    **{digit: int(digit) for digit in DIGITS},
}


class Position(frozenset[int]):
    """The set of the cells that are on."""

    higher: Mapping[int, int] = {}  # the state of each cell whose state is above 1

    @classmethod
    def of(cls, states: Mapping[int, int]) -> Self:
        """Return the position in which the cells have these states. A cell that is left out has state 0."""
        position = cls([cell for cell, state in states.items() if state != 0])
        position.higher = {cell: state for cell, state in states.items() if state > 1}
        return position

    def state_of(self, cell: int) -> int:
        """Return the state of a cell, which is 0 if it is off."""
        return self.higher.get(cell, 1) if cell in self else 0

    def __eq__(self, other: object) -> bool:
        """Compare the states. A plain set stands for the position in which its cells have state 1."""
        has_same_cells = super().__eq__(other) is True  # and not NotImplemented
        return has_same_cells and self.higher == getattr(other, "higher", {})

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()  # a class that defines __eq__ does not inherit __hash__

    def __repr__(self) -> str:
        if self.higher:
            states = {cell: self.state_of(cell) for cell in sorted(self)}
            return f"Position.of({states})"
        return repr(frozenset(self))


def as_position(written: PositionLike, board: Board, states: int, what: str) -> Position:
    """Check a user's position against the board and the number of states, and return it.

    `what` names the position in an error message.
    """
    written = materialised(written, what)
    rows = rows_of_marks(written)
    if rows:
        position = _from_rows(rows, board, what)
    else:
        position = Position(board.cell_set(written, what))
        position.higher = getattr(written, "higher", {})
    for cell, state in position.higher.items():
        if state >= states:
            raise PuzzleError(
                f"{what}: cell {cell} is in state {state}, and the states are 0 to {states - 1}"
            )
    lit_holes = position & board.holes
    if lit_holes:
        raise PuzzleError(f"{what}: cell {min(lit_holes)} is a hole, so it cannot be on")
    return position


def materialised(written: PositionLike, what: str) -> Position | list[Any]:
    """Turn the iterators and arrays in a user's position into lists, so that it can be read twice."""
    return written if isinstance(written, Position) else as_lists(written, what)


def rows_of_marks(written: Position | list[Any]) -> list[str] | None:
    """Return the rows of a position as strings of one mark a cell, or None if it is not written as rows."""
    if not isinstance(written, list) or not written:
        return None
    if is_matrix(written):
        return [as_row(row, DIGITS) for row in written]
    if all(isinstance(row, str) for row in written):
        return [row.replace(" ", "") for row in written]
    return None


def _from_rows(rows: list[str], board: Board, what: str) -> Position:
    """Return the position that rows of marks show."""
    marks = "".join(rows)
    stray = marks.strip("".join(_STATE_OF_MARK))  # it starts at the first unknown mark
    if stray:
        raise PuzzleError(f"{what}: a row has a digit for each cell, and {quoted(stray[0])} is none")
    _check_shape(rows, board, what)
    undeclared_holes = {cell for cell, mark in enumerate(marks, 1) if mark == HOLE} - board.holes
    if undeclared_holes:
        cell = min(undeclared_holes)
        raise PuzzleError(f'{what}: cell {cell} is drawn as a hole, and is not among the "holes"')
    return Position.of({cell: _STATE_OF_MARK[mark] for cell, mark in enumerate(marks, 1)})


def _check_shape(rows: list[str], board: Board, what: str) -> None:
    """Check that the rows have the board's shape or, if that is unknown, its number of cells."""
    if board.row_lengths:
        height = len(board.row_lengths)
        if len(rows) != height:
            raise PuzzleError(f"{what}: {plural(len(rows), 'row')}, and {board.name} has {height}")
        for number, (row, length) in enumerate(zip(rows, board.row_lengths, strict=True), 1):
            if len(row) != length:
                raise PuzzleError(
                    f"{what}: row {number} has {plural(len(row), 'cell')}, and {board.name} has {length}"
                )
    cell_count = sum(map(len, rows))
    if cell_count != board.size:
        raise PuzzleError(f"{what}: {plural(cell_count, 'cell')}, and the board has {board.size:,}")
