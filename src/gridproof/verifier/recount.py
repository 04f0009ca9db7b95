"""Counting a nonogram's solutions again, by filling in the open cells in a given order.

Two partial solutions that leave every line with the same ways to be finished have the same completions. So
they are merged, and only their number is kept. The order decides how long that takes, and never the count.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gridproof.verifier import CertificateError
from gridproof.verifier.line_logic import Line, Options

_BITS = 11  # for one line's state; a line has fewer states than that holds


class _Step(NamedTuple):
    """What one open cell does to a line. States are numbered from 0 at each place, one for each future."""

    moves: list[
        list[int | None]
    ]  # by the state before and the colour: the state after, if the line can go on
    then: int | None  # the line's next open cell; None if this leaves a single state


def recount(options: Options, order: Sequence[int]) -> int:
    """`options` must be at a standstill of line logic, and `order` numbers the cells from 0."""
    if options.is_contradictory():
        return 0
    if sorted(order) != list(filter(options.is_open, range(len(options.colors)))):
        raise CertificateError("order", "it must list each open cell once")
    steps = [_steps(line, options) for line in options.lines]
    due: list[int | None] = [None] * len(
        steps
    )  # for each line that is under way, the cell that must come next
    ways = {0: 1}  # by the states of all the lines, packed into one number
    for cell in order:
        row, column = lines = options.lines_of(cell)
        for line in lines:
            if due[line] != cell and (due[line] is not None or len(steps[line][cell].moves) > 1):
                raise CertificateError("order", f"it takes {options.puzzle.line_name(line)} out of turn")
            due[line] = steps[line][cell].then
        changes = _changes(steps[row][cell], _BITS * row, steps[column][cell], _BITS * column)
        these_two = (1 << _BITS) - 1 << _BITS * row | (1 << _BITS) - 1 << _BITS * column
        following: defaultdict[int, int] = defaultdict(int)
        for states, number in ways.items():
            for change in changes[states & these_two]:
                following[states ^ change] += number
        ways = following
    return ways.get(0, 0)


def _changes(row: _Step, row_shift: int, column: _Step, column_shift: int) -> dict[int, list[int]]:
    """For the packed states of a cell's two lines: the bits that change, for each colour that both allow."""
    changes = {}
    for row_state, row_moves in enumerate(row.moves):
        for column_state, column_moves in enumerate(column.moves):
            before = row_state << row_shift | column_state << column_shift
            changes[before] = [
                before ^ (across << row_shift | down << column_shift)
                for across, down in zip(row_moves, column_moves, strict=True)
                if across is not None and down is not None
            ]
    return changes


def _steps(line: Line, options: Options) -> dict[int, _Step]:
    """The line's smallest automaton, over its open cells."""
    colors = range(len(options.keys))

    def successors(state: int, cell: int) -> list[int | None]:
        return [line.after(state, color) if options.colors[cell] >> color & 1 else None for color in colors]

    reached = [{0}]
    for cell in line.cells[:-1]:
        reached.append(
            {after for state in reached[-1] for after in successors(state, cell) if after is not None}
        )
    future_of: dict[int | None, int] = dict.fromkeys(line.final_states, 0)  # the states that can still finish
    steps: dict[int, _Step] = {}
    next_open = None
    for cell in reversed(line.cells):
        moves = {state: tuple(map(future_of.get, successors(state, cell))) for state in reached.pop()}
        moves = {state: after for state, after in moves.items() if set(after) != {None}}
        if options.is_open(cell):
            futures = list(dict.fromkeys(moves.values()))
            steps[cell] = _Step(
                list(map(list, futures)), next_open if len(set(future_of.values())) > 1 else None
            )
            future_of, next_open = {state: futures.index(after) for state, after in moves.items()}, cell
        else:  # its one colour leads each state to one other, whose future it shares
            color = options.colors[cell].bit_length() - 1
            future_of = {state: after[color] or 0 for state, after in moves.items()}
    return steps
