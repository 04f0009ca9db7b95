"""One puzzle of a batch, on its way to a result."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from time import monotonic, thread_time
from typing import Any, NamedTuple, cast

from gridproof.core.budget import Budget, Postponed, Stopped, as_stop
from gridproof.core.decide import cut_off, decide
from gridproof.core.faults import described
from gridproof.core.question import Question
from gridproof.core.result import Cause, Findings, Result, Verdict
from gridproof.core.watchdog import within_limits
from gridproof.formats.document import Reading, attempt
from gridproof.formats.interruptions import ReadingStopped
from gridproof.formats.sources import Entry, Origin
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.models.validation import PuzzleError


class Job(NamedTuple):
    number: int  # its place in the batch, from 0
    source: str | None
    position: int
    puzzle: Reading | None  # None for a certificate that is to be verified
    earlier: Result | None = None  # from the run that is being resumed
    reading_seconds: float = 0
    certificate: Any = None  # a Folder to verify; or, for `prove`, to keep if it still holds
    origin: Origin = Origin()
    duplicate_of: Mapping[str, Any] | None = None
    task: "Task | None" = None  # in place of the question, which then gives only the limits

    def labelled(self, result: Result) -> Result:
        """With where the puzzle came from, and how it was read."""
        format, warnings = self.origin
        return Result.of(
            cast(Findings, vars(result)),
            {
                "source": self.source,
                "format": format,
                "warnings": warnings + result.warnings,
                "duplicate_of": self.duplicate_of,
            },
        )


Task = Callable[
    [Any, Budget], tuple[Verdict, object]
]  # it is given the job's puzzle, and makes an attachment
Done = tuple[Job, Result]
Answers = list[Result | None]  # one for each job of a chunk; None for a job that must be sent again
Returned = tuple[list[Job], Answers]


class BatchError(RuntimeError):
    """A batch cannot go on: its results file or its cluster is not usable."""


def jobs_for(entries: Iterable[Entry], question: Question) -> Iterator[Job]:
    # The wall clock would also run while a pipe is silent.
    clock = thread_time if question.time_limit else lambda: 0.0
    began = clock()
    for number, (source, position, puzzle, origin) in enumerate(entries):
        if question.expect and isinstance(puzzle, Puzzle):
            from gridproof.core.standards import expectation_of

            puzzle = error if isinstance(error := attempt(expectation_of, puzzle), PuzzleError) else puzzle
        yield Job(number, source, position, puzzle, None, clock() - began, None, origin)
        began = clock()


class Intake:
    """The jobs of a batch. `has_input` says whether the next can be read without waiting for a pipe."""

    def __init__(self, jobs: Iterator[Job], has_input: Callable[[], bool] = lambda: True) -> None:
        self._jobs, self._has_input = jobs, has_input
        self._put_back: deque[Job] = deque()
        self.has_ended = False

    def is_ready(self) -> bool:
        return bool(self._put_back) or (not self.has_ended and self._has_input())

    def take(self, most: int) -> list[Job]:
        """It waits for the first job only."""
        taken: list[Job] = []
        while len(taken) < most and (not taken or self.is_ready()):
            if job := self._put_back.popleft() if self._put_back else next(self._jobs, None):
                taken.append(job)
            else:
                self.has_ended = True
                break
        return taken

    def put_back(self, jobs: list[Job]) -> None:
        self._put_back.extendleft(reversed(jobs))
        self.has_ended &= not jobs


def answer(
    job: Job, question: Question, patience: float | None = None, report: Callable[[str], None] | None = None
) -> Result | None:
    """The job's result; None if that takes over `patience` seconds. One puzzle never stops the others."""
    if job.earlier:
        return job.earlier
    if isinstance(job.puzzle, PuzzleError):
        return result_of_unread(job.puzzle).replace(
            source=job.source, index=job.position, command=question.command, limits=question.limits
        )
    budget = Budget(
        question.time_limit, question.memory_limit, question.jobs, patience=patience, report=report
    )
    if job.reading_seconds > 0:
        budget.charge(job.reading_seconds)
    try:
        if job.task:
            return _of_task(job, job.task, question, budget)
        if job.puzzle is None or question.command == "prove":
            return _about_certificate(job, question, budget)
        return job.labelled(decide(job.puzzle, question, budget, job.source, job.position))
    except Postponed:
        return None
    except Exception as error:
        return unanswered(job, question, Stopped(described(error, job.puzzle), Cause.FAULT))


def result_of_unread(error: PuzzleError) -> Result:
    """Return the result for input that gave no puzzle."""
    if isinstance(error, ReadingStopped):
        return Result(verdict=Verdict.UNDECIDED, reason=str(error), cause=error.cause)
    return Result(verdict=Verdict.INVALID, reason=str(error))


def unanswered(job: Job, question: Question, stop: Stopped, seconds: float = 0.0) -> Result:
    if not isinstance(job.puzzle, Puzzle):
        return Result(source=job.source, command=question.command, reason=str(stop), cause=stop.cause)
    return job.labelled(cut_off(job.puzzle, question, stop)).replace(index=job.position, seconds=seconds)


def attachment_of(result: Result) -> Any:
    """From `prove`, the files to write. From `verify`, the statement, or the part that fails. Or a task's."""
    return getattr(result, "attachment", None)


class _WithAttachment(Result):
    __slots__ = ("attachment",)

    def __reduce__(self) -> tuple[Callable[..., Result], tuple[Result, object]]:
        return _attached, (Result(**vars(self)), attachment_of(self))


def _attached(result: Result, attachment: object) -> Result:
    object.__setattr__(carrier := _WithAttachment(**vars(result)), "attachment", attachment)
    return carrier


def _of_task(job: Job, task: Task, question: Question, budget: Budget) -> Result:
    began, attachment = monotonic(), None
    try:
        work = partial(task, job.puzzle, budget)
        verdict, attachment = within_limits(work, question.time_limit, question.memory_limit, budget)
        result = Result(verdict=verdict)
    except (Stopped, MemoryError) as stop:
        result = Result(reason=str(as_stop(stop)), cause=as_stop(stop).cause)
    except ValueError as error:
        result = Result(verdict=Verdict.INVALID, reason=str(error))
    about: Findings = {"name": getattr(job.puzzle, "name", None), "kind": getattr(job.puzzle, "kind", None)}
    result = job.labelled(result).replace(**about).replace(index=job.position, seconds=monotonic() - began)
    return _attached(result, attachment)


def _about_certificate(job: Job, question: Question, budget: Budget) -> Result:
    from gridproof.proofs.checking import verified

    if job.certificate and job.puzzle is None:
        return _attached(*verified(job.certificate, question))
    from gridproof.proofs.proving import certified

    assert isinstance(job.puzzle, Puzzle)
    if job.certificate and (kept := verified(job.certificate, question)[0]).puzzle_id == puzzle_id(
        job.puzzle
    ):
        result, files = (
            kept.replace(limits=question.limits, warnings=job.puzzle.warnings()),
            dict[str, bytes](),
        )
    else:
        result, files = certified(job.puzzle, question, budget)
    placed = job.labelled(result).replace(index=job.position, name=job.puzzle.name, command="prove")
    return _attached(placed, files)
