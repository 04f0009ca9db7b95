"""`.mud`: a target hexagon, or a start and a target, drawn as `print(Mudcraft(...))` does."""

import re
from collections.abc import Iterator

from gridproof.formats.document import Document, Reading
from gridproof.formats.drawings import Style, drawings_in
from gridproof.models.click_puzzles import MudcraftPuzzle

_STYLE = Style("#", ".", "neither forest (#) nor mud (.)", rectangles=False)


def matches(document: Document) -> bool:
    """A hexagon's second row is longer than its first and starts further left, unlike a picture's."""
    rows = re.findall(r"^[ \t]*[#.](?: [#.])+[ \t]*$", document.head, re.MULTILINE)
    if len(rows) < 2:
        return False
    (length, indent), second = ((len(row.split()), len(row) - len(row.lstrip())) for row in rows[:2])
    return second[0] == length + 1 or second[1] == indent - 1


def read(document: Document) -> Iterator[Reading]:
    for title, board, maps in drawings_in(document, _STYLE):
        yield MudcraftPuzzle(
            board=board, start=maps[0] if len(maps) == 2 else (), target=maps[-1], name=title
        )
