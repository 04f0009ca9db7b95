"""Proving and verifying on the batch runner."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from typing import NamedTuple

from gridproof.batch.jobs import Done, Intake, Job, attachment_of
from gridproof.batch.ordering import Sorter
from gridproof.batch.runner import arrivals, in_order
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.models.wording import decimal_digits
from gridproof.proofs import folders
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import CLAIM_FILE, Folder

Progress = Callable[[list[Done]], None]


class Prover:
    """One puzzle's certificate goes into `output` itself.

    Those of a collection get a folder each under it.
    """

    def __init__(
        self, jobs: Iterator[Job], sources: Iterable[str], output: str, *, resume: bool, many: bool
    ) -> None:
        self._output, self._resume, self._namer = output, resume, folders.Namer(sources)
        folders.require_free(output, resume=resume)
        first = Intake(jobs).take(2)
        self._jobs = chain(first, jobs)
        self.is_collection = many or len(first) > 1 or bool(folders.subfolders(output))
        if self.is_collection and folders.is_certificate(output):
            folders.require_free(output, resume=False)
        self._places: dict[int, str] = {}  # by a job's number

    def results(
        self, question: Question, scheduler: str | None, progress: Progress = lambda done: None
    ) -> Iterator[Done]:
        """In input order. Each certificate is written as soon as it arrives."""
        question = question.replace(compact=question.compact or self.is_collection)
        jobs, sorter = Intake(self._placed(job, question, scheduler) for job in self._jobs), Sorter()
        with closing(arrivals(jobs, question, scheduler)) as source:
            for arrived in source:
                stored = [(job, self._stored(job, result)) for job, result in arrived]
                progress(stored)
                yield from sorter.in_order(stored)

    def _placed(self, job: Job, question: Question, scheduler: str | None) -> Job:
        name = self._namer.name(job.source, job.position)
        place = self._places[job.number] = (
            os.path.join(self._output, name) if self.is_collection else self._output
        )
        if not (self._resume and isinstance(job.puzzle, Puzzle) and folders.is_certificate(place)):
            return job
        stored = Folder(place)
        if _id_in(stored) != puzzle_id(job.puzzle) or (
            question.counts and not _header_in(stored).get("count")
        ):
            return job
        return job._replace(certificate=folders.with_contents(stored) if scheduler else stored)

    def _stored(self, job: Job, result: Result) -> Result:
        place, plain = self._places.pop(job.number), Result(**vars(result))
        try:
            if files := attachment_of(result):
                folders.write_certificate(place, files)
            elif result.verdict is Verdict.UNDECIDED and _id_in(Folder(place)) not in (
                None,
                result.puzzle_id,
            ):
                folders.empty(place)  # it would pass for the certificate of the puzzle that is there now
                if self.is_collection:
                    os.rmdir(place)
        except FileExistsError as error:
            return plain.replace(verdict=Verdict.INVALID, reason=f"{place}: {error.strerror}")
        return plain

    def strays(self) -> list[str]:
        """Once every puzzle has been seen: the certificates that belong to none of them."""
        return [
            path
            for path in folders.subfolders(self._output)
            if not self._namer.has_given(os.path.basename(path))
        ]


def _header_in(folder: Folder) -> dict[str, object]:
    with suppress(CertificateError):
        return folder.data(CLAIM_FILE, "claim")
    return {}


def _id_in(folder: Folder) -> object:
    return _header_in(folder).get("puzzle_id")


class Verification(NamedTuple):
    """`result.source` is the certificate's folder; or the file of a puzzle that has no certificate."""

    result: Result
    statement: str | None = None
    failed: str | None = None

    def record(self) -> dict[str, object]:
        result = self.result
        return {
            "source": result.source,
            "verified": self.statement is not None,
            "statement": self.statement,
            "failed": self.failed,
            "reason": result.reason,
            "clicks": result.clicks,
            "count": None if result.count is None else decimal_digits(result.count),
            **{name: getattr(result, name) for name in ("index", "name", "kind", "puzzle_id", "cause")},
        }


class Auditor:
    def __init__(self, paths: Iterable[str]) -> None:
        self._folders = chain.from_iterable([folders.certificates_in(path) for path in paths])
        self._holding: set[str | None] = set()  # the ids of the puzzles whose certificates hold
        self._by_name: dict[str, Verdict] = {}

    def certificates(
        self, question: Question, scheduler: str | None, progress: Progress = lambda done: None
    ) -> Iterator[Verification]:
        sent = map(folders.with_contents, self._folders) if scheduler else self._folders
        jobs = (Job(n, folder.path, 1, None, certificate=folder) for n, folder in enumerate(sent))
        for _, result in in_order(jobs, question, scheduler, progress):
            self._holding.add(result.puzzle_id)
            self._by_name[os.path.basename(str(result.source).rstrip("/"))] = result.verdict
            words = attachment_of(result)
            yield (
                Verification(result, None, words)
                if result.verdict is Verdict.WRONG
                else Verification(result, words)
            )

    def uncertified(self, entries: Iterable[Entry], sources: Iterable[str]) -> Iterator[Verification]:
        """Once the certificates have been checked: the puzzles for which none of them holds."""
        namer = folders.Namer(sources)
        for source, position, puzzle, _ in entries:
            about = Result(source=source, index=position, command="verify")
            in_its_place = self._by_name.get(namer.name(source, position))
            if not isinstance(puzzle, Puzzle):
                yield Verification(about.replace(verdict=Verdict.INVALID, reason=str(puzzle)), None, "puzzle")
            elif (its_id := puzzle_id(puzzle)) not in self._holding:
                reason = _WHY_UNCERTIFIED.get(in_its_place, "it has changed since its certificate was made")
                about = about.replace(
                    name=puzzle.name, kind=puzzle.kind, puzzle_id=its_id, verdict=Verdict.WRONG, reason=reason
                )
                yield Verification(about, None, "puzzle")

    def emptied(self, skipped: Iterable[str], sources: Iterable[str]) -> Iterator[Verification]:
        """Of the files that hold no puzzle: those that did when the certificates were made."""
        namer, reason = folders.Namer(sources), "it has a certificate, but holds no puzzle any more"
        for path in skipped:
            if namer.name(path, 1) in self._by_name:
                result = Result(source=path, index=1, verdict=Verdict.WRONG, reason=reason, command="verify")
                yield Verification(result, None, "puzzle")


_WHY_UNCERTIFIED: dict[Verdict | None, str] = {
    None: "it has no certificate",
    Verdict.WRONG: "its certificate does not hold",
    Verdict.UNDECIDED: "its certificate could not be checked",
}
