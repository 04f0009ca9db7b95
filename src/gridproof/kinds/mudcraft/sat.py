"""Mudcraft step by step in SAT. It is slow, and shares no reasoning about parity with the other engines."""

from collections.abc import Iterator
from itertools import pairwise

from gridproof.core.sat_search import SatSearch
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks


class StepSearch(SatSearch[MudcraftPuzzle]):
    def solutions(self) -> Iterator[Clicks]:
        self._seen: set[Clicks] = set()
        return super().solutions()

    def most_steps(self) -> int:
        """A looser bound than the model's, on which `native` rests. docs/mudcraft.md has the argument."""
        puzzle, cap = self.puzzle, self.puzzle.max_clicks_per_cell
        allowed = set(puzzle.board.cells) - puzzle.forbidden
        enough = (len(puzzle.board.neighbours(cell)) + 2 for cell in allowed)
        return sum(clicks if cap is None else min(clicks, cap) for clicks in enough)

    def variants_of(self, solution: Clicks) -> Iterator[Clicks]:
        """What the encoding leaves out: all that comes of swapping clicks on cells that do not touch."""
        found = [] if solution in self._seen else [solution]
        self._seen.add(solution)
        while found:
            yield (clicks := found.pop())
            for at, (first, second) in enumerate(pairwise(clicks)):
                swapped = (*clicks[:at], second, first, *clicks[at + 2 :])
                if second not in self.puzzle.board.neighbours(first) and swapped not in self._seen:
                    self._seen.add(swapped)
                    found.append(swapped)
