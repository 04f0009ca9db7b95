"""Reads CSV: cells between commas, semicolons, bars, tabs or spaces.

    1,1,0,1
    0,1,1,1

This module splits the text into a `Table`, and `tables.py` says what the cells mean. The formats `picture`
and `clues` settle that meaning, and `csv` leaves it to the table's shape.
"""

import csv
import re
from contextlib import suppress
from typing import cast

from gridproof.core.result import RESULT_COLUMNS
from gridproof.formats.input.document import (
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    at_line,
    attempt,
    split_title,
)
from gridproof.formats.layouts import grid, tables
from gridproof.formats.layouts.consistency import is_consistent
from gridproof.formats.layouts.tables import Rows, Table
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

_VALID_CELL = re.compile(r"[0-9\s]*|\S|[-#=]+")  # numbers, one mark, or a piece of a dividing line
_HAS_SEVERAL_CELLS = re.compile(rf"[{grid.DELIMITERS}]|[0-9] +[0-9]")
_WORD = re.compile(r"[^\W\d_]{2}")  # two letters in a row
_IN_SCIENTIFIC_NOTATION = re.compile(r"[0-9](?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,3}")  # 1.0e+00
_HAS_EXPONENT = re.compile(r"[0-9][eE][-+][0-9]")


def guess(document: Document, format_name: str) -> Readings:
    """Yield the puzzle of a table, with warnings of what was assumed if it is a picture."""
    table = _parse_table(document)
    if clues := tables.find_clues(table):
        yield clues
        return
    puzzle = tables.puzzle_in(table)
    yield attempt(grid.picture_with_warnings, puzzle, document) if puzzle.stored_solution() else puzzle


def read(document: Document, format_name: str) -> Readings:
    """Yield the puzzle of a table."""
    if format_name == "picture":
        yield from _read_picture(document)
    elif format_name == "clues":
        yield tables.clues_in(_parse_table(document))
    else:
        table = _parse_table(document)
        yield tables.find_clues(table) or tables.puzzle_in(table)


def _read_picture(document: Document) -> Readings:
    """Yield the pictures of a data file, a table or a drawing. The format is known, so omit warnings."""
    from gridproof.formats.layouts.data_files import search_data_file

    if results := search_data_file(document):
        yield from (result.puzzle if isinstance(result, ParsedPuzzle) else result for result in results)
        return
    last_lines = document.all_lines()[-3:]  # the first ones may be a title or a size
    if any(_HAS_SEVERAL_CELLS.search(text) for _, text in last_lines):
        yield tables.picture_in(_parse_table(document))
    else:
        yield from grid.read(document)


def holds_clues(document: Document) -> bool:
    """Tell whether a document can be read as a table of consistent clues."""
    with suppress(PuzzleError):
        return is_consistent(cast(Nonogram, tables.clues_in(_parse_table(document)).puzzle))
    return False


def _parse_table(document: Document) -> Table:
    """Split a document into a title and rows of cells. Refuse a table of other data."""
    if RESULT_COLUMNS.issubset(document.head.partition("\n")[0].split(",")):
        raise NotAPuzzle("it holds results, and not puzzles")
    # A line such as `sep=;` is a hint for Excel.
    all_lines = [
        (number, text) for number, text in document.all_lines() if not text.lower().startswith("sep=")
    ]
    title, lines = split_title(all_lines, _is_title)
    words_above = [text for _, text in all_lines[: -len(lines)] if _WORD.search(text)]
    lines = grid.drop_size_lines(lines)
    body = "\n".join(text for _, text in lines)
    if not body or "\0" in body:
        raise NotAPuzzle("it holds no table of a picture or of clues")
    if len(lines) > 3 and not any(text for _, text in lines[1::2]):  # CR CR LF, as Python's csv can write
        lines = lines[::2]

    delimiter = max(grid.DELIMITERS, key=body.count)
    _check_size([text for _, text in lines if text], delimiter)
    if delimiter in body:
        rows = [_split_at_delimiter(text, delimiter) for _, text in lines]
    else:
        rows = [_split_at_spaces(text) for _, text in lines]
    _check_cells(lines, rows)
    rows = _trim_right_and_bottom(rows)

    width = max(map(len, rows), default=0)
    if words_above and width > 1:
        headings = [cell for cell in _split_at_delimiter(words_above[-1], delimiter) if cell]
        if len(headings) == width:
            raise NotAPuzzle("its columns have headings, so it holds data and no puzzle")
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
    raise NotAPuzzle(str(error)) if 2 * len(bad_rows) > len(rows) else error


def _trim_right_and_bottom(rows: Rows) -> Rows:
    """Remove the empty cells that trailing delimiters leave in every row, and empty rows at the end."""
    while _all_end_in_an_empty_cell(rows):
        rows = [row if row and row[-1] else row[:-1] for row in rows]
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


def _all_end_in_an_empty_cell(rows: Rows) -> bool:
    """Tell whether there are rows besides blank and dividing lines, and all end in an empty cell."""
    written_rows = [row for row in rows if "".join(row).strip("#-=")]
    return bool(written_rows) and not any(row[-1] for row in written_rows)


def _is_title(text: str) -> bool:
    """Tell whether a line is words. A line with numbers in several cells is a faulty row instead."""
    if not _WORD.search(text):
        return False
    return sum(cell.strip().isdigit() for cell in re.split(f"[{grid.DELIMITERS}]", text)) < 2


def _check_size(texts: list[str], delimiter: str) -> None:
    """Refuse a table that is too large, before it is split into cells.

    Clues take room beside the grid, but only in a table that has a blank corner or a dividing line.
    """
    is_only_a_grid = texts[0][0].isdigit() and all(text[0] not in "#-=" for text in texts)
    # This may be one less than the number of cells, since it counts the delimiters if there are any.
    width = max(text.count(delimiter) or len(text.split()) for text in texts)
    if max(width, len(texts)) > (MAX_SIDE if is_only_a_grid else 2 * MAX_SIDE + 1):
        raise TooLarge(f"a table of {len(texts):,} lines, with {width:,} cells or more on one")


def _split_at_delimiter(text: str, delimiter: str) -> list[str]:
    """Return the stripped cells of a line of CSV."""
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise NotAPuzzle(f"it is not valid CSV: {error}") from None
    if ".0" in text or (delimiter != "," and ",0" in text) or _HAS_EXPONENT.search(text):
        return [_as_whole_number(cell.strip()) for cell in cells]
    return list(map(str.strip, cells))


def _split_at_spaces(text: str) -> list[str]:
    """Return the cells of a line that has no delimiter."""
    cells = text.split()
    if (".0" in text and len(cells) > 1) or _HAS_EXPONENT.search(text):  # alone, 1.0 may be three marks
        return list(map(_as_whole_number, cells))
    return cells


def _as_whole_number(cell: str) -> str:
    """Turn 2.0 and 2E+00 into 2. Any other cell stays as it is."""
    if _IN_SCIENTIFIC_NOTATION.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    return re.sub(r"(?<=[0-9])[.,]0+$", "", cell)
