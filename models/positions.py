"""The state of every cell of a click board, and the ways in which people write it."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from gridproof.models.board import Board
from gridproof.models.pictures import as_lists, as_row, is_matrix
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted

# In a drawing. The letter O is left out: some mean a lit lamp by it, and others a zero.
LIT, DARK, HOLE = "#1*xX", ".0-_", "~"
DIGITS = "0123456789"

# The cells that are on, or rows of states.
PositionLike = Iterable[int] | Iterable[str] | Iterable[Iterable[int]]

_STATE_OF = dict.fromkeys(LIT, 1) | dict.fromkeys(DARK + HOLE, 0) | {digit: int(digit) for digit in DIGITS}


class Position(frozenset[int]):
    """The set of the cells that are on. Those that are in a state above 1 are also in `higher`, with it."""

    higher: Mapping[int, int] = {}

    @classmethod
    def of(cls, states: Mapping[int, int]) -> Self:
        position = cls(filter(states.get, states))
        position.higher = {cell: state for cell, state in states.items() if state > 1}
        return position

    def state_of(self, cell: int) -> int:
        return self.higher.get(cell, 1) if cell in self else 0

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.higher == getattr(other, "higher", {})

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        if self.higher:
            return f"Position.of({ {cell: self.state_of(cell) for cell in sorted(self)} })"
        return repr(frozenset(self))


def as_written(position: PositionLike, what: str) -> Any:
    """It can then be gone through more than once."""
    return position if isinstance(position, Position) else as_lists(position, what)


def rows_in(written: Any) -> list[str] | None:
    """The marks of each row, if the position is written as rows."""
    if not isinstance(written, list) or not written:
        return None
    if is_matrix(written):
        return [as_row(row, DIGITS) for row in written]
    return [row.replace(" ", "") for row in written] if all(isinstance(row, str) for row in written) else None


def as_position(written: PositionLike, board: Board, states: int, what: str) -> Position:
    """A user's position, checked against the board."""
    written = as_written(written, what)
    if rows := rows_in(written):
        position = _from_rows(rows, board, what)
    else:
        position = Position(board.cell_set(written, what))
        position.higher = getattr(written, "higher", {})
    for cell, state in position.higher.items():
        if state >= states:
            raise PuzzleError(
                f"{what}: cell {cell} is in state {state}, and the states are 0 to {states - 1}"
            )
    if missing := position & board.holes:
        raise PuzzleError(f"{what}: cell {min(missing)} is a hole, so it cannot be on")
    return position


def _from_rows(rows: list[str], board: Board, what: str) -> Position:
    marks = "".join(rows)
    if stray := marks.strip("".join(_STATE_OF)):
        raise PuzzleError(f"{what}: a row has a digit for each cell, and {quoted(stray[0])} is none")
    if board.row_lengths and len(rows) != len(board.row_lengths):
        raise PuzzleError(
            f"{what}: {plural(len(rows), 'row')}, and {board.name} has {len(board.row_lengths)}"
        )
    for number, (row, length) in enumerate(zip(rows, board.row_lengths or (), strict=False), 1):
        if len(row) != length:
            raise PuzzleError(
                f"{what}: row {number} has {plural(len(row), 'cell')}, and {board.name} has {length}"
            )
    if len(marks) != board.size:
        raise PuzzleError(f"{what}: {plural(len(marks), 'cell')}, and the board has {board.size:,}")
    if drawn := {cell for cell, mark in enumerate(marks, 1) if mark == HOLE} - board.holes:
        raise PuzzleError(f'{what}: cell {min(drawn)} is drawn as a hole, and is not among the "holes"')
    return Position.of({cell: _STATE_OF[mark] for cell, mark in enumerate(marks, 1)})
