"""The multisets of clicks that meet the parities, whether or not they have a working order.

The kernel lists them, or else CP-SAT does. Neither uses `puzzle.most_clicks_on` or the encoder's implied
cuts. Those are proved only for solutions, and explaining.py counts all the multisets.

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

from gridproof.core.kernel import HAS_KERNEL
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.kinds.mudcraft.orders import Multiset
from gridproof.kinds.mudcraft.pruning import multiset_search
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values


def parity_multisets(puzzle: MudcraftPuzzle, minimum: int, budget: Budget) -> "_ByKernel | _ByCpSat":
    """Prepare a search for the multisets of up to `minimum` clicks that keep the side constraints.

    The puzzle must have a solution of `minimum` clicks. The search has the size of the smallest multiset in
    `fewest_clicks`, and its `of_size(size, most)` lists up to `most` multisets.
    """
    cap = minimum
    if puzzle.max_clicks_per_cell is not None:
        cap = min(cap, puzzle.max_clicks_per_cell)
    search = _ByKernel if HAS_KERNEL else _ByCpSat
    return search(puzzle, lambda cell: cap if puzzle.may_click(cell) else 0, budget)


class _ByKernel:
    def __init__(self, puzzle: MudcraftPuzzle, cap_on: Callable[[int], int], budget: Budget) -> None:
        self._layout = board_layout(puzzle.board)
        self._terminator = budget.terminator()
        self._search = multiset_search(puzzle, self._layout, cap_on, budget)
        self.fewest_clicks = self._search.parity_minimum()

    def of_size(self, size: int, most: int) -> list[Multiset]:
        listed = self._search.parity_solutions(size, most, self._terminator)
        return [Counter(self._layout.cells[index] for index in indices) for indices in listed]


class _ByCpSat:
    def __init__(self, puzzle: MudcraftPuzzle, cap_on: Callable[[int], int], budget: Budget) -> None:
        from ortools.sat.python.cp_model import CpModel, LinearExpr

        from gridproof.core.cpsat_solver import minimize
        from gridproof.encoders.mudcraft_parity import ClickCounts, add_parity_rule

        self._budget = budget
        self._counts = ClickCounts(CpModel())
        for cell in puzzle.board.cells:
            self._counts.add_cell(cell, cap_on(cell))
        for cell in puzzle.board.cells:
            add_parity_rule(self._counts, puzzle, cell)
        self._total = LinearExpr.sum(list(self._counts.clicks.values()))
        with_objective = self._counts.model.clone()
        with_objective.minimize(self._total)
        fewest_clicks = minimize(with_objective, budget, optimize_with_core=True, linearization_level=0)
        assert fewest_clicks is not None
        self.fewest_clicks = fewest_clicks

    def of_size(self, size: int, most: int) -> list[Multiset]:
        from gridproof.core.cpsat_solver import each_solution

        def read(values: "Values") -> Multiset:
            times = {cell: values.value(clicks) for cell, clicks in self._counts.clicks.items()}
            return {cell: times[cell] for cell in times if times[cell] > 0}

        model = self._counts.model.clone()
        model.add(self._total == size)
        # The clicks determine all the other variables, so no multiset comes twice.
        with closing(each_solution(model, read, self._budget, cp_model_presolve=False)) as multisets:
            return list(islice(multisets, most))
