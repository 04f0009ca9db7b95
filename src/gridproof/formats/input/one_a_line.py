"""Formats that put a whole puzzle on each line."""

import re
from collections.abc import Callable, Iterator

from gridproof.formats.input.document import Document, Reading, at_line
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def each_line(document: Document, opening: str, parse: Callable[[str], Puzzle]) -> Iterator[Reading]:
    """Words above the first line in which `opening` is found are a title. A line after `#` is a comment."""
    title, on_top = None, bool(re.search(opening, document.head, re.IGNORECASE | re.MULTILINE))
    for number, line in document.lines():
        if not (text := line.strip(' \t,;"')) or text.startswith("#"):
            continue
        if on_top and not re.search(opening, text, re.IGNORECASE):
            title = title or text
            continue
        try:
            yield parse(text).replace(name=title) if title else parse(text)
        except PuzzleError as error:
            yield at_line(number, error)
        title, on_top = None, False
