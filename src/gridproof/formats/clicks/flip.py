"""Reads game IDs of Simon Tatham's Flip, one a line.

    3x2:d3a6665cb,70

After the width and height come two strings of bits in hexadecimal. The first says for each cell in turn which
cells its click flips, and the second which cells are lit. Each string starts at the highest bit of its first
digit, and is padded at its end to a whole digit.
"""

import re

from gridproof.formats.input.document import Document, Readings
from gridproof.formats.input.puzzle_per_line import read_game_ids
from gridproof.models.lights_out import LightsOut
from gridproof.models.validation import PuzzleError
from gridproof.models.written_boards import as_board
from gridproof.utilities.wording import plural

_GAME_ID = re.compile(
    r"(?P<width>[0-9]+)(?:x(?P<height>[0-9]+))?"  # a square needs no height
    r"[cr]?"  # how the game chose the effects: as crosses, or at random
    r":(?P<effects>[0-9a-f]+),(?P<lights>[0-9a-f]+)",
    re.IGNORECASE,
)


def read(document: Document) -> Readings:
    """Return the puzzle of each line."""
    return read_game_ids(document, parse_game_id)


def parse_game_id(text: str) -> LightsOut:
    """Return the puzzle that a game ID describes."""
    match = _GAME_ID.fullmatch(text.replace(" ", ""))
    if not match:
        raise PuzzleError("a Flip game ID looks like 3x2:d3a6665cb,70")
    board = as_board(f"square:{match['width']}x{match['height'] or match['width']}")
    size = board.size
    matrix = _hex_to_bits(match["effects"], size * size, "the clicks' effects")
    lights = _hex_to_bits(match["lights"], size, "the lights")
    effects = [_cells_set_in(matrix[start : start + size]) for start in range(0, len(matrix), size)]
    return LightsOut(board=board, start=_cells_set_in(lights), effects=effects)


def _hex_to_bits(digits: str, length: int, what: str) -> str:
    """Return the first `length` bits of hexadecimal digits, as 0 and 1. `what` names them in an error."""
    expected = (length + 3) // 4
    if len(digits) != expected:
        raise PuzzleError(f"{what} take {plural(expected, 'hex digit')} on this board, not {len(digits):,}")
    bits = f"{int(digits, 16):b}".zfill(4 * expected)
    return bits[:length]


def _cells_set_in(bits: str) -> list[int]:
    """Return the positions of the ones, counted from 1."""
    return [one.start() + 1 for one in re.finditer("1", bits)]
