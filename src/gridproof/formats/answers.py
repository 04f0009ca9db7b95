"""A player's answer: a grid, perhaps unfinished, or a list of clicks."""

import json
import re
from contextlib import suppress

from gridproof.formats import grid, pbm, png
from gridproof.formats.document import Document
from gridproof.formats.lightsout import DARK, LIT
from gridproof.formats.palette import distance
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Clicks, Grid, Puzzle, Solution
from gridproof.models.validation import PuzzleError, quoted

_CROSSES = "xX\N{MULTIPLICATION SIGN}"


def answer_in(document: Document, puzzle: Puzzle) -> Solution:
    if isinstance(puzzle, Nonogram):
        if document.first_bytes.startswith(b"\x89PNG"):
            return _repainted(next(png.read(document)), puzzle)
        if re.match(r"P[14]\s", document.head):
            return _repainted(next(pbm.read(document)), puzzle)
    lines = _from_json(document.head) or [text for _, text in document.few_lines()]
    return _grid(lines, puzzle) if isinstance(puzzle, Nonogram) else _clicks(lines)


def cells_in(text: str, puzzle: ClickPuzzle) -> Clicks:
    """The cells that are on, as a drawing of the board, as `Mudcraft(2, 5)` or as a list of numbers."""
    marks = "".join(line for line in text.split("\n") if not re.search(r"[^\W\dxX_]{2}", line))
    marks = re.sub(r"[\s,]", "", marks)
    if (
        len(marks) == puzzle.board.size
        and not marks.strip(LIT + DARK)
        and (marks.strip("1") or "," not in text)
    ):
        return tuple(cell for cell, mark in enumerate(marks, 1) if mark in LIT)
    if re.search("[#.]", marks):
        raise PuzzleError(f"it is neither a file nor a drawing of the board's {puzzle.board.size:,} cells")
    return _clicks([re.sub("(?i)mudcraft", "", text)])


def _from_json(text: str) -> list[str] | None:
    """A list of rows or of clicks, or a record with such a list as its first solution."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        data = json.loads(text)
        data = data["solutions"][0] if isinstance(data, dict) else data
        if isinstance(data, list):
            return ["".join(map(str, row)) if isinstance(row, list) else str(row) for row in data] or [""]
    return None


def _clicks(lines: list[str]) -> Clicks:
    words = re.sub(r"(?i)\bclicks?\b|\bnothing\b|[,;:\[\]()*]", " ", " ".join(lines)).split()
    if stray := [word for word in words if not re.fullmatch("[0-9]{1,9}", word)]:
        raise PuzzleError(f"{quoted(stray[0])} is not a cell number")
    return tuple(map(int, words))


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
