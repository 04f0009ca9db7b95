"""Counting far beyond enumeration: fix the forced cells, split the rest into groups, and multiply."""

from collections.abc import Iterator

from gridproof._kernel import ClauseSearch, Group, PartialGrid, Sweep, independent_groups
from gridproof.core.result import InternalFault
from gridproof.kinds.nonogram.ambiguity import common_cells
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.system.budget import Budget
from gridproof.system.limits import out_of_memory

_FORCING_CONFLICTS = 50_000  # for each step; fixing forced cells helps, but the count does not need it
# A turn of the sweep takes about five times as long as one of enumeration.
_SWEEP_TURN = 3_000_000
_ENUMERATION_TURN = 500
_HOPELESS_TALLY = 200_000  # enumeration has slowed to a crawl by then
_TABLE_SHARE = 0.9  # of the memory limit


def lower_bounds(grid: PartialGrid, known: list[bytes], budget: Budget) -> Iterator[int]:
    """Ever better lower bounds on the number of solutions, of which the last is exact.

    `known` are some solutions, at least one.
    """
    grid = with_forced_cells(grid, known, budget)
    groups = sorted(independent_groups(grid, budget.terminator()), key=lambda group: len(group.cells))
    product = 1
    for number, group in enumerate(groups, 1):
        for bound, progress in _count_group(grid, group, known[0], budget):
            budget.report(f"counting group {number} of {len(groups)}, {progress:.0%} of its cells done")
            yield product * bound
        product *= bound
    yield product


def with_forced_cells(grid: PartialGrid, known: list[bytes], budget: Budget) -> PartialGrid:
    """A copy in which the cells that all solutions share are settled, if they can be found soon enough."""
    return _restricted(grid, common_cells(grid, known, budget, _FORCING_CONFLICTS), budget)


def _count_group(
    grid: PartialGrid, group: Group, solution: bytes, budget: Budget
) -> Iterator[tuple[int, float]]:
    """Lower bounds, the last exact, each with the share of the sweep that is done.

    Merging wins on a narrow group however many solutions it has, and enumeration on one with few however
    wide it is. Neither can be told beforehand, so the two take turns.
    """
    terminator, table_bytes = budget.terminator(), int(_TABLE_SHARE * budget.memory_limit * 2**20)
    sweep, clauses = Sweep(group, terminator), None
    while not sweep.advance(_SWEEP_TURN, table_bytes, terminator):
        if clauses is None:
            elsewhere = bytearray(solution)
            for cell in group.cells:
                elsewhere[cell] = OPEN
            clauses = ClauseSearch(_restricted(grid, bytes(elsewhere), budget), 0, terminator)
        if clauses.enumerate(_ENUMERATION_TURN * (1 + sweep.last_effort() // _SWEEP_TURN), terminator):
            yield clauses.tally(), 1
            return
        yield max(1, clauses.tally()), sweep.progress()
        if sweep.is_out_of_room() and clauses.tally() > _HOPELESS_TALLY:
            raise out_of_memory(budget.memory_limit)
    yield sweep.count(), 1


def _restricted(grid: PartialGrid, cells: bytes | None, budget: Budget) -> PartialGrid:
    grid = grid.copy()
    if cells is not None:
        grid.assign(cells)
        if not grid.propagate(budget.terminator()):
            raise InternalFault("line logic contradicts a known solution")
    return grid
