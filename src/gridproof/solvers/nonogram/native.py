"""The fast route: line logic, then probing, and clauses only for what those leave open."""

from collections.abc import Iterator
from functools import partial

from gridproof import _kernel
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.solvers.nonogram.line_logic import LineLogic
from gridproof.solvers.nonogram.schedule import PROBING_PATIENCE, schedule
from gridproof.solvers.search import Search


class NativeSearch(Search[Nonogram]):
    engine = "native"

    def solutions(self) -> Iterator[Grid]:
        logic = LineLogic(self.puzzle, self.budget)
        self.line_solvable = logic.solved
        if logic.solved:
            yield logic.picture()
        elif reason := logic.why_impossible():
            self.why_none = reason
        elif logic.grid.probe(PROBING_PATIENCE, self.budget.pulse()):
            yield from map(logic.decode, self._search(logic.grid))

    def _search(self, grid: _kernel.Grid) -> Iterator[bytes]:
        if grid.is_solved():
            return iter([grid.picture()])
        if self.budget.cores == 1:
            return schedule(grid, 0, self.budget)
        from gridproof.solvers.race import race

        return race([partial(schedule, grid, seed) for seed in range(self.budget.cores)], self.budget)
