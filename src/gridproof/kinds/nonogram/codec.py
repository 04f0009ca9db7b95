"""Between a puzzle's text and the kernel's pictures, which have a byte for each cell.

The byte is the place of the cell's colour in the `keys`: 0 for blank, and from 1 for the inks.
"""

from gridproof._kernel import PartialGrid
from gridproof.models.clues import BLANK, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid

OPEN = 255
_NO_SUCH_COLOR = 127


def partial_grid(puzzle: Nonogram) -> PartialGrid:
    """The grid with only its givens."""
    grid = PartialGrid(puzzle.rows, puzzle.columns, BLANK + puzzle.inks)
    if puzzle.givens:
        grid.assign(as_picture(puzzle.givens, BLANK + puzzle.inks))
    return grid


def as_keys(picture: bytes, keys: str) -> str:
    """Some of the kernel's cells as text, with ? for the open ones."""
    return picture.decode("latin-1").translate(keys.ljust(256, UNKNOWN))


def as_picture(grid: Grid, keys: str) -> bytes:
    cells = "".join(grid)
    codes = (
        dict.fromkeys(set(cells), _NO_SUCH_COLOR)
        | {key: code for code, key in enumerate(keys)}
        | {UNKNOWN: OPEN}
    )
    return cells.translate(str.maketrans(codes)).encode("latin-1")
