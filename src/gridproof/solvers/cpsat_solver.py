"""CP-SAT, under a budget. Importing this takes most of a second."""

from collections.abc import Callable

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

from gridproof.solvers.budget import Budget, Stopped

WantsMore = Callable[[CpSolverSolutionCallback], bool]  # sees a solution, and says whether to go on


def enumerate_solutions(model: CpModel, wants_more: WantsMore, budget: Budget) -> bool:
    """True if `wants_more` saw every solution. The model must have no objective."""
    solver = CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers miss solutions, and still report success
    solver.parameters.linearization_level = 0
    return _run(solver, model, wants_more, budget)


def minimize(model: CpModel, wants_more: WantsMore, on_bound: Callable[[int], None], budget: Budget) -> bool:
    """Show ever better solutions. True if the last was the best, or there is none."""
    solver = CpSolver()
    solver.parameters.num_workers = budget.cores
    solver.parameters.linearization_level = 2  # the bounds come from the clauses' linear relaxation
    solver.best_bound_callback = lambda bound: on_bound(int(bound))
    return _run(solver, model, wants_more, budget)


class _Listener(CpSolverSolutionCallback):
    def __init__(self, wants_more: WantsMore) -> None:
        super().__init__()
        self._wants_more = wants_more
        self.stopped = False
        self.error: Exception | None = None

    def on_solution_callback(self) -> None:
        try:
            self.stopped = self.stopped or not self._wants_more(self)
        except Exception as error:  # it must not travel through CP-SAT's C++
            self.stopped, self.error = True, error
        if self.stopped:
            self.stop_search()


def _run(solver: CpSolver, model: CpModel, wants_more: WantsMore, budget: Budget) -> bool:
    solver.parameters.catch_sigint_signal = False
    listener = _Listener(wants_more)
    status = budget.supervise(lambda: solver.solve(model, listener), solver.stop_search)
    if listener.error:
        raise listener.error
    if not listener.stopped and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Stopped(f"CP-SAT gave up with the status {solver.status_name(status)}")
    return not listener.stopped
