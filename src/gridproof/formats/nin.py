"""`.nin`, from Jakub Wilk: the width and the height, the rows, the columns."""

from collections.abc import Iterable, Iterator

from gridproof.formats.clue_lists import SizedLists, fits
from gridproof.formats.consistency import is_misread
from gridproof.formats.document import Document, NotAPuzzle, Reading
from gridproof.models.clues import spelled
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError


def matches(document: Document) -> bool:
    return fits(read, document, lambda: _is_nothing_else(document))


def _is_nothing_else(document: Document) -> bool:
    lists = SizedLists(document, 1)
    width, height = lists.size("width", "height")
    puzzle = Nonogram(*lists.clues(height, width))
    # Three lines of "1 1" would be an impossible 1x1, and are a picture.
    is_picture = width == height == 1 and len(puzzle.rows[0]) == 2
    return lists.divider is None and not is_picture and not is_misread(puzzle)


def read(document: Document) -> Iterator[Reading]:
    try:
        lists = SizedLists(document, 1)
    except NotAPuzzle as error:  # nothing else has this extension, so it is a damaged puzzle
        raise PuzzleError(str(error)) from None
    width, height = lists.size("width", "height")
    yield Nonogram(*lists.clues(height, width), name=lists.title)


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    for puzzle in puzzles:
        yield f"{puzzle.width} {puzzle.height}\n"
        yield from (f"{spelled(clue)}\n" for clue in puzzle.rows + puzzle.columns)
