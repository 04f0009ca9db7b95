"""Workbooks. A sheet's values are read like a text file; a sheet with only painted cells is a picture."""

import csv
import re
import warnings
from collections.abc import Iterator
from copy import copy
from datetime import date
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import openpyxl
from openpyxl.utils import get_column_letter

from gridproof.formats.catalogue import Format, detect, named
from gridproof.formats.input.document import Document, Found, NotAPuzzle, ParsedPuzzle, Reading
from gridproof.formats.input.sheets import Cells, Colors, cells_of
from gridproof.formats.nonogram.png import painted
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.system.limits import Stopped
from gridproof.utilities.colors import WHITE
from gridproof.utilities.wording import quoted

_MOST_BESIDE_SHEETS = 2**21  # bytes of styles and strings, which are loaded whole
_CLUE_WITH_COMMAS = re.compile(r" *[1-9][0-9]*( *, *[1-9][0-9]*)+ *")


def read(document: Document, inside: Format | None) -> Found:
    """`inside` is the format of the sheets' values, if it is known."""
    found, refusal = False, NotAPuzzle("its sheets are empty")
    for title, values, fills in _sheets(document.all_bytes()):
        readings: list[Reading | ParsedPuzzle]
        try:
            readings = list(_read_values(values, inside)) if values else [painted(_as_rows(fills, WHITE))]
        except NotAPuzzle as error:  # notes beside the puzzles
            refusal = NotAPuzzle(f"sheet {quoted(title)}: {_about_a_date(values) or error}")
            continue
        except PuzzleError as error:
            readings = [error]
        if any(isinstance(reading, PuzzleError) for reading in readings) and (hint := _about_a_date(values)):
            readings = [PuzzleError(hint)]
        found = True
        yield from (
            PuzzleError(f"sheet {quoted(title)}: {r}") if isinstance(r, PuzzleError) else r for r in readings
        )
    if not found:
        raise refusal


def _read_values(values: Cells, format: Format | None) -> Found:
    text = Document(BytesIO(_as_text(values)))
    for each in format.call("read", text) if format else detect(text, named("csv"))[1]:
        yield each._replace(format=None) if isinstance(each, ParsedPuzzle) else each


def _about_a_date(values: Cells) -> str | None:
    for (y, x), value in values.items():
        if isinstance(value, date):
            return (
                f"cell {get_column_letter(x + 1)}{y + 1} holds a date, which is what a spreadsheet makes of "
                "a clue such as 1-2 or 1.2; format the cell as text, and type the clue with spaces"
            )
    return None


def _sheets(data: bytes) -> Iterator[tuple[str, Cells, Cells]]:
    _require_modest(data)

    try:
        _require_true_sizes(data)
        with warnings.catch_warnings(action="ignore"):  # about features that it would lose on saving
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets: list[Any] = book.worksheets
        if len({sheet._worksheet_path for sheet in sheets}) < len(sheets):
            raise PuzzleError("the workbook is damaged: several sheets share one part of it")
        colors = Colors.of(book)
        for sheet in sheets:
            with warnings.catch_warnings(action="ignore"):
                values, fills = cells_of(sheet, colors)
            if values or fills:
                yield sheet.title, values, fills
    except (PuzzleError, Stopped, MemoryError):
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


def _require_true_sizes(data: bytes) -> None:
    """Unpack each part in small steps. openpyxl unpacks some at one go, whatever size they declare."""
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


def _as_rows(cells: Cells, nothing: Any) -> list[list[Any]]:
    """Empty margins are left out."""
    ys, xs = (range(min(places), max(places) + 1) for places in zip(*cells, strict=True))
    return [[cells.get((y, x), nothing) for x in xs] for y in ys]


def _as_text(values: Cells) -> bytes:
    text = StringIO()
    rows = [list(map(_as_words, row)) for row in _as_rows(values, "")]
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue().replace('""\n', "\n").encode("utf-8-sig", "replace")


def _as_words(value: object) -> str:
    """Numbers between commas in one cell are one clue."""
    text = str(value)
    return " ".join((text.replace(",", " ") if _CLUE_WITH_COMMAS.fullmatch(text) else text).split())
