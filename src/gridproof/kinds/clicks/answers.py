"""A player's clicks, and a player's board."""

import re
from io import BytesIO

from gridproof.formats.answers import answer_lines
from gridproof.formats.document import Document
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT
from gridproof.models.puzzle import Clicks, Solution
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import quoted


def clicks_in(content: bytes) -> Clicks:
    return _clicks(answer_lines(Document(BytesIO(content))))


def position_in(content: bytes, puzzle: ClickPuzzle) -> Solution:
    """From a drawing of the board, its rows.

    From `Mudcraft(2, 5)` or a list of numbers, the cells that are on.
    """
    text = Document(BytesIO(content)).text()
    marks = "".join(line for line in text.split("\n") if not re.search(r"[^\W\dxX_]{2}", line))
    marks = re.sub(r"[\s,]", "", marks)
    if len(marks) == puzzle.board.size - len(puzzle.holes):  # the holes are left blank
        drawn = iter(marks)
        marks = "".join([HOLE if cell in puzzle.holes else next(drawn) for cell in puzzle.board.cells])
    known = LIT + DARK + HOLE + DIGITS * (puzzle.states > 2)
    if len(marks) == puzzle.board.size and not marks.strip(known) and (marks.strip("1") or "," not in text):
        return tuple(puzzle.board.in_rows(marks))
    if re.search("[#.]", marks) or puzzle.states > 2:
        raise PuzzleError(f"it is neither a file nor a drawing of the board's {puzzle.board.size:,} cells")
    return _clicks([re.sub("(?i)mudcraft", "", text)])


def _clicks(lines: list[str]) -> Clicks:
    words = re.sub(r"(?i)\bclicks?\b|\bbuttons?\b|\bnothing\b|[,;:\[\]()*]", " ", " ".join(lines)).split()
    if stray := [word for word in words if not re.fullmatch("[0-9]{1,9}", word)]:
        raise PuzzleError(f"{quoted(stray[0])} is not a cell number")
    return tuple(map(int, words))
