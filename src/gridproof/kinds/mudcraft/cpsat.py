"""CP-SAT lists the multisets of clicks that meet the parities, and their orders are counted in Python.

This engine is the second opinion on `native`, so it shares the puzzle's model with that and nothing else.

CP-SAT finds poor lower bounds on sums of XORs, so it is first made to work out its own. Going backwards
through the cells, it finds the fewest clicks that each tail of the board needs by itself, with the bounds of
the shorter tails as constraints. That is Russian doll search (Verfaillie, Lemaitre and Schiex, AAAI 1996).
"""

from collections.abc import Generator, Iterator, Mapping
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any

from gridproof.core.search import Search
from gridproof.encoders.mudcraft_cpsat import LooselyOrderedModel, MudcraftParityModel
from gridproof.kinds.mudcraft.playouts import Playouts
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import LinearExpr

_SIZES_BEFORE_DOUBT = 3  # without a solution, before asking whether the side constraints allow any
# Cores give the bounds 15 times as fast as the default search, and presolving these models only costs time.
_FOR_BOUNDS: dict[str, Any] = {
    "num_workers": 1,
    "optimize_with_core": True,
    "linearization_level": 0,
    "cp_model_presolve": False,
}


class _Capped(MudcraftParityModel):
    """Its only caps are the puzzle's own and `most`. With `rules` off, they are added cell by cell."""

    def __init__(self, puzzle: MudcraftPuzzle, most: int, budget: Budget, *, rules: bool = True) -> None:
        self._most, self._has_rules = most, rules
        super().__init__(puzzle, heartbeat=budget.check)
        self._has_rules = True

    def most_clicks_on(self, cell: int) -> int:
        cap = 0 if cell in self.puzzle.forbidden else self.puzzle.max_clicks_per_cell
        return self._most if cap is None else min(cap, self._most)

    def add_rules_of(self, cell: int) -> None:
        if self._has_rules:
            super().add_rules_of(cell)

    def clicks_from(self, first: int) -> "LinearExpr":
        from ortools.sat.python.cp_model import LinearExpr

        return LinearExpr.sum([clicks for cell, clicks in self.clicks.items() if cell >= first])


class _AnyOrder(LooselyOrderedModel):
    def most_clicks_on(self, cell: int) -> int:
        """A looser bound than the model's, on which `native` rests. docs/mudcraft.md has the argument."""
        cap = 0 if cell in self.puzzle.forbidden else self.puzzle.max_clicks_per_cell
        return int(min(inf if cap is None else cap, len(self.puzzle.board.neighbours(cell)) + 2))


class ParitySearch(Search[MudcraftPuzzle]):
    engine = "cpsat"
    counts_without_listing = True

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound, self._total = 0, 0
        if self.is_plainly_impossible():
            return
        self.why_none = "no sequence reaches the target within the side constraints"
        if (tails := self._tail_bounds()) is None:
            return
        self._workable: list[Playouts] = []
        for tried, size in enumerate(count(self.lower_bound)):
            if tried == _SIZES_BEFORE_DOUBT and not self._has_any_solution():
                return
            self.lower_bound = size
            self.budget.report(f"trying {size} clicks")
            self._more = self._multisets(size, tails)
            if self._find_another():
                break
        listed = 0
        while listed < len(self._workable) or self._find_another():
            yield from self._workable[listed]
            listed += 1

    def count(self, enough: float = inf) -> int:
        while self._total < enough and self._find_another():
            pass
        return self._total

    def multisets(self) -> Mapping[Clicks, int]:
        return {tuple(sorted(next(iter(playouts)))): playouts.count() for playouts in self._workable}

    def close(self) -> None:
        super().close()
        if hasattr(self, "_more"):
            self._more.close()

    def _find_another(self) -> bool:
        """Goes on to the next multiset that has an order."""
        for multiset in self._more:
            playouts = Playouts(self.puzzle, multiset, self.budget)
            if orders := playouts.count():
                self._workable.append(playouts)
                self.at_least = self._total = self._total + orders
                return True
        return False

    def _tail_bounds(self) -> dict[int, int] | None:
        """The fewest clicks on the cells from each one on, where that rises.

        None if the parities cannot be met.
        """
        from gridproof.core.cpsat_solver import minimize

        board, bounds = self.puzzle.board, {}
        # The rules ask only whether a cell is clicked, and whether oddly often, so two clicks are enough.
        parity = _Capped(self.puzzle, 2, self.budget, rules=False)
        for first in reversed(board.cells):
            near = [first, *board.neighbours(first)]
            inside = [cell for cell in near if min([cell, *board.neighbours(cell)]) == first]
            for cell in inside:
                parity.add_rules_of(cell)
            if inside:
                self.budget.report(f"at least {self.lower_bound} clicks; bounding from cell {first}")
                parity.model.minimize(tail := parity.clicks_from(first))
                least = minimize(parity.model, self.budget, **_FOR_BOUNDS)
                if least is None:
                    return None
                if least > (self.lower_bound or 0):
                    self.lower_bound = bounds[first] = least
                    parity.model.add(tail >= least)
        return bounds

    def _multisets(self, size: int, tails: dict[int, int]) -> Generator[dict[int, int], None, None]:
        from ortools.sat.python import cp_model

        from gridproof.core.cpsat_solver import each_solution

        parity = _Capped(self.puzzle, size, self.budget)
        parity.model.add(parity.total == size)
        for first, least in tails.items():
            parity.model.add(parity.total - parity.clicks_from(first) <= size - least)
        cells = list(parity.clicks.values())
        parity.model.add_decision_strategy(cells, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
        return each_solution(
            parity.model,
            parity.decode,
            self.budget,
            search_branching=cp_model.FIXED_SEARCH,
            cp_model_presolve=False,
        )

    def _has_any_solution(self) -> bool:
        """Without side constraints, only a plain impossibility rules one out."""
        from gridproof.core.cpsat_solver import minimize

        if not self.puzzle.forbidden and self.puzzle.max_clicks_per_cell is None:
            return True
        ordered = _AnyOrder(self.puzzle, ordered=True, heartbeat=self.budget.check)
        return minimize(ordered.model, self.budget) is not None
