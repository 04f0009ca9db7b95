"""Reads Mudcraft maps as their `repr` writes them, one a line: `Mudcraft(2, 5, 6)`. Nothing is evaluated."""

import re

from gridproof.formats.input.document import Document, Readings
from gridproof.formats.input.puzzle_per_line import read_puzzle_per_line
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted


def read(document: Document) -> Readings:
    """Return for each line the puzzle whose target is the map on that line."""
    return read_puzzle_per_line(document, "mudcraft", lambda text: MudcraftPuzzle(target=_parse_map(text)))


def _parse_map(text: str) -> Mudcraft:
    call = re.fullmatch(r"mudcraft\s*\(([^()]*)\)", text, re.IGNORECASE)
    if not call:
        raise PuzzleError(f"a map is written like Mudcraft(2, 5, 6), not {quoted(text)}")
    words = call[1].replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,18}", word):
            raise PuzzleError(f"{quoted(word)} is not a cell number")
    return Mudcraft(*map(int, words))
