"""The native engine for nonograms, which is the fastest.

It runs line logic, then probing, and searches only the cells that those leave open (see schedule.py). It
counts a few solutions by listing them, and more by the method of counting.py.
"""

from collections.abc import Iterator
from functools import partial
from math import inf

from gridproof.core.search import Search
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.guessing import quick_guess
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE, search_solutions
from gridproof.kinds.nonogram.switching import switched
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid

# Up to this many solutions are counted by listing them, since counting.py would have to repeat a hard search.
_MOST_COUNTED_BY_LISTING = 32
_MANY_OPEN_CELLS = 200
_BRIEF_PATIENCE = 1000  # for the probing before a guess, which settles most drawings; see PROBING_PATIENCE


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
            for picture in self._with_switched_copy(self._known_solution_and_others()):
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

    def _with_switched_copy(self, pictures: Iterator[bytes]) -> Iterator[bytes]:
        """Yield the solutions. If one differs from the first by a switching component, it comes second."""
        first = next(pictures, None)
        if first is None:
            return
        yield first
        second = switched(first, self._logic.grid.picture(), self.puzzle.width) if self._is_large() else None
        if second:
            yield second
        for picture in pictures:
            if picture != second:
                yield picture

    def _known_solution_and_others(self) -> Iterator[bytes]:
        """Yield every solution. First comes the stored picture, if it passes the checker, or else a guess."""
        stored = self.puzzle.stored_solution()
        known = self._logic.encode(stored) if stored else self._quick_guess()
        if known:
            yield known
        for picture in self._probe_and_search(known):
            if picture != known:
                yield picture

    def _quick_guess(self) -> bytes | None:
        """Return a solution, if one can be guessed in about the time that thorough probing would take."""
        if not self._is_large():
            return None
        grid = self._logic.grid
        grid.probe(_BRIEF_PATIENCE, self.budget.terminator())
        if grid.broken_line() >= 0 or not self._is_large():
            return None
        return quick_guess(self.puzzle, grid, self.budget)

    def _is_large(self) -> bool:
        """Tell whether so many cells are open that it pays to try to do without the clause search."""
        return self._logic.grid.picture().count(OPEN) >= _MANY_OPEN_CELLS

    def _probe_and_search(self, known: bytes | None) -> Iterator[bytes]:
        """Yield every solution, `known` included. With several cores, searches with different seeds race."""
        grid = self._logic.grid
        if grid.broken_line() < 0:  # it is negative if no line is broken
            # The kernel takes b"" to mean that no solution is known.
            grid.probe(PROBING_PATIENCE, self.budget.terminator(), known or b"")
        if grid.is_solved():
            yield grid.picture()
        elif grid.broken_line() >= 0:
            return
        elif self.budget.cores == 1:
            yield from search_solutions(self.puzzle, grid, known, seed=0, budget=self.budget)
        else:
            from gridproof.core.race import race

            search = partial(search_solutions, self.puzzle, grid, known)
            yield from race([partial(search, seed) for seed in range(self.budget.cores)], self.budget)
