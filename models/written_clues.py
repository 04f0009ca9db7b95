"""Checks the clues of a nonogram as a user writes them, such as `[2, "?"]` or `[[2, "r"], [1, "b"]]`."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice
from operator import length_hint
from typing import Any

from gridproof.models.clues import BLOTTED, FILLED, MISSING, UNKNOWN, Block, CheckedClue, Clue
from gridproof.models.user_input import items_of, whole_number
from gridproof.models.validation import MAX_BLOCK_LENGTH, MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

ClueLike = Iterable[int | str | Iterable[int | str]]


def as_clues(written: Iterable[ClueLike | None], line: str) -> tuple[Clue, ...]:
    """Check the clues of all the rows or of all the columns, and return them. `line` is "row" or "column"."""
    lines = list(islice(items_of(written, f"{line}s"), MAX_SIDE + 1))  # the input may be endless
    if not lines:
        raise PuzzleError(f"a nonogram needs at least one {line}")
    if len(lines) > MAX_SIDE:
        raise TooLarge(f"too many {line}s")
    if max(map(length_hint, lines)) > MAX_SIDE:
        raise TooLarge(f"too many blocks in a {line}")
    usual_clues = _as_usual_clues(lines)
    if usual_clues is not None:
        return usual_clues
    clues = []
    for number, written_clue in enumerate(lines, 1):
        try:
            clue = as_clue(written_clue)
            _check_colors_are_keys(clue)
        except PuzzleError as error:
            raise PuzzleError(f"{line} {number}: {error}") from None
        clues.append(clue)
    return tuple(clues)


def _as_usual_clues(lines: list[Any]) -> tuple[Clue, ...] | None:
    """Return the clues quickly if all are checked already, or all are lists of valid ints.

    Otherwise return None, and the caller must check them one by one.
    """
    types = set(map(type, lines))
    if types == {CheckedClue}:
        return tuple(lines)
    if types == {list} and set(map(type, chain.from_iterable(lines))) == {int}:
        try:
            return tuple(map(_cached_clue, map(tuple, lines)))
        except PuzzleError:
            return None  # the long way says which line is at fault
    return None


def _check_colors_are_keys(clue: Clue) -> None:
    """Refuse a block whose colour is not a single character, such as "red" or "#ff0000"."""
    if type(clue) is CheckedClue:
        return
    for color in {block.color for block in clue}:
        if len(color) != 1:
            advice = 'a block names a one-character key of "colors", such as {"r": "#cc2222"}'
            raise PuzzleError(f"the colour {quoted(color)} is not declared; {advice}")


def as_clue(written: ClueLike | None) -> Clue:
    """Check a user's clue, and return it. A blank line may be `[]` or `[0]`, and None is no clue at all."""
    if type(written) is CheckedClue:
        return written
    if written is None:
        return MISSING
    entries = tuple(items_of(written, "a clue"))
    if entries == MISSING:
        return MISSING
    if entries == (0,) and entries[0] is not False:  # in Python, False == 0
        return ()
    try:
        return tuple(
            [_cached_pair(*entry) if type(entry) is list else _cached_block(entry) for entry in entries]
        )
    except TypeError:  # an entry cannot be a cache key, and `as_block` says what is wrong with it
        return tuple(map(as_block, entries))


def as_block(entry: Any) -> Block:
    """Check a user's block, which is a length or [length, colour], and return it. A length may be "?"."""
    length, color = entry, FILLED
    if isinstance(entry, list | tuple):
        if len(entry) != 2 or not isinstance(entry[1], str):
            raise PuzzleError(f"a block is a length or [length, colour], not {quoted(entry)}")
        length, color = entry
    if color == UNKNOWN:
        raise PuzzleError("a block's colour must be told")
    # A user writes "?" for a blotted block. The length 0 means that only in a Block.
    if (isinstance(length, str) and length == UNKNOWN) or (type(entry) is Block and length == BLOTTED):
        return Block(BLOTTED, color)
    length = whole_number(length, "a block's length")
    if length < 1:
        raise PuzzleError(f"a block's length must be at least 1, not {quoted(length)}")
    if length > MAX_BLOCK_LENGTH:
        raise PuzzleError(f"{quoted(length)} is too large for a block's length")
    return Block(length, color)


# A large puzzle has millions of blocks, but few different ones, so they are cached. `typed` keeps the invalid
# lengths 1.0 and True apart from 1.
_cached_clue = lru_cache(maxsize=4096)(as_clue)
_cached_block = lru_cache(maxsize=4096, typed=True)(as_block)


@lru_cache(maxsize=4096, typed=True)
def _cached_pair(*length_and_color: object) -> Block:
    """Check a block that is written as a list. A list cannot be a cache key, so its items are passed."""
    return as_block(list(length_and_color))
