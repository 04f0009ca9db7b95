"""Tells the reading that was meant from the others, where a file's layout allows several.

Here a reading is one way to take the file's numbers as a nonogram. It is consistent if every clue fits its
line, and the rows fill as many cells as the columns.
"""

from collections.abc import Iterable
from typing import NamedTuple

from gridproof.models.clues import Clue, cells_needed
from gridproof.models.nonogram import Nonogram

FIRST_LIST_FOR_ROWS = "the first list was taken for the rows"


def is_consistent(puzzle: Nonogram) -> bool:
    """Tell whether every clue fits its line, and the totals agree."""
    return puzzle.plain_impossibility() is None


def are_different(puzzles: Iterable[Nonogram]) -> bool:
    """Tell whether some of the puzzles differ by more than transposition and empty margins."""
    distinct = {frozenset(map(_without_empty_margins, (puzzle.rows, puzzle.columns))) for puzzle in puzzles}
    return len(distinct) > 1


class Faults(NamedTuple):
    """How far a reading is from being consistent. The better reading has the smaller tuple."""

    overlong_clues: int  # how many clues are too long for their lines
    difference_of_totals: int  # between the cells that the rows fill and those that the columns fill


def count_faults(puzzle: Nonogram) -> Faults:
    """Measure how far a reading is from being consistent."""
    overlong = sum(cells_needed(clue) > puzzle.width for clue in puzzle.rows)
    overlong += sum(cells_needed(clue) > puzzle.height for clue in puzzle.columns)
    difference = _filled_cells(puzzle.rows, puzzle.width) - _filled_cells(puzzle.columns, puzzle.height)
    return Faults(overlong, abs(difference))


def _filled_cells(clues: Iterable[Clue], line_length: int) -> int:
    """Add up the blocks. No clue counts for more than a full line."""
    return sum(min(line_length, sum(block.length for block in clue)) for clue in clues)


def is_misread(puzzle: Nonogram) -> bool:
    """Tell whether a reading has too many faults. A typo spoils few lines, and a wrong layout many."""
    overlong, difference = count_faults(puzzle)
    lines = puzzle.width + puzzle.height
    return overlong > max(2, lines // 2) or difference > 2 * lines


def _without_empty_margins(clues: tuple[Clue, ...]) -> tuple[Clue, ...]:
    """Drop the empty clues at both ends of a list. If all are empty, keep one."""
    filled = [index for index, clue in enumerate(clues) if clue] or [0]
    return clues[filled[0] : filled[-1] + 1]
