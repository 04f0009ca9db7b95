"""Mudcraft's default engine: branch and bound over multisets of clicks, in the kernel.

The parity table (see layout.py) tells how many more clicks the parity rule needs from any partial choice.
Pruning by that table and by two quick tests of each group, the kernel lists the multisets of n clicks that
have a working order, for n = the lower bound, n + 1, and so on. The first n with such a multiset is the
minimum. The numbers of orders of its multisets add up to the number of shortest solutions, so those can be
counted without listing them.

On a large board, `tighten_bounds` runs first. So a search that is stopped still has a sequence and a lower
bound to report, and if those two meet, the minimum is proved without the table.

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import inf

from gridproof import _kernel
from gridproof.core.result import InternalFault
from gridproof.core.search import Search
from gridproof.kinds.mudcraft.layout import Layout, board_layout
from gridproof.kinds.mudcraft.orders import Multiset, Orders, count_interleavings, sorted_clicks
from gridproof.kinds.mudcraft.pruning import multiset_search, steps_to_keep
from gridproof.kinds.mudcraft.tightening import tighten_bounds
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Stopped

# Within both of these, the exact answer comes so soon that it is not worth computing bounds first.
_SMALL_BOARD_CELLS = 64
_SMALL_TABLE_STATES = 10**7

# The effort of the search, converted to states of the table.
_STATES_PER_BRANCHING = 500
_LEAST_HARD_EFFORT = 10**8  # a shorter search is not worth a second table, however small

# The kernel lists multisets from the beginning each time, so it is asked for this many times as many orders.
_LIST_GROWTH = 4


class NativeSearch(Search[MudcraftPuzzle]):
    """Finds and counts the shortest solutions with the kernel's multiset search."""

    engine = "native"
    counts_without_listing = True
    lower_bound: int

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget, solver: str | None = None) -> None:
        super().__init__(puzzle, budget, solver)
        self._working: list[Multiset] = []  # the multisets found that have a working order
        self._orders: dict[Clicks, int] = {}  # how many each has, by its clicks in rising order
        self._total_orders = 0
        self._has_listed_all = False  # whether `_working` is complete for the latest number of clicks
        self._has_flip_rule = False  # whether the table has been strengthened

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        if self.is_plainly_impossible():
            return
        self.why_none = "no sequence reaches the target within the side constraints"
        self.puzzle = _forbid_unusable_cells(self.puzzle)
        if not self._find_first_bounds():
            return
        while True:
            if self._bounds_meet():
                assert self.best is not None
                yield self.best
            self._list_multisets(enough=1)
            if self._working:
                break
            if self.best is not None and len(self.best) <= self.lower_bound:
                raise InternalFault("the native engine ruled out a sequence that works")
            # No shortest solution has more than `most_clicks`, so past that there is no solution at all.
            # It is None only under other rules than the standard ones, and this engine never runs under
            # those. So `or 0` is there only for the type checker.
            if self.lower_bound >= (self.puzzle.most_clicks() or 0):
                return
            self.lower_bound += 1
            self._strengthen_table_if_hard()
        for clicks in self._shortest_sequences():
            if clicks != self.best:  # if `best` is among them, it was yielded above
                yield clicks

    def count(self, enough: float = inf) -> int:
        """Count the shortest solutions. `solutions` must have yielded one first, which fixes the minimum."""
        self._list_multisets(enough)
        return self._total_orders

    def multisets(self) -> Mapping[Clicks, int]:
        return self._orders

    @cached_property
    def _layout(self) -> Layout:
        return board_layout(self.puzzle.board)

    @cached_property
    def _table_fits(self) -> bool:
        return steps_to_keep(self._layout, self.budget) is not None

    @cached_property
    def _kernel_search(self) -> _kernel.MultisetSearch:
        """The kernel's search. Making it fills the parity table, which can take long."""
        return multiset_search(
            self.puzzle,
            self._layout,
            self.puzzle.most_clicks_on,
            self.budget,
            with_flip_rule=self._has_flip_rule,
        )

    def _strengthen_table_if_hard(self) -> None:
        """Change to a table with the flip rule, once the search has taken about as long as the filling."""
        effort = self._kernel_search.branchings() * _STATES_PER_BRANCHING
        if not self._has_flip_rule and effort > max(self._layout.states, _LEAST_HARD_EFFORT):
            self._has_flip_rule = True
            del self._kernel_search  # it is made again when it is next needed

    def _bounds_meet(self) -> bool:
        return self.best is not None and len(self.best) == self.lower_bound

    def _find_first_bounds(self) -> bool:
        """Set `lower_bound`, and on a large board `best`. Return False if there is no solution."""
        if self.puzzle.board.size > _SMALL_BOARD_CELLS or self._layout.states > _SMALL_TABLE_STATES:
            exact_effort = self._layout.states if self._table_fits else None
            for lower_bound, sequence in tighten_bounds(self.puzzle, self.budget, exact_effort):
                if lower_bound is None:
                    return False
                self.lower_bound = max(self.lower_bound, lower_bound)
                if sequence is not None and (self.best is None or len(sequence) < len(self.best)):
                    self.best = sequence
                if self._bounds_meet():
                    return True  # the table is needed only if further sequences are asked for
                self.budget.report(f"at least {self.lower_bound:,} clicks; looking for better bounds")
        if self._table_fits:
            parity_minimum = self._kernel_search.parity_minimum()
            if parity_minimum == _kernel.IMPOSSIBLE:
                return False
            self.lower_bound = max(self.lower_bound, parity_minimum)
        return True

    def _shortest_sequences(self) -> Iterator[Clicks]:
        """Yield the working orders of one multiset after another, and list more multisets as they run out."""
        for number, multiset in enumerate(self._working, 1):  # the list grows under this loop
            yield from Orders(self.puzzle, multiset, self.budget)
            if number == len(self._working):
                self._list_multisets(enough=_LIST_GROWTH * self._total_orders)

    def _list_multisets(self, enough: float) -> None:
        """Find the multisets of `lower_bound` clicks, until they have `enough` working orders in all."""
        if self._total_orders >= enough or (self._working and self._has_listed_all):
            return
        self.budget.report(f"trying {self.lower_bound} clicks")

        def visit(clicks_by_index: list[int], groups: list[tuple[int, int]]) -> bool:
            clicks_by_cell = zip(self._layout.cells, clicks_by_index, strict=True)
            self._add({cell: times for cell, times in clicks_by_cell if times}, count_interleavings(groups))
            return self._total_orders < enough  # whether the kernel should go on

        if self.lower_bound == 0 and self.puzzle.start == self.puzzle.target:
            self._add({}, orders=1)
            self._has_listed_all = True
        elif self._table_fits:
            search = self._kernel_search
            self._has_listed_all = search.enumerate(self.lower_bound, visit, self.budget.terminator())
        else:
            limit = f"the memory limit of {self.budget.memory_limit:g} MB"
            raise Stopped(f"the board is too wide for an exact search within {limit}", Cause.MEMORY)

    def _add(self, multiset: Multiset, orders: int) -> None:
        """Record a multiset with its number of working orders, unless that is 0 or the multiset is known."""
        clicks = sorted_clicks(multiset)
        if orders == 0 or clicks in self._orders:
            return
        self._working.append(multiset)
        self._orders[clicks] = orders
        self._total_orders += orders
        self.at_least = self._total_orders


def _forbid_unusable_cells(puzzle: MudcraftPuzzle) -> MudcraftPuzzle:
    """Forbid each connected region of allowed cells that must end as all mud.

    No solution clicks in such a region, because the cell that was clicked last in it would stay forest.
    """
    if not puzzle.forbidden:
        return puzzle
    regions = puzzle.board.components(set(puzzle.board.cells) - puzzle.forbidden)
    unusable = [region for region in regions if puzzle.target.isdisjoint(region)]
    return puzzle.replace(forbidden=puzzle.forbidden.union(*unusable))
