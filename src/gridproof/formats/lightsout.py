"""A Lights Out board as a drawing: a rectangle or a hexagon, and perhaps a target after it."""

from collections.abc import Iterator

from gridproof.formats.document import Document, Reading
from gridproof.formats.drawings import Style, drawings_in
from gridproof.models.click_puzzles import LightsOut

# The letter O is left out: some mean a lit lamp by it, and others a zero.
LIT, DARK = "#1*xX", ".0-_"
_STYLE = Style(LIT, DARK, "neither lit (# 1 * x) nor dark (. 0 - _)", rectangles=True)


def read(document: Document) -> Iterator[Reading]:
    for title, board, maps in drawings_in(document, _STYLE):
        yield LightsOut(board=board, start=maps[0], target=maps[1] if len(maps) == 2 else (), name=title)
