"""A solver of python-sat that keeps to a budget."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from gridproof.core.question import SOLVERS
from gridproof.encoders.cnf import Clause
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.system.solvers import UNUSABLE_SOLVERS

_BYTES_FOR_A_VARIABLE = 150  # an estimate of the memory that the solver takes
# The budget is checked after so many variables or clauses have been added.
_VARIABLES_AT_A_TIME = 200_000
_CLAUSES_AT_A_TIME = 4096
# A solver that cannot be interrupted is called for a few conflicts at a time, and fewer in a large formula.
# The conflicts of one call are this product divided by the number of clauses, within the two bounds below.
_CONFLICTS_TIMES_CLAUSES = 10**8
_FEWEST_CONFLICTS = 50
_MOST_CONFLICTS = 3000
_CONFLICTS_IN_THE_CALLING_THREAD = 100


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
        name = name or SOLVERS[0]
        self._budget = budget
        self._is_interruptible = not name.startswith("cadical")
        self._has_conflict_budget = False
        if name in UNUSABLE_SOLVERS:
            raise Stopped(f"python-sat has no usable solver {name} on this system")
        self._solver = self._new_solver(name, logs_proof)
        if name == "cadical153":  # on Windows it would write remarks into the standard output
            self._solver.configure({"quiet": 1})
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

    def _new_solver(self, name: str, logs_proof: bool) -> Any:
        if logs_proof:
            from gridproof.core.logging_solvers import DratGlucose

            assert name == SOLVERS[0]
            return DratGlucose()
        from pysat.solvers import Solver

        return Solver(name.replace("minisatgh", "minisat-gh"))

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the solver try these literals first when it next decides their variables."""
        self._solver.set_phases(literals)

    def solve(self, conflicts: int | None = None, assumptions: Sequence[int] = ()) -> bool | None:
        """Tell whether the formula has a model in which the literals `assumptions` are true.

        Return None if the solver needs more than `conflicts` conflicts.
        """
        if not self._is_interruptible:
            return self._solve_in_slices(conflicts or inf, assumptions)
        self._limit_conflicts(conflicts)
        work = partial(self._solver.solve_limited, assumptions, expect_interrupt=True)
        is_satisfiable: bool | None = self._budget.supervise(work, self._solver.interrupt)
        if is_satisfiable is None and not conflicts:
            raise Stopped("the SAT solver gave up")
        return is_satisfiable

    def solve_small(self, assumptions: Sequence[int], conflicts: int | None = None) -> bool | None:
        """Do as `solve`, for one of many questions that are mostly easier than starting a thread.

        With `expect_interrupt`, python-sat leaves SIGINT to Python, so a short call is safe in any thread.
        """
        if self._is_interruptible:
            self._budget.check()
            self._limit_conflicts(_CONFLICTS_IN_THE_CALLING_THREAD)
            is_satisfiable: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if is_satisfiable is not None:
                return is_satisfiable
        return self.solve(conflicts, assumptions)

    def _limit_conflicts(self, conflicts: int | None) -> None:
        """Set the conflicts that the next call may take. The solver would keep an earlier call's limit."""
        if conflicts or self._has_conflict_budget:
            self._solver.conf_budget(conflicts or -1)
        self._has_conflict_budget = bool(conflicts)

    def _solve_in_slices(self, conflicts_left: float, assumptions: Sequence[int]) -> bool | None:
        """Solve in short calls. They are measured in conflicts, so that a run can be repeated exactly."""
        conflicts = _CONFLICTS_TIMES_CLAUSES // max(1, self._solver.nof_clauses())
        conflicts = max(_FEWEST_CONFLICTS, min(_MOST_CONFLICTS, conflicts))
        work = partial(self._solver.solve_limited, assumptions)
        while conflicts_left > 0:
            self._solver.conf_budget(int(min(conflicts, conflicts_left)))
            is_satisfiable = self._budget.supervise(work, interrupt=lambda: None)
            if is_satisfiable is not None:
                return bool(is_satisfiable)
            conflicts_left -= conflicts
        return None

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


class LratSolver(SatSolver):
    """CaDiCaL 1.9.5, which logs each clause that it derives with its hints, and takes no RAT steps."""

    def __init__(self, clauses: Iterable[Clause], budget: Budget) -> None:
        # No variables are made in advance, since the clauses that make them would take numbers in the log.
        super().__init__(0, clauses, budget, name="cadical195")

    def _new_solver(self, name: str, logs_proof: bool) -> Any:
        from gridproof.core.logging_solvers import LratCadical

        return LratCadical()

    def log_size(self) -> int:
        """Return the bytes that have been logged so far."""
        return os.fstat(self._solver.prfile.fileno()).st_size

    def log(self) -> Iterator[str]:
        """Yield the lines of the log. `solve` must have returned False."""
        self._solver.flush_log()
        self._solver.prfile.seek(0)
        for line in self._solver.prfile:
            yield line.decode()
