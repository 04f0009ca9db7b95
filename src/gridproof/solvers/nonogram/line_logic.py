"""Line logic: the cells that single rows and columns force, one line at a time, until nothing changes.

A stall does not make a puzzle ambiguous: some unique puzzles need a search.
"""

from gridproof import _kernel
from gridproof.models.clues import BLANK, UNKNOWN, spelled
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.solvers.budget import Budget

OPEN = 255  # in the kernel's pictures
NO_END = 2**60  # as an allowance of effort
_NO_SUCH_COLOR = 127


def kernel_grid(puzzle: Nonogram) -> _kernel.Grid:
    """The grid with only its givens."""
    grid = _kernel.Grid(puzzle.rows, puzzle.columns, BLANK + puzzle.inks)
    if puzzle.givens:
        grid.assign(_encoded(puzzle.givens, BLANK + puzzle.inks))
    return grid


def as_keys(picture: bytes, keys: str) -> str:
    """Some of the kernel's cells as text, with ? for the open ones."""
    return picture.decode("latin-1").translate(keys.ljust(256, UNKNOWN))


def _encoded(grid: Grid, keys: str) -> bytes:
    cells = "".join(grid)
    codes = (
        dict.fromkeys(set(cells), _NO_SUCH_COLOR)
        | {key: code for code, key in enumerate(keys)}
        | {UNKNOWN: OPEN}
    )
    return cells.translate(str.maketrans(codes)).encode("latin-1")


class LineLogic:
    """A puzzle's grid in the kernel, taken as far as line logic goes."""

    def __init__(self, puzzle: Nonogram, budget: Budget) -> None:
        self._puzzle = puzzle
        self._keys = BLANK + puzzle.inks
        self.grid = kernel_grid(puzzle)
        self.consistent = self.grid.propagate(budget.pulse())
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
        return _encoded(grid, self._keys)
