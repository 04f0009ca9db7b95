"""Mudcraft's `cpsat` engine: CP-SAT lists the multisets that meet the parities, and Python orders them.

It tries multisets of n clicks for n = a lower bound, n + 1, and so on. The first n at which some multiset has
a working order is the minimum. This engine is the second opinion on `native`, so the two share only the
puzzle's model.

CP-SAT finds poor lower bounds on sums of XORs, so it is first made to work out its own. The *tail* from cell
c is the cells numbered c and higher. Going backwards through the cells, CP-SAT finds the fewest clicks that
each tail needs by itself, with the bounds of the shorter tails as constraints. That is Russian doll search
(Verfaillie, Lemaitre and Schiex, AAAI 1996).

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections.abc import Generator, Iterator, Mapping
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any

from gridproof.core.search import Search
from gridproof.encoders.mudcraft_cpsat import LooselyOrderedModel, MudcraftParityModel
from gridproof.encoders.mudcraft_cuts import add_implied_cuts
from gridproof.encoders.mudcraft_parity import ClickCounts, add_parity_rule
from gridproof.kinds.mudcraft.forward_orders import ForwardOrders
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar, LinearExpr

_MultisetStream = Generator[dict[int, int], None, None]

# After this many sizes without a solution, it is worth asking whether the side constraints allow any.
_SIZES_BEFORE_FEASIBILITY_CHECK = 3

# Core-based search gives the bounds 15 times as fast as the default, and presolving only costs time here.
_PARAMETERS_FOR_BOUNDS: dict[str, Any] = {
    "num_workers": 1,
    "optimize_with_core": True,
    "linearization_level": 0,
    "cp_model_presolve": False,
}


class ParitySearch(Search[MudcraftPuzzle]):
    """Finds and counts the shortest solutions with CP-SAT."""

    engine = "cpsat"
    counts_without_listing = True
    lower_bound: int

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget, solver: str | None = None) -> None:
        super().__init__(puzzle, budget, solver)
        self._candidates: _MultisetStream | None = None  # the multisets of the current size not yet tried
        self._working: list[ForwardOrders] = []  # one for each multiset found that has a working order
        self._total_orders = 0

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        if self.is_plainly_impossible():
            return
        self.why_none = "no sequence reaches the target within the side constraints"
        tail_bounds = self._tail_bounds()
        if tail_bounds is None:
            return
        # `_tail_bounds` has raised `lower_bound` to the fewest clicks that meet the parities.
        for sizes_tried, size in enumerate(count(self.lower_bound)):
            if sizes_tried == _SIZES_BEFORE_FEASIBILITY_CHECK and not self._has_any_solution():
                return
            self.lower_bound = size
            self.budget.report(f"trying {size} clicks")
            self._candidates = self._multisets_of_size(size, tail_bounds)
            if self._find_working_multiset():
                break
        # `count` may add to `_working` while this generator is paused, so the list is read by index.
        listed = 0
        while listed < len(self._working) or self._find_working_multiset():
            yield from self._working[listed]
            listed += 1

    def count(self, enough: float = inf) -> int:
        while self._total_orders < enough:
            if not self._find_working_multiset():
                break
        return self._total_orders

    def multisets(self) -> Mapping[Clicks, int]:
        return {orders.sorted_clicks(): orders.count() for orders in self._working}

    def close(self) -> None:
        super().close()
        if self._candidates is not None:
            self._candidates.close()  # this ends the thread in which CP-SAT runs

    def _find_working_multiset(self) -> bool:
        """Record the next candidate that has a working order. Return False if there is none.

        `solutions` must have been started, since it sets the candidates.
        """
        assert self._candidates is not None
        for multiset in self._candidates:
            orders = ForwardOrders(self.puzzle, multiset, self.budget)
            working_orders = orders.count()
            if working_orders > 0:
                self._working.append(orders)
                self._total_orders += working_orders
                self.at_least = self._total_orders
                return True
        return False

    def _tail_bounds(self) -> dict[int, int] | None:
        """Run the Russian doll search, and raise `lower_bound` as it goes.

        Return the fewest clicks on each tail that needs more than the shorter ones, by the tail's first cell.
        Return None if the parities cannot be met.
        """
        from ortools.sat.python.cp_model import CpModel

        from gridproof.core.cpsat_solver import minimize

        puzzle = self.puzzle
        model = CpModel()
        counts = ClickCounts(model)
        for cell in puzzle.board.cells:
            self.budget.check()
            # The rules ask only whether a cell is clicked, and whether oddly often, so two clicks are enough.
            counts.add_cell(cell, _clicks_allowed(puzzle, cell, at_most=2))
        bounds = {}
        for first in reversed(puzzle.board.cells):
            # A cell's parity rule constrains a tail only if the tail holds the cell and all its neighbours.
            enclosed = _newly_enclosed_cells(puzzle.board, first)
            if not enclosed:
                continue
            for cell in enclosed:
                add_parity_rule(counts, puzzle, cell)
                add_implied_cuts(counts, puzzle, cell)
            self.budget.report(f"at least {self.lower_bound} clicks; bounding from cell {first}")
            clicks_on_tail = _clicks_on_tail(counts.clicks, first)
            model.minimize(clicks_on_tail)
            fewest = minimize(model, self.budget, **_PARAMETERS_FOR_BOUNDS)
            if fewest is None:
                return None
            if fewest > self.lower_bound:
                self.lower_bound = fewest
                bounds[first] = fewest
                model.add(clicks_on_tail >= fewest)
        return bounds

    def _multisets_of_size(self, size: int, tail_bounds: dict[int, int]) -> _MultisetStream:
        """Start CP-SAT on listing the multisets of exactly `size` clicks that meet the parities."""
        from ortools.sat.python import cp_model

        from gridproof.core.cpsat_solver import each_solution

        parity = _ParityModelOfSize(self.puzzle, size, self.budget)
        parity.model.add(parity.total == size)
        # The search decides the cells in order, so each bound is put as a limit on the earlier cells.
        for first, fewest in tail_bounds.items():
            clicks_before_tail = parity.total - _clicks_on_tail(parity.clicks, first)
            parity.model.add(clicks_before_tail <= size - fewest)
        variables = list(parity.clicks.values())
        parity.model.add_decision_strategy(variables, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
        return each_solution(
            parity.model,
            parity.decode,
            self.budget,
            search_branching=cp_model.FIXED_SEARCH,
            cp_model_presolve=False,
        )

    def _has_any_solution(self) -> bool:
        """Tell whether a sequence of any length works. The puzzle must not be plainly impossible."""
        from gridproof.core.cpsat_solver import minimize

        if not self.puzzle.forbidden and self.puzzle.max_clicks_per_cell is None:
            return True  # without side constraints, only plainly impossible targets are out of reach
        ordered = _OrderedModelOfAnySize(self.puzzle, ordered=True, heartbeat=self.budget.check)
        return minimize(ordered.model, self.budget) is not None


class _ParityModelOfSize(MudcraftParityModel):
    """The parity model for multisets of one size. It does not use `native`'s cap on a cell's clicks."""

    def __init__(self, puzzle: MudcraftPuzzle, size: int, budget: Budget) -> None:
        self._size = size
        super().__init__(puzzle, heartbeat=budget.check)

    def most_clicks_on(self, cell: int) -> int:
        return _clicks_allowed(self.puzzle, cell, at_most=self._size)


class _OrderedModelOfAnySize(LooselyOrderedModel):
    """The ordered model, with a looser cap on a cell's clicks than the one on which `native` relies."""

    def most_clicks_on(self, cell: int) -> int:
        """Allow d + 2 clicks on a cell with d neighbours. docs/mudcraft.md shows that this is enough."""
        return _clicks_allowed(self.puzzle, cell, at_most=len(self.puzzle.board.neighbours(cell)) + 2)


def _clicks_allowed(puzzle: MudcraftPuzzle, cell: int, at_most: int) -> int:
    """Return how often the side constraints let a cell be clicked, or `at_most` if that is less."""
    if cell in puzzle.forbidden:
        return 0
    if puzzle.max_clicks_per_cell is None:
        return at_most
    return min(puzzle.max_clicks_per_cell, at_most)


def _newly_enclosed_cells(board: Board, first: int) -> list[int]:
    """List the cells that lie with all their neighbours in the tail from `first`, and in no shorter tail."""
    candidates = [first, *board.neighbours(first)]
    return [cell for cell in candidates if min([cell, *board.neighbours(cell)]) == first]


def _clicks_on_tail(clicks: Mapping[int, "IntVar"], first: int) -> "LinearExpr":
    from ortools.sat.python.cp_model import LinearExpr

    return LinearExpr.sum([variable for cell, variable in clicks.items() if cell >= first])
