"""Sending jobs to workers in chunks, with a bounded number under way."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Protocol

from gridproof.batch.jobs import Done, Job, answer
from gridproof.models.puzzle import Puzzle
from gridproof.result import Result
from gridproof.solvers.question import Question

Answers = list[Result | None]  # one for each job of a chunk; None for a job that must be sent again

_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 250


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many chunks may be under way."""

    def submit(self, chunk: list[Job], question: Question) -> Future[Answers]: ...

    def latest_report(self) -> str:
        """What a long search last said about its progress."""

    def close(self) -> None: ...


def dispatch(
    jobs: Iterator[Job], question: Question, workers: Workers, report: Callable[[str], None] | None
) -> Iterator[list[Done]]:
    finished: SimpleQueue[Future[Answers]] = SimpleQueue()
    under_way: dict[Future[Answers], list[Job]] = {}
    returned: deque[Job] = deque()
    usual_seconds = _CHUNK_SECONDS  # of one puzzle; it starts high, so that the first chunks are small
    with closing(workers):
        while True:
            while len(under_way) < workers.capacity:
                size = max(1, min(_LARGEST_CHUNK, int(_CHUNK_SECONDS / usual_seconds)))
                chunk = [returned.popleft() for _ in range(min(size, len(returned)))] or list(
                    islice(jobs, size)
                )
                if not chunk:
                    break
                yield [
                    (job, result) for job in chunk if not _is_work(job) and (result := answer(job, question))
                ]
                if chunk := list(filter(_is_work, chunk)):
                    under_way[future := workers.submit(chunk, question)] = chunk
                    future.add_done_callback(finished.put)
                elif finished.empty():  # nothing but results of an earlier run, which cost nothing
                    usual_seconds = max(usual_seconds / 2, 1e-6)
                else:
                    break
            if not under_way:
                return
            try:
                future = finished.get(timeout=0.2)
            except Empty:
                if report and (text := workers.latest_report()):
                    report(text)
                yield []
                continue
            outcomes = list(zip(under_way.pop(future), future.result(), strict=True))
            returned += [job for job, result in outcomes if result is None]
            done = [(job, result) for job, result in outcomes if result is not None]
            for _, result in done:
                usual_seconds += (min(result.seconds, 2 * _CHUNK_SECONDS) + 1e-6 - usual_seconds) / 8
            yield done


def _is_work(job: Job) -> bool:
    return isinstance(job.puzzle, Puzzle) and job.earlier is None
