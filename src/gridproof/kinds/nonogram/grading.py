"""How hard a unique nonogram is. This depends neither on the engine nor on which way up the puzzle is."""

from collections.abc import Iterator

from gridproof import _kernel
from gridproof.core.budget import Budget
from gridproof.kinds.nonogram.codec import OPEN, partial_grid
from gridproof.kinds.nonogram.line_logic import NO_END, LineLogic
from gridproof.models.frozen import FrozenDict
from gridproof.models.nonogram import Nonogram, transposed


def graded(puzzle: Nonogram, budget: Budget) -> tuple[str, FrozenDict]:
    """The grade, and the figures that rank puzzles within it."""
    terminator = budget.terminator()
    by_ends, by_lines = partial_grid(puzzle), partial_grid(puzzle)
    rounds = _kernel.narrow_in_rounds(by_lines, False, terminator)
    still_open = by_lines.picture().count(OPEN)
    figures = {
        "overlap": False,
        "rounds": rounds,
        "probes": 0,
        "settled": 1 - still_open / (puzzle.width * puzzle.height),
    }
    if not still_open:
        _kernel.narrow_in_rounds(by_ends, True, terminator)
        return "line", FrozenDict(figures, overlap=OPEN not in by_ends.picture())
    # How many probes it takes depends on their order, so all eight images are probed as the same one.
    grid = LineLogic(min(_images(puzzle), key=lambda p: (p.rows, p.columns, p.givens or ())), budget).grid
    probes = grid.probe(NO_END, terminator)
    return "probe" if grid.is_solved() else "search", FrozenDict(figures, probes=probes)


def _images(puzzle: Nonogram) -> Iterator[Nonogram]:
    for _ in range(4):
        givens = puzzle.givens and puzzle.givens[::-1]
        yield (
            puzzle := puzzle.replace(
                rows=puzzle.rows[::-1], columns=[c[::-1] for c in puzzle.columns], givens=givens
            )
        )
        givens = puzzle.givens and transposed(puzzle.givens)
        yield (puzzle := puzzle.replace(rows=puzzle.columns, columns=puzzle.rows, givens=givens))
