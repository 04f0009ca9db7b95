"""Sending jobs to workers in chunks, with a bounded number under way."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Protocol

from gridproof.batch.jobs import Done, Intake, Job, Returned, answer
from gridproof.core.question import Question
from gridproof.models.validation import PuzzleError

_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 250


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many chunks may be under way."""

    def submit(self, chunk: list[Job], question: Question) -> None: ...

    def collect(self, timeout: float) -> list[Returned]:
        """The chunks that have come back, as soon as there is one or the time is up."""

    def latest_report(self) -> str:
        """What a long search last said about its progress."""

    def close(self) -> None: ...


def dispatch(
    jobs: Intake, question: Question, workers: Workers, report: Callable[[str], None] | None
) -> Iterator[list[Done]]:
    under_way = 0
    again: deque[list[Job]] = deque()
    usual_seconds = _CHUNK_SECONDS  # of one puzzle; it starts high, so that the first chunks are small
    with closing(workers):
        while under_way or again or not jobs.has_ended:
            size = max(1, min(_LARGEST_CHUNK, int(_CHUNK_SECONDS / usual_seconds)))
            # It waits for more input only when no result can be kept waiting by that.
            takes_more = under_way < workers.capacity and (again or jobs.is_ready() or not under_way)
            if takes_more:
                chunk = again.popleft() if again else jobs.take(size)
                if work := list(filter(_is_work, chunk)):
                    workers.submit(work, question)
                    under_way += 1
                else:  # nothing but errors and results of an earlier run, which cost nothing
                    usual_seconds = max(usual_seconds / 2, 1e-6)
                done = [
                    (job, result) for job in chunk if not _is_work(job) and (result := answer(job, question))
                ]
            else:
                done = []
            for chunk, answers in workers.collect(0 if takes_more else 0.05):
                under_way -= 1
                outcomes = list(zip(chunk, answers, strict=True))
                done += [(job, result) for job, result in outcomes if result]
                again += _halves([job for job, result in outcomes if not result])
                for result in filter(None, answers):
                    usual_seconds += (min(result.seconds, 2 * _CHUNK_SECONDS) + 1e-6 - usual_seconds) / 8
            if report and not done and (text := workers.latest_report()):
                report(text)
            yield done


def _halves(jobs: list[Job]) -> list[list[Job]]:
    """What comes back unanswered is split, so that other workers can help, and each death costs less."""
    middle = len(jobs) // 2
    return [half for half in (jobs[:middle], jobs[middle:]) if half]


def _is_work(job: Job) -> bool:
    return not isinstance(job.puzzle, PuzzleError) and job.earlier is None
