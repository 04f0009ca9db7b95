"""`.mud`: a target on hexagons, or a start and a target, drawn as `print(Mudcraft(...))` does."""

import re

from gridproof.formats.clicks.drawings import Drawing, Style, drawings_in, maps_of
from gridproof.formats.input.document import Document, Found, NotAPuzzle, ParsedPuzzle, attempt
from gridproof.models.click_puzzles import MudcraftPuzzle

_STYLE = Style("#", ".", "neither forest (#) nor mud (.)", rectangles=False)


def read(document: Document) -> Found:
    yield attempt(_puzzle, drawings_in(document.few_lines(), _STYLE))


def _puzzle(drawings: list[Drawing]) -> ParsedPuzzle:
    board, maps, doubts = maps_of(drawings, _STYLE)
    start = maps[0] if maps[1:] else ()
    return ParsedPuzzle(
        MudcraftPuzzle(board=board, start=start, target=maps[-1], name=drawings[0].title), doubts
    )


def guess(document: Document) -> Found:
    """A hexagon's second row is longer than its first and starts further left, unlike a picture's."""
    rows = re.findall(r"^([ \t]*)([#.~](?: [#.~])+)[ \t]*$", document.head, re.MULTILINE)
    is_triangle = re.search(
        r"^( +)  [#.~] *\n\1 [#.~] [#.~] *\n\1[#.~]", re.sub("(?m)^", " ", document.head), re.MULTILINE
    )
    if (is_triangle and "." in document.head) or (
        len(rows) > 1 and (len(rows[1][1]) == len(rows[0][1]) + 2 or len(rows[1][0]) == len(rows[0][0]) - 1)
    ):
        return read(document)
    raise NotAPuzzle("it is no hexagon")
