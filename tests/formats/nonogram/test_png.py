"""PNG pictures with one pixel for each cell."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from reading import load_one, random_puzzles

from gridproof import PuzzleError
from gridproof.formats.sources import SourceReader


def enlarged_png(picture, cell, lines=None):
    image = Image.new("RGB", (len(picture[0]) * cell + bool(lines), len(picture) * cell + bool(lines)))
    for y, row in enumerate(picture):
        for x, mark in enumerate(row):
            corners = x * cell, y * cell, (x + 1) * cell, (y + 1) * cell
            ImageDraw.Draw(image).rectangle(corners, "black" if mark == "#" else "white", lines)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def test_an_enlarged_picture_is_refused_or_gets_a_warning():
    for puzzle in random_puzzles(20):
        with pytest.raises(PuzzleError, match="drawn on a grid"):
            load_one(enlarged_png(puzzle.goal, 8, "grey"))
        for cell in 1, 2, 7:
            (entry,) = SourceReader().read_content(enlarged_png(puzzle.goal, cell))
            assert entry.puzzle.width == cell * puzzle.width
            assert bool(entry.warnings) == (cell > 1)


@pytest.mark.parametrize("bits", [2, 4, 8])
def test_a_transparent_grey_is_the_background(bits):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = (1 << (16 - 2 * bits)).to_bytes(2)[: 1 + bits // 8]  # black, and the darkest grey
    parts = [
        (b"IHDR", struct.pack(">IIBBBBB", 2, 1, bits, 0, 0, 0, 0)),
        (b"tRNS", b"\0\1"),
        (b"IDAT", zlib.compress(b"\0" + pixels)),
        (b"IEND", b""),
    ]
    assert load_one(b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)).goal == ("#.",)
