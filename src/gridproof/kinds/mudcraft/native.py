"""The kernel lists the multisets of 0, 1, 2, ... clicks that work, guided by what the parities alone cost."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import inf

from gridproof import _kernel
from gridproof.core.result import InternalFault
from gridproof.core.search import Search
from gridproof.kinds.mudcraft.closing_in import MEMORY_SHARE, closing_in
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.kinds.mudcraft.orders import Orders, as_clicks, interleavings
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.limits import Cause, Stopped

Multiset = dict[int, int]  # the number of clicks on each clicked cell

_QUICK_CELLS, _QUICK_STATES = 64, 10**7  # within these, the exact answer comes sooner than a bound is worth


class NativeSearch(Search[MudcraftPuzzle]):
    engine = "native"
    counts_without_listing = True
    lower_bound: int

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = self._total = 0
        if self.is_plainly_impossible():
            return
        self.why_none = "no sequence reaches the target within the side constraints"
        self.puzzle = without_dead_cells(self.puzzle)
        self._workable: list[Multiset] = []  # those of size `lower_bound` that have an order
        self._orders: dict[Clicks, int] = {}
        self._complete = False
        if not self._prepare():
            return
        while True:
            if self.best is not None and len(self.best) == self.lower_bound:  # the bounds meet
                yield self.best
            self._gather(enough=1)
            if self._workable:
                break
            if self.best is not None and len(self.best) <= self.lower_bound:
                raise InternalFault("the native engine ruled out a sequence that works")
            if self.lower_bound >= (self.puzzle.most_clicks() or 0):
                return
            self.lower_bound += 1
        for listed, multiset in enumerate(self._workable, 1):  # the list grows under this loop
            yield from (
                clicks for clicks in Orders(self.puzzle, multiset, self.budget) if clicks != self.best
            )
            if listed == len(self._workable):
                self._gather(enough=4 * self._total)

    def count(self, enough: float = inf) -> int:
        self._gather(enough)
        return self._total

    def multisets(self) -> Mapping[Clicks, int]:
        return self._orders

    def _prepare(self) -> bool:
        """Improve `lower_bound` and `best`, and build the table if it fits. False if there is no solution."""
        puzzle, budget = self.puzzle, self.budget
        layout = self._layout = board_layout(puzzle.board)
        searchable = self._searchable = layout.states <= MEMORY_SHARE * budget.memory_limit * 2**20
        if puzzle.board.size > _QUICK_CELLS or layout.states > _QUICK_STATES:
            for bound, clicks in closing_in(
                puzzle, budget, until_states=layout.states if searchable else None
            ):
                if bound is None:
                    return False
                self.lower_bound = max(self.lower_bound, bound)
                if clicks is not None and (self.best is None or len(clicks) < len(self.best)):
                    self.best = clicks
                if self.best is not None and len(self.best) == self.lower_bound:
                    return True  # the table is needed only to go on to other sequences
                budget.report(f"at least {self.lower_bound:,} clicks; looking for better bounds")
        if searchable:
            if self._multisets.parity_minimum() == _kernel.IMPOSSIBLE:
                return False
            self.lower_bound = max(self.lower_bound, self._multisets.parity_minimum())
        return True

    @cached_property
    def _multisets(self) -> _kernel.MultisetSearch:
        return _kernel.MultisetSearch(self._layout.task(self.puzzle), self.budget.terminator())

    def _gather(self, enough: float) -> None:
        """List the multisets of `lower_bound` clicks, until they have `enough` orders between them."""
        if self._total >= enough or (self._complete and self._workable):
            return
        self.budget.report(f"trying {self.lower_bound} clicks")

        def visit(times: list[int], groups: list[tuple[int, int]]) -> bool:
            multiset = {cell: n for cell, n in zip(self._layout.cells, times, strict=True) if n}
            self._add(multiset, interleavings(groups))
            return self._total < enough

        if self.lower_bound == 0 and self.puzzle.start == self.puzzle.target:
            self._add({}, 1)
            self._complete = True
        elif self._searchable:
            self._complete = self._multisets.enumerate(self.lower_bound, visit, self.budget.terminator())
        else:
            limit = f"the memory limit of {self.budget.memory_limit:g} MB"
            raise Stopped(f"the board is too wide for an exact search within {limit}", Cause.MEMORY)

    def _add(self, multiset: Multiset, orders: int) -> None:
        if orders and (key := as_clicks(multiset)) not in self._orders:
            self._orders[key] = orders
            self._workable.append(multiset)
            self.at_least = self._total = self._total + orders


def without_dead_cells(puzzle: MudcraftPuzzle) -> MudcraftPuzzle:
    """Forbids each pocket of allowed cells without forest in the target: its last click would stay forest."""
    if not puzzle.forbidden:
        return puzzle
    pockets = puzzle.board.parts(set(puzzle.board.cells) - puzzle.forbidden)
    return puzzle.replace(forbidden=puzzle.forbidden.union(*filter(puzzle.target.isdisjoint, pockets)))
