"""Warnings about text that prints badly."""

import unicodedata
from collections.abc import Iterator

from gridproof.core.figure import Figure, Text, copyright_of, title_of
from gridproof.models.puzzle import Puzzle
from gridproof.output import png

_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes, for scripts such as Hebrew and Arabic


def texts_of(puzzle: Puzzle, figure: Figure | None) -> dict[str, str]:
    """Return the text that is printed for a puzzle, by where it stands."""
    frame = {"title": title_of(puzzle), "copyright": copyright_of(puzzle)}
    parts = figure.parts if figure else []
    texts = {part.text for part in parts if isinstance(part, Text)}
    frame_text = " ".join(" ".join(frame.values()).split())  # the figure has it in wrapped lines
    return frame | {"drawing": " ".join(sorted(text for text in texts if text not in frame_text))}


def png_warnings(puzzle: Puzzle, figure: Figure) -> Iterator[str]:
    """Say what a PNG cannot show rightly of a puzzle's figure."""
    for place, text in texts_of(puzzle, figure).items():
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
