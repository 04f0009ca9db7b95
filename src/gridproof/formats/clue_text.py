"""A clue written as numbers on a line, as most text formats have it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from gridproof.formats.document import at_line
from gridproof.models.clues import FILLED, Block, CheckedClue, Clue, as_block
from gridproof.models.validation import PuzzleError, quoted

_BLOCK = re.compile(r"([-+]?[0-9]{1,18})([A-Za-z]?)")


def clues_on(lines: Sequence[str], first_number: int, *, colored: bool = False) -> list[Clue]:
    """One clue a line. With `colored`, a block may end in its colour's letter, as in `3r`."""
    clues: list[Clue] = []
    try:
        clues.extend(map(_clue, lines, repeat(colored)))
    except PuzzleError as error:  # the clues before the bad one have been added
        raise at_line(first_number + len(clues), error) from None
    return clues


@lru_cache(maxsize=2**15)
def _clue(text: str, colored: bool) -> Clue:
    words = text.replace(",", " ").replace(";", " ").split()
    return CheckedClue(() if words == ["0"] else map(_any_block if colored else _black_block, words))


@lru_cache(maxsize=4096)
def _any_block(word: str) -> Block:
    if match := _BLOCK.fullmatch(word):
        return as_block((int(match[1]), match[2] or FILLED))
    raise PuzzleError(f"{quoted(word)} is not a block's length")


@lru_cache(maxsize=4096)
def _black_block(word: str) -> Block:
    if word[-1].isalpha():
        raise PuzzleError(f"{quoted(word)} is not a block's length")
    return _any_block(word)
