"""CP-SAT, under a budget. Importing this takes most of a second."""

from collections.abc import Callable, Generator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import Any, TypeVar

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

T = TypeVar("T")

_MOST_AHEAD = 16  # solutions that the solver may find before they are asked for


def each_solution(
    model: CpModel, read: Callable[[CpSolverSolutionCallback], T], budget: Budget, **parameters: Any
) -> Generator[T, None, None]:
    """What `read` makes of every solution. The model must have no objective.

    CP-SAT can only call back, so it runs in a second thread, and waits there until more are wanted.
    """
    # Several workers miss solutions, and still report success.
    solver = _solver(enumerate_all_solutions=True, num_workers=1, linearization_level=0, **parameters)
    news: Queue[tuple[T] | BaseException | None] = Queue(_MOST_AHEAD)

    def run() -> None:
        try:
            _solve(solver, model, lambda values: news.put((read(values),)))
            news.put(None)
        except BaseException as error:
            news.put(error)

    thread = Thread(target=run, daemon=True)
    try:
        thread.start()
        while item := budget.wait_for(news):
            yield item[0]
    finally:
        while thread.is_alive():
            solver.stop_search()  # again and again, since CP-SAT misses one that comes before it starts
            with suppress(Empty):
                news.get(timeout=0.002)


def minimize(
    model: CpModel,
    budget: Budget,
    on_solution: Callable[[CpSolverSolutionCallback], object] = lambda values: None,
    on_bound: Callable[[int], None] = lambda bound: None,
    **parameters: Any,
) -> int | None:
    """The least value of the objective; None if there is no solution. `on_solution` sees ever better ones."""
    # The bounds come from the clauses' linear relaxation.
    solver = _solver(**{"num_workers": budget.cores, "linearization_level": 2, **parameters})
    solver.best_bound_callback = lambda bound: on_bound(int(bound))
    is_feasible = budget.supervise(lambda: _solve(solver, model, on_solution), solver.stop_search)
    return round(solver.objective_value) if is_feasible else None


def _solver(**parameters: Any) -> CpSolver:
    solver = CpSolver()
    for name, value in {"catch_sigint_signal": False, **parameters}.items():
        setattr(solver.parameters, name, value)
    return solver


class _Listener(CpSolverSolutionCallback):
    def __init__(self, on_solution: Callable[[CpSolverSolutionCallback], object]) -> None:
        super().__init__()
        self._on_solution = on_solution
        self.error: Exception | None = None

    def on_solution_callback(self) -> None:
        try:
            self._on_solution(self)
        except Exception as error:  # it must not travel through CP-SAT's C++
            self.error = error
            self.stop_search()


def _solve(
    solver: CpSolver, model: CpModel, on_solution: Callable[[CpSolverSolutionCallback], object]
) -> bool:
    """Whether there is a solution. Raises Stopped unless the search was complete."""
    status = solver.solve(model, listener := _Listener(on_solution))
    if listener.error:
        raise listener.error
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Stopped(
            f"CP-SAT gave up with the status {solver.status_name(status)} {model.validate()}".strip()
        )
    return bool(status == cp_model.OPTIMAL)
