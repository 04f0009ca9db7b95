"""Reads workbooks. A sheet's values are read like a text file, and painted cells alone are a picture."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator
from copy import copy
from datetime import date
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import openpyxl
from openpyxl.utils import get_column_letter

from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Reading, Readings
from gridproof.formats.input.sheets import Cells, WorkbookColors, cells_of
from gridproof.formats.nonogram.png import puzzle_from_pixels
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError
from gridproof.system.limits import Stopped
from gridproof.utilities.colors import WHITE
from gridproof.utilities.wording import quoted

_MOST_BYTES_BESIDE_SHEETS = 2**21  # bytes of styles and strings, which are loaded whole
_CLUE_WITH_COMMAS = re.compile(r" *[1-9][0-9]*( *, *[1-9][0-9]*)+ *")  # 2, 1
_LONGEST_CAUSE = 100  # characters of openpyxl's own message


def read(document: Document, read_sheet: Callable[[Document], Readings] | None = None) -> Readings:
    """Yield the puzzles of every sheet. `read_sheet` reads a sheet's values, written as text."""
    if read_sheet is None:  # the caller found none of a workbook's magic bytes
        raise PuzzleError("it is not a whole .xlsx workbook")
    has_puzzles = False
    refusal = NotAPuzzle("its sheets are empty")
    for title, values, fills in _load_sheets(document.all_bytes()):
        place = f"sheet {quoted(title)}"
        try:
            readings = _read_sheet(values, fills, read_sheet)
        except NotAPuzzle as error:  # notes beside the puzzles
            refusal = NotAPuzzle(f"{place}: {_date_hint(values) or error}")
            continue
        except PuzzleError as error:
            readings = [error]
        if any(isinstance(reading, PuzzleError) for reading in readings):
            hint = _date_hint(values)
            readings = [PuzzleError(hint)] if hint else readings
        has_puzzles = True
        for reading in readings:
            yield PuzzleError(f"{place}: {reading}") if isinstance(reading, PuzzleError) else reading
    if not has_puzzles:
        raise refusal


def _read_sheet(
    values: Cells, fills: Cells, read_text: Callable[[Document], Readings]
) -> list[Reading | ParsedPuzzle]:
    """Read a sheet's values as a text; or else read its fills as a picture."""
    if not values:
        return [puzzle_from_pixels(_as_rows(fills, WHITE))]
    readings = read_text(Document(BytesIO(_as_text(values))))
    # The puzzle's format is xlsx, whatever its sheet's layout is.
    return [
        reading._replace(format=None) if isinstance(reading, ParsedPuzzle) else reading
        for reading in readings
    ]


def _date_hint(values: Cells) -> str | None:
    """Return an explanation for the first cell that holds a date, if any does."""
    for (y, x), value in values.items():
        if isinstance(value, date):
            return (
                f"cell {get_column_letter(x + 1)}{y + 1} holds a date, which is what a spreadsheet makes of "
                "a clue such as 1-2 or 1.2; format the cell as text, and type the clue with spaces"
            )
    return None


def _load_sheets(data: bytes) -> Iterator[tuple[str, Cells, Cells]]:
    """Yield the title, the values and the fills of each sheet that is not empty."""
    _check_size(data)
    try:
        _check_declared_sizes(data)
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would lose on saving
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets: list[Any] = book.worksheets
        if len({sheet._worksheet_path for sheet in sheets}) < len(sheets):
            raise PuzzleError("the workbook is damaged: several sheets share one part of it")
        colors = WorkbookColors.of(book)
        for sheet in sheets:
            with warnings.catch_warnings(action="ignore"):
                values, fills = cells_of(sheet, colors)
            if values or fills:
                yield sheet.title, values, fills
    except (PuzzleError, Stopped, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part provokes
        cause = str(error).partition("\n")[0]
        raise PuzzleError(f"the workbook is damaged: {cause[:_LONGEST_CAUSE]}") from None


def _check_size(data: bytes) -> None:
    """Refuse data that is not a workbook, or whose declared sizes are too large when unpacked."""
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise PuzzleError("it is not a whole .xlsx workbook") from None
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise NotAPuzzle("it is an archive, and not an .xlsx workbook")
    if sum(part.file_size for part in parts) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"the workbook is too large: the limit is {MAX_PUZZLE_BYTES >> 20} MB, unpacked")
    loaded = [part for part in parts if not part.filename.startswith(("xl/worksheets/", "xl/media/"))]
    if sum(part.file_size for part in loaded) > _MOST_BYTES_BESIDE_SHEETS:
        megabytes = _MOST_BYTES_BESIDE_SHEETS >> 20
        raise PuzzleError(f"the workbook is too large: the limit is {megabytes} MB of strings and styles")


def _check_declared_sizes(data: bytes) -> None:
    """Refuse a part that is larger than it declares, by unpacking each in small steps.

    openpyxl unpacks some parts at one go, whatever size they declare.
    """
    archive = ZipFile(BytesIO(data))
    for part in archive.infolist():
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError(f"{quoted(part.filename)} is packed by a method that workbooks do not use")
        longer = copy(part)
        longer.file_size += 1  # zipfile stops at this size
        del longer.CRC  # it is checked when the part is used
        with archive.open(longer) as stream:
            size = 0
            while piece := stream.read(2**16):
                size += len(piece)
        if size > part.file_size:
            raise ValueError(f"{quoted(part.filename)} expands beyond the size that it declares")


def _as_rows(cells: Cells, filler: Any) -> list[list[Any]]:
    """Lay the cells out in rows, with `filler` for the missing ones, and without empty margins."""
    ys, xs = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    return [[cells.get((y, x), filler) for x in xs] for y in ys]


def _as_text(values: Cells) -> bytes:
    """Write the values as a file of tab-separated text."""
    text = StringIO()
    text.write("\n" * min(MAX_SIDE, *(y for y, _ in values)))  # so that a line has its row's number
    rows = [list(map(_cell_text, row)) for row in _as_rows(values, "")]
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    # The csv module writes a row of one empty cell as two quotes.
    return text.getvalue().replace('""\n', "\n").encode("utf-8-sig", "replace")


def _cell_text(value: object) -> str:
    """Return a value with single spaces. Numbers between commas in one cell are one clue."""
    text = str(value)
    return " ".join((text.replace(",", " ") if _CLUE_WITH_COMMAS.fullmatch(text) else text).split())
