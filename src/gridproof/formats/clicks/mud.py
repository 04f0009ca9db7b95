"""Reads `.mud`: a target on hexagons, or a start and a target, drawn as `print(Mudcraft(...))` does.

 . #
. . .
 # .
"""

import re

from gridproof.formats.clicks.drawings import Drawing, Style, find_drawings, parse_positions
from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Readings, attempt
from gridproof.models.click_puzzles import MudcraftPuzzle

_STYLE = Style(on="#", off=".", complaint="neither forest (#) nor mud (.)", allows_rectangles=False)
_SPACED_ROW = re.compile(r"^([ \t]*)([#.~](?: [#.~])+)[ \t]*$", re.MULTILINE)  # its indentation and its cells
_TIP_OF_A_TRIANGLE = re.compile(
    r"^( *)  [#.~] *\n"  # one cell
    r"\1 [#.~] [#.~] *\n"  # two cells, a step to the left
    r"\1[#.~]",  # a third row, another step to the left
    re.MULTILINE,
)


def read(document: Document) -> Readings:
    """Yield the puzzle of the file."""
    yield attempt(_parse_puzzle, find_drawings(document.all_lines(), _STYLE))


def guess(document: Document) -> Readings:
    """Read a drawing only if it starts like a hexagon or a triangle, unlike a nonogram's picture."""
    is_triangle = _TIP_OF_A_TRIANGLE.search(document.head) and "." in document.head
    if is_triangle or _starts_like_a_hexagon(document.head):
        return read(document)
    raise NotAPuzzle("it is no hexagon")


def _starts_like_a_hexagon(text: str) -> bool:
    """Tell whether the second row has one cell more than the first, or starts a step further left."""
    rows = _SPACED_ROW.findall(text)
    if len(rows) < 2:
        return False
    (first_indent, first_cells), (second_indent, second_cells) = rows[:2]
    return len(second_cells) == len(first_cells) + len(" #") or len(second_indent) == len(first_indent) - 1


def _parse_puzzle(drawings: list[Drawing]) -> ParsedPuzzle:
    """Parse a target, or a start and a target."""
    board, positions, warnings = parse_positions(drawings, _STYLE)
    start = positions[0] if len(positions) == 2 else ()
    puzzle = MudcraftPuzzle(board=board, start=start, target=positions[-1], name=drawings[0].title)
    return ParsedPuzzle(puzzle, warnings)
