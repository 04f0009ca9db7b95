"""A drawing as a list of shapes. A kind's view makes one, and `output/` turns it into SVG, PNG or PDF.

Lengths are in cells.
"""

import re
from math import cos, pi, sin
from typing import NamedTuple

from gridproof.models.puzzle import Puzzle

Point = tuple[float, float]

AMBIGUOUS_CELL_COLOR = "#ffd84d"
THIN_LINE_COLOR = "#888888"

MARGIN = 0.6
_TITLE_HEIGHT = 1.5
_TITLE_FONT_SIZE = 0.8
_COPYRIGHT_HEIGHT = 0.7
_COPYRIGHT_FONT_SIZE = 0.4

_CHARACTERS_PER_EM = 1.5  # about this many fit in a width that equals the font size
_LONGEST_TEXT = 200  # characters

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


def title_of(puzzle: Puzzle) -> str:
    """Return the title of a puzzle's print: its name and its author, as far as it has them."""
    if puzzle.name and puzzle.author:
        title = f"{puzzle.name}, by {puzzle.author}"
    else:
        title = puzzle.name or puzzle.author or ""
    return title[:_LONGEST_TEXT]


def copyright_of(puzzle: Puzzle) -> str:
    return (puzzle.copyright or "")[:_LONGEST_TEXT]


def framed_figure(puzzle: Puzzle, width: float, height: float) -> tuple[Figure, float]:
    """Return a framed figure with room for a drawing of this size, and the y of that drawing's top edge."""
    title = title_of(puzzle)
    copyright_text = copyright_of(puzzle)
    top = MARGIN + _TITLE_HEIGHT if title else MARGIN
    figure_height = top + height + MARGIN
    if copyright_text:
        figure_height += _COPYRIGHT_HEIGHT
    figure = Figure(width + 2 * MARGIN, figure_height, title or puzzle.kind)

    def add_line(text: str, y: float, largest_size: float) -> None:
        size_that_fits = _CHARACTERS_PER_EM * width / len(text)
        figure.parts.append(Text((figure.width / 2, y), text, min(largest_size, size_that_fits)))

    if title:
        add_line(title, MARGIN + _TITLE_FONT_SIZE / 2, _TITLE_FONT_SIZE)
    if copyright_text:
        add_line(copyright_text, figure_height - _COPYRIGHT_HEIGHT, _COPYRIGHT_FONT_SIZE)
    return figure, top


def without_controls(text: str) -> str:
    """Put a space for each control character, even a tab or line end, and for what else XML cannot hold."""
    return _NOT_XML.sub(" ", text)
