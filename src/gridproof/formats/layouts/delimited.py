"""CSV: cells between commas, semicolons, bars, tabs or spaces. `tables.py` says what they mean."""

import csv
import re
from contextlib import suppress

from gridproof.core.result import RESULT_COLUMNS
from gridproof.formats.input.document import (
    Document,
    Found,
    NotAPuzzle,
    ParsedPuzzle,
    at_line,
    attempt,
    under_title,
)
from gridproof.formats.layouts import grid, tables
from gridproof.formats.layouts.consistency import is_consistent
from gridproof.formats.layouts.tables import Table
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

_CELL = re.compile(r"[0-9\s]*|\S|[-#=]+")
_IN_CELLS = re.compile(rf"[{grid.DELIMITERS}]|[0-9] +[0-9]")
_WORD = re.compile(r"[^\W\d_]{2}")
_IN_SCIENTIFIC_NOTATION = re.compile(r"[0-9](?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,3}")
_HAS_EXPONENT = re.compile(r"[0-9][eE][-+][0-9]")


def guess(document: Document, name: str) -> Found:
    puzzle = tables.puzzle_in(_table(document))
    yield attempt(grid.noted_picture, puzzle, document) if puzzle.stored_solution() else puzzle


def read(document: Document, name: str) -> Found:
    from gridproof.formats.layouts.data_files import searched

    if name == "picture" and (found := searched(document)):
        yield from (each.puzzle if isinstance(each, ParsedPuzzle) else each for each in found)
    elif name == "picture" and not any(_IN_CELLS.search(text) for _, text in document.few_lines()[-3:]):
        yield from grid.read(document)
    else:
        meaning = {"csv": tables.puzzle_in, "clues": tables.clues_in, "picture": tables.picture_in}[name]
        yield meaning(_table(document))


def holds_clues(document: Document) -> bool:
    with suppress(PuzzleError):
        return is_consistent(tables.clues_in(_table(document)))
    return False


def _table(document: Document) -> Table:
    if RESULT_COLUMNS.issubset(document.head.partition("\n")[0].split(",")):
        raise NotAPuzzle("it holds results, and not puzzles")
    everything = [line for line in document.few_lines() if not line[1].lower().startswith("sep=")]
    title, lines = under_title(everything, _is_title)
    above = [text for _, text in everything[: -len(lines)] if _WORD.search(text)]
    lines = grid.under_size(lines)
    whole = "\n".join(text for _, text in lines)
    if not whole or "\0" in whole:
        raise NotAPuzzle("it holds no table of a picture or of clues")
    if len(lines) > 3 and not any(text for _, text in lines[1::2]):  # CR CR LF, as Python's csv can write
        lines = lines[::2]
    delimiter = max(grid.DELIMITERS, key=whole.count)
    _require_modest([text for _, text in lines if text], delimiter)
    rows = [_cells(text, delimiter) if delimiter in whole else _spaced_cells(text) for _, text in lines]
    if strays := {cell for cell in set().union(*rows) if not _CELL.fullmatch(cell)}:
        spoilt = [
            (n, min(strays.intersection(r))) for (n, _), r in zip(lines, rows, strict=True) if strays & set(r)
        ]
        error = at_line(spoilt[0][0], f"{quoted(spoilt[0][1])} is neither a number nor a mark")
        raise NotAPuzzle(str(error)) if 2 * len(spoilt) > len(rows) else error
    while (kept := [row for row in rows if "".join(row).strip("#-=")]) and not any(row[-1] for row in kept):
        rows = [row if row and row[-1] else row[:-1] for row in rows]  # a trailing delimiter
    while rows and not any(rows[-1]):
        rows.pop()
    if above and 1 < max(map(len, rows), default=0) == sum(map(bool, _cells(above[-1], delimiter))):
        raise NotAPuzzle("its columns have headings, so it holds data and no puzzle")
    return Table(title, rows)


def _is_title(text: str) -> bool:
    """With numbers in several cells, it is the table's first line with something wrong in it."""
    return (
        bool(_WORD.search(text))
        and sum(cell.strip().isdigit() for cell in re.split(f"[{grid.DELIMITERS}]", text)) < 2
    )


def _require_modest(texts: list[str], delimiter: str) -> None:
    """Clues take room beside the grid, but only in a table that has a blank corner or a dividing line."""
    bare = texts[0][0].isdigit() and all(text[0] not in "#-=" for text in texts)
    width = max(text.count(delimiter) or len(text.split()) for text in texts)
    if max(width, len(texts)) > (MAX_SIDE if bare else 2 * MAX_SIDE + 1):
        raise TooLarge(f"a table of {len(texts):,} lines, with {width:,} cells or more on one")


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise NotAPuzzle(f"it is not valid CSV: {error}") from None
    if ".0" in text or (delimiter != "," and ",0" in text) or _HAS_EXPONENT.search(text):
        return [_as_whole_number(cell.strip()) for cell in cells]
    return list(map(str.strip, cells))


def _spaced_cells(text: str) -> list[str]:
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
