"""The order in which the kernel's methods take on a puzzle that line logic and probing leave open.

Effort is measured in sweeps and conflicts and never by the clock, so that a run can be repeated exactly.
"""

from collections.abc import Iterator
from itertools import cycle

from gridproof._kernel import Beliefs, ClauseSearch, Outcome, PartialGrid
from gridproof.core.budget import Budget
from gridproof.kinds.nonogram.line_logic import NO_END

PROBING_PATIENCE = 200_000  # revisions of a line without a find
_OPENING_CONFLICTS = 30  # enough for most pictures that people draw
_SWEEPS = (200, 100, 400)  # short runs suit some puzzles and long ones others
_CONFLICTS, _GROWTH = 800, 1.3
_NEARBY_CONFLICTS = 1000


def schedule(grid: PartialGrid, known: bytes | None, seed: int, budget: Budget) -> Iterator[bytes]:
    """Every solution, once. The first may be `known`, or found by beliefs; only clauses can end the list."""
    terminator = budget.terminator()
    clauses = ClauseSearch(grid, seed, terminator)
    outcome, guess = Outcome.FOUND if known else clauses.search(_OPENING_CONFLICTS, terminator), known
    beliefs = Beliefs(grid, seed) if outcome is Outcome.UNFINISHED and grid.colors() == 2 else None
    conflicts, sweeps = _CONFLICTS, cycle(_SWEEPS)
    while outcome is Outcome.UNFINISHED:
        if beliefs and beliefs.run(next(sweeps), terminator):
            outcome, guess = Outcome.FOUND, beliefs.picture()
            break
        if beliefs:  # a near miss is a good place to start from
            clauses.aim_at(beliefs.picture(), force_phases=False)
        outcome = clauses.search(conflicts, terminator)
        conflicts = min(int(conflicts * _GROWTH), 100_000)

    while outcome is Outcome.FOUND:
        solution, guess = guess or clauses.picture(), None
        yield solution
        clauses.exclude(solution)
        clauses.aim_at(solution, force_phases=True)  # another is usually a few cells away
        if (outcome := clauses.search(_NEARBY_CONFLICTS, terminator)) is Outcome.UNFINISHED:
            clauses.aim_at(solution, force_phases=False)
            outcome = clauses.search(NO_END, terminator)
