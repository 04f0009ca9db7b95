"""Finds the lines of a table of clues that are no part of the puzzle: empty lines, page numbers and footers.

Such a line looks like a clue, and an empty one does not even change the totals. So the table is read with and
without it, and line logic tells which of the two puzzles cannot have been meant.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import islice

from gridproof.core.kernel import HAS_KERNEL
from gridproof.formats.input.document import Damaged, ParsedPuzzle, attempt
from gridproof.formats.input.unused_lines import runs_of
from gridproof.formats.layouts.cells import Rows
from gridproof.formats.layouts.consistency import is_consistent
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_MOST_CELLS_REREAD = 200_000  # so a large table is read only a few times
_CELLS_PER_ROW = 20  # reading a row takes as long as reading so many further cells
_FEWEST_TRIALS = 2


class _Doubt(IntEnum):
    """How much speaks against a reading."""

    NONE = 0
    PICTURE_DOES_NOT_FIT = 1
    NO_SOLUTION = 2


def read_without_strays(
    read: Callable[[Rows], Nonogram | None], rows: Rows, line_numbers: list[int]
) -> ParsedPuzzle | None:
    """Return what `read` makes of the rows, less any that spoil the puzzle. A warning names those."""

    def named(indices: set[int]) -> str:
        numbers = ", ".join(str(line_numbers[index]) for index in sorted(indices))
        return f"lines {numbers}" if len(indices) > 1 else f"line {numbers}"

    empty = {index for index, row in enumerate(rows) if not any(row)}
    outcome = attempt(read, rows)
    whole = _puzzle_in(outcome)
    if whole and not empty and is_consistent(whole) and not whole.warnings():
        return ParsedPuzzle(whole)

    doubt = _doubt_about(whole)
    unsure = set(empty)  # the lines that may be empty clues, or may as well be stray
    better: dict[Nonogram, set[int]] = {}  # each better reading, and the rows that it leaves out
    suspects = _suspects(rows, empty, anywhere=not whole) if doubt else _runs(empty)
    cost = sum(len(row) + _CELLS_PER_ROW for row in rows)
    for suspect in islice(suspects, _FEWEST_TRIALS + _MOST_CELLS_REREAD // (1 + cost)):
        puzzle = _puzzle_in(attempt(read, [row for index, row in enumerate(rows) if index not in suspect]))
        new_doubt = _doubt_about(puzzle)
        if puzzle and new_doubt < doubt:
            better.setdefault(puzzle, suspect)
        elif puzzle == whole or new_doubt > doubt:
            unsure -= suspect

    if better:
        (puzzle, stray), *others = better.items()
        # A line that reads as a clue may be one, in a puzzle that has a typo elsewhere.
        if others or (whole and not stray <= empty):
            raise Damaged(
                f"{named(set().union(*better.values()))}: the clues fit together only if something here is "
                "left out; remove any page number, footer or stray empty line, or else correct the clues"
            )
        warning = f"{named(stray)}: passed over, since only then do the clues fit together"
        return ParsedPuzzle(puzzle, (warning,))
    if isinstance(outcome, PuzzleError):
        raise outcome
    if whole and unsure:
        warning = f"{named(unsure)}: an empty line was taken for an empty clue; a 0 in it confirms that"
        return ParsedPuzzle(whole, (warning,))
    return ParsedPuzzle(whole) if whole else None


def _puzzle_in(outcome: Nonogram | PuzzleError | None) -> Nonogram | None:
    return None if isinstance(outcome, PuzzleError) else outcome


def _doubt_about(puzzle: Nonogram | None) -> _Doubt:
    if not puzzle or not is_consistent(puzzle):
        return _Doubt.NO_SOLUTION
    if puzzle.stored_solution():
        return _Doubt.NONE
    if _line_logic_breaks_down(puzzle):
        return _Doubt.NO_SOLUTION
    return _Doubt.PICTURE_DOES_NOT_FIT if puzzle.goal else _Doubt.NONE


def _line_logic_breaks_down(puzzle: Nonogram) -> bool:
    """Tell whether line logic finds a contradiction in the clues. The watchdog sees to the limits."""
    if HAS_KERNEL:
        from gridproof._kernel import PartialGrid, Terminator

        grid = PartialGrid(puzzle.rows, puzzle.columns, BLANK + FILLED)
        return not grid.propagate(Terminator(lambda _: None))
    from gridproof.verifier.line_logic import Domains

    return Domains(puzzle.replace(givens=None)).is_contradictory()


def _suspects(rows: Rows, empty: set[int], *, anywhere: bool) -> Iterator[set[int]]:
    """Yield the sets of rows that may be stray, by their indices.

    These are the empty rows, the last row, and a row of one cell together with the empty rows around it.
    That row must be the first or next to an empty one, unless it may be `anywhere`.
    """
    yield from _runs(empty)
    if empty:
        yield empty
    for index in reversed(range(len(rows))):
        stands_apart = anywhere or index == 0 or not empty.isdisjoint((index - 1, index + 1))
        if index == len(rows) - 1 or (stands_apart and sum(map(bool, rows[index])) == 1):
            yield next(run for run in _runs(empty | {index}) if index in run)


def _runs(indices: set[int]) -> Iterator[set[int]]:
    """Return each run of consecutive indices."""
    return map(set, runs_of(sorted(indices)))
