"""Line logic: the cells that single rows and columns force, one line at a time, until nothing changes.

If line logic stops with cells still open, the puzzle need not be ambiguous: some unique ones need a search.
"""

from gridproof.core.kernel import terminator_for
from gridproof.kinds.nonogram.codec import decode_cells, encode_grid
from gridproof.kinds.nonogram.inner_loops import PartialGrid
from gridproof.models.clues import BLANK, format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget

UNLIMITED = 2**60  # as a limit on the kernel's conflicts or revisions of lines
UNSHUFFLED = 0  # as the seed of a `ClauseSearch`; any other seed shuffles the order of its variables


def partial_grid(puzzle: Nonogram) -> PartialGrid:
    """Return the puzzle's grid, with only the givens settled."""
    keys = BLANK + puzzle.inks
    grid = PartialGrid(puzzle.rows, puzzle.columns, keys)
    if puzzle.givens:
        grid.assign(encode_grid(puzzle.givens, keys))
    return grid


class LineLogic:
    """Runs line logic on a puzzle, and holds the `grid` as that leaves it.

    `consistent` says that no line is *broken*, that is, left with no way to place its blocks. `solved` says
    that every cell is settled as well.
    """

    def __init__(self, puzzle: Nonogram, budget: Budget) -> None:
        self._puzzle = puzzle
        self._keys = BLANK + puzzle.inks
        self.grid = partial_grid(puzzle)
        self.consistent = self.grid.propagate(terminator_for(budget))
        self.solved = self.grid.is_solved()

    def why_impossible(self) -> str | None:
        """Say why there is no solution, if the clues' sums or line logic show it. Otherwise return None."""
        if self.solved:
            return None
        if self.consistent:  # a clue that is too long would have broken its line, so only the totals remain
            return self._puzzle.unequal_totals()
        if reason := self._puzzle.plain_impossibility():
            return reason
        line = self.grid.broken_line()
        clues = self._puzzle.rows + self._puzzle.columns
        return (
            f"line logic breaks down at {self._puzzle.line_name(line)}: "
            f"its clue ({format_clue(clues[line])}) does not fit the cells that are already settled"
        )

    def picture(self) -> Grid:
        """Return the grid's rows as they stand, with ? for each open cell."""
        return self.decode(self.grid.picture())

    def decode(self, picture: bytes) -> Grid:
        """Convert a kernel picture of this puzzle to rows of keys."""
        return rows_of(decode_cells(picture, self._keys), self._puzzle.width)

    def encode(self, grid: Grid) -> bytes:
        """Convert rows of this puzzle's keys to a kernel picture."""
        return encode_grid(grid, self._keys)
