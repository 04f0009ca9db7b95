"""CP-SAT enumerates the click multisets of each size, and their orders are counted in Python."""

from typing import TYPE_CHECKING

from gridproof.encoders.mudcraft_cpsat import MudcraftParityModel
from gridproof.solvers.mudcraft.bounds import covering_bound, short_sequence
from gridproof.solvers.mudcraft.multisets import MultisetSearch
from gridproof.solvers.mudcraft.orders import Orders

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolverSolutionCallback

_MOST_CELLS_TO_ENUMERATE = 50  # beyond, optimising gives better bounds than going up a click at a time
_MOST_CELLS_TO_ORDER = 400  # beyond, the ordered model is too large to get anywhere


class CpSatSearch(MultisetSearch):
    """CP-SAT is loaded only when it is needed, so that a plain "none" comes at once."""

    engine = "cpsat"

    def prepare(self) -> bool:
        large = self.puzzle.board.size > _MOST_CELLS_TO_ENUMERATE
        constrained = bool(self.puzzle.forbidden) or self.puzzle.max_clicks_per_cell is not None
        if large:
            self.lower_bound = covering_bound(self.puzzle)
            self.best = short_sequence(self.puzzle, 200, self.budget)  # for CP-SAT to start from
        if (large or constrained) and not self._optimize(to_the_end=large):
            return False
        self._parity = MudcraftParityModel(self.puzzle, heartbeat=self.budget.check)
        return True

    def enumerate(self, clicks: int) -> bool:
        from gridproof.solvers.cpsat_solver import enumerate_solutions

        def visit(solution: "CpSolverSolutionCallback") -> bool:
            multiset = self._parity.decode(solution)
            return self.wants_more(multiset, Orders(self.puzzle, multiset, self.budget).count())

        model = self._parity.model.clone()
        model.add(self._parity.total == clicks)
        return enumerate_solutions(model, visit, self.budget)

    def _optimize(self, to_the_end: bool) -> bool:
        """Improve both bounds, at least until there is one solution. False if there is none."""
        from gridproof.solvers.cpsat_solver import minimize

        ordered = self.puzzle.board.size <= _MOST_CELLS_TO_ORDER
        parity = MudcraftParityModel(self.puzzle, ordered=ordered, heartbeat=self.budget.check)
        parity.model.minimize(parity.total)
        if self.best is not None:
            parity.hint(self.best)
        feasible = False

        def on_solution(solution: "CpSolverSolutionCallback") -> bool:
            nonlocal feasible
            feasible = True
            if ordered and (self.best is None or solution.objective_value < len(self.best)):
                self.best = parity.decode_sequence(solution)
            return to_the_end

        def on_bound(bound: int) -> None:
            self.lower_bound = max(self.lower_bound, bound)

        if minimize(parity.model, on_solution, on_bound, self.budget) and ordered and self.best is not None:
            self.lower_bound = len(self.best)
        return feasible
