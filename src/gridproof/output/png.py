"""A figure as PNG."""

import unicodedata
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import Any

from gridproof.core.figure import Figure, Text, without_controls
from gridproof.models.validation import MAX_SIDE
from gridproof.output.shaping import shaping_trouble
from gridproof.system.watchdog import require_room

_PIXELS, _MOST_PIXELS = 60, 40_000_000  # 60 a cell is 300 dpi
_IN_NO_FONT, _TRIAL_SIZE = "\U0010ffff", 24
_DOTS_PER_INCH_OF_A_PRINT = 300
_SMALLEST_PRINT, _MARGIN_OF_A_PRINT = 100, 20  # pixels


def png_of(figure: Figure) -> bytes:
    """Draw a figure as a PNG. Raise Stopped if the image would pass the memory limit."""
    from PIL import Image, ImageDraw

    room = sqrt(_MOST_PIXELS / (figure.width * figure.height))
    finer = 2 if room >= 2 * _PIXELS else 1  # Pillow's edges are jagged, so draw larger and scale down
    scale = max(1, min(_PIXELS, int(room))) * finer
    require_room(round(4 * figure.width * figure.height * scale**2))
    image = Image.new("RGB", (round(figure.width * scale), round(figure.height * scale)), "white")
    pen, lettering = ImageDraw.Draw(image), cache(_lettering)  # the same few numbers recur
    for part in figure.parts:
        if isinstance(part, Text):
            mask, (left, top) = lettering(part.text, max(4, round(part.size * scale)))
            where = round(part.middle[0] * scale) + left, round(part.middle[1] * scale) + top
            pen.bitmap(where, mask, part.color)
            continue
        points = [(x * scale, y * scale) for x, y in part.points]
        if part.fill:
            pen.polygon(points, part.fill)
        if part.stroke:
            pen.line(
                points + points[:2] * (len(points) > 2),
                part.stroke,
                max(1, round(part.weight * scale)),
                "curve",
            )
    image.reduce(finer).save(file := BytesIO(), "PNG", dpi=(_DOTS_PER_INCH_OF_A_PRINT,) * 2)
    return file.getvalue()


def is_a_print(path: Path) -> bool:
    """Tell whether `render` made this PNG. A print has so few colours that it may read as a puzzle."""
    with open(path, "rb") as file:
        if file.read(4) != b"\x89PNG":
            return False
    from PIL import Image

    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        resolution = [round(dots) for dots in image.info.get("dpi", ())]
        if resolution == [_DOTS_PER_INCH_OF_A_PRINT] * 2 and min(image.size) >= _SMALLEST_PRINT:
            is_too_large_for_a_puzzle = max(image.size) > MAX_SIDE
            tops = 0, image.height - _MARGIN_OF_A_PRINT
            margins = (image.crop((0, top, image.width, top + _MARGIN_OF_A_PRINT)) for top in tops)
            are_white = (margin.convert("L").getextrema() == (255, 255) for margin in margins)
            return is_too_large_for_a_puzzle or all(are_white)
    return False


def trouble_in_png(text: str) -> str | None:
    """Say why a PNG cannot show `text` rightly, if so."""
    from PIL import ImageFont

    # Pillow does not tell which letters a font has, but it draws the same box for each that is lacking.
    box = _lettering(_IN_NO_FONT, _TRIAL_SIZE)
    text = _cleaned(text)
    for char in dict.fromkeys(text):
        if _lettering(char, _TRIAL_SIZE) == box:
            return f"the PNG's font lacks {char!r}, so it is printed as a box; an SVG or a PDF may show it"
    can_shape = getattr(_font(_TRIAL_SIZE), "layout_engine", None) == ImageFont.Layout.RAQM
    return None if can_shape else shaping_trouble(text)


def _cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", without_controls(text))


def _lettering(text: str, size: int) -> tuple[Any, tuple[int, int]]:
    """A mask of the text, and where its corner lies from its middle."""
    from PIL import Image, ImageDraw

    text, font = _cleaned(text), _font(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="mm"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, "mm")
    return mask, (left, top)


@cache
def _font(size: int) -> Any:
    from PIL import ImageFont

    for name in "DejaVuSans.ttf", "Arial.ttf", "arial.ttf":  # they have more letters than Pillow's own
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
