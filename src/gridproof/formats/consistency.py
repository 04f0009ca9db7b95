"""Where a file's layout is open, these tell the reading that was meant from the others."""

from gridproof.models.clues import cells_needed
from gridproof.models.nonogram import Nonogram


def is_consistent(puzzle: Nonogram) -> bool:
    """Whether every clue fits its line, and the totals agree."""
    return puzzle.plain_impossibility() is None


def overlong_clues(puzzle: Nonogram) -> int:
    return sum(
        cells_needed(clue) > cells
        for clues, cells in ((puzzle.rows, puzzle.width), (puzzle.columns, puzzle.height))
        for clue in clues
    )


def is_misread(puzzle: Nonogram) -> bool:
    """A typo spoils a line or two, and the wrong layout spoils most of them."""
    return overlong_clues(puzzle) > max(2, (puzzle.width + puzzle.height) // 2)
