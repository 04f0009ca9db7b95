"""TAAI, TCGA and ICGA questions: `$1`, then the column clues, then the row clues of a square grid.

No size is written, and a blank line is an empty clue, so blank lines after a puzzle may or may not count.
"""

import re
from collections.abc import Iterable, Iterator

from gridproof.formats.input.document import Document, Reading, at_line
from gridproof.formats.input.interruptions import parse_one
from gridproof.formats.nonogram.clue_text import clues_on, require_few
from gridproof.models.clues import BLANK, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_OPENING = re.compile(r"\n[ \t]*\$")
_USUAL_SIDE = 25


def read(document: Document) -> Iterator[Reading]:
    side = None  # of the puzzle before
    for number, text in document.sections(_OPENING):
        if text.lstrip(" \t").startswith("$"):
            puzzle = parse_one(_puzzle, number, text, side)
            side = side if isinstance(puzzle, PuzzleError) else puzzle.width
            yield puzzle
        elif stray := re.search(r"^[ \t]*[0-9][0-9 \t]*$", text, re.MULTILINE):
            yield at_line(
                number + text.count("\n", 0, stray.start()), "clues come before the first line like $1"
            )


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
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
    return [f"${number}", *("\t".join("0" if cell == BLANK else "1" for cell in row) for row in grid)]


def _puzzle(number: int, text: str, side_before: int | None) -> Nonogram:
    require_few(text.count("\n"))
    title, *lines = text.removesuffix("\n").split("\n")
    clues = clues_on(list(enumerate(lines, number + 1)))
    try:
        side = _side(clues, side_before)
        clues.append(())  # a last blank line is easily lost
        return Nonogram(rows=clues[side : 2 * side], columns=clues[:side], name=title.strip(" \t,;"))
    except PuzzleError as error:
        raise at_line(number, error) from None


def _side(clues: list[Clue], side_before: int | None) -> int:
    written = max((at for at, clue in enumerate(clues, 1) if clue), default=0)
    possible = range(max(1, (written + 1) // 2), (len(clues) + 1) // 2 + 1)
    totals = [sum(block.length for block in clue) for clue in clues]
    exact = 0 if len(clues) % 2 else len(clues) // 2
    likeliest_first = (side_before or exact, _USUAL_SIDE, len(clues) // 2, *possible[:4])
    for side in likeliest_first:
        if side in possible and sum(totals[:side]) == sum(totals[side:]):
            return side
    # No reading balances. That is an impossible puzzle if its size is beyond doubt, and else a damaged one.
    side = side_before or (_USUAL_SIDE if abs(written - 2 * _USUAL_SIDE) <= 4 else len(clues) // 2)
    if side in possible and 2 * side <= len(clues):
        return side
    expected = f"the {2 * side} of a {side}x{side} grid" if side > 1 else "as many columns as rows"
    raise PuzzleError(f"{plural(len(clues), 'clue line')} follow, and not {expected}")
