"""The search of a grid that line logic and probing leave open, by two methods that take turns.

The clause search is a SAT solver. It is complete, so it alone can show that no further solution exists.
Belief propagation (guessing.py) only guesses, but on a hard puzzle it often finds a first solution far
sooner. The two take turns until one succeeds, and the clause search starts from the best guess so far. All
later solutions come from the clause search.

Effort is measured in iterations and conflicts, and never by the clock, so that a run can be repeated exactly.
Each method also counts its *work*, in a unit of its own. For the clause search, a unit is one literal
propagated or one long clause read. For belief propagation, it is some ten nanoseconds.
"""

from collections.abc import Iterator

from gridproof._kernel import ClauseSearch, Outcome, PartialGrid, Terminator
from gridproof.kinds.nonogram.guessing import Guesser, can_guess
from gridproof.kinds.nonogram.line_logic import UNLIMITED
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget

# For the probing in native.py, ambiguity.py and evidence.py, which comes before a search. Probing gives up
# after this many revisions that rule nothing out. A *revision* is one run of line logic on one line.
PROBING_PATIENCE = 50_000

_OPENING_CONFLICTS = 30  # before the turns begin
_CONFLICTS_IN_A_SLICE = 50  # a turn is made of slices, and can end after each
_CONFLICTS_NEAR_A_SOLUTION = 1000  # another is usually a few cells away
_CONFLICTS_NEAR_A_GUESS = 100  # a guess with few wrong lines may be a few cells from a solution

# See `_clause_work_in_turn`.
_CLAUSE_WORK_RATIO = 0.1
_MOST_LATE_RATIO = 0.5
_LATE_RUNS = 30
_SMALL_GRID_WORK = 5000


def search_solutions(
    puzzle: Nonogram, grid: PartialGrid, known: bytes | None, seed: int, budget: Budget
) -> Iterator[bytes]:
    """Yield every solution once, as a kernel picture (see codec.py). If one is `known`, it comes first."""
    terminator = budget.terminator()
    clauses = ClauseSearch(grid, seed, terminator)
    solution = known or _first_solution(puzzle, grid, clauses, seed, budget)
    while solution:
        yield solution
        solution = _next_solution(clauses, solution, terminator)


def _next_solution(clauses: ClauseSearch, previous: bytes, terminator: Terminator) -> bytes | None:
    """Exclude the previous solution, and return another, or None if there is none."""
    clauses.exclude(previous)
    outcome = _search_near(clauses, previous, _CONFLICTS_NEAR_A_SOLUTION, terminator)
    if outcome is Outcome.UNFINISHED:
        outcome = clauses.search(UNLIMITED, terminator)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _search_near(clauses: ClauseSearch, picture: bytes, conflicts: int, terminator: Terminator) -> Outcome:
    """Search while always returning to a picture's colours. Any later search only starts from them."""
    clauses.set_phases(picture, force_phases=True)
    outcome = clauses.search(conflicts, terminator)
    if outcome is Outcome.UNFINISHED:
        clauses.set_phases(picture, force_phases=False)
    return outcome


def _first_solution(
    puzzle: Nonogram, grid: PartialGrid, clauses: ClauseSearch, seed: int, budget: Budget
) -> bytes | None:
    """Return any solution, or None if there is none."""
    terminator = budget.terminator()
    outcome = clauses.search(_OPENING_CONFLICTS if can_guess(puzzle, budget) else UNLIMITED, terminator)
    if outcome is Outcome.UNFINISHED:
        return _take_turns(clauses, Guesser(puzzle, grid, seed, budget), terminator)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _take_turns(clauses: ClauseSearch, guesser: Guesser, terminator: Terminator) -> bytes | None:
    """Alternate the two methods until one finds a solution. Return None if the clauses show there is none."""
    outcome = Outcome.UNFINISHED
    end_of_turn: float = clauses.work()
    while outcome is Outcome.UNFINISHED:
        earlier_guess = guesser.best_guess
        if solution := guesser.run():
            return solution
        if guesser.best_guess != earlier_guess:
            outcome = _search_near(clauses, guesser.best_guess, _CONFLICTS_NEAR_A_GUESS, terminator)
        end_of_turn += _clause_work_in_turn(guesser)
        while outcome is Outcome.UNFINISHED and clauses.work() < end_of_turn:
            outcome = clauses.search(_CONFLICTS_IN_A_SLICE, terminator)
    return clauses.picture() if outcome is Outcome.FOUND else None


def _clause_work_in_turn(guesser: Guesser) -> float:
    """Return how much work the clause search gets after the last run of belief propagation.

    A unit of the clause search's work takes several times as long as a unit of belief propagation's. So
    `_CLAUSE_WORK_RATIO`, small as it is, gives the clause search about a fifth of the time.

    Belief propagation mostly succeeds early or not at all. So the ratio rises by up to `_MOST_LATE_RATIO`
    over the first `_LATE_RUNS`. On a large open grid the clause search seldom succeeds, and the cube makes
    that rise fade quickly there: it is an eighth where an iteration takes twice `_SMALL_GRID_WORK`.
    """
    lateness = min(1, guesser.runs / _LATE_RUNS)
    smallness = min(1, _SMALL_GRID_WORK / guesser.work_per_iteration) ** 3
    ratio = _CLAUSE_WORK_RATIO + _MOST_LATE_RATIO * lateness * smallness
    return ratio * guesser.iterations * guesser.work_per_iteration
