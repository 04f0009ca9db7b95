"""What the parity engines share: multisets of 0, 1, 2, ... clicks are listed until one has an order."""

from collections.abc import Iterator
from math import inf

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.result import InternalFault
from gridproof.solvers.budget import Budget
from gridproof.solvers.mudcraft.orders import Orders
from gridproof.solvers.search import Search

Multiset = dict[int, int]  # the number of clicks on each clicked cell


class MultisetSearch(Search[MudcraftPuzzle]):
    counts_without_listing = True
    lower_bound: int
    best: Clicks | None

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget) -> None:
        super().__init__(_without_dead_cells(puzzle), budget)
        self.lower_bound = 0
        self._plain_impossibility = puzzle.plain_impossibility()
        self._workable: list[Multiset] = []  # those of size `lower_bound` that have an order
        self._seen: set[frozenset[tuple[int, int]]] = set()
        self._total = 0
        self._enough = inf
        self._complete = False

    def prepare(self) -> bool:
        """Get ready, and improve `lower_bound` and `best` if possible. False if there is no solution."""
        raise NotImplementedError

    def enumerate(self, clicks: int) -> bool:
        """Pass each multiset of that size to `wants_more`, until it says no. True if it saw them all."""
        raise NotImplementedError

    def wants_more(self, multiset: Multiset, orders: int) -> bool:
        if orders and (key := frozenset(multiset.items())) not in self._seen:
            self._seen.add(key)
            self._workable.append(multiset)
            self.at_least = self._total = self._total + orders
        return self._total < self._enough

    def solutions(self) -> Iterator[Clicks]:
        self.why_none = (
            self._plain_impossibility or "no sequence reaches the target within the side constraints"
        )
        if self._plain_impossibility or not self.prepare():
            return
        while True:
            if self.best is not None and len(self.best) == self.lower_bound:  # the bounds meet
                yield self.best
            self._gather(enough=1)
            if self._workable:
                break
            if self.best is not None and len(self.best) <= self.lower_bound:
                raise InternalFault(f"the {self.engine} engine ruled out a sequence that works")
            if self.lower_bound >= self.puzzle.most_clicks():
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

    def _gather(self, enough: float) -> None:
        if self._total < enough and not (self._complete and self._workable):
            self.budget.report(f"trying {self.lower_bound} clicks")
            self._enough = enough
            self._complete = self.enumerate(self.lower_bound)


def _without_dead_cells(puzzle: MudcraftPuzzle) -> MudcraftPuzzle:
    """Forbids each pocket of allowed cells without forest in the target: its last click would stay forest."""
    if not puzzle.forbidden:
        return puzzle
    pockets = puzzle.board.parts(set(puzzle.board.cells) - puzzle.forbidden)
    return puzzle.replace(forbidden=puzzle.forbidden.union(*filter(puzzle.target.isdisjoint, pockets)))
