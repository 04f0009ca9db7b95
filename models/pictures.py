"""Pictures as programs hold them: row strings, lists of numbers, or NumPy arrays."""

from collections.abc import Iterable
from typing import Any

from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError, items_of, require_size
from gridproof.models.wording import quoted

Picture = Iterable[str] | Iterable[Iterable[Any]]

# By their initials, which people can guess.
COMMON_COLORS = {
    "r": "#cc2222",
    "b": "#2244cc",
    "g": "#22aa44",
    "o": "#ee8800",
    "p": "#8844aa",
    "c": "#11aaaa",
    "y": "#eecc00",
    "n": "#885522",
    "m": "#dd44aa",
}


def as_grid(picture: Picture, marks: str = "01") -> Grid:
    """A cell that is a number becomes the mark at that place in `marks`."""
    grid = tuple(
        row if isinstance(row, str) else as_row(row, marks) for row in items_of(picture, "the picture")
    )
    require_size(width := max(map(len, grid), default=0), len(grid))
    if len(set(map(len, grid))) > 1:
        raise PuzzleError("the rows of the picture differ in length")
    if not width:
        raise PuzzleError("a picture needs at least one row and one column")
    return grid


def as_row(cells: Iterable[Any], marks: str) -> str:
    by_number: dict[object, str] = dict(enumerate(marks[:10]))
    row = []
    for cell in items_of(cells, "a row of the picture"):
        try:
            row.append(cell if isinstance(cell, str) and len(cell) == 1 else by_number[cell])
        except (KeyError, TypeError):
            raise PuzzleError(
                f"a cell is a number from 0 to {len(by_number) - 1}, not {quoted(cell)}"
            ) from None
    return "".join(row)
