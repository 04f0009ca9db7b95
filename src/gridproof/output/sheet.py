"""The frame of a printed puzzle: its title above, and its copyright below."""

from collections.abc import Iterator

from gridproof.core.figure import Figure, Text
from gridproof.models.puzzle import Puzzle
from gridproof.output.png import trouble_in_png

MARGIN, _TITLE_HEIGHT = 0.6, 1.5
RULE = "#888888"  # the colour of thin lines


def title_of(puzzle: Puzzle) -> str:
    return ", by ".join(filter(None, (puzzle.name, puzzle.author)))[:200]


def png_warnings(puzzle: Puzzle) -> Iterator[str]:
    """Name what a PNG cannot show of the title and the copyright."""
    for what, text in ("title", title_of(puzzle)), ("copyright", (puzzle.copyright or "")[:200]):
        if trouble := trouble_in_png(text):
            yield f"in the {what}, {trouble}"


def titled(puzzle: Puzzle, width: float, height: float) -> tuple[Figure, float]:
    """A figure with room for content of this size, and the height at which that starts."""
    title = title_of(puzzle)
    top = MARGIN + _TITLE_HEIGHT * bool(title)
    figure = Figure(
        width + 2 * MARGIN, top + height + MARGIN + 0.7 * bool(puzzle.copyright), title or puzzle.kind
    )
    for text, y, size in (title, MARGIN + 0.4, 0.8), (puzzle.copyright, figure.height - 0.7, 0.4):
        if text:
            figure.parts.append(
                Text((figure.width / 2, y), text[:200], min(size, 1.5 * width / len(text[:200])))
            )
    return figure, top
