"""`.mud`: a target hexagon, or a start and a target, drawn as `print(Mudcraft(...))` does."""

from collections.abc import Iterator

from gridproof.formats.document import Document, Reading
from gridproof.formats.drawings import Style, drawings_in
from gridproof.models.click_puzzles import MudcraftPuzzle

_STYLE = Style("#", ".", "neither forest (#) nor mud (.)", rectangles=False)


def read(document: Document) -> Iterator[Reading]:
    for title, board, maps in drawings_in(document, _STYLE):
        yield MudcraftPuzzle(
            board=board, start=maps[0] if len(maps) == 2 else (), target=maps[-1], name=title
        )
