"""The engine that any encoder of clauses gets: find a model, block its cells, and ask again."""

from collections.abc import Iterator
from itertools import count

from gridproof.core.registry import kind_of
from gridproof.core.sat_solver import SatSolver
from gridproof.core.search import P, Search
from gridproof.encoders.cnf import Encoding
from gridproof.models.puzzle import Solution
from gridproof.system.limits import Stopped

_MOST_STEPS = 128  # where the model knows no bound; only a contradiction in the rules gets that far


class SatSearch(Search[P]):
    engine = "sat"

    def solutions(self) -> Iterator[Solution]:
        if self.is_plainly_impossible():
            return
        encoder = kind_of(self.puzzle).sat
        assert encoder
        if not self.puzzle.seeks_shortest:
            yield from self._listed(encoder(self.puzzle))
            return
        most = self.most_steps()
        for steps in count():
            self.lower_bound = steps
            self.budget.report(f"trying {steps} clicks")
            yield from self._listed(encoder(self.puzzle, steps))
            if self.at_least or steps == most:
                return
            if most is None and steps == _MOST_STEPS:
                raise Stopped(
                    f"there is no solution of up to {steps} steps, and longer ones are not ruled out"
                )

    def most_steps(self) -> int | None:
        return self.puzzle.most_clicks()

    def variants_of(self, solution: Solution) -> Iterator[Solution]:
        """The solutions that one model stands for."""
        yield solution

    def _listed(self, encoding: Encoding) -> Iterator[Solution]:
        solver = SatSolver(encoding.variable_count, encoding.clauses(), self.budget, name=self.solver)
        while (model := solver.model()) is not None:
            cells = encoding.cells_in(model)
            yield from self.variants_of(encoding.solution_in(cells))
            solver.add([-literal for literal in cells])
