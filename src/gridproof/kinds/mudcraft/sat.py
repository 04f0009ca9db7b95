"""Mudcraft's `sat` engine: clauses that play the game click by click, for 0, 1, 2, ... clicks.

It is slow, but it uses neither the parity rule nor the order rule, and so is a check on the other engines.

Two consecutive clicks on cells that do not touch can be swapped. To spare the solver, the clauses allow such
a pair in only one order, and the other sequences are made here from each one that the solver finds.
"""

from collections.abc import Iterator
from itertools import pairwise

from gridproof.core.sat_search import SatSearch
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget


class StepSearch(SatSearch[MudcraftPuzzle]):
    """Finds the shortest solutions with a SAT solver."""

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget, solver: str | None = None) -> None:
        super().__init__(puzzle, budget, solver)
        self._seen: set[Clicks] = set()

    def most_steps(self) -> int:
        """Return a length that no shortest solution exceeds: d + 2 clicks on each cell with d neighbours.

        That is looser than the cap of d + 1 clicks on which `native` relies. docs/mudcraft.md derives both.
        """
        puzzle = self.puzzle
        allowed = set(puzzle.board.cells) - puzzle.forbidden
        caps = [len(puzzle.board.neighbours(cell)) + 2 for cell in allowed]
        if puzzle.max_clicks_per_cell is None:
            return sum(caps)
        return sum(min(cap, puzzle.max_clicks_per_cell) for cap in caps)

    def variants_of(self, solution: Clicks) -> Iterator[Clicks]:
        """Yield each new sequence that comes of swapping consecutive clicks on cells that do not touch."""
        if solution in self._seen:
            return
        self._seen.add(solution)
        unvisited = [solution]
        while unvisited:
            clicks = unvisited.pop()
            yield clicks
            for step, (first, second) in enumerate(pairwise(clicks)):
                swapped = (*clicks[:step], second, first, *clicks[step + 2 :])
                if second not in self.puzzle.board.neighbours(first) and swapped not in self._seen:
                    self._seen.add(swapped)
                    unvisited.append(swapped)
