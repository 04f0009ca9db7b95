"""Reads and writes the questions of the TAAI, TCGA and ICGA tournaments, and writes their answers.

    $1
    2
    1
    1
    2

Under a puzzle's number come the column clues and then the row clues of a square grid, with tabs between the
blocks. No size is written, and a blank line is an empty clue, so blank lines after a puzzle may or may not
count.
"""

import re
from collections.abc import Iterable, Iterator

from gridproof.formats.input.document import Document, ParsedPuzzle, Readings, at_line
from gridproof.formats.input.interruptions import attempt_within_limits
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.nonogram.clue_text import check_line_count, lone_comment_warnings, parse_clue_lines
from gridproof.models.clues import BLANK, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_OPENING = re.compile(r"\n[ \t]*\$")
_CLUE_LINE = re.compile(r"^[ \t]*[0-9][0-9 \t]*$", re.MULTILINE)
_USUAL_SIDE = 25
_MOST_LINES_AMISS = 4  # lines missing or extra in a puzzle that is still taken to be of the usual size
_MOST_SIDES_TRIED = 4  # besides the likely sides


def read(document: Document) -> Readings:
    """Yield each puzzle of the file. A title may stand above the first."""
    previous_side = None
    warnings: tuple[str, ...] = ()  # about the text above the first puzzle
    for number, text in document.sections(_OPENING):
        if text.lstrip(" \t").startswith("$"):
            puzzle = attempt_within_limits(_parse_puzzle, number, text, previous_side)
            if isinstance(puzzle, PuzzleError):
                yield puzzle
            else:
                previous_side = puzzle.width
                clue_lines = text.split("\n")[1 : 2 * puzzle.width + 1]
                yield ParsedPuzzle(
                    puzzle, warnings + lone_comment_warnings(enumerate(clue_lines, number + 1))
                )
                warnings = ()
        elif stray := _CLUE_LINE.search(text):
            stray_line = number + text.count("\n", 0, stray.start())
            yield at_line(stray_line, "clues come before the first line like $1")
        else:
            lines = [line for line in enumerate(text.split("\n"), number) if line[1].strip()]
            warnings = unused_line_warnings(lines[1:])


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield the lines of a file of questions."""
    side = None
    for number, puzzle in enumerate(puzzles, 1):
        side = side or puzzle.width
        if (puzzle.width, puzzle.height) != (side, side):
            size = f"{puzzle.width}x{puzzle.height}"
            raise PuzzleError(
                f"a tournament file holds square grids of one size, and puzzle {number} is {size}"
            )
        yield f"${number}\n"
        yield from ("\t".join(map(str, clue)) + "\n" for clue in puzzle.columns + puzzle.rows)


def answer_lines(number: int, grid: Grid) -> list[str]:
    """Return the lines that answer question `number` with a grid."""
    return [f"${number}", *("\t".join("0" if cell == BLANK else "1" for cell in row) for row in grid)]


def _parse_puzzle(number: int, text: str, previous_side: int | None) -> Nonogram:
    """Parse a section that starts on line `number`. `previous_side` is the last good puzzle's width."""
    check_line_count(text.count("\n"))
    title, *lines = text.removesuffix("\n").split("\n")
    clues = parse_clue_lines(list(enumerate(lines, number + 1)))
    try:
        side = _infer_side(clues, previous_side)
        clues.append(())  # a last blank line is easily lost
        return Nonogram(rows=clues[side : 2 * side], columns=clues[:side], name=title.strip(" \t,;"))
    except PuzzleError as error:
        raise at_line(number, error) from None


def _infer_side(clues: list[Clue], previous_side: int | None) -> int:
    """Return the likeliest side of the grid with which rows and columns fill equally many cells.

    If there is no such side, return the likeliest side for which there are the right number of clues, or
    raise PuzzleError. `previous_side` is None until a puzzle of the file has been read.
    """
    last_nonempty = max((number for number, clue in enumerate(clues, 1) if clue), default=0)
    # The grid must take in every clue that is not empty, and may lack only one blank line at its end.
    possible = range(max(1, (last_nonempty + 1) // 2), (len(clues) + 1) // 2 + 1)
    half = len(clues) // 2
    exact_half = None if len(clues) % 2 else half
    for side in (previous_side or exact_half, _USUAL_SIDE, half, *possible[:_MOST_SIDES_TRIED]):
        if side and side in possible and _filled_cells(clues[:side]) == _filled_cells(clues[side:]):
            return side

    # No reading balances. That is an impossible puzzle if its size is beyond doubt, and else a damaged one.
    if previous_side:
        side = previous_side
    elif abs(last_nonempty - 2 * _USUAL_SIDE) <= _MOST_LINES_AMISS:
        side = _USUAL_SIDE
    else:
        side = half
    if side in possible and 2 * side <= len(clues):
        return side
    expected = f"the {2 * side} of a {side}x{side} grid" if side > 1 else "as many columns as rows"
    raise PuzzleError(f"{plural(len(clues), 'clue line')} follow, and not {expected}")


def _filled_cells(clues: list[Clue]) -> int:
    return sum([block.length for clue in clues for block in clue])
