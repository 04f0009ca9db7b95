"""`repair`: make each puzzle unique, or find why it is impossible."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Job, Task
from gridproof.commands.inputs import Inputs
from gridproof.commands.limited import run_limited
from gridproof.core.clues.contract import require
from gridproof.core.clues.repairing import drop_spare_clues
from gridproof.core.decide import decide
from gridproof.core.faults import stop_for
from gridproof.core.outcomes import Repair
from gridproof.core.question import Question, known_grade
from gridproof.core.registry import kind_of
from gridproof.core.result import Result, Undecided, Verdict, undecided
from gridproof.core.standards import expectation_of
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.results.entries import result_of_unread, with_origin
from gridproof.system.budget import Budget
from gridproof.system.limits import Limits
from gridproof.system.watchdog import within_limits
from gridproof.utilities.errors import UsageError


class RepairRequest(NamedTuple):
    grade: str = "search"  # the hardest grade that is allowed; "search" allows any puzzle
    givens: bool = False  # whether to reveal cells, and leave the picture as it is
    exact: bool = False  # whether to go on until the repair is proved smallest
    minimal: bool = False  # whether to drop the clues that uniqueness does not need

    @classmethod
    def of(cls, grade: str | None, givens: bool, exact: bool, minimal: bool) -> "RepairRequest":
        """Make a request of the user's arguments, or raise UsageError."""
        grade = known_grade(grade or "search")
        if minimal and grade != "search":
            raise UsageError("minimal takes no grade, since dropping clues makes a puzzle harder")
        return cls(grade, givens, exact, minimal)


class RepairOutcome(NamedTuple):
    entry: Entry
    result: Result  # where the puzzle came from, with the repair's verdict and reason
    repair: Repair

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle for the repaired collection, or None if the entry could not be read.

        An impossible puzzle stays as it is, since any cure is a guess.
        """
        if self.repair.has_changed_the_puzzle and self.repair.puzzle:
            return self.repair.puzzle
        return self.entry.puzzle if isinstance(self.entry.puzzle, Puzzle) else None


def repair_one(puzzle: Puzzle, request: RepairRequest, limits: Limits) -> Repair:
    """Repair a puzzle, whatever its `expect` says. Raise PuzzleError if its kind cannot be repaired."""
    try:
        return run_limited(partial(_repair, puzzle, request), limits)
    except Undecided as error:
        return Repair(Verdict.UNDECIDED, str(error))


def _repair(puzzle: Puzzle, request: RepairRequest, budget: Budget) -> Repair:
    """Let the puzzle's kind repair it, and then drop the spare clues if that is asked for."""
    if request.minimal:
        require(puzzle, "made minimal", "without")
    if request.minimal and decide(puzzle, Question("check"), budget).verdict is Verdict.UNIQUE:
        repair = _no_repair(puzzle, Verdict.UNIQUE)
    else:
        repair = kind_of(puzzle).repair(puzzle, request.grade, request.givens, request.exact, budget)
    if repair.verdict is not Verdict.UNIQUE:
        return repair
    if not repair.has_changed_the_puzzle:
        repair = repair.replace(added=())
    return drop_spare_clues(puzzle, repair, budget) if request.minimal else repair


def _no_repair(puzzle: Puzzle, verdict: Verdict) -> Repair:
    return Repair(verdict, puzzle=puzzle, proved_smallest=True, lower_bound=0).replace(added=())


def repair_all(
    inputs: Inputs, request: RepairRequest, runner: Runner
) -> Generator[RepairOutcome, None, None]:
    """Repair those puzzles of a collection that need it, and yield the outcomes in the order of the input."""
    jobs = (_job(number, entry) for number, entry in enumerate(inputs.entries))
    with closing(runner.run(_Repairing(request), jobs)) as batch:
        for job, outcome in batch:
            entry = job.item
            if isinstance(outcome, Repair):
                repair, result = outcome, Result(verdict=outcome.verdict, reason=outcome.reason)
            else:
                repair, result = Repair(outcome.verdict, outcome.reason), outcome
            if isinstance(entry.puzzle, Puzzle):
                puzzle = entry.puzzle
                result = result.replace(name=puzzle.name, author=puzzle.author, kind=puzzle.kind)
                result = with_origin(result, entry)
            yield RepairOutcome(entry, result, repair)


def _job(number: int, entry: Entry) -> Job[Entry, Repair | Result]:
    if isinstance(entry.puzzle, PuzzleError):
        return Job(number, entry, result_of_unread(entry, entry.puzzle))
    return Job(number, entry)


class _Repairing(Task[Entry, Repair | Result]):
    """The outcome is a repair, or a result that says why there is none."""

    def __init__(self, request: RepairRequest) -> None:
        self._request = request

    def run(self, entry: Entry, budget: Budget) -> Repair:
        assert isinstance(entry.puzzle, Puzzle)
        budget.charge(entry.reading_seconds)
        repairing = partial(_repair_if_needed, entry.puzzle, self._request, budget)
        return within_limits(repairing, budget.limits, budget)

    def failed(self, entry: Entry, error: Exception, seconds: float) -> Result:
        if isinstance(error, PuzzleError):
            return Result(verdict=Verdict.INVALID, reason=str(error))
        return undecided(stop_for(error, entry.puzzle))


def _repair_if_needed(puzzle: Puzzle, request: RepairRequest, budget: Budget) -> Repair:
    """Repair a puzzle of a collection, unless it is fine as it is or is not meant to be unique."""
    kind = kind_of(puzzle)
    if "require" not in kind.options:  # these options are then meant for the collection's other kinds
        request = request._replace(grade="search", exact=False)
    hardest_grade = None if request.grade == "search" else request.grade
    result = decide(puzzle, Question("check", require=hardest_grade, expect=True), budget)
    if result.unmet and not _is_meant_to_be_unique(puzzle):
        return Repair(Verdict.WRONG, f"it is left as it is, and falls short: {'; '.join(result.unmet)}")
    # `unmet` is () if the puzzle meets its `expect` and the grade, and None if neither was applied.
    is_fine = result.unmet == () or (result.verdict is Verdict.UNIQUE and not hardest_grade)
    may_have_spare_clues = result.verdict is Verdict.UNIQUE and not puzzle.seeks_shortest
    if is_fine and not (request.minimal and may_have_spare_clues):
        return _no_repair(puzzle, result.verdict)
    if result.verdict is Verdict.UNDECIDED:
        return Repair(result.verdict, result.reason)
    try:
        repair = _repair(puzzle, request, budget)
    except PuzzleError as error:  # it is not of a sort that can be repaired
        return Repair(Verdict.INVALID if is_fine else result.verdict, str(error))
    if repair.puzzle and repair.has_changed_the_puzzle and "expect" in puzzle.notes:  # it keeps `expect`
        return repair.replace(puzzle=repair.puzzle.with_notes({"expect": puzzle.notes["expect"]}))
    return repair


def _is_meant_to_be_unique(puzzle: Puzzle) -> bool:
    """Tell whether the puzzle is not a click puzzle, and its `expect`, if any, allows a unique solution."""
    if puzzle.seeks_shortest:
        return False
    expected = expectation_of(puzzle)
    return expected.count in (None, 1) and expected.verdict not in (Verdict.MULTIPLE, Verdict.NONE)
