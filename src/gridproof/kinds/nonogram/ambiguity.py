"""The cells on which all solutions agree (the backbone), found without listing the solutions.

Start with the cells on which the known solutions agree. Ask the SAT solver for a solution that differs in at
least one of them, and drop the cells in which it differs. When there is no such solution, the rest is common
to all.
"""

from collections.abc import Sequence
from functools import reduce

from gridproof._kernel import ClauseSearch, Outcome, PartialGrid
from gridproof.core.result import InternalFault
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import UNLIMITED, UNSHUFFLED, LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget


def ambiguous_picture(puzzle: Nonogram, solutions: Sequence[Grid], budget: Budget) -> Grid:
    """Return the rows with ? in each cell where solutions differ, given at least one solution.

    Each ? is backed by two solutions that have passed the checker.
    """
    logic = LineLogic(puzzle, budget)
    logic.grid.probe(PROBING_PATIENCE, budget.terminator())
    known_solutions = [logic.encode(solution) for solution in solutions]
    common = common_cells(logic.grid, known_solutions, budget, UNLIMITED)
    assert common is not None  # its conflicts were not limited
    # `common_cells` has appended the solutions that it found, so those are checked too.
    for solution in known_solutions:
        if fault := puzzle.fault_in(logic.decode(solution)):
            raise InternalFault(f"the search for ambiguous cells gave a wrong solution: {fault}")
    return logic.decode(common)


def common_cells(
    grid: PartialGrid, known_solutions: list[bytes], budget: Budget, max_conflicts: int
) -> bytes | None:
    """Return a picture of the cells on which all solutions agree, with the other cells open.

    `known_solutions` must hold at least one solution, and each that is found on the way is appended to it.
    Return None if the search for one takes more than `max_conflicts`. codec.py defines pictures.
    """
    terminator = budget.terminator()
    common = reduce(_agreement, known_solutions)
    clauses = ClauseSearch(grid, UNSHUFFLED, terminator)
    while True:
        clauses.exclude(common)
        clauses.set_phases(known_solutions[-1], force_phases=False)
        outcome = clauses.search(max_conflicts, terminator)
        if outcome is Outcome.EXHAUSTED:
            return common
        if outcome is Outcome.UNFINISHED:
            return None
        solution = clauses.picture()
        known_solutions.append(solution)
        common = _agreement(common, solution)


def _agreement(picture: bytes, other: bytes) -> bytes:
    """Return the picture with the cells opened in which the other one differs."""
    return bytes([a if a == b else OPEN for a, b in zip(picture, other, strict=True)])
