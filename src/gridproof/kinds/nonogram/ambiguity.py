"""The cells on which all solutions agree, found without listing the solutions."""

from collections.abc import Sequence

from gridproof._kernel import ClauseSearch, Outcome, PartialGrid
from gridproof.core.result import InternalFault
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import NO_END, LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.system.budget import Budget


def ambiguous_picture(puzzle: Nonogram, solutions: Sequence[Grid], budget: Budget) -> Grid:
    """Row strings with ? where the solutions differ. Each such cell is shown by two checked solutions."""
    logic = LineLogic(puzzle, budget)
    logic.grid.probe(PROBING_PATIENCE, budget.terminator())
    known = list(map(logic.encode, solutions))
    common = common_cells(logic.grid, known, budget, NO_END)
    assert common is not None
    for solution in known:
        if fault := puzzle.fault_in(logic.decode(solution)):
            raise InternalFault(f"the search for ambiguous cells gave a wrong solution: {fault}")
    return logic.decode(common)


def common_cells(grid: PartialGrid, known: list[bytes], budget: Budget, conflicts: int) -> bytes | None:
    """The picture of the cells on which all solutions agree, or None if a step takes over `conflicts`.

    Each step asks for a solution that differs in a cell on which all so far agree, and adds it to `known`.
    """
    terminator = budget.terminator()
    common = known[0]
    for solution in known:
        common = _agreement(common, solution)
    clauses = ClauseSearch(grid, 0, terminator)
    while True:
        clauses.exclude(common)
        clauses.aim_at(known[-1], force_phases=False)
        outcome = clauses.search(conflicts, terminator)
        if outcome is not Outcome.FOUND:
            return common if outcome is Outcome.EXHAUSTED else None
        known.append(clauses.picture())
        common = _agreement(common, known[-1])


def _agreement(picture: bytes, other: bytes) -> bytes:
    return bytes([a if a == b else OPEN for a, b in zip(picture, other, strict=True)])
