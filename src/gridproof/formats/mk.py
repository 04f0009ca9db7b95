"""`.mk`, from the Olšáks: the height and the width, the rows, a line `#`, the columns."""

from collections.abc import Iterator

from gridproof.formats.clue_lists import SizedLists, fits
from gridproof.formats.document import Document, Reading
from gridproof.models.nonogram import Nonogram


def matches(document: Document) -> bool:
    return fits(read, document, lambda: SizedLists(document, 1).divider is not None)


def read(document: Document) -> Iterator[Reading]:
    lists = SizedLists(document, 1)
    yield Nonogram(*lists.clues(*lists.size("height", "width")), name=lists.title)
