"""python-sat, under a budget."""

from collections.abc import Iterable, Sequence
from functools import partial

from pysat.solvers import Glucose42

from gridproof.encoders.cnf import Clause
from gridproof.solvers.budget import Budget, Stopped

_BYTES_FOR_A_VARIABLE = 150
_STRIDE = 200_000


class SatSolver:
    """Glucose 4.2: quick on our encodings, and unlike CaDiCaL it can be interrupted and releases the GIL."""

    def __init__(
        self, variables: int, clauses: Iterable[Clause], budget: Budget, *, logs_proof: bool = False
    ) -> None:
        self._budget = budget
        self._solver = Glucose42(with_proof=logs_proof)
        budget.check(variables * _BYTES_FOR_A_VARIABLE)
        for variable in range(_STRIDE, variables, _STRIDE):  # or the first clause makes them all in one call
            self._solver.add_clause([variable, -variable])
            budget.check()
        for number, clause in enumerate(clauses):
            self._solver.add_clause(clause)
            if number % 4096 == 0:
                budget.check()

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def solve(self, conflicts: int | None = None, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether there is a model; None if that takes more than `conflicts`."""
        if conflicts:
            self._solver.conf_budget(conflicts)
        work = partial(self._solver.solve_limited, assumptions, expect_interrupt=True)
        satisfiable: bool | None = self._budget.supervise(work, self._solver.interrupt)
        if satisfiable is None and not conflicts:
            raise Stopped("the SAT solver gave up")
        return satisfiable

    def core(self) -> list[int]:
        """After a solve that found no model: assumptions that are enough for that."""
        return list(self._solver.get_core() or ())

    def model(self) -> list[int] | None:
        """A model as a list of literals, or None if there is provably none."""
        return list(self._solver.get_model()) if self.solve() else None

    def proof(self) -> list[str]:
        """The lines of a DRAT refutation. Glucose leaves out the empty clause if it never had to search."""
        lines = list(self._solver.get_proof() or ())
        return lines if lines[-1:] == ["0"] else [*lines, "0"]
