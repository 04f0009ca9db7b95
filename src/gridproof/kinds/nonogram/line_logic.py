"""Line logic: the cells that single rows and columns force, one line at a time, until nothing changes.

A stall does not make a puzzle ambiguous: some unique puzzles need a search.
"""

from gridproof.kinds.nonogram.codec import as_keys, as_picture, partial_grid
from gridproof.models.clues import BLANK, spelled
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.system.budget import Budget

NO_END = 2**60  # as an allowance of effort


class LineLogic:
    """A puzzle's grid in the kernel, taken as far as line logic goes."""

    def __init__(self, puzzle: Nonogram, budget: Budget) -> None:
        self._puzzle = puzzle
        self._keys = BLANK + puzzle.inks
        self.grid = partial_grid(puzzle)
        self.consistent = self.grid.propagate(budget.terminator())
        self.solved = self.grid.is_solved()

    def why_impossible(self) -> str | None:
        """Why there is no solution, if the clues' sums or line logic show it."""
        if self.solved:
            return None
        if self.consistent:
            return self._puzzle.unequal_totals()
        if reason := self._puzzle.plain_impossibility():
            return reason
        line = self.grid.broken_line()
        clue = spelled((self._puzzle.rows + self._puzzle.columns)[line])
        return (
            f"line logic breaks down at {self._puzzle.line_name(line)}: "
            f"its clue ({clue}) does not fit the cells that are already settled"
        )

    def picture(self) -> Grid:
        return self.decode(self.grid.picture())

    def decode(self, picture: bytes) -> Grid:
        return rows_of(as_keys(picture, self._keys), self._puzzle.width)

    def encode(self, grid: Grid) -> bytes:
        return as_picture(grid, self._keys)
