"""The working orders of a multiset of clicks, found by playing forwards. The `cpsat` engine uses this.

`orders.py` does the same job backwards for `native`. They share no code, so that each checks the other.

A cell's last click leaves it forest. So that click may be made only when the clicks still to come on its
neighbours are even in number if it must end as forest, and odd if it must end as mud. Any other click may be
made at any time.

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import factorial

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

_Remaining = dict[int, int]  # each cell that has clicks still to come, with their number


class ForwardOrders:
    """Counts and lists the working orders of a multiset. The multiset must already meet the parities."""

    def __init__(self, puzzle: MudcraftPuzzle, multiset: Mapping[int, int], budget: Budget) -> None:
        self._puzzle = puzzle
        self._multiset = dict(multiset)
        self._budget = budget
        self._orders_of_group: dict[frozenset[tuple[int, int]], int] = {}

    def sorted_clicks(self) -> Clicks:
        """Return the multiset's cells in rising order, each as often as it is clicked."""
        return tuple(sorted(Counter(self._multiset).elements()))

    def count(self) -> int:
        """Count the working orders."""
        return self._count_orders(self._multiset)

    def __iter__(self) -> Iterator[Clicks]:
        """Yield each working order once, by a depth-first search that avoids dead ends."""
        stack: list[tuple[Clicks, _Remaining]] = [((), self._multiset)]
        while stack:
            clicks, remaining = stack.pop()
            if not remaining:
                yield clicks
            for cell, rest in self._moves(remaining):
                if self._count_orders(rest) > 0:
                    stack.append(((*clicks, cell), rest))

    def _moves(self, remaining: _Remaining) -> Iterator[tuple[int, _Remaining]]:
        """Yield each cell that may be clicked next, with the clicks that then remain."""
        for cell, times in remaining.items():
            if times > 1:
                yield cell, remaining | {cell: times - 1}
            elif self._may_make_last_click(cell, remaining):
                rest = remaining.copy()
                del rest[cell]
                yield cell, rest

    def _may_make_last_click(self, cell: int, remaining: _Remaining) -> bool:
        flips = sum([remaining.get(other, 0) for other in self._puzzle.board.neighbours(cell)])
        ends_as_forest = flips % 2 == 0
        return ends_as_forest == (cell in self._puzzle.target)

    def _count_orders(self, remaining: _Remaining) -> int:
        """Count the working orders of the remaining clicks.

        The cells that still have clicks fall into connected components, the *groups*. The clicks of
        different groups can be interleaved in any way. So n clicks, in groups with n_i clicks and w_i working
        orders, have n! * product(w_i / n_i!) working orders.
        """
        orders = factorial(sum(remaining.values()))
        for cells in sorted(self._puzzle.board.components(remaining), key=len):
            group = {cell: remaining[cell] for cell in cells}
            key = frozenset(group.items())
            if key not in self._orders_of_group:
                self._budget.check()
                self._orders_of_group[key] = sum(self._count_orders(rest) for _, rest in self._moves(group))
            orders = orders // factorial(sum(group.values())) * self._orders_of_group[key]
            if orders == 0:
                break
        return orders
