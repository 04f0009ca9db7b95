"""The frame of a print: the title above, the copyright below, and warnings about text that prints badly."""

import unicodedata
from collections.abc import Iterator

from gridproof.core.figure import Figure, Text
from gridproof.models.puzzle import Puzzle
from gridproof.output import png

THIN_LINE_COLOR = "#888888"

# Lengths are in cells.
MARGIN = 0.6
_TITLE_HEIGHT = 1.5
_TITLE_FONT_SIZE = 0.8
_COPYRIGHT_HEIGHT = 0.7
_COPYRIGHT_FONT_SIZE = 0.4

_CHARACTERS_PER_EM = 1.5  # about this many fit in a width that equals the font size
_LONGEST_TEXT = 200  # characters
_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes, for scripts such as Hebrew and Arabic


def title_of(puzzle: Puzzle) -> str:
    """Return the title of a puzzle's print: its name and its author, as far as it has them."""
    if puzzle.name and puzzle.author:
        title = f"{puzzle.name}, by {puzzle.author}"
    else:
        title = puzzle.name or puzzle.author or ""
    return title[:_LONGEST_TEXT]


def _copyright_of(puzzle: Puzzle) -> str:
    return (puzzle.copyright or "")[:_LONGEST_TEXT]


def framed_figure(puzzle: Puzzle, width: float, height: float) -> tuple[Figure, float]:
    """Return a framed figure with room for a drawing of this size, and the y of that drawing's top edge."""
    title = title_of(puzzle)
    copyright_text = _copyright_of(puzzle)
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


def png_warnings(puzzle: Puzzle) -> Iterator[str]:
    """Say what a PNG cannot show rightly of the title and the copyright."""
    for place, text in ("title", title_of(puzzle)), ("copyright", _copyright_of(puzzle)):
        if warning := _png_warning(png.normalize(text)):
            yield f"in the {place}, {warning}"


def _png_warning(text: str) -> str | None:
    if char := png.first_missing_character(text):
        return f"the PNG's font lacks {char!r}, so it is printed as a box; an SVG or a PDF may show it"
    return None if png.can_shape_text() else shaping_warning(text)


def shaping_warning(text: str) -> str | None:
    """Warn if `text` needs shaping: if it is not enough to set one letter after another from the left."""
    for char in text:
        is_combining_mark = unicodedata.category(char).startswith("M")
        if is_combining_mark or unicodedata.bidirectional(char) in _RIGHT_TO_LEFT:
            return "its script runs from right to left or joins its letters, and may not be printed rightly"
    return None
