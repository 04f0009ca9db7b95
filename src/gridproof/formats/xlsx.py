"""Workbooks. A sheet's values are read like a text file; a sheet with only painted cells is a picture."""

import csv
import warnings
from collections.abc import Callable, Iterator
from io import BytesIO, StringIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from gridproof.drawing.colors import WHITE, Color
from gridproof.formats.document import Document, NotAPuzzle, Reading
from gridproof.formats.png import painted
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError, TooLarge
from gridproof.models.wording import quoted

_MOST_LINES = 2 * MAX_SIDE + 20  # the grid, its clues and a title
_MOST_BESIDE_SHEETS = 2**21  # bytes of styles and strings, which are loaded whole
# The usual theme. It only has to tell colours apart, and black from white.
_THEME = ["ffffff", "000000", "e7e6e6", "44546a", "4472c4", "ed7d31", "a5a5a5", "ffc000", "5b9bd5", "70ad47"]

Cells = dict[tuple[int, int], Any]  # by row and column, from 0


def read(document: Document, read_text: Callable[[bytes], Iterator[Reading]]) -> Iterator[Reading]:
    found, refusal = False, NotAPuzzle("its sheets are empty")
    for title, values, fills in _sheets(document.all_bytes()):
        readings: list[Reading]
        try:
            readings = list(read_text(_as_text(values))) if values else [painted(_as_rows(fills, WHITE))]
        except NotAPuzzle as error:  # notes beside the puzzles
            refusal = NotAPuzzle(f"sheet {quoted(title)}: {error}")
            continue
        except PuzzleError as error:
            readings = [error]
        found = True
        yield from (
            PuzzleError(f"sheet {quoted(title)}: {r}") if isinstance(r, PuzzleError) else r for r in readings
        )
    if not found:
        raise refusal


def _sheets(data: bytes) -> Iterator[tuple[str, Cells, Cells]]:
    _require_modest(data)
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about features that it would lose on saving
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            with warnings.catch_warnings(action="ignore"):
                values, fills = _cells(sheet)
            if values or fills:
                yield sheet.title, values, fills
    except PuzzleError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part provokes
        raise PuzzleError(f"the workbook is damaged: {str(error).partition(chr(10))[0][:100]}") from None


def _require_modest(data: bytes) -> None:
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise PuzzleError("it is not a whole .xlsx workbook") from None
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise NotAPuzzle("it is an archive, and not an .xlsx workbook")
    if sum(part.file_size for part in parts) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"the workbook is too large: the limit is {MAX_PUZZLE_BYTES >> 20} MB, unpacked")
    loaded = [p for p in parts if not p.filename.startswith(("xl/worksheets/", "xl/media/"))]
    if sum(part.file_size for part in loaded) > _MOST_BESIDE_SHEETS:
        raise PuzzleError(
            f"the workbook is too large: the limit is {_MOST_BESIDE_SHEETS >> 20} MB of strings and styles"
        )


def _cells(sheet: Any) -> tuple[Cells, Cells]:
    values: Cells = {}
    fills: Cells = {}
    sheet.reset_dimensions()  # the declared size is often wrong
    for y, row in enumerate(sheet.iter_rows()):
        if row and max(y, len(row)) > _MOST_LINES:
            raise TooLarge(f"sheet {quoted(sheet.title)} is too large")
        for x, cell in enumerate(row):
            if cell.value is not None and str(cell.value).strip():
                values[y, x] = int(cell.value) if isinstance(cell.value, bool) else cell.value
            elif not values and getattr(cell.fill, "fill_type", None) == "solid":
                fills[y, x] = _color(cell.fill.fgColor)
    return values, fills


def _color(color: Any) -> Color:
    from openpyxl.styles.colors import COLOR_INDEX

    choices = {"theme": _THEME, "indexed": COLOR_INDEX}.get(color.type)
    digits = (
        choices[color.value % len(choices)] if choices else "000000" if color.type == "auto" else color.value
    )
    lighter, darker = max(color.tint, 0), max(-color.tint, 0)
    red, green, blue = (round(c + lighter * (255 - c) - darker * c) for c in bytes.fromhex(digits[-6:]))
    return red, green, blue


def _as_rows(cells: Cells, nothing: Any) -> list[list[Any]]:
    """Empty margins are left out."""
    ys, xs = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    return [[cells.get((y, x), nothing) for x in xs] for y in ys]


def _as_text(values: Cells) -> bytes:
    text = StringIO()
    rows = [[" ".join(str(value).split()) for value in row] for row in _as_rows(values, "")]
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue().replace('""\n', "\n").encode(errors="replace")
