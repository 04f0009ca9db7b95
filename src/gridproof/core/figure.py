"""A drawing as a list of shapes. A kind's view makes one, and `output/` turns it into SVG, PNG or PDF.

Lengths are in cells.
"""

import re
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]

_NOT_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Shape(NamedTuple):
    """A polygon; with two points, a line. `fill` and `stroke` are colours, and None means not painted."""

    points: list[Point]
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0.03  # the width of the stroke


class Text(NamedTuple):
    """A line of text, centred on `middle`."""

    middle: Point
    text: str
    size: float = 0.6
    color: str = "#000000"

    @property
    def baseline(self) -> float:
        return self.middle[1] + 0.36 * self.size  # half the height of a digit below the middle


def polygon(corners: int, radius: float) -> list[Point]:
    """Return the corners of a regular polygon around (0, 0). The first is straight below that point."""
    angles = (2 * pi * corner / corners for corner in range(corners))
    return [(radius * sin(angle), radius * cos(angle)) for angle in angles]


class Figure:
    """Shapes and texts, in the order in which they are painted. The origin is at the top left."""

    def __init__(self, width: float, height: float, title: str) -> None:
        self.width = width
        self.height = height
        self.title = without_controls(title)
        self.parts: list[Shape | Text] = []

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        """Add a filled rectangle, whose top left corner is at (x, y)."""
        self.parts.append(Shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill))


def without_controls(text: str) -> str:
    """Put a space for each control character, even a tab or line end, and for what else XML cannot hold."""
    return _NOT_XML.sub(" ", text)
