"""The clues of a nonogram: how a user writes one, how a finished line shows one, and how much room one needs.

A *line* is a row or a column, with one character for each cell. A *block* is a run of cells of one colour,
and a *clue* lists the blocks of a line in order. The line "##.#" shows the clue "2 1".

A *blotted* block has a known colour and a hidden length, which is 1 or more. A line may also have no clue at
all, and then it can hold anything.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from operator import itemgetter, length_hint
from typing import Any, NamedTuple

from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge, items_of, whole_number
from gridproof.utilities.wording import quoted

FILLED = "#"  # the key of black; a key is the character that stands for a colour
BLANK = "."
UNKNOWN = "?"  # a cell that is not decided, or a length that is not told
BLOTTED = 0  # stands for the length of a blotted block

_MAX_BLOCK_LENGTH = 10**9  # far beyond any line, yet safe to print and to add up
_RUN = re.compile(r"(([^.])\2*)")  # its groups are a run of one colour, and that colour


class Block(NamedTuple):
    """A run of cells of one colour. Successive blocks need a gap between them only if they share a colour."""

    length: int  # BLOTTED, which is 0, if it is not told
    color: str = FILLED

    def __str__(self) -> str:
        """Spell the block as "3", as "3r" if it is not black, or as "?" if it is blotted."""
        length = UNKNOWN if self.length == BLOTTED else str(self.length)
        return length if self.color == FILLED else length + self.color


Clue = tuple[Block, ...]  # () is a blank line
ClueLike = Iterable[int | str | Iterable[int | str]]  # as a user writes it: [2, "?"], or [[2, "r"], [1, "b"]]


class CheckedClue(tuple[Block, ...]):
    """A clue that a reader built with `as_block`, and that need not be checked again."""

    __slots__ = ()


# Stands in for the clue of a line without one. It is not empty, so that nothing can take it for a blank line.
MISSING = CheckedClue([Block(BLOTTED, UNKNOWN)])


class Outline(NamedTuple):
    """Many clues as three flat sequences, which are quick to make, compare and hash."""

    block_counts: list[int]  # of each clue
    lengths: list[int]  # of all the blocks
    colors: str  # of all the blocks


# Reading what a user wrote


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
    for color in set(map(_color_of, clue)):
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
    if length > _MAX_BLOCK_LENGTH:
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


# Reading a finished line


def clue_of(line: str) -> Clue:
    """Return the clue that a finished line shows.

    >>> format_clue(clue_of("##.#rr"))
    '2 1 2r'
    """
    return CheckedClue(map(_block_of_run, _RUN.findall(line)))


@lru_cache(maxsize=4096)
def _block_of_run(groups: tuple[str, str]) -> Block:
    run, color = groups
    return Block(len(run), color)


def fits(shown: Clue, clue: Clue) -> bool:
    """Return whether a finished line that shows `shown` meets `clue`, which may be blotted or missing."""
    if clue == MISSING:
        return True
    if len(shown) != len(clue):
        return False
    return all(
        wanted.color == block.color and wanted.length in (block.length, BLOTTED)
        for block, wanted in zip(shown, clue, strict=True)
    )


_length_of = itemgetter(0)  # of a Block; these are quicker than its attributes
_color_of = itemgetter(1)


def outline(clues: Sequence[Clue]) -> Outline:
    """Flatten the clues into their outline."""
    blocks = list(chain.from_iterable(clues))
    return Outline(list(map(len, clues)), list(map(_length_of, blocks)), "".join(map(_color_of, blocks)))


def outline_of_lines(lines: Sequence[str]) -> Outline:
    """Return the outline of the clues that finished lines show."""
    cells = "".join(lines)
    has_other_colors = cells.count(FILLED) + cells.count(BLANK) < len(cells)
    if has_other_colors:
        return outline(list(map(clue_of, lines)))
    # With spaces for blanks, the blocks are the words of a line, and `split` finds them many times as fast.
    spaced_lines = "\n".join(lines).replace(BLANK, " ").split("\n")
    runs_by_line = list(map(str.split, spaced_lines))
    lengths = list(map(len, chain.from_iterable(runs_by_line)))
    return Outline(list(map(len, runs_by_line)), lengths, FILLED * len(lengths))


# Measuring a clue


def is_exact(clue: Clue) -> bool:
    """Return whether the clue tells the length of every block. A missing clue does not."""
    return all(block.length != BLOTTED for block in clue)


def cells_needed(clue: Clue) -> int:
    """Return the length of the shortest line that holds the clue. A blotted block takes one cell."""
    if clue == MISSING:
        return 0
    gaps = sum(left.color == right.color for left, right in pairwise(clue))
    return sum(block.length or 1 for block in clue) + gaps  # BLOTTED is 0


# Words for messages


def format_clue(clue: Clue) -> str:
    """Return the clue as a message shows it. A blank line is "0"."""
    if clue == MISSING:
        return "no clue"
    return " ".join(map(str, clue)) if clue else "0"
