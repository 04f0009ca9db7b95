"""Reading a player's partly filled solution, for a kind that has no reader of its own."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from gridproof.core.clues.meanings import Meanings
from gridproof.core.places import Place
from gridproof.models.clues import UNKNOWN
from gridproof.models.validation import PuzzleError

_Cut = Callable[[str], list[str]]

_OTHER_OPEN_MARKS = frozenset([".", "_", "-", "0", " ", ""])  # each is one unless a cell may hold it
# The ways to cut a line of text into cells: characters, characters with spaces between them, and words.
_CUTS: tuple[_Cut, ...] = (
    list,
    re.compile(r"\S").findall,
    re.compile(r"[^\s,]+").findall,
)


def marks_in(progress: Iterable[Any], meanings: Meanings) -> dict[Place, list[int] | None]:
    """Return the literals for each place that the player has filled, or None if it can have no such value."""
    all_values = {str(value) for values in meanings.values() for value in values}
    open_marks = {UNKNOWN, *(_OTHER_OPEN_MARKS - all_values)}
    marks = {}
    for (place, values), cell in zip(meanings.items(), _cells_of(list(progress), meanings), strict=True):
        matching = [
            literals for value, literals in values.items() if cell == value or str(cell) == str(value)
        ]
        if cell is not None and cell != UNKNOWN and (matching or str(cell) not in open_marks):
            marks[place] = matching[0] if matching else None
    return marks


def _cells_of(rows: list[Any], places: Iterable[Place]) -> list[Any]:
    """Return the player's cells in reading order. Raise PuzzleError unless they have a solution's shape."""
    widths = list(Counter(place[0] for place in places).values())
    for cuts_inner_strings, cut in product([False, True], _CUTS):
        inner_cut = cut if cuts_inner_strings else None
        cells = [cut(row) if isinstance(row, str) else _flattened(row, inner_cut) for row in rows]
        is_one_line = len(cells) == 1 and len(cells[0]) == sum(widths)
        if is_one_line or list(map(len, cells)) == widths:
            return [cell for row in cells for cell in row]
    raise PuzzleError(f"the player's grid must have the shape of a solution, with {UNKNOWN} for an open cell")


def _flattened(part: Any, cut: _Cut | None) -> list[Any]:
    if isinstance(part, list | tuple):
        return [cell for item in part for cell in _flattened(item, cut)]
    return cut(part) if cut and isinstance(part, str) else [part]
