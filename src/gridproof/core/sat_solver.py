"""python-sat, under a budget."""

from collections.abc import Iterable, Sequence
from functools import partial

from gridproof.core.question import SOLVERS
from gridproof.encoders.cnf import Clause
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_BYTES_FOR_A_VARIABLE = 150
_STRIDE = 200_000
_SLICE_WORK = 10**8  # conflicts times clauses, for one call of a solver that cannot be interrupted


class SatSolver:
    """The default, Glucose 4.2, is quick on our encodings, can be interrupted, and releases the GIL."""

    def __init__(
        self,
        variables: int,
        clauses: Iterable[Clause],
        budget: Budget,
        *,
        name: str | None = None,
        logs_proof: bool = False,
    ) -> None:
        from pysat.solvers import Solver

        self._budget, name = budget, name or SOLVERS[0]
        self._is_interruptible = not name.startswith("cadical")
        self._solver = Solver(
            name.replace("minisatgh", "minisat-gh"), **{"with_proof": True} if logs_proof else {}
        )
        if name == "maplesat":  # it crashes the process if no clause has named a variable
            self._solver.add_clause([1, -1])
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
        if not self._is_interruptible:
            return self._solve_in_slices()
        if conflicts:
            self._solver.conf_budget(conflicts)
        work = partial(self._solver.solve_limited, assumptions, expect_interrupt=True)
        satisfiable: bool | None = self._budget.supervise(work, self._solver.interrupt)
        if satisfiable is None and not conflicts:
            raise Stopped("the SAT solver gave up")
        return satisfiable

    def _solve_in_slices(self) -> bool:
        """The slices are counted in conflicts, and not in seconds, so that a run can be repeated exactly."""
        conflicts, satisfiable = min(3000, max(50, _SLICE_WORK // max(1, self._solver.nof_clauses()))), None
        while satisfiable is None:
            self._solver.conf_budget(conflicts)
            satisfiable = self._budget.supervise(self._solver.solve_limited, lambda: None)
        return bool(satisfiable)

    def core(self) -> list[int]:
        """After a solve that found no model: assumptions that are enough for that."""
        return list(self._solver.get_core() or ())

    def model(self) -> list[int] | None:
        """A model as a list of literals, or None if there is provably none."""
        return list(self._solver.get_model() or ()) if self.solve() else None

    def proof(self) -> list[str]:
        """The lines of a DRAT refutation. Glucose leaves out the empty clause if it never had to search."""
        lines = list(self._solver.get_proof() or ())
        return lines if lines[-1:] == ["0"] else [*lines, "0"]
