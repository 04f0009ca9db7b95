"""Making a nonogram unique, or easy enough, with as few edits as can be found. There are four phases:

1. A greedy search finds a first repair.
2. The implicit hitting set method raises a lower bound. It asks for the fewest edits that avoid all known
   obstacles, finds the obstacles that those edits leave, and repeats. If they leave none, they are a smallest
   repair.
3. A local search takes back a few edits of the best repair and completes it in another way, to find smaller
   repairs, neater ones, and alternatives.
4. The ordinary uniqueness check confirms each repair that is handed out.

repair_problem.py defines edit, obstacle and effort. A *speck* is an edit that touches no cell of its new
colour. A puzzle with no solution has no picture to edit: see diagnosis.py.
"""

import random
from contextlib import suppress
from math import inf

from gridproof.core.decide import decide
from gridproof.core.outcomes import Change, Repair
from gridproof.core.question import GRADES, Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring import greedy
from gridproof.kinds.nonogram.authoring.diagnosis import diagnose
from gridproof.kinds.nonogram.authoring.fewest_edits import ConflictsExhausted, FewestEdits
from gridproof.kinds.nonogram.authoring.repair_problem import Edits, RepairProblem
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_REPAIRS_WANTED = 4  # the best one and its alternatives
_CHECKING_SECONDS = 0.25  # beyond the time limit, to confirm what was found before it ran out

# The lower bound
_UNEDITED_SEARCH_EFFORT = 3_000_000  # for the search that may show that the puzzle needs no repair
_PROVING_EFFORT = 1_000_000
_ALTERNATIVES_EFFORT = 250_000  # once a repair is proved smallest
_PROVING_CONFLICTS = 30_000

# The local search
_IMPROVING_EFFORT = 1_000_000
_IMPROVING_ATTEMPTS = 200
_NEATENING_ATTEMPTS = 20  # when all that is left to gain is a repair with fewer specks
_MOST_EDITS_TAKEN_BACK = 4


def repair(puzzle: Nonogram, grade: str, reveals: bool, exact: bool, budget: Budget) -> Repair:
    """Return the best repair found, with alternatives; or, for an impossible puzzle, a diagnosis.

    `grade`, one of GRADES, is the hardest that the repaired puzzle may have. With `reveals`, the repair adds
    givens and keeps the picture. With `exact`, only the budget limits the search for a smallest repair.
    """
    picture = puzzle.stored_solution()
    if not picture:
        result = decide(puzzle, Question("solve", most=1), budget)
        if result.verdict is Verdict.NONE:
            return diagnose(puzzle, result.reason, budget)
        if result.verdict is Verdict.UNDECIDED:
            return Repair(result.verdict, result.reason)
        picture = result.solutions[0]

    problem = RepairProblem(puzzle, picture, grade, reveals, budget)
    search = _RepairSearch(problem, exact)
    reason_if_none = "no repair could be confirmed"
    try:
        search.run()
    except Stopped as stop:
        reason_if_none = str(stop)

    checking_budget = budget.extended(_CHECKING_SECONDS)
    confirmed = [edits for edits in search.best_repairs() if _confirm(problem, edits, checking_budget)]
    if not confirmed:
        return Repair(Verdict.UNDECIDED, reason_if_none, lower_bound=search.lower_bound)
    best, *alternatives = confirmed
    return Repair(
        Verdict.UNIQUE,
        puzzle=problem.puzzle_after(best),
        changes=_as_changes(problem, best),
        proved_smallest=len(best) == search.lower_bound,
        lower_bound=search.lower_bound,
        alternatives=tuple(_as_changes(problem, edits) for edits in alternatives),
    )


class _RepairSearch:
    """Collects repairs, and a `lower_bound` on their size. Both still hold if a limit stops `run`."""

    def __init__(self, problem: RepairProblem, exact: bool) -> None:
        self.lower_bound = 0
        self._problem = problem
        self._exact = exact
        self._effort = problem.effort
        self._repairs: list[dict[int, int]] = []
        self._rng = random.Random(0)  # a fixed seed, so that a repair can be repeated exactly

    def run(self) -> None:
        """Run the greedy search, the hitting set method and the local search."""
        first = greedy.first_repair(self._problem, self._rng)
        self._record(first)
        if not first:  # the puzzle needs no edit
            return
        # Each phase ends by itself between its steps. These limits are for one step that takes far too long.
        proving_limit = inf if self._exact else _UNEDITED_SEARCH_EFFORT + _PROVING_EFFORT
        with self._effort.limited_to(proving_limit), suppress(ConflictsExhausted):
            self._raise_lower_bound()
        with self._effort.limited_to(1.2 * _IMPROVING_EFFORT):
            self._search_locally()

    def best_repairs(self) -> list[dict[int, int]]:
        """Return the few best repairs so far: the smallest first, and then those with the fewest specks."""
        ranked = sorted(self._repairs, key=lambda edits: (len(edits), self._count_specks(edits)))
        return ranked[:_REPAIRS_WANTED]

    def _raise_lower_bound(self) -> None:
        """Raise the lower bound until it meets a repair, and then look for other repairs of that size."""
        problem = self._problem
        maxsat = FewestEdits(problem, max_conflicts=None if self._exact else _PROVING_CONFLICTS)
        effort_limit = inf if self._exact else self._effort.spent + _PROVING_EFFORT
        is_sound = True  # the optimum is a lower bound only while no possible repair has been ruled out
        edits: dict[int, int] | None = {}  # the optimum of the MaxSAT problem; None if it has no solution
        while edits is not None and self._effort.spent < effort_limit and len(edits) <= self._upper_bound():
            if is_sound:
                self.lower_bound = len(edits)
            if self.lower_bound == self._upper_bound():
                effort_limit = min(effort_limit, self._effort.spent + _ALTERNATIVES_EFFORT)
                if sum(len(known) == self.lower_bound for known in self._repairs) >= _REPAIRS_WANTED:
                    return
            obstacles = list(problem.obstacles(edits, self._first_search_effort(edits)))
            for obstacle in obstacles:
                maxsat.require_change(problem.zone(obstacle, edits), edits)
                if not obstacle.is_proved:  # its clause may rule out a true repair
                    is_sound = False
            if not obstacles:
                self._record(edits)
                if not edits:  # the puzzle needs no repair, so there are no alternatives to find
                    return
                maxsat.require_change(list(edits), edits)  # so that the next optimum is another one
                is_sound = False
            edits = maxsat.solve()

    def _first_search_effort(self, edits: Edits) -> float:
        """Return the effort for the first search for another solution under these edits.

        With 0, that search gets only its usual number of conflicts (see `RepairProblem.obstacles`).
        """
        if self._exact:
            return inf
        return 0 if edits else _UNEDITED_SEARCH_EFFORT

    def _search_locally(self) -> None:
        """Again and again, take back a few edits of the best repair, and complete it in another way."""
        effort_limit = self._effort.spent + _IMPROVING_EFFORT
        for attempt in range(_IMPROVING_ATTEMPTS):
            best = self.best_repairs()[0]
            if self._effort.spent > effort_limit or self._is_good_enough(best, attempt):
                return
            how_many = min(len(best), self._rng.randint(1, _MOST_EDITS_TAKEN_BACK))
            taken_back = self._rng.sample(sorted(best), how_many)
            kept = {cell: color for cell, color in best.items() if cell not in taken_back}
            # Barring one of those cells keeps the greedy search from simply restoring the same repair.
            edits = greedy.complete_repair(
                self._problem, kept, self._rng, barred_cells=taken_back[:1], avoid_specks=attempt % 2 == 0
            )
            if edits is not None:
                self._record(edits)

    def _is_good_enough(self, best: Edits, attempts_made: int) -> bool:
        """Tell whether the local search has too little left to gain."""
        if not best:
            return True
        if len(best) != self.lower_bound or len(self._repairs) < _REPAIRS_WANTED:
            return False
        return attempts_made > _NEATENING_ATTEMPTS or self._count_specks(best) == 0

    def _upper_bound(self) -> int:
        """Return the size of the smallest repair so far."""
        return min(map(len, self._repairs))

    def _count_specks(self, edits: Edits) -> int:
        return sum(self._problem.is_speck(cell, color) for cell, color in edits.items())

    def _record(self, edits: dict[int, int]) -> None:
        if edits not in self._repairs:
            self._repairs.append(edits)


def _confirm(problem: RepairProblem, edits: Edits, budget: Budget) -> bool:
    """Run the ordinary check on a repair. Return False if it is undecided, and raise if it disagrees."""
    question = Question("check", grade=problem.grade != "search")  # no grade is harder than `search`
    result = decide(problem.puzzle_after(edits), question, budget)
    if result.verdict is Verdict.UNDECIDED:
        return False
    is_too_hard = result.grade is not None and GRADES.index(result.grade) > GRADES.index(problem.grade)
    if result.verdict is not Verdict.UNIQUE or is_too_hard:
        raise InternalFault(f"a repaired puzzle is {result.grade or result.verdict}")
    return True


def _as_changes(problem: RepairProblem, edits: Edits) -> tuple[Change, ...]:
    """Describe edits for the user, in reading order."""
    changes = []
    for cell, color in sorted(edits.items()):
        y, x = divmod(cell, problem.puzzle.width)
        before = UNKNOWN if problem.reveals else problem.keys[problem.original[cell]]
        changes.append(Change(row=y + 1, column=x + 1, before=before, after=problem.keys[color]))
    return tuple(changes)
