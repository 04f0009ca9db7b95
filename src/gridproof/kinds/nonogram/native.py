"""The native engine for nonograms, which is the fastest.

It runs line logic, then probing, and searches only the cells that those leave open (see schedule.py). It
counts a few solutions by listing them, and more by the method of counting.py.
"""

from collections.abc import Iterator
from functools import partial
from math import inf

from gridproof.core.search import Search
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE, search_solutions
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid

# Up to this many solutions are counted by listing them, since counting.py would have to repeat a hard search.
_MOST_COUNTED_BY_LISTING = 32


class NativeSearch(Search[Nonogram]):
    """Finds and counts a nonogram's solutions with the C++ kernel."""

    engine = "native"
    counts_without_listing = True

    def solutions(self) -> Iterator[Grid]:
        """Yield every solution once."""
        logic = LineLogic(self.puzzle, self.budget)
        self._logic = logic
        self._first_solutions: list[bytes] = []  # `count` starts from these
        self.line_solvable = logic.solved
        if logic.solved:
            yield logic.picture()
        elif reason := logic.why_impossible():
            self.why_none = reason
        else:
            for picture in self._stored_solution_and_others():
                if len(self._first_solutions) < _MOST_COUNTED_BY_LISTING:
                    self._first_solutions.append(picture)
                yield logic.decode(picture)

    def count(self, enough: float = inf) -> int:
        """Return the number of solutions, or a lower bound on it as soon as that reaches `enough`."""
        from gridproof.kinds.nonogram.counting import lower_bounds

        listed = super().count(min(enough, _MOST_COUNTED_BY_LISTING))
        if listed < _MOST_COUNTED_BY_LISTING or listed >= enough:
            return listed
        # The last bound is the exact count, so a loop that runs to its end leaves that count in `bound`.
        for bound in lower_bounds(self._logic.grid, self._first_solutions, self.budget):
            if bound >= enough:
                break
            self.at_least = max(self.at_least, bound)
        return bound

    def _stored_solution_and_others(self) -> Iterator[bytes]:
        """Yield every solution. The puzzle's own picture comes first, if it passes the checker."""
        stored = self.puzzle.stored_solution()
        known = self._logic.encode(stored) if stored else None
        if known:
            yield known
        for picture in self._probe_and_search(known):
            if picture != known:
                yield picture

    def _probe_and_search(self, known: bytes | None) -> Iterator[bytes]:
        """Yield every solution, `known` included. With several cores, searches with different seeds race."""
        grid = self._logic.grid
        # The kernel takes b"" to mean that no solution is known.
        grid.probe(PROBING_PATIENCE, self.budget.terminator(), known or b"")
        if grid.is_solved():
            yield grid.picture()
        elif grid.broken_line() >= 0:  # it is negative if no line is broken
            return
        elif self.budget.cores == 1:
            yield from search_solutions(grid, known, seed=0, budget=self.budget)
        else:
            from gridproof.core.race import race

            seeds = range(self.budget.cores)
            yield from race([partial(search_solutions, grid, known, seed) for seed in seeds], self.budget)
