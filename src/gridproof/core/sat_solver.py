"""A solver of python-sat that keeps to a budget."""

from collections.abc import Iterable, Sequence
from functools import partial

from gridproof.core.question import SOLVERS
from gridproof.encoders.cnf import Clause
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_BYTES_FOR_A_VARIABLE = 150  # an estimate of the memory that the solver takes
# The budget is checked after so many variables or clauses have been added.
_VARIABLES_AT_A_TIME = 200_000
_CLAUSES_AT_A_TIME = 4096
# A solver that cannot be interrupted is called for a few conflicts at a time, and fewer in a large formula.
# The conflicts of one call are this product divided by the number of clauses, within the two bounds below.
_CONFLICTS_TIMES_CLAUSES = 10**8
_FEWEST_CONFLICTS = 50
_MOST_CONFLICTS = 3000


class SatSolver:
    """An incremental solver for one formula. Making it or solving raises Stopped if the budget runs out.

    The default solver, Glucose 4.2, is quick on our encodings, can be interrupted, and releases the GIL.
    """

    def __init__(
        self,
        variables: int,
        clauses: Iterable[Clause],
        budget: Budget,
        *,
        name: str | None = None,
        logs_proof: bool = False,
    ) -> None:
        """`variables` is the number of variables. `name` is one of SOLVERS, or None for the default."""
        from pysat.solvers import Solver

        name = name or SOLVERS[0]
        self._budget = budget
        self._is_interruptible = not name.startswith("cadical")
        settings = {"with_proof": True} if logs_proof else {}
        self._solver = Solver(name.replace("minisatgh", "minisat-gh"), **settings)
        if name == "maplesat":  # it crashes the process if no clause has named a variable
            self._solver.add_clause([1, -1])
        budget.check(variables * _BYTES_FOR_A_VARIABLE)
        # A clause creates every variable up to its own, in one call that cannot be interrupted. These
        # clauses are always true, and create the variables a part at a time.
        for variable in range(_VARIABLES_AT_A_TIME, variables, _VARIABLES_AT_A_TIME):
            self._solver.add_clause([variable, -variable])
            budget.check()
        for number, clause in enumerate(clauses):
            self._solver.add_clause(clause)
            if number % _CLAUSES_AT_A_TIME == 0:
                budget.check()

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the solver try these literals first when it next decides their variables."""
        self._solver.set_phases(literals)

    def solve(self, conflicts: int | None = None, assumptions: Sequence[int] = ()) -> bool | None:
        """Tell whether the formula has a model in which the literals `assumptions` are true.

        Return None if the solver needs more than `conflicts` conflicts. A solver that cannot be interrupted
        (CaDiCaL) ignores both arguments.
        """
        if not self._is_interruptible:
            return self._solve_in_slices()
        if conflicts:
            self._solver.conf_budget(conflicts)
        work = partial(self._solver.solve_limited, assumptions, expect_interrupt=True)
        is_satisfiable: bool | None = self._budget.supervise(work, self._solver.interrupt)
        if is_satisfiable is None and not conflicts:
            raise Stopped("the SAT solver gave up")
        return is_satisfiable

    def _solve_in_slices(self) -> bool:
        """Solve in short calls. They are measured in conflicts, so that a run can be repeated exactly."""
        conflicts = _CONFLICTS_TIMES_CLAUSES // max(1, self._solver.nof_clauses())
        conflicts = max(_FEWEST_CONFLICTS, min(_MOST_CONFLICTS, conflicts))
        while True:
            self._solver.conf_budget(conflicts)
            is_satisfiable = self._budget.supervise(self._solver.solve_limited, interrupt=lambda: None)
            if is_satisfiable is not None:
                return bool(is_satisfiable)

    def core(self) -> list[int]:
        """Return an unsatisfiable core: assumptions of the last `solve` that cannot all hold."""
        return list(self._solver.get_core() or ())

    def model(self) -> list[int] | None:
        """Solve, and return a model as a list of literals, or None if there is provably none."""
        return self.last_model() if self.solve() else None

    def last_model(self) -> list[int]:
        """Return the model of the last `solve`, which must have returned True."""
        return list(self._solver.get_model() or ())

    def proof(self) -> list[str]:
        """Return the lines of the DRAT refutation, which ends with the empty clause.

        The solver must have been made with `logs_proof`, and `solve` must have returned False.
        """
        lines = list(self._solver.get_proof() or ())
        if not lines or lines[-1] != "0":  # Glucose leaves the empty clause out if it never had to search
            lines.append("0")
        return lines
