"""Reads a grid that a player has marked, and that may be unfinished, from lines of text.

The cells may be separated as in a table, and the marks may be the puzzle's own keys or any of the usual signs
for filled and blank. A *key* is the character for one of the puzzle's colours, such as # or a dot.
"""

import re

from gridproof.formats.layouts.grid import BACKGROUNDS, BLACKS, SQUARES
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_CROSSES = frozenset("xX\N{MULTIPLICATION SIGN}")
_NOT_CELLS = ' \t,;|"\N{VARIATION SELECTOR-16}'  # the last one follows some emoji
_TABLE_DELIMITER = re.compile("[,;\t]")
_TITLE = re.compile(r"^\$|[^\W\dxX_]{2}")  # a heading such as $1, or two letters in a row that are not x


def grid_from_text(lines: list[str], puzzle: Nonogram) -> Grid:
    """Return the grid as rows of the puzzle's keys, with ? for each undecided cell."""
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
    # Some write a filled cell as o, and others a blank one. It is filled only if no other mark is.
    blacks = BLACKS + "oO" if marks.isdisjoint(set(BLACKS) - _CROSSES) else BLACKS
    key_of_mark = dict.fromkeys(blacks, ink) | dict.fromkeys(BACKGROUNDS, BLANK) | SQUARES
    crosses = (marks & _CROSSES) - puzzle.colors.keys()
    other_inked_marks = (marks & set(blacks + puzzle.inks)) - _CROSSES
    if crosses and other_inked_marks:
        # Beside another mark, a cross is how a player notes a blank; a dot is then a cell not yet decided.
        key_of_mark |= dict.fromkeys(BACKGROUNDS, UNKNOWN) | dict.fromkeys(_CROSSES, BLANK)
    key_of_mark |= {key: key for key in (UNKNOWN, *puzzle.colors)}
    if meaningless := marks - key_of_mark.keys():
        allowed = " ".join(BLANK + puzzle.inks + UNKNOWN)
        raise PuzzleError(f"{quoted(min(meaningless))} is not one of {allowed}")
    return key_of_mark
