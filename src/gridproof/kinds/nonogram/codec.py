"""Conversions between a puzzle's text and the kernel's pictures.

A kernel picture has one byte for each cell, in reading order. The byte is the index of the cell's colour in
`keys`, a string with the blank's key first and then the inks' keys. An open cell has the byte OPEN.
"""

from gridproof.models.clues import UNKNOWN
from gridproof.models.rules import Grid

BLANK_COLOR = 0
OPEN = 255
_NO_SUCH_COLOR = 127  # for a colour that no clue has; a given of that colour breaks its lines


def decode_cells(cells: bytes, keys: str) -> str:
    """Convert a kernel picture, or one line of it, to a string of keys with ? for each open cell."""
    key_of_byte = keys.ljust(256, UNKNOWN)  # so the byte OPEN, which is past the keys, becomes ?
    return cells.decode("latin-1").translate(key_of_byte)


def encode_grid(grid: Grid, keys: str) -> bytes:
    """Convert rows of keys, with ? for each open cell, to a kernel picture."""
    cells = "".join(grid)
    byte_of_key = dict.fromkeys(set(cells), _NO_SUCH_COLOR)
    byte_of_key |= {key: color for color, key in enumerate(keys)}
    byte_of_key[UNKNOWN] = OPEN
    return cells.translate(str.maketrans(byte_of_key)).encode("latin-1")
