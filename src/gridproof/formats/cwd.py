"""`.cwd`, from QNonograms: the height, the width on its own line, the rows, a blank line, the columns."""

import re
from collections.abc import Iterator

from gridproof.formats.clue_lists import SizedLists, fits
from gridproof.formats.document import Document, Reading
from gridproof.models.nonogram import Nonogram


def matches(document: Document) -> bool:
    """Without its blank line the file could be any look-alike, with either list first."""
    if re.search(r"^[ \t]*+[0-9]{4,}\s+[0-9]{4,}\s+([0-9]{4}|\Z)", document.head, re.MULTILINE):
        return False  # a picture in digits
    return fits(read, document, lambda: _has_gap(SizedLists(document, 2)))


def _has_gap(lists: SizedLists) -> bool:
    return "\n\n" in "\n".join(text.strip(" \t,;") for _, text in lists.lines).rstrip()


def read(document: Document) -> Iterator[Reading]:
    lists = SizedLists(document, 2)
    yield Nonogram(*lists.clues(*lists.size("height", "width"), blank_between=True), name=lists.title)
