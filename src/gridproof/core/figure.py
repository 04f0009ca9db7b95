"""A drawing as a list of shapes. A kind's view makes one, and `output/` turns it into SVG, PNG or PDF.

Lengths are in cells.
"""

import re
import unicodedata
from collections.abc import Sequence
from math import cos, pi, sin
from typing import NamedTuple

from gridproof.models.puzzle import Puzzle
from gridproof.utilities.wrapping import LINE_HEIGHT, wrap_to_fit

Point = tuple[float, float]

AMBIGUOUS_CELL_COLOR = "#ffd84d"
THIN_LINE_COLOR = "#888888"

MARGIN = 0.6
_TITLE_FONT_SIZES = (0.8, 0.4)  # the largest and the smallest
_GAP_UNDER_TITLE = 0.5
_NOTE_FONT_SIZES = (0.42, 0.3)
_GAP_ABOVE_NOTES = 0.2
_TEXT_HEIGHT = 2  # the title or the notes are set smaller before they get higher than this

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


def framed_figure(
    puzzle: Puzzle, width: float, height: float, notes: Sequence[str] = ()
) -> tuple[Figure, float]:
    """Return a framed figure with room for a drawing of this size, and the y of that drawing's top edge.

    The title stands above the drawing. The paragraphs of `notes`, and the copyright, stand under it.
    """
    title = title_of(puzzle)
    figure = Figure(width + 2 * MARGIN, MARGIN, title or puzzle.kind)

    def add_text(paragraphs: Sequence[str], sizes: tuple[float, float]) -> None:
        lines, size = wrap_to_fit(paragraphs, width, _TEXT_HEIGHT, sizes, _estimated_width)
        for line in lines:
            figure.parts.append(Text((figure.width / 2, figure.height + size / 2), line, size))
            figure.height += size * LINE_HEIGHT

    if title:
        add_text([title], _TITLE_FONT_SIZES)
        figure.height += _GAP_UNDER_TITLE
    top = figure.height
    figure.height += height
    if notes or puzzle.copyright:
        figure.height += _GAP_ABOVE_NOTES
        add_text([*notes, copyright_of(puzzle)], _NOTE_FONT_SIZES)
    figure.height += MARGIN
    return figure, top


def _estimated_width(text: str) -> float:
    """Return about how wide a text is at a font size of 1. Which font will be used is not known here."""
    width = 0.0
    for char in text:
        if char in "MWmw@%" or unicodedata.east_asian_width(char) in ("W", "F"):
            width += 1
        elif char in "fijlrt.,;:'!":
            width += 0.38
        else:
            width += 0.78 if char.isupper() else 0.64
    return width


def without_controls(text: str) -> str:
    """Put a space for each control character, even a tab or line end, and for what else XML cannot hold."""
    return _NOT_XML.sub(" ", text)
