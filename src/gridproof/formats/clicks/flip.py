"""Game IDs of Simon Tatham's Flip, one a line: `WxH:` and then two bit strings in hex.

The first says for each cell in turn which cells its click flips, and the second which cells are lit.
"""

import re
from collections.abc import Iterator

from gridproof.formats.input.document import Document, Reading
from gridproof.formats.input.one_a_line import each_line
from gridproof.models.board import as_board
from gridproof.models.lights_out import LightsOut
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_ID = re.compile(r"([0-9]+)(?:x([0-9]+))?[cr]?:([0-9a-f]+),([0-9a-f]+)", re.IGNORECASE)


def read(document: Document) -> Iterator[Reading]:
    return each_line(document, r"^[ \t\"]*[0-9]+(x[0-9]+)?[cr]?:", puzzle_of)


def puzzle_of(text: str) -> LightsOut:
    match = _ID.fullmatch(text.replace(" ", ""))
    if not match:
        raise PuzzleError("a Flip game ID looks like 3x2:d3a6665cb,70")
    board = as_board(f"square:{match[1]}x{match[2] or match[1]}")
    size = board.size
    matrix, lit = _bits(match[3], size * size, "the clicks' effects"), _bits(match[4], size, "the lights")
    effects = [_ones(matrix[at : at + size]) for at in range(0, len(matrix), size)]
    return LightsOut(board=board, start=_ones(lit), effects=effects)


def _bits(digits: str, length: int, what: str) -> str:
    if len(digits) != (expected := (length + 3) // 4):
        raise PuzzleError(f"{what} take {plural(expected, 'hex digit')} on this board, not {len(digits):,}")
    return f"{int(digits, 16):0{4 * expected}b}"[:length]


def _ones(bits: str) -> list[int]:
    return [one.end() for one in re.finditer("1", bits)]
