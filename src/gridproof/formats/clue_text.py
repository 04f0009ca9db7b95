"""A clue written as numbers on a line, as most text formats have it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gridproof.formats.document import Line, at_line
from gridproof.models.clues import FILLED, Clue, as_clue
from gridproof.models.validation import PuzzleError, quoted

_BLOCK = re.compile(r"([-+]?[0-9]{1,18})([A-Za-z]?)")


def clues_on(lines: Iterable[Line], *, colored: bool = False) -> list[Clue]:
    """One clue a line. With `colored`, a block may end in its colour's letter, as in `3r`."""
    clues = []
    for number, text in lines:
        try:
            clues.append(_clue(text, colored))
        except PuzzleError as error:
            raise at_line(number, error) from None
    return clues


@lru_cache(maxsize=4096)
def _clue(text: str, colored: bool) -> Clue:
    words = text.replace(",", " ").replace(";", " ").split()
    return () if words == ["0"] else as_clue([_block(word, colored) for word in words])


@lru_cache(maxsize=4096)
def _block(word: str, colored: bool) -> tuple[int, str]:
    match = _BLOCK.fullmatch(word)
    if not match or (match[2] and not colored):
        raise PuzzleError(f"{quoted(word)} is not a block's length")
    return int(match[1]), match[2] or FILLED
