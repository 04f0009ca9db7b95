"""PNG pictures with one pixel for each cell."""

import struct
import zlib
from io import BytesIO

import pytest
import samples
from PIL import Image, ImageDraw
from reading import load_one, load_with_warnings, random_puzzles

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


def as_png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("degrees", [-7, 2, 30])
@pytest.mark.parametrize("shades", [2, 16])
def test_a_tilted_scan_gets_a_warning(degrees, shades):
    page = Image.new("L", (200, 170), 230)
    for x in range(40, 180, 20):
        ImageDraw.Draw(page).line([x, 15, x, 150], 30)
        ImageDraw.Draw(page).line([15, x - 10, 160, x - 10], 30)
        ImageDraw.Draw(page).text((x + 5, 16), "3", 30)
    scan = page.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=230).quantize(shades)
    _, warnings = load_with_warnings(as_png(scan))
    assert "a scan" in warnings[0]


@pytest.mark.parametrize("side", [30, 101, 160])
@pytest.mark.parametrize("density", [0.05, 0.5, 0.9])
def test_a_random_picture_is_no_scan(rng, side, density):
    picture = samples.picture(rng, side, side, density)
    image = Image.frombytes("L", (side, side), bytes(255 * (cell == ".") for cell in "".join(picture)))
    (puzzle,), warnings = load_with_warnings(as_png(image))
    assert (puzzle.goal, warnings) == (tuple(picture), [])


def png_of_one_row(width, bits, color_type, pixels, transparent):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    parts = [
        (b"IHDR", struct.pack(">IIBBBBB", width, 1, bits, color_type, 0, 0, 0)),
        (b"tRNS", transparent),
        (b"IDAT", zlib.compress(b"\0" + pixels)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


@pytest.mark.parametrize("bits", [2, 4, 8])
def test_a_transparent_grey_is_the_background(bits):
    pixels = (1 << (16 - 2 * bits)).to_bytes(2)[: 1 + bits // 8]  # black, and the darkest grey
    assert load_one(png_of_one_row(2, bits, 0, pixels, b"\0\1")).goal == ("#.",)


@pytest.mark.parametrize(("channels", "color_type"), [(1, 0), (3, 2)])
@pytest.mark.parametrize("level", [1, 255, 256, 0x8000, 0x1234, 0xFFFF])
def test_a_transparent_color_of_16_bits_is_the_background(channels, color_type, level):
    black, transparent, white = (value.to_bytes(2) * channels for value in (0, level, 0xFFFF))
    png = png_of_one_row(4, 16, color_type, black + transparent + black + white, transparent)
    assert load_one(png).goal == ("#.#.",)
