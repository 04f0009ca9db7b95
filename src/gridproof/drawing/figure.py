"""A drawing as a list of shapes, which becomes SVG, PNG or part of a PDF. Lengths are in cells."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html import escape
from io import BytesIO
from math import cos, pi, sin, sqrt
from typing import Any, NamedTuple

from gridproof.drawing.text import shaping_trouble

Point = tuple[float, float]

_MILLIMETRES = 5  # of a cell on paper
_PAGE = 190, 277  # A4 inside its margins; a larger figure is scaled down to it
_PIXELS, _MOST_PIXELS = 60, 40_000_000  # 60 a cell is 300 dpi
_IN_NO_FONT, _TRIAL_SIZE = "\U0010ffff", 24
_NOT_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Shape(NamedTuple):
    """A polygon; with two points, a line."""

    points: list[Point]
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0.03


class Text(NamedTuple):
    middle: Point
    text: str
    size: float = 0.6
    color: str = "#000000"

    @property
    def baseline(self) -> float:
        return self.middle[1] + 0.36 * self.size


def polygon(corners: int, radius: float) -> list[Point]:
    return [
        (radius * sin(2 * pi * at / corners), radius * cos(2 * pi * at / corners)) for at in range(corners)
    ]


class Figure:
    def __init__(self, width: float, height: float, title: str) -> None:
        self.width, self.height, self.title = width, height, _NOT_XML.sub(" ", title)
        self.parts: list[Shape | Text] = []

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self.parts.append(Shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill))

    def svg(self) -> bytes:
        scale = min(_MILLIMETRES, _PAGE[0] / self.width, _PAGE[1] / self.height)
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width * scale:.1f}mm" '
            f'height="{self.height * scale:.1f}mm" viewBox="0 0 {_units(self.width)} {_units(self.height)}" '
            'font-family="sans-serif" text-anchor="middle" stroke-linecap="square">'
        )
        lines = [
            head,
            f"<title>{escape(self.title)}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
        ]
        return "\n".join([*lines, *map(_svg_part, self.parts), "</svg>\n"]).encode()

    def png(self, require_room: Callable[[int], None]) -> bytes:
        """`require_room` is told the bytes that the image will take, and may refuse them by raising."""
        from PIL import Image, ImageDraw

        room = sqrt(_MOST_PIXELS / (self.width * self.height))
        finer = 2 if room >= 2 * _PIXELS else 1  # Pillow's edges are jagged, so draw larger and scale down
        scale = max(1, min(_PIXELS, int(room))) * finer
        require_room(round(4 * self.width * self.height * scale**2))
        image = Image.new("RGB", (round(self.width * scale), round(self.height * scale)), "white")
        pen, lettering = ImageDraw.Draw(image), cache(_lettering)  # the same few numbers recur
        for part in self.parts:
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
        image.reduce(finer).save(file := BytesIO(), "PNG", dpi=(300, 300))
        return file.getvalue()


def _svg_part(part: Shape | Text) -> str:
    if isinstance(part, Text):
        place = f'x="{_units(part.middle[0])}" y="{_units(part.baseline)}" font-size="{_units(part.size)}"'
        return f'<text {place} fill="{part.color}">{escape(_NOT_XML.sub(" ", part.text))}</text>'
    points = " ".join(f"{_units(x)},{_units(y)}" for x, y in part.points)
    stroke = f' stroke="{part.stroke}" stroke-width="{_units(part.weight)}"' if part.stroke else ""
    tag = "polygon" if len(part.points) > 2 else "polyline"
    return f'<{tag} points="{points}" fill="{part.fill or "none"}"{stroke}/>'


def _units(cells: float) -> int:
    return round(100 * cells)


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
    return unicodedata.normalize("NFC", _NOT_XML.sub(" ", text))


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
