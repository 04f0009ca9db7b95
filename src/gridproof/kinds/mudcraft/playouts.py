"""The orders of a multiset of clicks, worked out forwards. `native` has its own, which goes backwards.

A cell's last click leaves it forest. So that click may be made only when the clicks still to come beside it
flip it an even number of times if it is to end as forest, and an odd number if it is to end as mud.
"""

from collections.abc import Iterator, Mapping
from math import factorial

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget

Left = frozenset[tuple[int, int]]  # the clicks still to make: each cell that has some, with how many


class Playouts:
    """`multiset` must already give each unclicked cell its target."""

    def __init__(self, puzzle: MudcraftPuzzle, multiset: Mapping[int, int], budget: Budget) -> None:
        self._puzzle, self._multiset, self._budget = puzzle, dict(multiset), budget
        self._known: dict[Left, int] = {}

    def count(self) -> int:
        return self._orders(self._multiset)

    def __iter__(self) -> Iterator[Clicks]:
        paths: list[tuple[Clicks, dict[int, int]]] = [((), self._multiset)]
        while paths:
            clicks, left = paths.pop()
            if not left:
                yield clicks
            paths += [((*clicks, cell), rest) for cell, rest in self._moves(left) if self._orders(rest)]

    def _moves(self, left: dict[int, int]) -> Iterator[tuple[int, dict[int, int]]]:
        for cell, times in left.items():
            if times > 1:
                yield cell, left | {cell: times - 1}
            elif self._ends_right(cell, left):
                yield cell, {other: more for other, more in left.items() if other != cell}

    def _ends_right(self, cell: int, left: dict[int, int]) -> bool:
        flips = sum([left.get(other, 0) for other in self._puzzle.board.neighbours(cell)])
        return (flips % 2 == 0) == (cell in self._puzzle.target)

    def _orders(self, left: dict[int, int]) -> int:
        """Clicks on groups of cells that do not touch can be interleaved in any way."""
        orders = factorial(sum(left.values()))
        for cells in sorted(self._puzzle.board.parts(left), key=len):
            group = {cell: left[cell] for cell in cells}
            if (key := frozenset(group.items())) not in self._known:
                self._budget.check()
                self._known[key] = sum(self._orders(rest) for _, rest in self._moves(group))
            if not (orders := orders // factorial(sum(group.values())) * self._known[key]):
                break
        return orders
