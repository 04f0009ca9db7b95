"""The engine that every encoder of clauses gets: find a model, forbid its cells, and ask again.

For a shortest solution it does this with formulas that allow 0, 1, 2, ... steps, until one has a model.
"""

from collections.abc import Iterator
from itertools import count

from gridproof.core.registry import kind_of
from gridproof.core.sat_solver import SatSolver
from gridproof.core.search import P, Search
from gridproof.encoders.cnf import Encoding
from gridproof.models.rules import Solution
from gridproof.system.limits import Stopped

# If the puzzle knows no bound on a shortest solution, the search gives up after this many steps (clicks).
# Otherwise it would never end on a puzzle that has no solution.
_MOST_STEPS = 128


class SatSearch(Search[P]):
    engine = "sat"

    def solutions(self) -> Iterator[Solution]:
        if self.is_plainly_impossible():
            return
        encoder = kind_of(self.puzzle).sat
        assert encoder
        if not self.puzzle.seeks_shortest:
            yield from self._all_solutions(encoder(self.puzzle))
            return
        most_steps = self.most_steps()
        for steps in count():
            self.lower_bound = steps
            self.budget.report(f"trying {steps} clicks")
            yield from self._all_solutions(encoder(self.puzzle, steps))
            if self.at_least > 0 or steps == most_steps:  # `another` raises `at_least` at each solution
                return
            if most_steps is None and steps == _MOST_STEPS:
                reason = f"there is no solution of up to {steps} steps, and longer ones are not ruled out"
                raise Stopped(reason)

    def most_steps(self) -> int | None:
        """Return a length that a shortest solution never exceeds, or None if none is known."""
        return self.puzzle.most_clicks()

    def variants_of(self, solution: Solution) -> Iterator[Solution]:
        """Yield the solutions that one model stands for. There are several if the encoder breaks symmetry."""
        yield solution

    def _all_solutions(self, encoding: Encoding) -> Iterator[Solution]:
        solver = SatSolver(encoding.variable_count, encoding.clauses(), self.budget, name=self.solver)
        while (model := solver.model()) is not None:
            cells = encoding.cells_in(model)
            yield from self.variants_of(encoding.solution_in(cells))
            solver.add([-literal for literal in cells])  # some cell must differ from this solution
