"""Finding the puzzles of a batch that are the same as an earlier one."""

from collections.abc import Iterator
from hashlib import blake2b

from gridproof.batch.jobs import Job
from gridproof.core.registry import kind_of
from gridproof.models.frozen import FrozenDict
from gridproof.models.puzzle import Puzzle


def with_duplicates_noted(jobs: Iterator[Job]) -> Iterator[Job]:
    firsts: dict[bytes, tuple[str | None, int]] = {}
    for job in jobs:
        if isinstance(job.puzzle, Puzzle):
            form = repr((job.puzzle.kind, kind_of(job.puzzle).canonical_form(job.puzzle)))
            if first := firsts.get(key := blake2b(form.encode(), digest_size=16).digest()):
                job = job._replace(duplicate_of=FrozenDict(source=first[0], index=first[1]))
            else:
                firsts[key] = job.source, job.position
        yield job
