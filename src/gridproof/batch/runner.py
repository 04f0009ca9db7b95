"""Where the puzzles of a batch are answered: in this process while that is quicker, then on workers."""

from collections.abc import Callable, Generator, Iterator
from itertools import chain, islice
from time import monotonic

from gridproof.batch.jobs import Done, Job, answer
from gridproof.solvers.question import Question

_PATIENCE = 0.1  # seconds; about what starting a pool costs


def arrivals(
    jobs: Iterator[Job],
    question: Question,
    scheduler: str | None = None,
    report: Callable[[str], None] | None = None,
) -> Generator[list[Done], None, None]:
    """The results as they come, in any order. While there are none, an empty list comes now and then."""
    first = list(islice(jobs, 2))
    jobs, workers = chain(first, jobs), question.jobs
    if len(first) > 1:
        question = question.replace(jobs=1)  # the cores go to the puzzles, one each
    else:
        workers = 1
    if scheduler is None:
        jobs = yield from _here(jobs, question, workers, report)
        if not (first := list(islice(jobs, 1))):
            return
        jobs = chain(first, jobs)

    from gridproof.batch.dispatch import dispatch

    if scheduler is None:
        from gridproof.batch.pool import LocalPool

        yield from dispatch(jobs, question, LocalPool(workers), report)
    else:
        from gridproof.batch.cluster import Cluster

        yield from dispatch(jobs, question, Cluster(scheduler), report)


def _here(
    jobs: Iterator[Job], question: Question, workers: int, report: Callable[[str], None] | None
) -> Generator[list[Done], None, Iterator[Job]]:
    """Answers jobs in this process, and returns those that are better left to workers."""
    # Only a worker can be killed, so limits need one. The kernel, which stops at once, may be tried first.
    limited = question.time_limit is not None or question.memory_limit is not None
    if limited and (question.cross_check or question.engine not in ("auto", "native")):
        return jobs
    patience = _PATIENCE if limited or workers > 1 else None
    give_up = monotonic() + 2 * _PATIENCE
    for job in jobs:
        result = answer(job, question, patience, report)
        if result is None:
            return chain([job], jobs)
        yield [(job, result)]
        if workers > 1 and monotonic() > give_up:
            break
    return jobs
