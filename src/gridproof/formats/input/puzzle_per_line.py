"""The reading of formats that put a whole puzzle on each line, such as game IDs and URLs."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from gridproof.formats.input.document import LINE_PADDING, Document, Line, ParsedPuzzle, Readings, at_line
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError

# What stands before the ID in the web address of one of Simon Tatham's games.
_ADDRESS = r"(?:\S*?\.html(?:#|%23))?"


def read_puzzle_per_line(document: Document, opening: str, parse: Callable[[str], Puzzle]) -> Readings:
    """Yield what `parse` makes of each line, except for blank lines and comments, which start with `#`.

    `opening` is a regular expression that is found in a puzzle's line. If other text stands above the first
    puzzle, the first line of that text is the puzzle's title, and a warning names the rest.
    """
    preamble: list[Line] = []
    # The preamble is the text above the first puzzle. If the document's head shows no puzzle, no text counts
    # as a preamble, so that faulty lines are reported and not passed over.
    in_preamble = bool(re.search(opening, document.head, re.IGNORECASE | re.MULTILINE))
    for number, line in document.lines():
        text = line.strip(LINE_PADDING)
        if not text or text.startswith("#"):
            continue
        if in_preamble and not re.search(opening, text, re.IGNORECASE):
            preamble.append((number, text))
            continue
        try:
            puzzle = parse(text)
            if preamble:
                (_, title), *rest = preamble
                yield ParsedPuzzle(puzzle.replace(name=title), unused_line_warnings(rest))
            else:
                yield puzzle
        except PuzzleError as error:
            yield at_line(number, error)
        preamble = []
        in_preamble = False


def read_game_ids(document: Document, parse: Callable[[str], Puzzle]) -> Readings:
    """Yield what `parse` makes of each line's ID of a game by Simon Tatham. It may be in its web address."""

    def parse_line(text: str) -> Puzzle:
        game_id = unquote(re.sub(f"(?i)^{_ADDRESS}", "", text))
        if re.match(r"\w+#", game_id):
            raise PuzzleError(
                "this is a random seed, which only the game can expand; copy the game ID instead"
            )
        return parse(game_id)

    opening = rf'^[ \t"]*+{_ADDRESS}[0-9]+(x[0-9]+)?[cr]?([:#]|%3A|%23)'  # 4x3: or, for a seed, 4x3#
    return read_puzzle_per_line(document, opening, parse_line)
