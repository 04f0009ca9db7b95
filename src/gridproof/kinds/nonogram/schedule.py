"""The order in which the kernel's methods take on a puzzle that line logic and probing leave open.

Effort is measured in sweeps and conflicts and never by the clock, so that a run can be repeated exactly.
"""

from collections.abc import Iterator
from itertools import count
from math import inf

from gridproof._kernel import Beliefs, ClauseSearch, Outcome, PartialGrid, Terminator
from gridproof.kinds.nonogram.line_logic import NO_END
from gridproof.system.budget import Budget

PROBING_PATIENCE = 200_000  # revisions of a line without a find
_OPENING_CONFLICTS = 30  # enough for most pictures that people draw
_FIRST_SWEEPS, _MOST_SWEEPS, _GROWTH = 24, 2000, 1.4
_CLAUSE_SHARE, _MOST_BONUS, _SMALL_GRID = 0.08, 60_000, 8000
_COHESIONS = (0.0, 1.0)  # one suits noise, and the other drawings
_BYTES_A_BELIEF = 200  # there is one for each cell and ink; they may take a quarter of the memory
_SLICE = 50  # conflicts
_NEARBY_CONFLICTS = 1000


def schedule(grid: PartialGrid, known: bytes | None, seed: int, budget: Budget) -> Iterator[bytes]:
    """Every solution, once. The first may be `known`, or found by beliefs; only clauses can end the list."""
    terminator = budget.terminator()
    clauses = ClauseSearch(grid, seed, terminator)
    solution = known or _first_solution(grid, clauses, seed, budget)
    while solution:
        yield solution
        clauses.exclude(solution)
        clauses.aim_at(solution, force_phases=True)  # another is usually a few cells away
        if (outcome := clauses.search(_NEARBY_CONFLICTS, terminator)) is Outcome.UNFINISHED:
            clauses.aim_at(solution, force_phases=False)
            outcome = clauses.search(NO_END, terminator)
        solution = clauses.picture() if outcome is Outcome.FOUND else None


def _first_solution(grid: PartialGrid, clauses: ClauseSearch, seed: int, budget: Budget) -> bytes | None:
    """Beliefs and clauses take ever longer turns, and each near miss of the one is where the other starts."""
    terminator = budget.terminator()
    outcome = clauses.search(_OPENING_CONFLICTS, terminator)
    if outcome is Outcome.UNFINISHED and not (grid.is_exact() and _has_room_for_beliefs(grid, budget)):
        outcome = clauses.search(NO_END, terminator)
    beliefs = Beliefs(grid, seed, terminator) if outcome is Outcome.UNFINISHED else None
    sweeps: float = _FIRST_SWEEPS
    misses = dict.fromkeys(_COHESIONS, 0)  # of the last run with each
    turns, fewest_misses = count(1), inf
    while beliefs and outcome is Outcome.UNFINISHED:
        # The one that came less close has another try at the turns 4, 8, 16, and so on.
        is_retry = (turn := next(turns)) >= 4 and turn.bit_count() == 1
        cohesion = (max if is_retry else min)(misses, key=misses.__getitem__)
        misses[cohesion] = beliefs.run(int(sweeps), cohesion, terminator)
        if misses[cohesion] == 0 and _solves(beliefs.picture(), grid, terminator):
            return beliefs.picture()
        if misses[cohesion] < fewest_misses:
            fewest_misses = misses[cohesion]
            clauses.aim_at(beliefs.picture(), force_phases=False)
        end_of_turn = clauses.work() + _clauses_turn(sweeps, beliefs.work_per_sweep())
        while outcome is Outcome.UNFINISHED and clauses.work() < end_of_turn:
            outcome = clauses.search(_SLICE, terminator)
        sweeps = min(sweeps * _GROWTH, _MOST_SWEEPS)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _clauses_turn(sweeps: float, work_per_sweep: int) -> float:
    """In propagations. It is at least a third of the time.

    Beliefs mostly succeed early or not at all, so later turns favour clauses; but not on a large open grid,
    where clauses seldom succeed.
    """
    late_bonus = min(_MOST_BONUS, _MOST_BONUS * (_SMALL_GRID / work_per_sweep) ** 3) * sweeps / _MOST_SWEEPS
    return sweeps * (_CLAUSE_SHARE * work_per_sweep + late_bonus)


def _has_room_for_beliefs(grid: PartialGrid, budget: Budget) -> bool:
    return len(grid.picture()) * (grid.colors() - 1) * _BYTES_A_BELIEF <= budget.memory_limit * 2**20 / 4


def _solves(picture: bytes, grid: PartialGrid, terminator: Terminator) -> bool:
    (trial := grid.copy()).assign(picture)
    return trial.propagate(terminator)
