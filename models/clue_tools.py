"""What users and authors ask about a nonogram's clues and colours."""

from math import comb

from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, cells_needed
from gridproof.models.user_input import whole_number
from gridproof.models.validation import PuzzleError
from gridproof.models.written_clues import ClueLike, as_clue


def placements(clue: ClueLike, length: int) -> int:
    """Return the number of ways to place `clue` in an empty line of `length` cells.

    The slack is the number of cells that the clue does not need. It is shared out among the gaps and the
    blotted blocks. With k + 1 of those, there are C(slack + k, k) ways ("stars and bars").

    >>> placements([2, 4], 10)
    10
    """
    blocks = as_clue(clue)
    if blocks == MISSING:
        raise PuzzleError("a line without a clue has no blocks to place")
    slack = whole_number(length, "a line's length") - cells_needed(blocks)
    if slack < 0:
        return 0
    k = len(blocks) + sum(block.length == BLOTTED for block in blocks)
    return comb(slack + k, k)


def color_word(key: str, prefix: str = "") -> str:
    """Return "blank" or "filled", or for any other colour the prefix and its key."""
    return {BLANK: "blank", FILLED: "filled"}.get(key, prefix + key)
