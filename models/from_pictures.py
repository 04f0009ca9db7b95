"""Checking the pictures from which `from_picture` makes a puzzle."""

from gridproof.models.clues import UNKNOWN
from gridproof.models.pictures import COMMON_COLORS, KEYS_BY_NUMBER, Picture, as_row
from gridproof.models.positions import DARK, DIGITS, LIT
from gridproof.models.rules import Grid
from gridproof.models.user_input import check_size, items_of
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted


def as_grid(picture: Picture, marks: str = "01") -> Grid:
    """Check that a user's picture is a rectangle, and return its rows. A number n becomes marks[n]."""
    rows = items_of(picture, "the picture")
    grid = tuple(row if isinstance(row, str) else as_row(row, marks) for row in rows)
    widths = set(map(len, grid))
    width = max(widths, default=0)
    check_size(width, len(grid))
    if len(widths) > 1:
        raise PuzzleError("the rows of the picture differ in length")
    if width == 0:
        raise PuzzleError("a picture needs at least one row and one column")
    return grid


def nonogram_picture(picture: Picture) -> tuple[Grid, dict[str, str] | None]:
    """Return a picture's rows, and the colours that its numbers stand for, or None if it has no numbers."""
    rows = list(items_of(picture, "the picture"))
    grid = as_grid(rows, KEYS_BY_NUMBER)
    if any(UNKNOWN in row for row in grid):
        raise PuzzleError(f"a picture must show every cell, and {UNKNOWN} stands for one that is not known")
    if all(isinstance(row, str) for row in rows):
        return grid, None
    return grid, {key: color for key, color in COMMON_COLORS.items() if any(key in row for row in grid)}


def lights_out_pictures(picture: Picture, target: Picture | None, states: int) -> tuple[Grid, Grid]:
    """Return the rows of a start and of its target. A target that is None has no rows."""
    digits = DIGITS[: max(2, states)]  # the constructor refuses fewer than two states
    start_rows = as_grid(picture, digits)
    target_rows = () if target is None else as_grid(target, digits)
    stray = "".join(start_rows + target_rows).strip(LIT + DARK)  # from the first mark that is neither
    if states <= 2 and stray:
        advice = 'give "states" if there are more'
        raise PuzzleError(
            f"a cell is lit (1 or #) or dark (0 or .), and {quoted(stray[0])} is neither; {advice}"
        )
    width, height = len(start_rows[0]), len(start_rows)
    if target_rows and (len(target_rows[0]), len(target_rows)) != (width, height):
        raise PuzzleError("the target and the start differ in size")
    return start_rows, target_rows
