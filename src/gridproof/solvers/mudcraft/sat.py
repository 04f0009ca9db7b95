"""Mudcraft step by step in SAT. It is slow, and shares no reasoning about parity with the other engines."""

from collections.abc import Iterator
from itertools import pairwise

from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.solvers.sat_solver import SatSolver
from gridproof.solvers.search import Search


class SatSearch(Search[MudcraftPuzzle]):
    engine = "sat"

    def solutions(self) -> Iterator[Clicks]:
        if reason := self.puzzle.plain_impossibility():
            self.why_none = reason
            return
        seen: set[Clicks] = set()
        for steps in range(self.puzzle.most_clicks() + 1):
            self.lower_bound = steps
            encoding = MudcraftStepEncoding(self.puzzle, steps)
            solver = SatSolver(encoding.variable_count, encoding.clauses(), self.budget)
            while (model := solver.model()) is not None:
                clicks = encoding.decode(model)
                solver.add(encoding.excluding(clicks))
                yield from self._reorderings(clicks, seen)
            if seen:
                return

    def _reorderings(self, clicks: Clicks, seen: set[Clicks]) -> Iterator[Clicks]:
        """What the encoding leaves out: all that comes of swapping clicks on cells that do not touch."""
        found = [] if clicks in seen else [clicks]
        seen.add(clicks)
        while found:
            yield (clicks := found.pop())
            for at, (first, second) in enumerate(pairwise(clicks)):
                swapped = (*clicks[:at], second, first, *clicks[at + 2 :])
                if second not in self.puzzle.board.neighbours(first) and swapped not in seen:
                    seen.add(swapped)
                    found.append(swapped)
