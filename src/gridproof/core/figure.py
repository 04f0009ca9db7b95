"""A drawing as a list of shapes. A kind's view makes one, and `output/` turns it into SVG, PNG or PDF.

Lengths are in cells.
"""

import re
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]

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
        self.width, self.height, self.title = width, height, without_controls(title)
        self.parts: list[Shape | Text] = []

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self.parts.append(Shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill))


def without_controls(text: str) -> str:
    """Put a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)
