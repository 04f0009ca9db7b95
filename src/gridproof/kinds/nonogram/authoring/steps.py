"""The deductions that a person can make on one line, easiest first, each with its reason in words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridproof import _kernel
from gridproof.models.clues import BLANK, UNKNOWN, Clue, cells_needed, is_exact

# A position in the line, and the kernel's number of a colour that it cannot have.
Losses = list[tuple[int, int]]

_TIERS = {
    "full": 0,
    "empty": 0,
    "complete": 0,
    "overlap": 1,
    "gap": 2,
    "reach": 2,
    "placements": 3,
    "colors": 4,
}


class Deduction(NamedTuple):
    rule: str
    reason: str
    losses: Losses

    @property
    def tier(self) -> int:
        return _TIERS[self.rule]


def easiest(grid: _kernel.PartialGrid, line: int, clue: Clue, cells: str, losses: Losses) -> Deduction:
    """`cells` is the line so far, and `losses` is all that it can rule out, which must be something."""
    if not clue:
        return Deduction("empty", "the line has no blocks, so it is blank", losses)
    if cells_needed(clue) == len(cells):
        return Deduction("full", "the clue needs the whole line", losses)
    if is_exact(clue) and len(cells) - cells.count(BLANK) - cells.count(UNKNOWN) == sum(
        block.length for block in clue
    ):
        return Deduction("complete", "the line is complete, so the rest is blank", losses)
    by_ends = _kernel.losses_in(grid, line, True) or []
    options = grid.options(line)
    blank_by_ends, filled_by_ends = _settled(options, by_ends)
    if filled_by_ends:
        return Deduction(
            "overlap", "the leftmost and rightmost placements overlap", _at(filled_by_ends, losses)
        )
    if gaps := set(_small_gaps(cells, min(block.length or 1 for block in clue))):
        return Deduction("gap", "this gap is too small for any block", _at(gaps, losses))
    if blank_by_ends:
        return Deduction("reach", "no block can reach these cells", _at(blank_by_ends, losses))
    if any(_settled(options, losses)):
        return Deduction("placements", "every placement of the blocks agrees on these cells", losses)
    return Deduction("colors", "no placement gives these cells these colours", losses)


def _settled(options: list[list[int]], losses: Losses) -> tuple[set[int], set[int]]:
    """The positions that these losses make blank, and those that they give a colour."""
    left = {position: set(options[position]) for position, _ in losses}
    for position, color in losses:
        left[position].remove(color)
    blank = {position for position, colors in left.items() if colors == {0}}
    return blank, {position for position, colors in left.items() if len(colors) == 1} - blank


def _small_gaps(cells: str, shortest: int) -> Iterator[int]:
    for gap in re.finditer(r"(?<![^.])\?+(?![^.])", cells):
        if len(gap[0]) < shortest:
            yield from range(*gap.span())


def _at(positions: set[int], losses: Losses) -> Losses:
    return [loss for loss in losses if loss[0] in positions]
