"""One puzzle of a batch, on its way to a result."""

from collections.abc import Callable
from typing import NamedTuple

from gridproof.formats.document import Reading
from gridproof.models.validation import PuzzleError
from gridproof.result import FAULT, Result, Verdict, puzzle_id
from gridproof.solvers.budget import Budget, Postponed
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Question


class Job(NamedTuple):
    number: int  # its place in the batch, from 0
    source: str | None
    position: int
    puzzle: Reading
    earlier: Result | None = None  # from the run that is being resumed


Done = tuple[Job, Result]


class BatchError(RuntimeError):
    """A batch cannot go on: its results file or its cluster is not usable."""


def answer(
    job: Job, question: Question, patience: float | None = None, report: Callable[[str], None] | None = None
) -> Result | None:
    """The job's result; None if that takes over `patience` seconds. One puzzle never stops the others."""
    if job.earlier:
        return job.earlier
    if isinstance(job.puzzle, PuzzleError):
        return unanswered(job, question, str(job.puzzle))
    budget = Budget(
        question.time_limit, question.memory_limit, question.jobs, patience=patience, report=report
    )
    try:
        return decide(job.puzzle, question, budget, job.source, job.position)
    except Postponed:
        return None
    except Exception as error:
        return unanswered(job, question, f"{FAULT}: {str(error) or type(error).__name__}")


def unanswered(job: Job, question: Question, reason: str, seconds: float = 0.0) -> Result:
    result = Result(
        source=job.source,
        index=job.position,
        command=question.command,
        limits=question.limits,
        reason=reason,
        seconds=seconds,
    )
    if isinstance(job.puzzle, PuzzleError):
        return result.replace(verdict=Verdict.INVALID)
    return result.replace(name=job.puzzle.name, kind=job.puzzle.kind, puzzle_id=puzzle_id(job.puzzle))
