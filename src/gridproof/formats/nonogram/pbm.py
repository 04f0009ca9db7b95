"""Netpbm bitmaps, plain (P1) and packed (P4). 1 is black.

Pillow is not used: it reads only the first of several pictures, and overlooks surplus pixels.
"""

import re
from collections.abc import Iterator

from gridproof.formats.input.document import Document, Reading
from gridproof.formats.nonogram.clue_text import side_of
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_GAP = rb"(?:\s|#[^\n\r]*+)++"
_HEADER = re.compile(rb"\s*+[Pp]([14])%b([0-9]+)%b([0-9]+)(?:#[^\n\r]*+)?\s" % (_GAP, _GAP))
_PLAIN = re.compile(rb"(?:[01\s]++|#[^\n\r]*+)*+")
_END = re.compile(rb"\s*+\Z")
_BITS = str.maketrans("01", BLANK + FILLED)


def read(document: Document) -> Iterator[Reading]:
    plain = not document.first_bytes.lstrip().startswith(b"P4")  # text, and so in any encoding
    data, at = document.text().encode(errors="replace") if plain else document.all_bytes(), 0
    while not _END.match(data, at):
        if not (header := _HEADER.match(data, at)):
            if at and not re.match(rb"\s*[Pp][1-7]\s", data[at : at + 100]) and plain:
                return  # Netpbm allows any text after a plain raster
            raise PuzzleError(
                f"byte {at + 1:,}: a picture must start with P1 or P4, its width and its height"
            )
        width, height = side_of(header[2].decode(), "width"), side_of(header[3].decode(), "height")
        rows, at = (_plain if header[1] == b"1" else _packed)(data, header.end(), width, height)
        yield Nonogram.from_picture(row[:width].translate(_BITS) for row in rows)


def _plain(data: bytes, start: int, width: int, height: int) -> tuple[tuple[str, ...], int]:
    raster = _PLAIN.match(data, start)
    assert raster
    bits = re.sub(rb"#[^\n\r]*", b"", raster[0]).translate(None, b" \t\n\r\f\v").decode()
    if len(bits) != width * height:
        raise PuzzleError(
            f"{plural(len(bits), 'pixel')}, and a {width}x{height} picture has {width * height:,}"
        )
    return rows_of(bits, width), raster.end()


def _packed(data: bytes, start: int, width: int, height: int) -> tuple[tuple[str, ...], int]:
    row_bytes = (width + 7) // 8
    end = start + row_bytes * height
    if data[start - 1 : start + 1] == b"\r\n" and len(data) == end + 1:  # a header with Windows line ends
        start, end = start + 1, end + 1
    if end > len(data):
        raise PuzzleError(f"the file ends before its {width}x{height} picture does")
    return rows_of(f"{int.from_bytes(data[start:end]):0{8 * (end - start)}b}", 8 * row_bytes), end
