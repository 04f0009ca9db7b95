"""Reads the ways of writing a position. On the board square:2x2, these all give the same one:

[1, 4]              the cells that are on
["#.", ".#"]        rows of marks
[[1, 0], [0, 1]]    rows of states

The word "all" is the position in which every cell that is not a hole has the state 1.
"""

from collections.abc import Iterable
from typing import Any, cast

from gridproof.models.board import Board, hexagon_rows
from gridproof.models.click_rules import Position
from gridproof.models.pictures import as_lists, as_row, is_matrix
from gridproof.models.validation import PuzzleError
from gridproof.models.written_boards import as_board, cell_set
from gridproof.utilities.wording import plural, quoted

# The marks of a drawing. The letter O is left out: some mean a lit lamp by it, and others a zero.
LIT = "#1*xX"
DARK = ".0-_"
HOLE = "~"
DIGITS = "0123456789"
ALL = "all"

PositionLike = Iterable[int] | Iterable[str] | Iterable[Iterable[int]]

_STATE_OF_MARK = {
    **dict.fromkeys(LIT, 1),
    **dict.fromkeys(DARK + HOLE, 0),
    **{digit: int(digit) for digit in DIGITS},
}


def as_position(written: PositionLike, board: Board, states: int, what: str) -> Position:
    """Check a user's position against the board and the number of states, and return it.

    `what` names the position in an error message.
    """
    written = materialised(written, what)
    rows = rows_of_marks(written)
    if written == ALL:
        position = Position(set(board.cells) - board.holes)
    elif rows:
        position = _from_rows(rows, board, what)
    else:
        position = Position(cell_set(cast(Iterable[int], written), board, what))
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


def board_of_rows(lengths: list[int]) -> Board | None:
    """Return the rectangle, hexagon or triangle whose rows have these lengths, if there is one."""
    height = len(lengths)
    if len(set(lengths)) == 1 and lengths[0] > 0:
        return as_board(f"square:{lengths[0]}x{height}")
    if lengths == hexagon_rows((height + 1) // 2):
        return as_board(f"hex:{lengths[0]}")
    if lengths == list(range(1, height + 1)):
        return as_board(f"triangle:{height}")
    return None


def materialised(written: PositionLike, what: str) -> Position | list[Any] | str:
    """Turn the iterators and arrays in a user's position into lists, so that it can be read twice."""
    if isinstance(written, str):
        if written != ALL:
            raise PuzzleError(f'{what} must be a list or "{ALL}", not {quoted(written)}')
        return written
    return written if isinstance(written, Position) else as_lists(written, what)


def rows_of_marks(written: Position | list[Any] | str) -> list[str] | None:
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
