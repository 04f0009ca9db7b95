"""The search of a grid that line logic and probing leave open, by two methods that take turns.

The clause search is a SAT solver. It is complete, so it alone can show that no further solution exists.
Belief propagation only guesses, but on a hard puzzle it often finds a first solution far sooner. The two take
ever longer turns until one succeeds, and the clause search starts from the best guess so far. All later
solutions come from the clause search.

Effort is measured in iterations and conflicts, and never by the clock, so that a run can be repeated exactly.
Each method also counts its *work*, in a unit of its own. For the clause search, a unit is one literal
propagated or one long clause read. For belief propagation, it is some ten nanoseconds.
"""

from collections.abc import Iterator
from math import inf

from gridproof._kernel import BeliefPropagation, ClauseSearch, Outcome, PartialGrid, Terminator
from gridproof.kinds.nonogram.line_logic import UNLIMITED
from gridproof.system.budget import Budget

# For the probing in native.py, ambiguity.py and evidence.py, which comes before a search. Probing gives up
# after this many revisions that rule nothing out. A *revision* is one run of line logic on one line.
PROBING_PATIENCE = 200_000

# The clause search
_OPENING_CONFLICTS = 30  # before the first turn; enough for most pictures that people draw
_CONFLICTS_IN_A_SLICE = 50  # a turn is made of slices, and can end after each
_CONFLICTS_NEAR_A_SOLUTION = 1000  # for a search that keeps returning to the previous solution's colours
_CLAUSE_WORK_RATIO = 0.08  # units of its work for each unit of the work of belief propagation
_MOST_LATE_BONUS = 60_000  # units of its work for each iteration; see `_clause_work_in_turn`
_SMALL_GRID_WORK = 8000  # a grid is small if one iteration of belief propagation takes at most this work

# Belief propagation
_FIRST_ITERATIONS = 24  # in its first turn
_MOST_ITERATIONS = 2000  # in one turn
_TURN_GROWTH = 1.4  # the factor by which the iterations grow from one turn to the next
_COHESIONS = (0.0, 1.0)  # how much it favours pictures that look drawn; 0 suits noise, and 1 drawings
_BYTES_PER_BELIEF = 200  # there is one for each cell and ink
_BELIEF_MEMORY_SHARE = 0.25  # of the memory limit


def search_solutions(grid: PartialGrid, known: bytes | None, seed: int, budget: Budget) -> Iterator[bytes]:
    """Yield every solution once, as a kernel picture (see codec.py). If one is `known`, it comes first."""
    terminator = budget.terminator()
    clauses = ClauseSearch(grid, seed, terminator)
    solution = known or _first_solution(grid, clauses, seed, budget)
    while solution:
        yield solution
        solution = _next_solution(clauses, solution, terminator)


def _next_solution(clauses: ClauseSearch, previous: bytes, terminator: Terminator) -> bytes | None:
    """Exclude the previous solution, and return another, or None if there is none."""
    clauses.exclude(previous)
    clauses.set_phases(previous, force_phases=True)  # another is usually a few cells away
    outcome = clauses.search(_CONFLICTS_NEAR_A_SOLUTION, terminator)
    if outcome is Outcome.UNFINISHED:
        clauses.set_phases(previous, force_phases=False)
        outcome = clauses.search(UNLIMITED, terminator)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _first_solution(grid: PartialGrid, clauses: ClauseSearch, seed: int, budget: Budget) -> bytes | None:
    """Return any solution, or None if there is none."""
    terminator = budget.terminator()
    outcome = clauses.search(_OPENING_CONFLICTS, terminator)
    if outcome is Outcome.UNFINISHED:
        # Belief propagation needs every block's length. `is_exact` says that no length or clue is missing.
        if grid.is_exact() and _has_room_for_beliefs(grid, budget):
            return _take_turns(grid, clauses, BeliefPropagation(grid, seed, terminator), terminator)
        outcome = clauses.search(UNLIMITED, terminator)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _take_turns(
    grid: PartialGrid, clauses: ClauseSearch, beliefs: BeliefPropagation, terminator: Terminator
) -> bytes | None:
    """Alternate the two methods until one finds a solution. Return None if the clauses show there is none."""
    iterations: float = _FIRST_ITERATIONS
    # The number of wrong lines in the last guess with each cohesion. It starts at 0, the best score, so
    # that each cohesion is tried once before the better one is preferred.
    wrong_lines = dict.fromkeys(_COHESIONS, 0)
    fewest_wrong_lines = inf
    turn = 0
    outcome = Outcome.UNFINISHED
    while outcome is Outcome.UNFINISHED:
        turn += 1
        cohesion = _choose_cohesion(turn, wrong_lines)
        wrong_lines[cohesion] = beliefs.run(int(iterations), cohesion, terminator)
        if wrong_lines[cohesion] == 0 and _is_solution(beliefs.picture(), grid, terminator):
            return beliefs.picture()
        if wrong_lines[cohesion] < fewest_wrong_lines:
            fewest_wrong_lines = wrong_lines[cohesion]
            clauses.set_phases(beliefs.picture(), force_phases=False)
        end_of_turn = clauses.work() + _clause_work_in_turn(iterations, beliefs.work_per_iteration())
        while outcome is Outcome.UNFINISHED and clauses.work() < end_of_turn:
            outcome = clauses.search(_CONFLICTS_IN_A_SLICE, terminator)
        iterations = min(iterations * _TURN_GROWTH, _MOST_ITERATIONS)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _choose_cohesion(turn: int, wrong_lines: dict[float, int]) -> float:
    """Return the cohesion whose last guess was better. The worse gets another try in turns 4, 8, 16, ..."""
    is_power_of_two = turn.bit_count() == 1
    if turn >= 4 and is_power_of_two:
        return max(wrong_lines, key=lambda cohesion: wrong_lines[cohesion])
    return min(wrong_lines, key=lambda cohesion: wrong_lines[cohesion])


def _clause_work_in_turn(iterations: float, work_per_iteration: int) -> float:
    """Return how much work the clause search gets after this many iterations of belief propagation.

    A unit of the clause search's work takes several times as long as a unit of belief propagation's. So
    `_CLAUSE_WORK_RATIO`, small as it is, gives the clause search at least about a third of the time.

    Belief propagation mostly succeeds early or not at all. So the clause search also gets a *late bonus*:
    extra work for each iteration, which grows with the length of the turn. On a large open grid the clause
    search seldom succeeds, and the cube makes the bonus fade quickly there: it is an eighth at twice
    `_SMALL_GRID_WORK`.
    """
    full_bonus = min(_MOST_LATE_BONUS, _MOST_LATE_BONUS * (_SMALL_GRID_WORK / work_per_iteration) ** 3)
    late_bonus = full_bonus * iterations / _MOST_ITERATIONS
    return iterations * (_CLAUSE_WORK_RATIO * work_per_iteration + late_bonus)


def _has_room_for_beliefs(grid: PartialGrid, budget: Budget) -> bool:
    inks = grid.colors() - 1
    bytes_needed = len(grid.picture()) * inks * _BYTES_PER_BELIEF
    return bytes_needed <= _BELIEF_MEMORY_SHARE * budget.memory_limit * 2**20  # the limit is in megabytes


def _is_solution(picture: bytes, grid: PartialGrid, terminator: Terminator) -> bool:
    trial = grid.copy()
    trial.assign(picture)
    return trial.propagate(terminator)
