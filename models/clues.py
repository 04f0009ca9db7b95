"""Clues: what they are made of, how a finished line reads, and how much room one needs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from math import comb
from operator import itemgetter
from typing import Any, NamedTuple

from gridproof.models.validation import PuzzleError, items_of, whole_number
from gridproof.utilities.wording import quoted

FILLED = "#"
BLANK = "."
UNKNOWN = "?"
BLOTTED = 0  # in place of a block's length

_MAX_BLOCK = 10**9  # far beyond any line, yet safe to print and to add up


class Block(NamedTuple):
    """A run of cells of one colour. Neighbouring blocks need a gap only if they share a colour.

    A blotted block has 1 cell or more. Its length is not told, and 0 stands in for it.
    """

    length: int
    color: str = FILLED

    def __str__(self) -> str:
        return f"{self.length or UNKNOWN}{self.color * (self.color != FILLED)}"


Clue = tuple[Block, ...]  # () is a blank line
# Many clues in a form that is quick to make and compare: the blocks in each, all lengths, all colours.
Outline = tuple[list[int], list[int], str]
ClueLike = Iterable[int | str | Iterable[int | str]]  # [2, "?"], or [[2, "r"], [1, "b"]]


class CheckedClue(tuple[Block, ...]):
    """A clue that a reader built from `as_block`, and that need not be checked again."""

    __slots__ = ()


# For a line that has no clue. It is not empty, so that nothing can take it for a blank line.
MISSING = CheckedClue([Block(BLOTTED, UNKNOWN)])


def as_clue(written: ClueLike | None) -> Clue:
    """The clue that a user wrote. A blank line may be `[]` or `[0]`, and None is no clue at all."""
    if type(written) is CheckedClue:
        return written
    if written is None or (entries := tuple(items_of(written, "a clue"))) == MISSING:
        return MISSING
    if entries == (0,) and entries[0] is not False:
        return ()
    try:
        return tuple([_remembered_pair(*e) if type(e) is list else _remembered_block(e) for e in entries])
    except TypeError:  # it cannot be a cache key, and `as_block` says what is wrong with it
        return tuple(map(as_block, entries))


def as_plain_clues(lines: list[Any]) -> tuple[Clue, ...] | None:
    """A short cut for the usual case, lists of plain numbers. None for any other."""
    if set(map(type, lines)) == {list} and set(map(type, chain.from_iterable(lines))) == {int}:
        with suppress(PuzzleError):
            return tuple(map(_remembered_clue, map(tuple, lines)))
    return None


def as_block(entry: Any) -> Block:
    length, color = entry, FILLED
    if isinstance(entry, list | tuple):
        if len(entry) != 2 or not isinstance(entry[1], str):
            raise PuzzleError(f"a block is a length or [length, colour], not {quoted(entry)}")
        length, color = entry
    if color == UNKNOWN:
        raise PuzzleError("a block's colour must be told")
    if (isinstance(length, str) and length == UNKNOWN) or (type(entry) is Block and length == BLOTTED):
        return Block(BLOTTED, color)
    length = whole_number(length, "a block's length")
    if length < 1:
        raise PuzzleError(f"a block's length must be at least 1, not {quoted(length)}")
    if length > _MAX_BLOCK:
        raise PuzzleError(f"{quoted(length)} is too large for a block's length")
    return Block(length, color)


# A large puzzle has millions of blocks, and few different ones.
_remembered_pair = lru_cache(maxsize=4096, typed=True)(lambda *pair: as_block(list(pair)))
_block_of_run = lru_cache(maxsize=4096)(lambda match: Block(len(match[0]), match[1]))
_remembered_block = lru_cache(maxsize=4096, typed=True)(as_block)
_remembered_clue = lru_cache(maxsize=4096)(as_clue)
_RUN = re.compile(r"(([^.])\2*)")


def clue_of(line: str) -> Clue:
    """The clue that a finished line shows."""
    return CheckedClue(map(_block_of_run, _RUN.findall(line)))


def color_word(key: str, prefix: str = "") -> str:
    return {BLANK: "blank", FILLED: "filled"}.get(key, prefix + key)


def spelled(clue: Clue) -> str:
    return "no clue" if clue == MISSING else " ".join(map(str, clue)) or "0"


def is_exact(clue: Clue) -> bool:
    """Whether it tells the length of every block."""
    return all(block.length for block in clue)


def fits(shown: Clue, clue: Clue) -> bool:
    """Whether a finished line that shows the one has the other for its clue."""
    return clue == MISSING or (
        len(shown) == len(clue)
        and all(told in (block, (BLOTTED, block.color)) for block, told in zip(shown, clue, strict=True))
    )


def outline(clues: Sequence[Clue]) -> Outline:
    blocks = list(chain.from_iterable(clues))
    return list(map(len, clues)), list(map(itemgetter(0), blocks)), "".join(map(itemgetter(1), blocks))


def outline_of(lines: Sequence[str]) -> Outline:
    """The outline of the clues that finished lines show."""
    cells = "".join(lines)
    if cells.count(FILLED) + cells.count(BLANK) < len(cells):
        return outline(list(map(clue_of, lines)))
    runs = list(map(str.split, "\n".join(lines).replace(BLANK, " ").split("\n")))  # many times as fast
    lengths = list(map(len, chain.from_iterable(runs)))
    return list(map(len, runs)), lengths, FILLED * len(lengths)


def cells_needed(clue: Clue) -> int:
    """The length of the shortest line that holds `clue`."""
    gaps = sum(left.color == right.color for left, right in pairwise(clue))
    return 0 if clue == MISSING else sum(block.length or 1 for block in clue) + gaps


def placements(clue: ClueLike, length: int) -> int:
    """The number of ways to place `clue` in an empty line of `length` cells.

    >>> placements([2, 4], 10)
    10
    """
    if (blocks := as_clue(clue)) == MISSING:
        raise PuzzleError("a line without a clue has no blocks to place")
    choices = sum(1 if block.length else 2 for block in blocks)  # a start, and perhaps an end
    slack = whole_number(length, "a line's length") - cells_needed(blocks)
    return comb(slack + choices, choices) if slack >= 0 else 0
