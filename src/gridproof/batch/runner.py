"""Where the puzzles of a batch are answered: in this process while that is quicker, then on workers."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from time import monotonic

from gridproof.batch.jobs import Done, Intake, Job, answer
from gridproof.batch.ordering import Sorter
from gridproof.core.question import Question

_PATIENCE = 0.1  # seconds; about what starting a pool costs


def arrivals(
    jobs: Intake,
    question: Question,
    scheduler: str | None = None,
    report: Callable[[str], None] | None = None,
) -> Generator[list[Done], None, None]:
    """The results as they come, in any order. While there are none, an empty list comes now and then."""
    first, workers = jobs.take(2), question.jobs
    if jobs.has_ended:
        workers = 1
    else:
        question = question.replace(jobs=1)  # the cores go to the puzzles, one each
    jobs.put_back(first)
    if scheduler is None:
        yield from _here(jobs, question, workers, report)
        if jobs.has_ended:
            return

    from gridproof.batch.dispatch import dispatch

    if scheduler is None:
        from gridproof.batch.pool import LocalPool

        yield from dispatch(jobs, question, LocalPool(workers), report)
    else:
        from gridproof.batch.cluster import Cluster

        yield from dispatch(jobs, question, Cluster(scheduler), report)


def _here(
    jobs: Intake, question: Question, workers: int, report: Callable[[str], None] | None
) -> Iterator[list[Done]]:
    """Answers jobs in this process, and leaves those that are better left to workers."""
    # The kernel stops at once. A library may not, so under a limit it runs where it can be killed.
    limited = question.time_limit is not None or question.memory_limit is not None
    if limited and (
        question.cross_check or question.engine not in ("auto", "native") or question.command == "prove"
    ):
        return
    give_up = monotonic() + 2 * _PATIENCE
    while (workers == 1 or monotonic() < give_up) and (taken := jobs.take(1)):
        result = answer(taken[0], question, _PATIENCE if workers > 1 else None, report)
        if result is None:
            jobs.put_back(taken)
            return
        yield [(taken[0], result)]


def in_order(
    jobs: Iterator[Job],
    question: Question,
    scheduler: str | None = None,
    progress: Callable[[list[Done]], None] = lambda arrived: None,
) -> Generator[Done, None, None]:
    """The results in the order of the jobs, which are numbered from 0."""
    sorter = Sorter()
    with closing(arrivals(Intake(jobs), question, scheduler)) as source:
        for arrived in source:
            progress(arrived)
            yield from sorter.in_order(arrived)
