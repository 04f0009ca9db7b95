"""Reads and writes game IDs of Simon Tatham's Pattern, one a line.

    4x3:1/1.1/1/1.1/2.1//3

After the width and height come the column clues and then the row clues. A comma and letters for the givens
may follow. Each letter skips some cells (0 for `a`, 1 for `b`, and so on) and then fixes one cell: as filled
if the letter is upper case, and as blank if it is lower case.
"""

import re
from collections.abc import Iterable, Iterator

from gridproof.formats.input.document import Document, Readings
from gridproof.formats.input.puzzle_per_line import read_game_ids
from gridproof.formats.nonogram.clue_text import parse_clue, parse_side
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_GAME_ID = re.compile(
    r"(?P<width>[0-9]+)(?:[xX](?P<height>[0-9]+))?"  # a square needs no height
    r":(?P<clues>[0-9./]*)"
    r"(?:,(?P<givens>[A-Za-z]*))?"
)
_LONGEST_SKIP = 25  # the letter z, which fixes no cell


def read(document: Document) -> Readings:
    """Return the puzzle of each line."""
    return read_game_ids(document, parse_game_id)


def parse_game_id(text: str) -> Nonogram:
    """Return the puzzle that a game ID describes."""
    match = _GAME_ID.fullmatch(text.replace(" ", ""))
    if not match:
        raise PuzzleError("a Pattern game ID looks like 4x3:1/1.1/1/1.1/2.1//3")
    width = parse_side(match["width"], "width")
    height = parse_side(match["height"] or match["width"], "height")
    clue_count = match["clues"].count("/") + 1
    if clue_count != width + height:
        raise PuzzleError(f"{plural(clue_count, 'clue')}, and a {width}x{height} grid has {width + height}")
    clues = [parse_clue(field.replace(".", " ")) for field in match["clues"].split("/")]
    givens = _decode_givens(match["givens"], width, height) if match["givens"] else None
    return Nonogram(rows=clues[width:], columns=clues[:width], givens=givens)


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield a game ID for each puzzle."""
    for puzzle in puzzles:
        clues = "/".join(".".join(map(str, clue)) for clue in puzzle.columns + puzzle.rows)
        givens = f",{_encode_givens(puzzle.givens)}" if puzzle.givens else ""
        yield f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _decode_givens(letters: str, width: int, height: int) -> Grid:
    """Return the grid of givens that the letters stand for."""
    cells: list[str] = []
    for letter in letters[: width * height + 2]:  # each letter within the grid covers a cell, or more
        skip = ord(letter.lower()) - ord("a")
        cells += UNKNOWN * skip
        if len(cells) > width * height:
            break
        if skip < _LONGEST_SKIP and len(cells) < width * height:
            cells.append(FILLED if letter.isupper() else BLANK)
    if len(cells) != width * height:
        amount = "more" if len(cells) > width * height else "fewer"
        raise PuzzleError(f"the givens after the comma cover {amount} cells than the grid has")
    return rows_of("".join(cells), width)


def _encode_givens(givens: Grid) -> str:
    """Return the letters for a grid of givens."""
    letters = []
    for skipped, cell in re.findall(r"(\?*)([#.]?)", "".join(givens)):
        long_skips, rest = divmod(len(skipped), _LONGEST_SKIP)
        letters.append("z" * long_skips)
        if cell or rest:  # at the end of the grid, a letter only skips
            letters.append(chr(ord("A" if cell == FILLED else "a") + rest))
    return "".join(letters)
