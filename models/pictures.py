"""Pictures as programs hold them: row strings, lists of numbers, or NumPy arrays."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError, items_of, require_size
from gridproof.utilities.wording import quoted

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


def as_lists(items: Iterable[Any], what: str) -> list[Any]:
    """Return the items as a list, with a list for each one that is a tuple, an array or the like."""
    return [list(item) if _is_row(item) else item for item in items_of(items, what)]


def is_matrix(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def picture_rows(rows: Iterable[Any], inks: str, colors: Container[str], what: str) -> tuple[str, ...]:
    """Return a nonogram's rows as strings, whether they are given as strings or as lists of cells.

    Numbers mean what they do in `Nonogram.from_picture`, except that 1 is the ink of a puzzle that has only
    one, and that a digit which is the key of a colour means that colour. None is a cell not yet decided.
    """
    marks: dict[object, str] = {0: BLANK, None: UNKNOWN}
    marks |= {number: ink for number, ink in enumerate([FILLED, *COMMON_COLORS][:9], 1) if ink in inks}
    if len(inks) == 1:
        marks[1] = inks
    marks |= {digit: str(digit) for digit in range(10) if str(digit) in colors}

    def mark(cell: object) -> str:
        if isinstance(cell, str):
            return cell
        if _is_row(cell) or isinstance(cell, Mapping) or cell not in marks:
            known = ", ".join(f"{number} for {key}" for number, key in marks.items() if number is not None)
            raise PuzzleError(f"{what}: {quoted(cell)} is no colour's key, and the numbers are {known}")
        return marks[cell]

    return tuple(
        row if isinstance(row, str) else "".join(map(mark, items_of(row, f"a row of {what}")))
        for row in items_of(rows, what)
    )


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping)
