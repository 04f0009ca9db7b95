"""Where a file's layout is open, these tell the reading that was meant from the others."""

from collections.abc import Iterable

from gridproof.models.clues import Clue, cells_needed
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

FIRST_LIST_FOR_ROWS = "the first list was taken for the rows"


def is_consistent(puzzle: Nonogram) -> bool:
    """Whether every clue fits its line, and the totals agree."""
    return puzzle.plain_impossibility() is None


def survivor(readings: Iterable[Nonogram], advice: str) -> Nonogram | None:
    """The first consistent reading. Any other may differ from it only by transposition and empty margins."""
    consistent = list(filter(is_consistent, readings))
    if len({frozenset(map(_trimmed, (puzzle.rows, puzzle.columns))) for puzzle in consistent}) > 1:
        raise PuzzleError(f"it can be read as more than one puzzle; {advice}")
    return next(iter(consistent), None)


def faults(puzzle: Nonogram) -> tuple[int, int]:
    """How many clues are too long for their lines, and by how many cells the totals differ."""
    sides = (puzzle.rows, puzzle.width), (puzzle.columns, puzzle.height)
    by_rows, by_columns = (
        sum(min(cells, sum(n for n, _ in clue)) for clue in clues) for clues, cells in sides
    )
    overlong = sum(cells_needed(clue) > cells for clues, cells in sides for clue in clues)
    return overlong, abs(by_rows - by_columns)


def is_misread(puzzle: Nonogram) -> bool:
    """A typo spoils a line or two, and the wrong layout spoils most of them."""
    overlong, difference = faults(puzzle)
    lines = puzzle.width + puzzle.height
    return overlong > max(2, lines // 2) or difference > 2 * lines


def _trimmed(clues: tuple[Clue, ...]) -> tuple[Clue, ...]:
    filled = [at for at, clue in enumerate(clues) if clue] or [0]
    return clues[filled[0] : filled[-1] + 1]
