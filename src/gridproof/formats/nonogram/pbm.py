"""Reads Netpbm bitmaps, plain (P1) and packed (P4). 1 is black.

    P1
    4 2
    1 1 0 1
    0 1 1 1

Pillow is not used: it reads only the first of several pictures, and overlooks surplus pixels.
"""

import re
from io import StringIO

from gridproof.formats.input.document import Document, ParsedPuzzle, Readings
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.nonogram.clue_text import parse_side
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_GAP = rb"(?:\s|#[^\n\r]*+)++"  # white space and comments
_HEADER = re.compile(
    rb"\s*+[Pp](?P<variant>[14])%b(?P<width>[0-9]+)%b(?P<height>[0-9]+)" % (_GAP, _GAP)
    + rb"(?:#[^\n\r]*+)?\s"  # perhaps a comment, and then one white-space byte before the raster
)
_ANY_NETPBM_HEADER = re.compile(rb"\s*[Pp][1-7][\s#]")
_PLAIN_RASTER = re.compile(rb"(?:[01\s]++|#[^\n\r]*+)*+")
_END = re.compile(rb"\s*+\Z")
_BITS_TO_CELLS = str.maketrans("01", BLANK + FILLED)


def read(document: Document) -> Readings:
    """Yield a puzzle for each picture in the file."""
    # A packed file is binary. A plain file is text, perhaps in UTF-16, so it is converted to UTF-8 first.
    is_text = not document.first_bytes.lstrip().startswith(b"P4")
    data = document.text().encode(errors="replace") if is_text else document.all_bytes()
    position = 0
    while not _END.match(data, position):
        header = _HEADER.match(data, position)
        if not header:
            raise PuzzleError(
                f"byte {position + 1:,}: a picture must start with P1 or P4, its width and its height"
            )
        width = parse_side(header["width"].decode(), "width")
        height = parse_side(header["height"].decode(), "height")
        read_raster = _read_plain_raster if header["variant"] == b"1" else _read_packed_raster
        rows, position = read_raster(data, header.end(), width, height)
        puzzle = Nonogram.from_picture(row[:width].translate(_BITS_TO_CELLS) for row in rows)
        if is_text and not _ANY_NETPBM_HEADER.match(data, position, position + 100):
            # Netpbm allows any text after a plain raster.
            rest = enumerate(StringIO(data[position:].decode()), data.count(b"\n", 0, position) + 1)
            yield ParsedPuzzle(puzzle, unused_line_warnings((number, text.rstrip()) for number, text in rest))
            return
        yield puzzle


def _read_plain_raster(data: bytes, start: int, width: int, height: int) -> tuple[tuple[str, ...], int]:
    """Return the rows of 0 and 1 of a raster with a digit for each pixel, and where the raster ends."""
    raster = _PLAIN_RASTER.match(data, start)
    assert raster
    bits = re.sub(rb"#[^\n\r]*", b"", raster[0]).translate(None, b" \t\n\r\f\v").decode()
    if len(bits) != width * height:
        raise PuzzleError(
            f"{plural(len(bits), 'pixel')}, and a {width}x{height} picture has {width * height:,}"
        )
    return rows_of(bits, width), raster.end()


def _read_packed_raster(data: bytes, start: int, width: int, height: int) -> tuple[tuple[str, ...], int]:
    """Return the rows of 0 and 1 of a raster with a bit for each pixel, and where the raster ends.

    The rows keep their padding to whole bytes, so they may be longer than `width`.
    """
    row_bytes = (width + 7) // 8
    end = start + row_bytes * height
    if data[start - 1 : start + 1] == b"\r\n" and len(data) == end + 1:  # a header with Windows line ends
        start, end = start + 1, end + 1
    if end > len(data):
        raise PuzzleError(f"the file ends before its {width}x{height} picture does")
    bits = f"{int.from_bytes(data[start:end]):b}".zfill(8 * row_bytes * height)
    return rows_of(bits, 8 * row_bytes), end
