"""The plain route: the whole puzzle as clauses, with nothing taken from the kernel."""

from collections.abc import Iterator

from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.solvers.nonogram.line_logic import LineLogic
from gridproof.solvers.sat_solver import SatSolver
from gridproof.solvers.search import Search


class SatSearch(Search[Nonogram]):
    engine = "sat"

    def solutions(self) -> Iterator[Grid]:
        logic = LineLogic(self.puzzle, self.budget)  # only for the record's words; it decides nothing here
        self.line_solvable = logic.solved
        self.why_none = logic.why_impossible() or self.why_none
        if self.puzzle.plain_impossibility():  # unequal totals are a pigeonhole problem, which SAT is bad at
            return
        encoding = NonogramEncoding(self.puzzle)
        solver = SatSolver(encoding.variable_count, encoding.clauses(), self.budget)
        while (model := solver.model()) is not None:
            solution = encoding.decode(model)
            yield solution
            solver.add(encoding.excluding(solution))
