"""Making a nonogram unique, or easy enough, with as few edits as can be found."""

import random
from contextlib import suppress
from math import inf

from gridproof.core.decide import decide
from gridproof.core.outcomes import Change, Repair
from gridproof.core.question import GRADES, Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring import greedy
from gridproof.kinds.nonogram.authoring.canvas import Canvas, Edits
from gridproof.kinds.nonogram.authoring.diagnosis import diagnose
from gridproof.kinds.nonogram.authoring.fewest_edits import FewestEdits, TooHard
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_WANTED = 4  # the repair and its alternatives
_PROVING_EFFORT, _IMPROVING_EFFORT = 1_000_000, 1_000_000
_FIRST_LOOK_EFFORT = 3_000_000  # to show that the puzzle needs no repair
_NEATENING_ATTEMPTS = 20
_PROVING_CONFLICTS = 30_000
_CHECKING_SECONDS = 0.25  # for the last check of what was found before the time ran out


def repair(puzzle: Nonogram, grade: str, reveals: bool, exact: bool, budget: Budget) -> Repair:
    if not (picture := puzzle.stored_solution()):
        result = decide(puzzle, Question("solve", 1), budget)
        if result.verdict is Verdict.NONE:
            return diagnose(puzzle, result.reason, budget)
        if result.verdict is Verdict.UNDECIDED:
            return Repair(result.verdict, result.reason)
        picture = result.solutions[0]
    search, stopped = _Search(Canvas(puzzle, picture, grade, reveals, budget)), None
    try:
        search.run(exact)
    except Stopped as stop:
        stopped = str(stop)
    last_look = budget.extended(_CHECKING_SECONDS)
    good = [edits for edits in search.best() if _confirmed(search.canvas, edits, last_look)]
    if not good:
        return Repair(
            Verdict.UNDECIDED, stopped or "no repair could be confirmed", lower_bound=search.lower_bound
        )
    changes, *alternatives = (_changes(search.canvas, edits) for edits in good)
    return Repair(
        Verdict.UNIQUE,
        puzzle=search.canvas.puzzle_after(good[0]),
        changes=changes,
        proved_smallest=len(changes) == search.lower_bound,
        lower_bound=search.lower_bound,
        alternatives=tuple(alternatives),
    )


class _Search:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.lower_bound = canvas, 0
        self._found: list[dict[int, int]] = []
        self._rng = random.Random(0)

    def best(self) -> list[dict[int, int]]:
        return sorted(self._found, key=lambda edits: (len(edits), self._specks(edits)))[:_WANTED]

    def _specks(self, edits: Edits) -> int:
        return sum(self.canvas.is_speck(cell, color) for cell, color in edits.items())

    def run(self, exact: bool) -> None:
        self._add(greedy.first_repair(self.canvas, self._rng))
        if self._found == [{}]:
            return
        # These two end by themselves between steps. The allowance is for a step that is out of all measure.
        with self.canvas.allowing(inf if exact else _FIRST_LOOK_EFFORT + _PROVING_EFFORT):
            self._prove(exact)
        with self.canvas.allowing(1.2 * _IMPROVING_EFFORT):
            self._improve()

    def _improve(self) -> None:
        end = self.canvas.effort + _IMPROVING_EFFORT
        for attempt in range(200):
            edits = self.best()[0]
            enough = len(edits) == self.lower_bound and len(self._found) >= _WANTED
            if (
                (enough and (attempt > _NEATENING_ATTEMPTS or not self._specks(edits)))
                or not edits
                or self.canvas.effort > end
            ):
                return
            # Take back a few edits, and mend the picture some other way.
            undone = self._rng.sample(sorted(edits), min(len(edits), self._rng.randint(1, 4)))
            kept = {cell: color for cell, color in edits.items() if cell not in undone}
            self._add(
                greedy.completed(self.canvas, kept, self._rng, barred=undone[:1], neat=attempt % 2 == 0)
            )

    def _prove(self, exact: bool) -> None:
        """Raises the lower bound until it meets a repair, and then looks for others of that size."""
        canvas = self.canvas
        fewest = FewestEdits(canvas, None if exact else _PROVING_CONFLICTS)
        end = inf if exact else canvas.effort + _PROVING_EFFORT
        edits: dict[int, int] | None = {}
        sound = True  # until something is forbidden that may be a repair
        with suppress(TooHard):
            while edits is not None and canvas.effort < end and len(edits) <= len(self.best()[0]):
                if sound:
                    self.lower_bound = len(edits)
                if self.lower_bound == len(self.best()[0]):
                    end = min(end, canvas.effort + _PROVING_EFFORT // 4)
                    if sum(len(found) == self.lower_bound for found in self._found) >= _WANTED:
                        return
                obstacles = list(
                    canvas.obstacles(edits, inf if exact else 0 if edits else _FIRST_LOOK_EFFORT)
                )
                for obstacle in obstacles:
                    sound &= obstacle.certain
                    fewest.forbid(canvas.zone(obstacle, edits), edits)
                if not obstacles:
                    self._add(edits)
                    if not edits:
                        return
                    fewest.forbid(list(edits), edits)
                    sound = False
                edits = fewest.smallest()

    def _add(self, edits: dict[int, int] | None) -> None:
        if edits is not None and edits not in self._found:
            self._found.append(edits)


def _confirmed(canvas: Canvas, edits: Edits, budget: Budget) -> bool:
    """The ordinary checker has the last word."""
    result = decide(canvas.puzzle_after(edits), Question("check", grade=canvas.grade != "search"), budget)
    if result.verdict is Verdict.UNDECIDED:
        return False
    too_hard = GRADES.index(result.grade or "line") > GRADES.index(canvas.grade)
    if result.verdict is not Verdict.UNIQUE or too_hard:
        raise InternalFault(f"a repaired puzzle is {result.grade or result.verdict}")
    return True


def _changes(canvas: Canvas, edits: Edits) -> tuple[Change, ...]:
    keys, width = canvas.keys, canvas.puzzle.width
    return tuple(
        Change(
            cell // width + 1,
            cell % width + 1,
            UNKNOWN if canvas.reveals else keys[canvas.original[cell]],
            keys[color],
        )
        for cell, color in sorted(edits.items())
    )
