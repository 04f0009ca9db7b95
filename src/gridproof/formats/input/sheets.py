"""Reads a workbook's sheet as its user sees it: the values, and the colours of the painted cells.

The objects of openpyxl are typed as `Any`, since its stubs lack the private members that are needed here.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import range_boundaries

from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError, TooLarge
from gridproof.system.watchdog import require_room
from gridproof.utilities.colors import Color
from gridproof.utilities.wording import quoted

Cells = dict[tuple[int, int], Any]  # by row and column, from 0

_MOST_LINES = 2 * MAX_SIDE + 20  # the grid, its clues and a title
_MOST_MERGED_CELLS = 2 * MAX_SIDE**2
_LAST_ROW = 2**20  # of any spreadsheet; openpyxl makes up every empty row before a later one
# In the order by which cells refer to them, with the colours of a workbook that has no theme.
_THEME = {
    "lt1": "ffffff",
    "dk1": "000000",
    "lt2": "e7e6e6",
    "dk2": "44546a",
    "accent1": "4472c4",
    "accent2": "ed7d31",
    "accent3": "a5a5a5",
    "accent4": "ffc000",
    "accent5": "5b9bd5",
    "accent6": "70ad47",
    "hlink": "0563c1",
    "folHlink": "954f72",
}
_PALETTE_SIZE = 64
_FORMULA_OR_MERGE = re.compile(rb"[<:](f|mergeCell)[\s/>]")  # <f> or <x:mergeCell ...>


class WorkbookColors(NamedTuple):
    """The two lists, of hexadecimal digits, from which a cell may choose its colour by number."""

    theme: Sequence[str]
    indexed: Sequence[str]

    @classmethod
    def of(cls, book: Any) -> Self:
        """Read a workbook's theme and palette. What it lacks is filled in with the usual colours."""
        theme = dict(_THEME)
        if book.loaded_theme:
            for slot in fromstring(book.loaded_theme).iterfind("{*}themeElements/{*}clrScheme/*"):
                name = _without_namespace(slot.tag)
                if name in theme and len(slot):
                    digits = slot[0].get("lastClr") or slot[0].get("val", "")
                    if re.fullmatch("[0-9A-Fa-f]{6}", digits):
                        theme[name] = digits
        palette = [*book._colors, *COLOR_INDEX[len(book._colors) :]][:_PALETTE_SIZE]
        # After the palette come the system's foreground and background colours.
        return cls(list(theme.values()), [*palette, "000000", "ffffff"])

    def rgb(self, color: Any) -> Color:
        """Resolve a cell's colour. Its tint, from -1 to 1, moves it towards black or towards white."""
        choices = {"theme": self.theme, "indexed": self.indexed, "auto": ["000000"]}.get(color.type)
        digits = choices[color.value % len(choices)] if choices else color.value
        lighter, darker = max(color.tint, 0), max(-color.tint, 0)
        levels = bytes.fromhex(digits[-6:])  # two digits for opacity may come first
        red, green, blue = (round(level + lighter * (255 - level) - darker * level) for level in levels)
        return red, green, blue


def cells_of(sheet: Any, colors: WorkbookColors) -> tuple[Cells, Cells]:
    """Return a sheet's values and its fill colours. The fills are complete only if there are no values."""
    values: Cells = {}
    fills: Cells = {}
    characters = 0
    sheet.reset_dimensions()  # the declared size is often wrong
    for y, row in enumerate(sheet.iter_rows()):
        if y > _LAST_ROW or (row and max(y, len(row)) > _MOST_LINES):
            raise _too_large(sheet)
        for x, cell in enumerate(row):
            text = "" if cell.value is None else str(cell.value)
            characters += len(text)  # any number of cells can share one long string
            if characters > MAX_PUZZLE_BYTES:
                raise PuzzleError(
                    f"sheet {quoted(sheet.title)} expands too far: "
                    f"the limit is {MAX_PUZZLE_BYTES >> 20} MB of text in its cells"
                )
            if text.strip():
                values[y, x] = int(cell.value) if isinstance(cell.value, bool) else cell.value
            elif not values and getattr(cell.fill, "fill_type", None) == "solid":
                fills[y, x] = colors.rgb(cell.fill.fgColor)
    _spread_over_merged_ranges(sheet, values, fills)
    return values, fills


def _spread_over_merged_ranges(sheet: Any, values: Cells, fills: Cells) -> None:
    """Copy a fill, or a mark such as `#`, over its merged range. A title or a clue is not copied."""
    area = 0
    for left, top, right, bottom in _merged_ranges(sheet):
        first = top - 1, left - 1
        if first in values and re.fullmatch(r"\D", str(values[first])):
            cells = values
        elif first in fills and not values:
            cells = fills
        else:
            continue
        area += (right - left + 1) * (bottom - top + 1)
        if max(right, bottom) > _MOST_LINES or area > _MOST_MERGED_CELLS:
            raise _too_large(sheet)
        for y in range(top - 1, bottom):
            cells.update(((y, x), cells[first]) for x in range(left - 1, right))


def _merged_ranges(sheet: Any) -> Iterator[tuple[int, int, int, int]]:
    """Yield the left, top, right and bottom of each merged range, from 1, and refuse an uncalculated formula.

    When it streams, openpyxl reports neither the ranges nor such formulas, so the sheet's XML is read here.
    """
    require_room(2 * sheet.parent._archive.getinfo(sheet._worksheet_path).file_size)
    with sheet._get_source() as source:
        if not _FORMULA_OR_MERGE.search(source.read()):
            return
        source.seek(0)
        for _, element in iterparse(source):
            tag = _without_namespace(element.tag)
            if tag == "mergeCell":
                # A range of whole rows or columns, such as A:B, has None for two of its sides.
                left, top, right, bottom = (side or 1 for side in range_boundaries(element.get("ref")))
                yield left, top, right, bottom
            elif tag == "c" and _is_uncalculated(element):
                raise PuzzleError(
                    f"sheet {quoted(sheet.title)}: the formula in cell {quoted(element.get('r', ''))} has no "
                    "stored value; open the workbook in a spreadsheet program and save it"
                )
            if tag not in ("f", "v"):  # a formula and a value are needed when their cell, "c", ends
                element.clear()


def _is_uncalculated(cell: Any) -> bool:
    """Tell whether a cell has a formula and no value. A result of empty text has the type "str"."""
    return cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"


def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2]


def _too_large(sheet: Any) -> TooLarge:
    return TooLarge(f"sheet {quoted(sheet.title)} is too large")
