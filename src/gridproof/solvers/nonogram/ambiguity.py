"""The cells on which all solutions agree, found without listing the solutions."""

from collections.abc import Sequence

from gridproof._kernel import ClauseSearch, Grid, Outcome
from gridproof.models import puzzle as puzzles
from gridproof.models.nonogram import Nonogram
from gridproof.result import InternalFault
from gridproof.solvers.budget import Budget
from gridproof.solvers.nonogram.line_logic import NO_END, OPEN, LineLogic
from gridproof.solvers.nonogram.schedule import PROBING_PATIENCE


def ambiguous_picture(puzzle: Nonogram, solutions: Sequence[puzzles.Grid], budget: Budget) -> puzzles.Grid:
    """Row strings with ? where the solutions differ. Each such cell is shown by two checked solutions."""
    logic = LineLogic(puzzle, budget)
    logic.grid.probe(PROBING_PATIENCE, budget.pulse())
    known = list(map(logic.encode, solutions))
    common = common_cells(logic.grid, known, budget, NO_END)
    assert common is not None
    for solution in known:
        if fault := puzzle.fault_in(logic.decode(solution)):
            raise InternalFault(f"the search for ambiguous cells gave a wrong solution: {fault}")
    return logic.decode(common)


def common_cells(grid: Grid, known: list[bytes], budget: Budget, conflicts: int) -> bytes | None:
    """The picture of the cells on which all solutions agree, or None if a step takes over `conflicts`.

    Each step asks for a solution that differs in a cell on which all so far agree, and adds it to `known`.
    """
    pulse = budget.pulse()
    common = known[0]
    for solution in known:
        common = _agreement(common, solution)
    clauses = ClauseSearch(grid, 0, pulse)
    while True:
        clauses.exclude(common)
        clauses.aim_at(known[-1], cling=False)
        outcome = clauses.search(conflicts, pulse)
        if outcome is not Outcome.FOUND:
            return common if outcome is Outcome.EXHAUSTED else None
        known.append(clauses.picture())
        common = _agreement(common, known[-1])


def _agreement(picture: bytes, other: bytes) -> bytes:
    return bytes([a if a == b else OPEN for a, b in zip(picture, other, strict=True)])
