"""The fast route: line logic, then probing, and clauses only for what those leave open."""

from collections.abc import Iterator
from functools import partial
from math import inf

from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.solvers.nonogram.line_logic import LineLogic
from gridproof.solvers.nonogram.schedule import PROBING_PATIENCE, schedule
from gridproof.solvers.search import Search

_FEW = 32  # so many solutions are simply listed, since merging would have to repeat a hard search


class NativeSearch(Search[Nonogram]):
    engine = "native"
    counts_without_listing = True

    def solutions(self) -> Iterator[Grid]:
        logic = self._logic = LineLogic(self.puzzle, self.budget)
        self._samples: list[bytes] = []
        self.line_solvable = logic.solved
        if logic.solved:
            yield logic.picture()
        elif reason := logic.why_impossible():
            self.why_none = reason
        else:
            for picture in self._pictures():
                if len(self._samples) < _FEW:
                    self._samples.append(picture)
                yield logic.decode(picture)

    def count(self, enough: float = inf) -> int:
        from gridproof.solvers.nonogram.counting import lower_bounds

        listed = super().count(min(enough, _FEW))
        if listed < _FEW or listed >= enough:
            return listed
        for bound in lower_bounds(self._logic.grid, self._samples, self.budget):
            if bound >= enough:
                break
            self.at_least = max(self.at_least, bound)
        return bound

    def _pictures(self) -> Iterator[bytes]:
        grid = self._logic.grid
        grid.probe(PROBING_PATIENCE, self.budget.pulse())
        if grid.broken_line() >= 0:
            return iter([])
        if grid.is_solved():
            return iter([grid.picture()])
        if self.budget.cores == 1:
            return schedule(grid, 0, self.budget)
        from gridproof.solvers.race import race

        return race([partial(schedule, grid, seed) for seed in range(self.budget.cores)], self.budget)
