"""A clue written as numbers on a line, as most text formats have it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from gridproof.formats.document import LONGEST_LINE, MOST_LINES, at_line
from gridproof.models.clues import FILLED, Block, CheckedClue, Clue, as_block
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.models.wording import quoted

# Variants that are refused by name.
TRIDDLER = "this is a triddler (a grid of triangles), which gridproof does not solve"
TRIANOGRAM = "this is a trianogram (triangles glued to blocks), which gridproof does not solve"
BLOTTED_CLUE = "a blotted clue (a block of hidden length), which gridproof does not solve"
MISSING_CLUE = "a clue is missing or unknown, and gridproof does not solve such puzzles"

_BLOCK = re.compile(r"([-+]?[0-9]{1,18})([A-Za-z]?)")


def clues_on(lines: Sequence[str], first_number: int, *, colored: bool = False) -> list[Clue]:
    """One clue a line. With `colored`, a block may end in its colour's letter, as in `3r`."""
    clues: list[Clue] = []
    try:
        clues.extend(map(_clue, lines, repeat(colored)))
    except PuzzleError as error:  # the clues before the bad one have been added
        raise at_line(first_number + len(clues), error) from None
    return clues


def clue_in(text: str) -> Clue:
    return _clue(text, False)


def words_of(text: str) -> list[str]:
    if len(text) > LONGEST_LINE:
        raise TooLarge("a clue is too long")
    words = text.replace(",", " ").replace(";", " ").split()
    if "?" in words:
        raise PuzzleError(MISSING_CLUE if words == ["?"] else BLOTTED_CLUE)
    return [] if words == ["0"] else words


def side_of(text: str, what: str) -> int:
    """A declared width or height."""
    if not (text.isascii() and text.isdigit() and text.strip("0")):
        raise PuzzleError(f"the {what} must be a whole number above 0, not {quoted(text)}")
    if len(text) > 18 or int(text) > MAX_SIDE:
        raise TooLarge(f"the {what} is {quoted(text)}")
    return int(text)


def require_few(lines: int) -> None:
    """Before the lines of one puzzle are split up. Some of them may be blank."""
    if lines > MOST_LINES:
        raise TooLarge(f"{lines:,} lines of clues")


@lru_cache(maxsize=2**15)
def _clue(text: str, colored: bool) -> Clue:
    return CheckedClue(map(_any_block if colored else _black_block, words_of(text)))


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
