"""Reading a player's answer to a nonogram, which is a grid that may be unfinished.

It can be a PNG or PBM image, JSON, or text. In text, the cells may be separated as in a table, and the marks
may be the puzzle's own keys or any of the usual signs for filled and blank.

A *key* is the character that stands for one of the puzzle's colours, such as # or a dot.
"""

import re
from io import BytesIO

from gridproof.core.answer_json import answer_data
from gridproof.formats.input.document import Document
from gridproof.formats.layouts.grid import BACKGROUNDS, BLACKS, SQUARES
from gridproof.formats.nonogram import pbm, png
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import picture_rows
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError, items_of
from gridproof.utilities.colors import squared_distance
from gridproof.utilities.wording import quoted

_CROSSES = frozenset("xX\N{MULTIPLICATION SIGN}")
_NOT_CELLS = ' \t,;|"\N{VARIATION SELECTOR-16}'  # the last one follows some emoji
_TABLE_DELIMITER = re.compile("[,;\t]")
_TITLE = re.compile(r"^\$|[^\W\dxX_]{2}")  # a heading such as $1, or two letters in a row that are not x


def read_grid(content: bytes, puzzle: Nonogram) -> Grid:
    """Return the grid in a file's bytes, as rows of the puzzle's keys with ? for each undecided cell."""
    document = Document(BytesIO(content))
    if document.first_bytes.startswith(b"\x89PNG"):
        return _grid_from_image(next(png.read(document)).puzzle, puzzle)
    if re.match(r"P[14]\s", document.head):
        return _grid_from_image(next(pbm.read(document)), puzzle)
    data = answer_data(document.text())
    if data is None:  # it is not JSON
        return _grid_from_text([text for _, text in document.all_lines()], puzzle)
    rows = [str(row) if isinstance(row, int) else row for row in items_of(data, "the grid")]
    return _grid_from_text(list(picture_rows(rows, puzzle.inks, puzzle.colors, "the grid")), puzzle)


def _grid_from_image(image: object, puzzle: Nonogram) -> Grid:
    """Give each inked cell of an image, which was read as a nonogram, the nearest of the puzzle's inks."""
    assert isinstance(image, Nonogram)

    def nearest_ink(key: str) -> str:
        return min(puzzle.inks, key=lambda ink: squared_distance(image.rgb(key), puzzle.rgb(ink)))

    recoloring = {ord(key): nearest_ink(key) for key in image.inks}
    return tuple(row.translate(recoloring) for row in image.goal or ())


def _grid_from_text(lines: list[str], puzzle: Nonogram) -> Grid:
    rows = _rows_with_every_cell_marked(lines, puzzle)
    has_right_width = {len(row) for row in rows} == {puzzle.width}
    has_mark_for_blank = not set("".join(rows)).isdisjoint(BACKGROUNDS)
    if not has_right_width and not has_mark_for_blank:
        rows = _rows_with_blanks_left_empty(lines, puzzle.width)
    key_of_mark = _interpret_marks(set("".join(rows)), puzzle)
    return tuple("".join(key_of_mark[mark] for mark in row) for row in rows)


def _rows_with_every_cell_marked(lines: list[str], puzzle: Nonogram) -> list[str]:
    """Read each character as a cell, apart from separators, empty lines and titles."""
    removals = {ord(char): None for char in _NOT_CELLS if char not in puzzle.colors}
    bare_lines = [line.translate(removals) for line in lines]
    rows = [line for line in bare_lines if line]
    while len(rows) > puzzle.height and _TITLE.search(rows[0]):
        del rows[0]
    return rows


def _rows_with_blanks_left_empty(lines: list[str], width: int) -> list[str]:
    """Read a space, an empty field of a table, and what is missing at a line's end as blank cells."""
    rows = []
    for line in "\n".join(lines).strip("\n").split("\n"):
        cells = _TABLE_DELIMITER.split(line) if _TABLE_DELIMITER.search(line) else list(line)
        row = "".join(cell.strip() or BLANK for cell in cells)
        rows.append(row.ljust(width, BLANK))
    return rows


def _interpret_marks(marks: set[str], puzzle: Nonogram) -> dict[str, str]:
    """Return the key that each of a grid's marks stands for. Raise PuzzleError if one has no meaning."""
    ink = puzzle.inks if len(puzzle.inks) == 1 else FILLED
    key_of_mark = dict.fromkeys(BLACKS, ink) | dict.fromkeys(BACKGROUNDS, BLANK) | SQUARES
    crosses = (marks & _CROSSES) - puzzle.colors.keys()
    other_inked_marks = (marks & set(BLACKS + puzzle.inks)) - _CROSSES
    if crosses and other_inked_marks:
        # Beside another mark, a cross is how a player notes a blank; a dot is then a cell not yet decided.
        key_of_mark |= dict.fromkeys(BACKGROUNDS, UNKNOWN) | dict.fromkeys(_CROSSES, BLANK)
    key_of_mark |= {key: key for key in (UNKNOWN, *puzzle.colors)}
    if meaningless := marks - key_of_mark.keys():
        allowed = " ".join(BLANK + puzzle.inks + UNKNOWN)
        raise PuzzleError(f"{quoted(min(meaningless))} is not one of {allowed}")
    return key_of_mark
