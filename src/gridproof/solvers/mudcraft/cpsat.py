"""CP-SAT enumerates the click multisets of each size, and their orders are counted here."""

from collections.abc import Callable, Iterator
from math import inf

from gridproof.encoders.mudcraft_cpsat import MudcraftParityModel
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.solvers.budget import Budget, Stopped
from gridproof.solvers.mudcraft.orders import Orders
from gridproof.solvers.search import Search

Multiset = dict[int, int]


class CpSatSearch(Search[MudcraftPuzzle]):
    engine = "cpsat"

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget) -> None:
        super().__init__(puzzle, budget)
        self._workable: list[Multiset] = []  # those of size `lower_bound` that have an order
        self._seen: set[tuple[tuple[int, int], ...]] = set()
        self._total = 0
        self._complete = False

    def solutions(self) -> Iterator[Clicks]:
        if reason := self.puzzle.plain_impossibility():
            self.why_none = reason
            return
        self._parity = MudcraftParityModel(self.puzzle)
        for clicks in range(self.puzzle.most_clicks() + 1):
            self.lower_bound = clicks
            self._gather(enough=1)
            if self._workable:
                break
        for listed, multiset in enumerate(self._workable, 1):  # the list grows under this loop
            yield from Orders(self.puzzle, multiset, self.budget)
            if listed == len(self._workable) and not self._complete:
                self._gather(enough=4 * self._total)

    def count(self, enough: float = inf) -> int:
        if self._total < enough and not self._complete:
            self._gather(enough)
        return self._total

    def _gather(self, enough: float) -> None:
        """Go through the multisets of `lower_bound` clicks, until they have `enough` orders in all."""

        def wants_more(multiset: Multiset) -> bool:
            if (key := tuple(multiset.items())) not in self._seen:
                self._seen.add(key)
                if orders := Orders(self.puzzle, multiset, self.budget).count:
                    self._workable.append(multiset)
                    self.at_least = self._total = self._total + orders
            return self._total < enough

        self._complete = _enumerate(self._parity, self.lower_bound or 0, wants_more, self.budget)


def _enumerate(
    parity: MudcraftParityModel, clicks: int, wants_more: Callable[[Multiset], bool], budget: Budget
) -> bool:
    """Show each multiset of so many clicks to `wants_more` until it says no. True if it saw them all."""
    from ortools.sat.python import cp_model  # slow, and a plain "none" should come at once

    model = parity.model.clone()
    model.add(parity.total == clicks)
    errors: list[Exception] = []

    class Listener(cp_model.CpSolverSolutionCallback):
        stopped = False

        def on_solution_callback(self) -> None:
            try:
                self.stopped = self.stopped or not wants_more(parity.decode(self))
            except Exception as error:  # it must not travel through CP-SAT's C++
                errors.append(error)
                self.stopped = True
            if self.stopped:
                self.stop_search()

    solver, listener = cp_model.CpSolver(), Listener()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers miss solutions, and still report success
    solver.parameters.linearization_level = 0
    solver.parameters.catch_sigint_signal = False
    status = budget.supervise(lambda: solver.solve(model, listener), solver.stop_search)
    if errors:
        raise errors[0]
    if not listener.stopped and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Stopped(f"CP-SAT gave up with the status {solver.status_name(status)}")
    return not listener.stopped
