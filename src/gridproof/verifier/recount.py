"""Counting a nonogram's solutions by dynamic programming, filling in the open cells in a given order.

A cell is *open* if line logic has left it more than one colour. Each line gets its minimal automaton over its
open cells: at each place in the line, two states are merged if they accept the same fillings of the remaining
cells. Two partial solutions that leave every automaton in the same state have the same completions, so only
their number is kept:

    ways'[t] = the sum of ways[s], over each tuple s of states and each colour that takes s to t

The order is untrusted. It decides how long this takes, and never the count, because it must name each open
cell once and must feed each automaton its cells in turn. There is one freedom. Where an automaton has a
single state, the parts of the line before and after that place are independent, and may be read in any order.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.verifier import CertificateError
from gridproof.verifier.line_logic import Domains, LineAutomaton

# The states of all the lines are packed into one integer, with so many bits for each line.
# A line has at most 1,000 cells, and each cell advances its automaton by at most two states.
_STATE_BITS = 11  # so fewer than 2^11 states can be reached at any place in a line
_STATE_MASK = (1 << _STATE_BITS) - 1

_Successors = tuple[int | None, ...]  # by colour: the next state, or None if the line cannot go on


class _Step(NamedTuple):
    """How a line's minimal automaton reads one open cell. At each place, the states are numbered from 0."""

    successors: list[_Successors]  # by the state before the cell
    next_cell: int | None  # the open cell that must be read next; None if this one leaves a single state


def count_solutions(domains: Domains, order: Sequence[int]) -> int:
    """Count the solutions within `domains`, on which line logic must have stalled. Cells count from 0."""
    if domains.is_contradictory():
        return 0
    count = 0
    for ways in sweep_tables(domains, order):
        count = ways.get(0, 0)  # in the last table, every line has read all its cells, and is in state 0
    return count


def sweep_tables(domains: Domains, order: Sequence[int]) -> Iterator[dict[int, int]]:
    """Yield the table `ways` at the start, and after each cell. `domains` must not be contradictory."""
    open_cells = [cell for cell in range(len(domains.colors)) if domains.is_open(cell)]
    if sorted(order) != open_cells:
        raise CertificateError("order", "it must list each open cell once")

    steps = [minimal_automaton(line, domains) for line in domains.lines]
    due_cell: list[int | None] = [None] * len(steps)  # by line, the cell that it must read next, if any
    ways = {0: 1}  # by the packed states
    yield ways
    for cell in order:
        row, column = domains.lines_of(cell)
        for line in row, column:
            step = steps[line][cell]
            if not _is_in_turn(cell, step, due_cell[line]):
                raise CertificateError("order", f"it takes {domains.puzzle.line_name(line)} out of turn")
            due_cell[line] = step.next_cell
        ways = _fill_cell(ways, row, steps[row][cell], column, steps[column][cell])
        yield ways


def _is_in_turn(cell: int, step: _Step, due_cell: int | None) -> bool:
    """Tell whether a line may read this cell now: it is due, or it starts an independent part of the line."""
    if due_cell is not None:
        return cell == due_cell
    return len(step.successors) <= 1


def _fill_cell(
    ways: dict[int, int], row: int, row_step: _Step, column: int, column_step: _Step
) -> dict[int, int]:
    """Extend the partial solutions by the cell where a row and a column cross, in each colour both allow."""
    row_shift = _STATE_BITS * row
    column_shift = _STATE_BITS * column

    flips = {}  # by the packed states of these two lines: for each allowed colour, the bits that change
    for row_state, row_successors in enumerate(row_step.successors):
        for column_state, column_successors in enumerate(column_step.successors):
            before = (row_state << row_shift) | (column_state << column_shift)
            flips[before] = [
                before ^ ((row_after << row_shift) | (column_after << column_shift))
                for row_after, column_after in zip(row_successors, column_successors, strict=True)
                if row_after is not None and column_after is not None
            ]

    both_lines = (_STATE_MASK << row_shift) | (_STATE_MASK << column_shift)
    next_ways: defaultdict[int, int] = defaultdict(int)
    for states, number in ways.items():
        for flip in flips[states & both_lines]:
            next_ways[states ^ flip] += number
    return next_ways


def minimal_automaton(line: LineAutomaton, domains: Domains) -> dict[int, _Step]:
    """Return the steps of a line's minimal automaton, by open cell.

    A forward pass finds the states of `line` that can be reached before each cell. A backward pass sorts them
    into classes, which are the minimal automaton's states: two share a class if each colour takes them to the
    same class. A state that cannot finish the line gets no class.
    """
    colors = range(len(domains.keys))

    def successors(state: int, cell: int) -> list[int | None]:
        allowed = domains.colors[cell]
        return [line.next_state(state, color) if (allowed >> color) & 1 else None for color in colors]

    reachable = [{0}]
    for cell in line.cells[:-1]:
        states = {after for state in reachable[-1] for after in successors(state, cell) if after is not None}
        reachable.append(states)

    steps: dict[int, _Step] = {}
    class_of: dict[int | None, int | None] = dict.fromkeys(line.final_states, 0)  # after the current cell
    next_open_cell = None
    for cell in reversed(line.cells):
        classes_after: dict[int, _Successors] = {}  # by the state before the cell
        for state in reachable.pop():
            classes = tuple(map(class_of.get, successors(state, cell)))
            if set(classes) != {None}:
                classes_after[state] = classes
        if domains.is_open(cell):
            distinct = list(dict.fromkeys(classes_after.values()))
            leaves_several_states = len(set(class_of.values())) > 1
            steps[cell] = _Step(distinct, next_open_cell if leaves_several_states else None)
            class_of = {state: distinct.index(classes) for state, classes in classes_after.items()}
            next_open_cell = cell
        else:  # the cell's one colour takes each state to one other, whose class it shares
            color = domains.colors[cell].bit_length() - 1
            class_of = {state: classes[color] for state, classes in classes_after.items()}
    return steps
