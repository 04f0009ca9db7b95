"""Reads CSV. A table of clues is left to tables.py, and any other table to pictures.py.

The format `clues` says that a table holds clues, and `csv` leaves that to the table's shape.
"""

import re
from contextlib import suppress
from itertools import takewhile
from typing import cast

from gridproof.core.result import RESULT_COLUMNS
from gridproof.formats.input.document import (
    LINE_PADDING,
    Damaged,
    Document,
    Line,
    NotAPuzzle,
    Readings,
    at_line,
    attempt,
    title_in,
)
from gridproof.formats.layouts import pictures, tables
from gridproof.formats.layouts.cells import DELIMITERS, FROM_FULL_WIDTH, Rows, refuse_headings, split_table
from gridproof.formats.layouts.consistency import is_consistent
from gridproof.formats.layouts.tables import Table
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_VALID_CELL = re.compile(r"[0-9\s]*|\S|[-#=]+")  # numbers, one mark, or a piece of a dividing line
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:[0-9]")  # as #DIV/0!
_WORD = re.compile(r"[^\W\d_]{2}")  # two letters in a row


def guess(document: Document, format_name: str) -> Readings:
    """Return the puzzle of a table that plainly holds clues."""
    if not pictures.with_size(document) and (parsed := tables.find_clues(_parse_table(document))):
        return iter([parsed])
    raise NotAPuzzle("it holds no table of clues")


def read(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a table."""
    if format_name == "clues":
        if parsed := tables.find_clues(_parse_table(document), surely_clues=True):
            return iter([parsed])
        raise PuzzleError("the table has neither a blank corner nor a line of ####")
    table = attempt(_parse_table, document)
    may_hold_clues = not pictures.with_size(document)
    if isinstance(table, Table) and may_hold_clues and (parsed := tables.find_clues(table)):
        return iter([parsed])
    try:
        return pictures.read_tables(document)
    except PuzzleError:
        if isinstance(table, PuzzleError):
            raise table from None
        tables.require_picture(table.rows)
        raise


def holds_clues(document: Document) -> bool:
    """Tell whether a document can be read as a table of consistent clues."""
    with suppress(PuzzleError):
        if parsed := tables.find_clues(_parse_table(document), surely_clues=True):
            return is_consistent(cast(Nonogram, parsed.puzzle))
    return False


def _parse_table(document: Document) -> Table:
    """Split a document into a title and rows of cells. Refuse a table of other data."""
    if RESULT_COLUMNS.issubset(document.head.partition("\n")[0].split(",")):
        raise NotAPuzzle("it holds results, and not puzzles")
    # A line such as `sep=;` is a hint for Excel.
    lines = [(number, text) for number, text in document.all_lines() if not text.lower().startswith("sep=")]
    above = list(takewhile(_is_above_a_table, (text for _, text in lines)))
    lines = lines[len(above) :]
    if not lines or "\0" in document.head:
        raise NotAPuzzle("it holds no table of a picture or of clues")
    if len(lines) > 3 and not any(text for _, text in lines[1::2]):  # double-spaced
        lines = lines[::2]

    texts = [text.translate(FROM_FULL_WIDTH) for _, text in lines]
    rows = split_table(texts)
    _check_cells(lines, rows)
    while rows and not any(rows[-1]):
        rows.pop()
    refuse_headings(above, texts, width=max(map(len, rows), default=0))
    title = next(filter(None, map(title_in, above)), None)
    return Table(title, rows, [number for number, _ in lines[: len(rows)]])


def _check_cells(lines: list[Line], rows: Rows) -> None:
    """Refuse a cell that is neither a number nor a mark. If most rows have such a cell, raise NotAPuzzle.

    A mark is a single character, such as # or x. `rows` has the cells of each of the `lines`.
    """
    invalid = {cell for cell in set().union(*rows) if not _VALID_CELL.fullmatch(cell)}
    if not invalid:
        return
    bad_rows = [
        (number, row) for (number, _), row in zip(lines, rows, strict=True) if invalid.intersection(row)
    ]
    number, row = bad_rows[0]
    error = at_line(number, f"{quoted(min(invalid.intersection(row)))} is neither a number nor a mark")
    if 2 * len(bad_rows) > len(rows):
        raise NotAPuzzle(str(error))
    has_blank_corner = len(rows[0]) > 2 and not any(rows[0][:1] + rows[1][:1])
    raise Damaged(str(error)) if has_blank_corner else error


def _is_above_a_table(text: str) -> bool:
    """Tell whether a line is empty or is words. A line with numbers in several cells is a faulty row."""
    if not _WORD.search(text):
        return not text.strip(LINE_PADDING)
    numbers = sum(cell.strip().isdigit() for cell in re.split(f"[{DELIMITERS}]", text))
    return numbers < 2 and not _SPREADSHEET_ERROR.search(text)
