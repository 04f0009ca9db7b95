"""The reading of formats that put a whole puzzle on each line, such as game IDs and URLs."""

import re
from collections.abc import Callable, Iterator

from gridproof.formats.input.document import LINE_PADDING, Document, Reading, at_line
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def read_puzzle_per_line(
    document: Document, opening: str, parse: Callable[[str], Puzzle]
) -> Iterator[Reading]:
    """Yield what `parse` makes of each line, except for blank lines and comments, which start with `#`.

    `opening` is a regular expression that is found in a puzzle's line. If other text stands above the first
    puzzle, the first line of that text is the puzzle's title.
    """
    title = None
    # The preamble is the text above the first puzzle. If the document's head shows no puzzle, no text counts
    # as a preamble, so that faulty lines are reported and not passed over.
    in_preamble = bool(re.search(opening, document.head, re.IGNORECASE | re.MULTILINE))
    for number, line in document.lines():
        text = line.strip(LINE_PADDING)
        if not text or text.startswith("#"):
            continue
        if in_preamble and not re.search(opening, text, re.IGNORECASE):
            title = title or text
            continue
        try:
            puzzle = parse(text)
            yield puzzle.replace(name=title) if title else puzzle
        except PuzzleError as error:
            yield at_line(number, error)
        title = None
        in_preamble = False
