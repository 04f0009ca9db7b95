"""Splits the lines of a table into cells, between commas, semicolons, bars, tabs or spaces."""

import csv
import re

from gridproof.formats.input.document import NotAPuzzle
from gridproof.models.validation import MAX_SIDE, TooLarge

Rows = list[list[str]]

DELIMITERS = ",;\t|"
# Chinese and Japanese keyboards type full-width digits and commas, whose code points are 0xFEE0 higher.
FROM_FULL_WIDTH = {ord(character) + 0xFEE0: character for character in "0123456789,"}
LETTER = re.compile(r"[^\W\d_]")
_IN_SCIENTIFIC_NOTATION = re.compile(r"[0-9](?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,3}")  # 1.0e+00
_HAS_EXPONENT = re.compile(r"[0-9][eE][-+][0-9]")


def delimiter_of(texts: list[str]) -> str | None:
    """Return the delimiter that the lines use most, or None if they have none."""
    body = "".join(texts)
    delimiter = max(DELIMITERS, key=body.count)
    return delimiter if delimiter in body else None


def split_table(texts: list[str]) -> Rows:
    """Return the stripped cells of each line, without the empty cells that end every line."""
    delimiter = delimiter_of(texts)
    _check_size([text for text in texts if text], delimiter)
    rows = [_split_line(text, delimiter) for text in texts]
    while _all_end_in_an_empty_cell(rows):
        rows = [row if row and row[-1] else row[:-1] for row in rows]
    return rows


def without_stray_delimiters(rows: Rows) -> Rows:
    """Cut the rows to the length that most of them have, if only empty cells lie beyond it."""
    lengths = sorted(len(row) for row in rows if row)
    usual = lengths[len(lengths) // 2] if lengths else 0
    if 2 * lengths.count(usual) <= len(lengths) or any(any(row[usual:]) for row in rows):
        return rows
    return [row[:usual] for row in rows]


def refuse_headings(above: list[str], texts: list[str], width: int) -> None:
    """Raise NotAPuzzle if the last words `above` a table's lines have a heading for each of its columns."""
    words = [text for text in above if LETTER.search(text)]
    if words and width > 1 and sum(map(bool, _split_line(words[-1], delimiter_of(texts) or ","))) == width:
        raise NotAPuzzle("its columns have headings, so it holds data and no puzzle")


def _split_line(text: str, delimiter: str | None) -> list[str]:
    """Return the stripped cells of a line. Without a delimiter, spaces divide them."""
    if delimiter is None:
        cells = text.split()
        has_decimals = ".0" in text and len(cells) > 1  # alone, 1.0 may be three marks
    else:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error as error:
            raise NotAPuzzle(f"it is not valid CSV: {error}") from None
        cells = list(map(str.strip, cells))
        has_decimals = ".0" in text or (delimiter != "," and ",0" in text)
    return list(map(_as_whole_number, cells)) if has_decimals or _HAS_EXPONENT.search(text) else cells


def _all_end_in_an_empty_cell(rows: Rows) -> bool:
    """Tell whether there are rows besides blank and dividing lines, and all end in an empty cell."""
    written_rows = [row for row in rows if "".join(row).strip("#-=")] or [row for row in rows if any(row)]
    return bool(written_rows) and not any(row[-1] for row in written_rows)


def _check_size(texts: list[str], delimiter: str | None) -> None:
    """Refuse a table that is too large, before it is split into cells.

    Clues take room beside the grid, but only in a table that has a blank corner or a dividing line.
    """
    is_only_a_grid = texts[0][0].isdigit() and all(text[0] not in "#-=" for text in texts)
    # This may be one less than the number of cells, since it counts the delimiters if there are any.
    width = max(text.count(delimiter) if delimiter else len(text.split()) for text in texts)
    if max(width, len(texts)) > (MAX_SIDE if is_only_a_grid else 2 * MAX_SIDE + 1):
        raise TooLarge(f"a table of {len(texts):,} lines, with {width:,} cells or more on one")


def _as_whole_number(cell: str) -> str:
    """Turn 2.0 and 2E+00 into 2. Any other cell stays as it is."""
    if _IN_SCIENTIFIC_NOTATION.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    return re.sub(r"(?<=[0-9])[.,]0+$", "", cell)
