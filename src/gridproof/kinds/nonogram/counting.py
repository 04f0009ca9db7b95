"""Counting a nonogram's solutions, far beyond the number that could be listed.

First the forced cells, on which all solutions agree, are settled. The open cells then fall into groups that
are independent of each other, and the count is the product of the groups' counts.

A group is counted in two ways. The sweep is dynamic programming over its cells, and wins on a narrow group
however many solutions it has. Enumeration with the SAT solver wins on a group with few solutions however wide
it is. The winner cannot be told beforehand, so the two take turns until one finishes.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof._kernel import ClauseSearch, Group, PartialGrid, SweepCounter, independent_groups
from gridproof.core.result import InternalFault
from gridproof.kinds.nonogram.ambiguity import common_cells
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import UNSHUFFLED, LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget
from gridproof.system.limits import out_of_memory

_FORCING_CONFLICTS = 50_000  # for each SAT call; forced cells help the count, but it does not need them
# A turn of the sweep takes about five times as long as one of enumeration.
_SWEEP_TURN = 3_000_000  # table updates
_ENUMERATION_TURN = 500  # conflicts and solutions
# If the sweep is out of memory, the count gives up after this many solutions, since enumeration is very slow
# by then.
_MOST_ENUMERATED = 200_000
_TABLE_SHARE = 0.9  # of the memory limit, for the sweep's tables
_QUICK_SWEEP_ENTRIES = 20_000_000  # of the sweep's tables; a verifier needs some seconds for them
_QUICK_SWEEP_BYTES = 2**30


class _Progress(NamedTuple):
    """How far the count of one group has come."""

    lower_bound: int
    share_swept: float  # of the group's cells


def lower_bounds(grid: PartialGrid, known_solutions: list[bytes], budget: Budget) -> Iterator[int]:
    """Yield ever better lower bounds on the number of solutions. The last one is exact.

    `known_solutions` must hold at least one solution. Those found in settling the forced cells are appended.
    """
    grid = with_forced_cells(grid, known_solutions, budget)
    groups = sorted(independent_groups(grid, budget.terminator()), key=lambda group: len(group.cells))
    product = 1  # of the counts of the finished groups
    for number, group in enumerate(groups, 1):
        for bound, share_swept in _count_group(grid, group, known_solutions[0], budget):
            budget.report(f"counting group {number} of {len(groups)}, {share_swept:.0%} of its cells done")
            yield product * bound
        product *= bound  # a group's last bound is its exact count
    yield product


def plan_sweep(
    puzzle: Nonogram, solutions: Sequence[Grid], must_be_quick: bool, budget: Budget
) -> tuple[Grid, list[int]] | None:
    """Return the forced cells, and the order in which a verifier should sweep the cells that they leave open.

    `solutions` must hold at least one. With `must_be_quick`, return None if that sweep would be slow.
    """
    terminator = budget.terminator()
    logic = LineLogic(puzzle, budget)
    logic.grid.probe(PROBING_PATIENCE, terminator)
    known_solutions = [logic.encode(solution) for solution in solutions]
    forced = logic.decode(with_forced_cells(logic.grid, known_solutions, budget).picture())
    # The verifier knows only the forced cells, and not which colours probing has ruled out elsewhere.
    grid = LineLogic(puzzle.replace(givens=forced), budget).grid
    sweeps = [SweepCounter(group, terminator) for group in independent_groups(grid, terminator)]
    if must_be_quick:
        for sweep in sweeps:
            if not sweep.advance(_QUICK_SWEEP_ENTRIES, _QUICK_SWEEP_BYTES, terminator):
                return None
    return forced, [cell for sweep in sweeps for cell in sweep.cell_order()]


def with_forced_cells(grid: PartialGrid, known_solutions: list[bytes], budget: Budget) -> PartialGrid:
    """Return a copy of the grid with the forced cells settled, or a plain copy if they are hard to find."""
    forced = common_cells(grid, known_solutions, budget, _FORCING_CONFLICTS)
    if forced is None:
        return grid.copy()
    return _with_cells(grid, forced, budget)


def _count_group(grid: PartialGrid, group: Group, solution: bytes, budget: Budget) -> Iterator[_Progress]:
    """Count one group's solutions, and yield the progress after each turn. The last bound is exact.

    `solution` is any solution of the whole grid. It fills the cells outside the group during enumeration.
    """
    terminator = budget.terminator()
    table_bytes = int(_TABLE_SHARE * budget.memory_limit * 2**20)
    sweep = SweepCounter(group, terminator)
    enumeration = None  # most groups are swept in the first turn, and never need it
    while not sweep.advance(_SWEEP_TURN, table_bytes, terminator):
        if enumeration is None:
            group_grid = _with_only_group_open(grid, group, solution, budget)
            enumeration = ClauseSearch(group_grid, UNSHUFFLED, terminator)
        turns = 1 + sweep.last_effort() // _SWEEP_TURN  # the sweep may have overrun its turn
        is_finished = enumeration.enumerate(_ENUMERATION_TURN * turns, terminator)
        if is_finished:
            yield _Progress(enumeration.solutions_counted(), share_swept=1)
            return
        # The bound is at least 1, since `solution` is known even if enumeration has found nothing yet.
        yield _Progress(max(1, enumeration.solutions_counted()), sweep.progress())
        if sweep.is_out_of_memory() and enumeration.solutions_counted() > _MOST_ENUMERATED:
            raise out_of_memory(budget.memory_limit)
    yield _Progress(sweep.count(), share_swept=1)


def _with_only_group_open(grid: PartialGrid, group: Group, solution: bytes, budget: Budget) -> PartialGrid:
    """Return a copy of the grid in which every cell outside the group is as in `solution`."""
    cells = bytearray(solution)
    for cell in group.cells:
        cells[cell] = OPEN
    return _with_cells(grid, bytes(cells), budget)


def _with_cells(grid: PartialGrid, cells: bytes, budget: Budget) -> PartialGrid:
    """Return a copy of the grid after settling some cells of a known solution, and running line logic."""
    grid = grid.copy()
    grid.assign(cells)
    if not grid.propagate(budget.terminator()):
        raise InternalFault("line logic contradicts a known solution")
    return grid
