"""A player's answer: a grid, perhaps unfinished."""

import re
from io import BytesIO

from gridproof.core.answer_json import answer_data
from gridproof.formats.input.document import Document
from gridproof.formats.layouts import grid
from gridproof.formats.nonogram import pbm, png
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import picture_rows
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError, items_of
from gridproof.utilities.colors import distance
from gridproof.utilities.wording import quoted

_CROSSES = "xX\N{MULTIPLICATION SIGN}"


def grid_in(content: bytes, puzzle: Nonogram) -> Grid:
    document = Document(BytesIO(content))
    if document.first_bytes.startswith(b"\x89PNG"):
        return _repainted(next(png.read(document)).puzzle, puzzle)
    if re.match(r"P[14]\s", document.head):
        return _repainted(next(pbm.read(document)), puzzle)
    data = answer_data(document.text())
    if data is None:
        return _grid([text for _, text in document.few_lines()], puzzle)
    rows = [str(row) if isinstance(row, int) else row for row in items_of(data, "the grid")]
    return _grid(list(picture_rows(rows, puzzle.inks, puzzle.colors, "the grid")), puzzle)


def _grid(lines: list[str], puzzle: Nonogram) -> Grid:
    separators = "".join(char for char in ' \t,;|"\ufe0f' if char not in puzzle.colors)
    rows = [row for line in lines if (row := line.translate(dict.fromkeys(map(ord, separators))))]
    while len(rows) > puzzle.height and re.search(r"^\$|[^\W\dxX_]{2}", rows[0]):  # a title, or $1
        del rows[0]
    drawn = "\n".join(lines).strip("\n").split("\n")
    if set(map(len, rows)) != {puzzle.width} and set("".join(rows)).isdisjoint(grid.BACKGROUNDS):
        cells = (re.split("[,;\t]", line) if re.search("[,;\t]", line) else line for line in drawn)
        rows = ["".join(cell.strip() or BLANK for cell in row).ljust(puzzle.width, BLANK) for row in cells]
    meanings = _meanings(set("".join(rows)), puzzle)
    return tuple("".join(map(meanings.__getitem__, row)) for row in rows)


def _meanings(marks: set[str], puzzle: Nonogram) -> dict[str, str]:
    ink = puzzle.inks if len(puzzle.inks) == 1 else FILLED
    meanings = dict.fromkeys(grid.BLACKS, ink) | dict.fromkeys(grid.BACKGROUNDS, BLANK) | grid.SQUARES
    foreign = marks - puzzle.colors.keys()
    if foreign & set(_CROSSES) and marks & set(grid.BLACKS + puzzle.inks) - set(_CROSSES):
        # Beside another mark, a cross is how a player notes a blank; a dot is then a cell not yet decided.
        meanings |= dict.fromkeys(grid.BACKGROUNDS, UNKNOWN) | dict.fromkeys(_CROSSES, BLANK)
    meanings |= {key: key for key in (UNKNOWN, *puzzle.colors)}
    if stray := marks - meanings.keys():
        raise PuzzleError(f"{quoted(min(stray))} is not one of {' '.join(BLANK + puzzle.inks + UNKNOWN)}")
    return meanings


def _repainted(picture: object, puzzle: Nonogram) -> Grid:
    """Each colour of the picture becomes the nearest of the puzzle's."""
    assert isinstance(picture, Nonogram)
    nearest = {
        ord(key): min(puzzle.inks, key=lambda ink: distance(picture.rgb(key), puzzle.rgb(ink)))
        for key in picture.inks
    }
    return tuple(row.translate(nearest) for row in picture.goal or ())
