"""Writing a figure as PNG, and recognising such a file. Pillow is imported only when it is needed."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridproof.core.figure import Figure, Shape, Text, without_controls
from gridproof.models.validation import MAX_SIDE
from gridproof.system.watchdog import require_room

if TYPE_CHECKING:
    from PIL import Image, ImageDraw, ImageFont

_DOTS_PER_INCH = 300
_PIXELS_PER_CELL = 60  # about 5 mm
_MOST_PIXELS = 40_000_000  # a larger figure gets fewer pixels for each cell
_BYTES_PER_PIXEL = 4
_SUPERSAMPLING = 2  # Pillow's edges are jagged, so an image is drawn this much larger, then shrunk
_SMALLEST_FONT_SIZE = 4  # pixels
_PREFERRED_FONTS = ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf")  # they have more letters than Pillow's own

_SIGNATURE = b"\x89PNG"
_SMALLEST_PRINT = 100  # pixels
_MARGIN_OF_A_PRINT = 20  # pixels

_CHARACTER_IN_NO_FONT = "\U0010ffff"
_TRIAL_FONT_SIZE = 24


class _TextMask(NamedTuple):
    """A line of text as a grey image, and the offset of its top left corner from the middle of the text."""

    image: Image.Image
    left: int
    top: int


def png_of(figure: Figure) -> bytes:
    """Draw a figure as a PNG. Raise Stopped if the image would pass the memory limit."""
    from PIL import Image, ImageDraw

    largest_scale = sqrt(_MOST_PIXELS / (figure.width * figure.height))
    supersampling = _SUPERSAMPLING if largest_scale >= _SUPERSAMPLING * _PIXELS_PER_CELL else 1
    scale = max(1, min(_PIXELS_PER_CELL, int(largest_scale))) * supersampling  # pixels for each cell
    require_room(round(_BYTES_PER_PIXEL * figure.width * figure.height * scale**2))

    image = Image.new("RGB", (round(figure.width * scale), round(figure.height * scale)), "white")
    pen = ImageDraw.Draw(image)
    text_mask = cache(_text_mask)  # the same few numbers recur
    for part in figure.parts:
        if isinstance(part, Text):
            mask = text_mask(part.text, max(_SMALLEST_FONT_SIZE, round(part.size * scale)))
            x, y = part.middle
            pen.bitmap((round(x * scale) + mask.left, round(y * scale) + mask.top), mask.image, part.color)
        else:
            _draw_shape(pen, part, scale)

    file = BytesIO()
    image.reduce(supersampling).save(file, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return file.getvalue()


def _draw_shape(pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    points = [(x * scale, y * scale) for x, y in shape.points]
    if shape.fill:
        pen.polygon(points, shape.fill)
    if shape.stroke:
        if len(points) > 2:  # close the polygon, and repeat its first edge so that the last corner is joined
            points += points[:2]
        pen.line(points, shape.stroke, width=max(1, round(shape.weight * scale)), joint="curve")


def is_a_print(path: Path) -> bool:
    """Guess whether `render` made this PNG, from its resolution, its size and its margins.

    Such a print has so few colours that it may pass for a puzzle.
    """
    with open(path, "rb") as file:
        if file.read(len(_SIGNATURE)) != _SIGNATURE:
            return False
    from PIL import Image

    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        resolution = [round(dots) for dots in image.info.get("dpi", ())]
        if resolution == [_DOTS_PER_INCH, _DOTS_PER_INCH] and min(image.size) >= _SMALLEST_PRINT:
            is_too_large_for_a_puzzle = max(image.size) > MAX_SIDE
            return is_too_large_for_a_puzzle or _has_white_margins(image)
    return False


def _has_white_margins(image: Image.Image) -> bool:
    """Tell whether the top and the bottom of an image are pure white."""
    for top in 0, image.height - _MARGIN_OF_A_PRINT:
        margin = image.crop((0, top, image.width, top + _MARGIN_OF_A_PRINT))
        if margin.convert("L").getextrema() != (255, 255):
            return False
    return True


def normalize(text: str) -> str:
    """Return text as it is drawn: without control characters, and with accents joined to their letters."""
    return unicodedata.normalize("NFC", without_controls(text))


def first_missing_character(text: str) -> str | None:
    """Return the first character of `text` that the font lacks, if there is one."""
    # Pillow does not tell which characters a font has, but it draws the same box for each missing one.
    box = _text_mask(_CHARACTER_IN_NO_FONT, _TRIAL_FONT_SIZE)
    for char in dict.fromkeys(text):
        if _text_mask(char, _TRIAL_FONT_SIZE) == box:
            return char
    return None


def can_shape_text() -> bool:
    """Tell whether Pillow has the Raqm library, which joins letters and sets text from right to left."""
    from PIL import ImageFont

    return getattr(_font(_TRIAL_FONT_SIZE), "layout_engine", None) == ImageFont.Layout.RAQM


def _text_mask(text: str, size: int) -> _TextMask:
    """Draw a line of text in white on black. The anchor "mm" puts the origin at the text's middle."""
    from PIL import Image, ImageDraw

    text = normalize(text)
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="mm"))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), text, fill=255, font=font, anchor="mm")
    return _TextMask(image, left, top)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Load the first of the preferred fonts that is installed, or else Pillow's own."""
    from PIL import ImageFont

    for name in _PREFERRED_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
