"""A player's clicks, and a player's board."""

import re
from io import BytesIO

from gridproof.formats.answers import answer_lines
from gridproof.formats.document import Document
from gridproof.models.click_puzzles import DARK, LIT, ClickPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import quoted


def clicks_in(content: bytes) -> Clicks:
    return _clicks(answer_lines(Document(BytesIO(content))))


def cells_in(content: bytes, puzzle: ClickPuzzle) -> Clicks:
    """The cells that are on, as a drawing of the board, as `Mudcraft(2, 5)` or as a list of numbers."""
    text = Document(BytesIO(content)).text()
    marks = "".join(line for line in text.split("\n") if not re.search(r"[^\W\dxX_]{2}", line))
    marks = re.sub(r"[\s,]", "", marks)
    if (
        len(marks) == puzzle.board.size
        and not marks.strip(LIT + DARK)
        and (marks.strip("1") or "," not in text)
    ):
        return tuple(cell for cell, mark in enumerate(marks, 1) if mark in LIT)
    if re.search("[#.]", marks):
        raise PuzzleError(f"it is neither a file nor a drawing of the board's {puzzle.board.size:,} cells")
    return _clicks([re.sub("(?i)mudcraft", "", text)])


def _clicks(lines: list[str]) -> Clicks:
    words = re.sub(r"(?i)\bclicks?\b|\bnothing\b|[,;:\[\]()*]", " ", " ".join(lines)).split()
    if stray := [word for word in words if not re.fullmatch("[0-9]{1,9}", word)]:
        raise PuzzleError(f"{quoted(stray[0])} is not a cell number")
    return tuple(map(int, words))
