"""Game IDs of Simon Tatham's Pattern, one a line: `WxH:`, the column clues, the row clues, perhaps givens."""

import re
from collections.abc import Iterable, Iterator

from gridproof.formats.input.document import Document, Reading
from gridproof.formats.input.one_a_line import each_line
from gridproof.formats.nonogram.clue_text import clue_in, side_of
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_ID = re.compile(r"([0-9]+)(?:[xX]([0-9]+))?:([0-9./]*)(?:,([A-Za-z]*))?")
_LONGEST_SKIP = 25  # the letter z, which fixes no cell


def read(document: Document) -> Iterator[Reading]:
    return each_line(document, r"^[ \t\"]*[0-9]+(x[0-9]+)?[cr]?[:#]", puzzle_of)


def puzzle_of(text: str) -> Nonogram:
    if re.match(r"\w+#", text):
        raise PuzzleError("this is a random seed, which only the game can expand; copy the game ID instead")
    match = _ID.fullmatch(text.replace(" ", ""))
    if not match:
        raise PuzzleError("a Pattern game ID looks like 4x3:1/1.1/1/1.1/2.1//3")
    width, height = side_of(match[1], "width"), side_of(match[2] or match[1], "height")
    if (fields := match[3].count("/") + 1) != width + height:
        raise PuzzleError(f"{plural(fields, 'clue')}, and a {width}x{height} grid has {width + height}")
    clues = [clue_in(field.replace(".", " ")) for field in match[3].split("/")]
    return Nonogram(
        clues[width:], clues[:width], givens=_givens(match[4], width, height) if match[4] else None
    )


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    for puzzle in puzzles:
        clues = "/".join(".".join(map(str, clue)) for clue in puzzle.columns + puzzle.rows)
        givens = f",{_letters(puzzle.givens)}" if puzzle.givens else ""
        yield f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _givens(letters: str, width: int, height: int) -> Grid:
    """Each letter skips some cells, and then fixes one: upper case filled, lower case blank."""
    cells: list[str] = []
    for letter in letters[: width * height + 2]:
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


def _letters(givens: Grid) -> str:
    letters = []
    for skipped, cell in re.findall(r"(\?*)([#.]?)", "".join(givens)):
        long_skips, rest = divmod(len(skipped), _LONGEST_SKIP)
        letters += ["z" * long_skips, chr(ord("A" if cell == FILLED else "a") + rest) * bool(cell or rest)]
    return "".join(letters)
