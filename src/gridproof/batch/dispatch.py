"""Sending jobs to workers in chunks, with a bounded number of chunks under way."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, Protocol

from gridproof.batch.lookahead import Lookahead
from gridproof.batch.tasks import Chunk, Done, Job, Replies, Work

_SECONDS_FOR_A_CHUNK = 0.1  # long enough to hide the cost of sending it, and short enough to share evenly
_LARGEST_CHUNK = 250
_SECONDS_BETWEEN_UPDATES = 0.05

_Jobs = list[Job[Any, Any]]


class Workers(Protocol):
    """A pool of processes, or a cluster."""

    @property
    def capacity(self) -> int:
        """How many chunks may be under way."""

    def submit(self, chunk: Chunk) -> None:
        """Have a worker do the chunk."""

    def collect(self, timeout: float) -> list[tuple[Chunk, Replies]]:
        """Return the chunks that have come back, as soon as there is one or `timeout` seconds are up."""

    def latest_report(self) -> str:
        """Return what a long search last said about its progress."""

    def close(self) -> None:
        """Stop all work that is still under way."""


def dispatch(
    work: Work, jobs: Lookahead[Job[Any, Any]], workers: Workers, report: Callable[[str], None]
) -> Iterator[list[Done[Any, Any]]]:
    """Have the workers do the jobs, and yield those that are done. While no job is, yield empty lists."""
    chunks_under_way = 0
    to_resend: deque[_Jobs] = deque()
    chunk_size = _ChunkSize()
    with closing(workers):
        while chunks_under_way or to_resend or not jobs.has_ended:
            done = []
            has_room = chunks_under_way < workers.capacity  # asking also notices if a cluster has gone
            # Taking jobs may block on a pipe. That is allowed only while no chunk is under way, since
            # a chunk's outcomes would otherwise be held up until more input comes.
            takes_more = has_room and (to_resend or jobs.is_ready() or not chunks_under_way)
            if takes_more:
                taken = to_resend.popleft() if to_resend else jobs.take(chunk_size.jobs)
                done += [Done(job, job.known_outcome) for job in taken if job.known_outcome is not None]
                to_do = [job for job in taken if job.known_outcome is None]
                if to_do:
                    workers.submit(Chunk(work, to_do))
                    chunks_under_way += 1
                else:  # no job needed a worker, as in a resumed run, so take more jobs at a time
                    chunk_size.double()

            for chunk, replies in workers.collect(timeout=0 if takes_more else _SECONDS_BETWEEN_UPDATES):
                chunks_under_way -= 1
                undone = []
                for job, reply in zip(chunk.jobs, replies, strict=True):
                    if reply is None:  # the job was postponed or not reached, or its worker died
                        undone.append(job)
                    else:
                        outcome, seconds = reply
                        done.append(Done(job, outcome))
                        chunk_size.note_job(seconds)
                to_resend += _halves(undone)

            if not done and (detail := workers.latest_report()):
                report(detail)
            yield done


class _ChunkSize:
    """Chooses the size of a chunk from a moving average of the time that a job takes."""

    def __init__(self) -> None:
        self._seconds_for_a_job = _SECONDS_FOR_A_CHUNK  # so the first chunks have one job each

    @property
    def jobs(self) -> int:
        wanted = _SECONDS_FOR_A_CHUNK / max(self._seconds_for_a_job, 1e-6)
        return max(1, min(_LARGEST_CHUNK, int(wanted)))

    def note_job(self, seconds: float) -> None:
        seconds = min(seconds, 2 * _SECONDS_FOR_A_CHUNK)  # one very slow job says little about the next
        self._seconds_for_a_job += (seconds - self._seconds_for_a_job) / 8

    def double(self) -> None:
        """Double the size of a chunk, within its bounds, by halving the estimated time of a job."""
        self._seconds_for_a_job /= 2


def _halves(jobs: _Jobs) -> list[_Jobs]:
    """Split the jobs whose reply was None, which must be sent again, into at most two chunks.

    Other workers can then help, and less work is lost if another worker dies.
    """
    middle = len(jobs) // 2
    return [half for half in (jobs[:middle], jobs[middle:]) if half]
