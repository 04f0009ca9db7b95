"""Running CP-SAT so that it keeps to a budget. Importing this takes most of a second."""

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
    """Yield what `read` makes of each solution of a model that has no objective.

    CP-SAT can only call back, so it runs in a second thread, and waits there until more solutions are wanted.
    `read` is called in that thread. `parameters` are fields of CP-SAT's `SatParameters`.
    """
    # Several workers miss solutions, and still report success.
    solver = _solver(enumerate_all_solutions=True, num_workers=1, linearization_level=0, **parameters)
    # None marks the end. A solution comes wrapped in a tuple, so that it is never taken for the end or for
    # an exception. `wait_for` raises an exception that it finds in the queue.
    queue: Queue[tuple[T] | BaseException | None] = Queue(_MOST_AHEAD)

    def run() -> None:
        try:
            _solve(solver, model, lambda values: queue.put((read(values),)))
            queue.put(None)
        except BaseException as error:
            queue.put(error)

    thread = Thread(target=run, daemon=True)
    try:
        thread.start()
        while item := budget.wait_for(queue):
            yield item[0]
    finally:
        while thread.is_alive():
            solver.stop_search()  # again and again, since CP-SAT misses a stop that comes before it starts
            # Make room in the queue, since the thread cannot end while it waits to put something there.
            with suppress(Empty):
                queue.get(timeout=0.002)


def minimize(
    model: CpModel,
    budget: Budget,
    on_solution: Callable[[CpSolverSolutionCallback], object] = lambda values: None,
    on_bound: Callable[[int], None] = lambda bound: None,
    **parameters: Any,
) -> int | None:
    """Return the least value of the objective, or None if there is no solution.

    `on_solution` sees ever better solutions, and `on_bound` ever higher lower bounds.
    """
    # At level 2 the bounds also draw on the linear relaxation of the clauses.
    defaults = {"num_workers": budget.cores, "linearization_level": 2}
    solver = _solver(**defaults | parameters)
    solver.best_bound_callback = lambda bound: on_bound(int(bound))
    is_feasible = budget.supervise(lambda: _solve(solver, model, on_solution), solver.stop_search)
    return round(solver.objective_value) if is_feasible else None


def _solver(**parameters: Any) -> CpSolver:
    solver = CpSolver()
    solver.parameters.catch_sigint_signal = False  # or Ctrl-C would end the search without an exception
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    return solver


class _Callback(CpSolverSolutionCallback):
    """Passes each solution on. If that raises, it stops the search and keeps the exception."""

    def __init__(self, on_solution: Callable[[CpSolverSolutionCallback], object]) -> None:
        super().__init__()
        self._on_solution = on_solution
        self.error: Exception | None = None

    def on_solution_callback(self) -> None:
        try:
            self._on_solution(self)
        except Exception as error:  # an exception must not travel through CP-SAT's C++
            self.error = error
            self.stop_search()


def _solve(
    solver: CpSolver, model: CpModel, on_solution: Callable[[CpSolverSolutionCallback], object]
) -> bool:
    """Tell whether the model has a solution. Raise Stopped unless the search was complete."""
    callback = _Callback(on_solution)
    status = solver.solve(model, callback)
    if callback.error:
        raise callback.error
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Stopped(
            f"CP-SAT gave up with the status {solver.status_name(status)} {model.validate()}".strip()
        )
    return bool(status == cp_model.OPTIMAL)
