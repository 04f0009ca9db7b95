"""The rules by which a person reasons about one line, each with its reason in words.

Line logic finds everything that a line rules out. This module names the easiest rule that accounts for some
of that. The rules "overlap", "gap" and "reach" keep only the eliminations in the cells that they settle. The
others keep all of the line's eliminations, even those that settle no cell.
"""

import re
from typing import NamedTuple

from gridproof.kinds.nonogram.codec import BLANK_COLOR
from gridproof.kinds.nonogram.inner_loops import PartialGrid, line_eliminations
from gridproof.models.clues import BLANK, UNKNOWN, Clue, cells_needed, is_exact

# Each pair is a position in the line, from 0, and the kernel's number of a colour that it cannot have.
Eliminations = list[tuple[int, int]]

TRIVIAL = 0  # the difficulty of the rules for a full, empty or complete line
EASIEST_NONTRIVIAL = 1
_DIFFICULTY_OF_RULE = {
    "full": TRIVIAL,
    "empty": TRIVIAL,
    "complete": TRIVIAL,
    "overlap": EASIEST_NONTRIVIAL,
    "gap": 2,
    "reach": 2,
    "placements": 3,
    "colors": 4,
}
# In a line's text, . is a blank cell and ? is an open (unknown) cell. A *gap* is a run of ? that has a . or
# the line's end on each side.
_GAP = re.compile(r"(?<![^.])\?+(?![^.])")


class Deduction(NamedTuple):
    """One use of a rule in one line."""

    line: int
    rule: str
    reason: str
    eliminations: Eliminations

    @property
    def difficulty(self) -> int:
        """The rule's rank among the rules for one line, from 0 for the easiest."""
        return _DIFFICULTY_OF_RULE[self.rule]


class _NewlySettled(NamedTuple):
    """The positions that some eliminations leave with only one colour."""

    blank: set[int]
    inked: set[int]


def easiest_deduction(
    grid: PartialGrid, line: int, clue: Clue, cells: str, eliminations: Eliminations
) -> Deduction:
    """Return the deduction by the easiest rule that applies to a line.

    `cells` is the line so far. `eliminations` is all that the line rules out, and must not be empty.
    """

    def deduction(rule: str, reason: str, positions: set[int] | None = None) -> Deduction:
        """Return a deduction with all the eliminations, or only with those at the given positions."""
        if positions is None:
            return Deduction(line, rule, reason, eliminations)
        return Deduction(line, rule, reason, [pair for pair in eliminations if pair[0] in positions])

    if not clue:
        return deduction("empty", "the line has no blocks, so it is blank")
    if cells_needed(clue) == len(cells):
        return deduction("full", "the clue needs the whole line")
    inked_cells = len(cells) - cells.count(BLANK) - cells.count(UNKNOWN)
    if is_exact(clue) and inked_cells == sum(block.length for block in clue):
        return deduction("complete", "the line is complete, so the rest is blank")

    colors_left = grid.domains(line)
    overlap_only = True
    # These cells are settled by comparing just the leftmost and the rightmost placement. The kernel would
    # return None for a line that has no placement.
    by_extreme_placements = _newly_settled(colors_left, line_eliminations(grid, line, overlap_only) or [])
    if by_extreme_placements.inked:
        reason = "the leftmost and rightmost placements overlap"
        return deduction("overlap", reason, by_extreme_placements.inked)
    if in_small_gaps := _positions_in_small_gaps(cells, clue):
        return deduction("gap", "this gap is too small for any block", in_small_gaps)
    if by_extreme_placements.blank:
        return deduction("reach", "no block can reach these cells", by_extreme_placements.blank)

    by_all_placements = _newly_settled(colors_left, eliminations)
    if by_all_placements.blank or by_all_placements.inked:
        return deduction("placements", "every placement of the blocks agrees on these cells")
    return deduction("colors", "no placement gives these cells these colours")


def _newly_settled(colors_left: list[list[int]], eliminations: Eliminations) -> _NewlySettled:
    """Return the positions that the eliminations settle, given the colours that each position has left."""
    remaining = {position: set(colors_left[position]) for position, _ in eliminations}
    for position, color in eliminations:
        remaining[position].remove(color)
    settled = {position for position, colors in remaining.items() if len(colors) == 1}
    blank = {position for position in settled if BLANK_COLOR in remaining[position]}
    return _NewlySettled(blank, inked=settled - blank)


def _positions_in_small_gaps(cells: str, clue: Clue) -> set[int]:
    """Return the positions in the gaps that are shorter than every block."""
    shortest_block = min(block.length or 1 for block in clue)  # a blotted block may have just 1 cell
    positions: set[int] = set()
    for gap in _GAP.finditer(cells):
        if len(gap[0]) < shortest_block:
            positions.update(range(gap.start(), gap.end()))
    return positions
