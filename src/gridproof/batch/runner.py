"""Where the jobs of a batch are done: in this process while that is quicker, and then on workers."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from gridproof.batch.lookahead import Lookahead
from gridproof.batch.ordering import Sorter
from gridproof.batch.tasks import Done, Item, Job, Outcome, Task, Work
from gridproof.system.limits import NO_LIMITS, SECONDS_TO_START_WORKERS, Limits
from gridproof.utilities.errors import UsageError


class Progress:
    """Follows a batch. This class ignores what it is told; a subclass in cli/ draws a progress line."""

    def add(self, arrived: list[Done[Any, Any]]) -> None:
        """Take note of jobs that are done. While waiting, this is called now and then with an empty list."""

    def report(self, detail: str) -> None:
        """Take note of what a long search says about its progress."""


@dataclass(frozen=True)
class Runner:
    """Runs batches with these limits for each item, on so many cores or on a Dask scheduler's cluster."""

    limits: Limits = NO_LIMITS
    cores: int = 1
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        if not isinstance(self.cores, int) or self.cores < 1:
            raise UsageError(f"jobs must be a whole number of at least 1, not {self.cores!r}")

    def run(
        self,
        task: Task[Item, Outcome],
        jobs: Iterator[Job[Item, Outcome]],
        *,
        has_input: Callable[[], bool] = lambda: True,
        on_arrival: Callable[[list[Done[Item, Outcome]]], list[Done[Item, Outcome]]] | None = None,
    ) -> Generator[Done[Item, Outcome], None, None]:
        """Do the jobs, and yield them with their outcomes in the order of their numbers.

        The jobs must be numbered 0, 1, 2, ... without a gap, since each waits for all before it.

        `has_input` tells whether the next job can be made without waiting for a pipe. `on_arrival` can store
        the outcomes as soon as they are there, in any order. It returns the outcomes to be yielded.
        """
        sorter = Sorter[Item, Outcome]()
        with closing(self._arrivals(task, Lookahead(jobs, has_input))) as arrivals:
            for arrived in arrivals:
                if on_arrival:
                    arrived = on_arrival(arrived)
                yield from sorter.in_order(arrived)
                self.progress.add(arrived)

    def _arrivals(
        self, task: Task[Item, Outcome], jobs: Lookahead[Job[Item, Outcome]]
    ) -> Generator[list[Done[Item, Outcome]], None, None]:
        """Yield the jobs that are done, some at a time and in any order."""
        first_two = jobs.take(2)
        if jobs.has_ended:  # a single job gets all the cores
            work, workers = Work(task, self.limits, self.cores), 1
        else:  # the cores go to the jobs, one each
            work, workers = Work(task, self.limits, cores=1), self.cores
        jobs.put_back(first_two)

        # A task that may ignore its limits is never run here, since only a worker can be killed.
        if self.scheduler is None and not (self.limits.are_set and task.is_hard_to_stop):
            yield from self._in_this_process(work, jobs, workers)
        if self.scheduler is None and jobs.has_ended:
            return

        # These are imported late, since most runs end before they are needed.
        from gridproof.batch.dispatch import dispatch

        if self.scheduler is None:
            from gridproof.batch.pool import LocalPool

            yield from dispatch(work, jobs, LocalPool(workers), self.progress.report)
        else:
            from gridproof.batch.cluster import Cluster

            yield from dispatch(work, jobs, Cluster(self.scheduler), self.progress.report)

    def _in_this_process(
        self, work: Work, jobs: Lookahead[Job[Item, Outcome]], workers: int
    ) -> Iterator[list[Done[Item, Outcome]]]:
        """Do jobs here. If there can be several workers, stop as soon as starting them would pay.

        That is when one job, or all the jobs so far, have taken too long. A job that is given up for this
        reason is put back, and a worker begins it afresh.
        """
        postpone_after = SECONDS_TO_START_WORKERS if workers > 1 else None
        time_to_stop = monotonic() + 2 * SECONDS_TO_START_WORKERS
        for job in jobs:
            outcome = job.known_outcome
            if outcome is None:
                reply = work.do(job.item, postpone_after, self.progress.report)
                if reply is None:
                    jobs.put_back([job])
                    return
                outcome, _ = reply
            yield [Done(job, outcome)]
            if workers > 1 and monotonic() > time_to_stop:
                return
