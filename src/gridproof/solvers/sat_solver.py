"""python-sat, under a budget."""

from collections.abc import Iterable

from pysat.solvers import Glucose42

from gridproof.encoders.cnf import Clause
from gridproof.solvers.budget import Budget, Stopped


class SatSolver:
    """Glucose 4.2: quick on our encodings, and unlike CaDiCaL it can be interrupted and releases the GIL."""

    def __init__(self, clauses: Iterable[Clause], budget: Budget) -> None:
        self._budget = budget
        self._solver = Glucose42()
        for number, clause in enumerate(clauses):
            self._solver.add_clause(clause)
            if number % 4096 == 0:
                budget.check()

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def model(self) -> list[int] | None:
        """A model as a list of literals, or None if there is provably none."""
        satisfiable = self._budget.supervise(
            lambda: self._solver.solve_limited(expect_interrupt=True), self._solver.interrupt
        )
        if satisfiable is None:
            raise Stopped("the SAT solver gave up")
        return list(self._solver.get_model()) if satisfiable else None
