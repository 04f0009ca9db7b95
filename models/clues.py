"""The clues of a nonogram: how a finished line shows one, and how much room one needs.

A *line* is a row or a column, with one character for each cell. A *block* is a run of cells of one colour,
and a *clue* lists the blocks of a line in order. The line "##.#" shows the clue "2 1".

A *blotted* block has a known colour and a hidden length, which is 1 or more. A line may also have no clue at
all, and then it can hold anything.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

FILLED = "#"  # the key of black; a key is the character that stands for a colour
BLANK = "."
UNKNOWN = "?"  # a cell that is not decided, or a length that is not told
BLOTTED = 0  # stands for the length of a blotted block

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


def outline(clues: Sequence[Clue]) -> Outline:
    """Flatten the clues into their outline."""
    blocks: list[Block] = []
    for clue in clues:
        blocks += clue
    colors = "".join([block.color for block in blocks])
    return Outline(list(map(len, clues)), [block.length for block in blocks], colors)


def is_exact(clue: Clue) -> bool:
    """Return whether the clue tells the length of every block. A missing clue does not."""
    return all(block.length != BLOTTED for block in clue)


def cells_needed(clue: Clue) -> int:
    """Return the length of the shortest line that holds the clue. A blotted block takes one cell."""
    if clue == MISSING:
        return 0
    gaps = sum(left.color == right.color for left, right in pairwise(clue))
    return sum(block.length or 1 for block in clue) + gaps  # BLOTTED is 0


def format_clue(clue: Clue) -> str:
    """Return the clue as a message shows it. A blank line is "0"."""
    if clue == MISSING:
        return "no clue"
    return " ".join(map(str, clue)) if clue else "0"
