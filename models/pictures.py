"""Pictures as programs hold them (row strings, lists of numbers, or NumPy arrays), and their colours.

Inside gridproof a picture is a Grid: a string for each row, with one character for each cell. In a nonogram,
that character is the *key* of the cell's colour, and a *palette* maps keys to colours such as "#cc2222".
"""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any

from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.rules import Grid
from gridproof.models.user_input import items_of
from gridproof.models.validation import MAX_COLORS, PuzzleError
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import quoted

Picture = Iterable[str] | Iterable[Iterable[Any]]

# The keys are the colours' initials, which people can guess; n is brown.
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
# What the numbers 0 to 9 stand for in a nonogram's picture: blank, black, and the first common colours.
KEYS_BY_NUMBER = (BLANK + FILLED + "".join(COMMON_COLORS))[:10]

_EMPTY_PALETTE = FrozenDict()


def as_row(cells: Iterable[Any], marks: str) -> str:
    """Join a row's cells into a string. A character stays as it is, and a number n becomes marks[n]."""
    mark_of: dict[object, str] = dict(enumerate(marks))  # unlike indexing, this takes 1.0 and refuses -1
    row = []
    for cell in items_of(cells, "a row of the picture"):
        try:
            row.append(cell if isinstance(cell, str) and len(cell) == 1 else mark_of[cell])
        except (KeyError, TypeError):
            raise PuzzleError(f"a cell is a number from 0 to {len(marks) - 1}, not {quoted(cell)}") from None
    return "".join(row)


def as_lists(items: Iterable[Any], what: str) -> list[Any]:
    """Return the items as a list, with a list for each one that is a tuple, an array or the like."""
    return [list(item) if _is_list_like(item) else item for item in items_of(items, what)]


def is_matrix(value: object) -> bool:
    """Return whether the value is a list of one or more lists."""
    return isinstance(value, list) and len(value) > 0 and all(isinstance(row, list) for row in value)


def picture_rows(rows: Iterable[Any], inks: str, colors: Container[str], what: str) -> Grid:
    """Return a nonogram's rows as strings, whether they are given as strings or as lists of cells.

    `inks` are the keys that the puzzle's clues use, and `colors` are the keys that it declares. `what` names
    the picture in an error message. A cell is a key, a number (see `_keys_for_numbers`), or None if it is not
    yet decided.
    """
    key_of = _keys_for_numbers(inks, colors)

    def as_key(cell: object) -> str:
        if isinstance(cell, str):
            return cell
        if _is_list_like(cell) or isinstance(cell, Mapping) or cell not in key_of:
            known = ", ".join(f"{number} for {key}" for number, key in key_of.items() if number is not None)
            raise PuzzleError(f"{what}: {quoted(cell)} is no colour's key, and the numbers are {known}")
        return key_of[cell]

    return tuple(
        row if isinstance(row, str) else "".join(map(as_key, items_of(row, f"a row of {what}")))
        for row in items_of(rows, what)
    )


def numbers_for_keys(inks: str, colors: Container[str]) -> dict[str, int]:
    """Return a number for blank and each ink, as `picture_rows` reads them. Other inks count on from 10."""
    key_of = _keys_for_numbers(inks, colors)
    numbers = [number for number in range(10) if number in key_of]
    number_of = {key_of[number]: number for number in reversed(numbers)}  # the least, if a key has two
    others = [key for key in BLANK + inks if key not in number_of]
    return number_of | {key: number for number, key in enumerate(others, 10)}


def _keys_for_numbers(inks: str, colors: Container[str]) -> dict[object, str]:
    """Return the key that each number stands for in a picture of one puzzle. None is a cell not yet decided.

    Numbers mean what they do in KEYS_BY_NUMBER, except that 1 is the ink of a puzzle that has only one, and
    that a digit which is the key of a colour means that colour.
    """
    key_of: dict[object, str] = {0: BLANK, None: UNKNOWN}
    for number, key in enumerate(KEYS_BY_NUMBER):
        if key in inks:
            key_of[number] = key
    if len(inks) == 1:
        key_of[1] = inks
    for digit in range(10):
        if str(digit) in colors:
            key_of[digit] = str(digit)
    return key_of


def as_palette(colors: object) -> FrozenDict:
    """Check a user's mapping from keys to colours, and return it in a form that cannot be changed."""
    if colors is None:
        return _EMPTY_PALETTE
    if not isinstance(colors, Mapping):
        raise PuzzleError(f'colors must map keys to colours, as in {{"r": "#cc2222"}}, not {quoted(colors)}')
    if len(colors) > MAX_COLORS:
        raise PuzzleError(f"{len(colors):,} colours: the limit is {MAX_COLORS} colours")
    for key, color in colors.items():
        if not isinstance(key, str) or len(key) != 1 or key in "#.?" or not key.isprintable():
            raise PuzzleError(f"a colour's key is one character other than # . and ?, not {quoted(key)}")
        if not isinstance(color, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", color):
            raise PuzzleError(f'the colour {key!r} must look like "#cc2222", not {quoted(color)}')
    return FrozenDict(colors)


def _is_list_like(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping)
