"""The fast route: line logic, then probing, and clauses only for what those leave open."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from math import inf

from gridproof.core.search import Search
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE, schedule
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid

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
            # A stored picture that has passed the checker is as good a first solution as any.
            stored = self.puzzle.stored_solution()
            known = logic.encode(stored) if stored else None
            others = (picture for picture in self._pictures(known) if picture != known)
            for picture in chain([known] if known else [], others):
                if len(self._samples) < _FEW:
                    self._samples.append(picture)
                yield logic.decode(picture)

    def count(self, enough: float = inf) -> int:
        from gridproof.kinds.nonogram.counting import lower_bounds

        listed = super().count(min(enough, _FEW))
        if listed < _FEW or listed >= enough:
            return listed
        for bound in lower_bounds(self._logic.grid, self._samples, self.budget):
            if bound >= enough:
                break
            self.at_least = max(self.at_least, bound)
        return bound

    def _pictures(self, known: bytes | None) -> Iterator[bytes]:
        grid = self._logic.grid
        grid.probe(PROBING_PATIENCE, self.budget.terminator(), known or b"")
        if grid.is_solved():
            yield grid.picture()
        elif grid.broken_line() >= 0:
            return
        elif self.budget.cores == 1:
            yield from schedule(grid, known, 0, self.budget)
        else:
            from gridproof.core.race import race

            yield from race(
                [partial(schedule, grid, known, seed) for seed in range(self.budget.cores)], self.budget
            )
