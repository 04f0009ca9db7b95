"""Proving and verifying on the batch runner."""

import errno
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any, NamedTuple

from gridproof.batch.jobs import Done, Intake, Job, attachment_of, result_of_unread
from gridproof.batch.locking import exclusive_folder
from gridproof.batch.ordering import Sorter
from gridproof.batch.runner import arrivals, in_order
from gridproof.core.question import Question
from gridproof.core.result import Findings, Result, Verdict
from gridproof.core.standards import expectation_of, not_shown, warnings_about
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import decimal_digits
from gridproof.proofs import folders
from gridproof.proofs.resuming import EarlierCertificates
from gridproof.verifier.folder import Folder
from gridproof.writing.drafts import resolved

Progress = Callable[[list[Done]], None]

EXPECTATION = "expectation"  # the part that fails if a claim holds, but does not show a source's `expect`


@contextmanager
def reserved(output: str, *, resume: bool) -> Iterator[None]:
    """Check that certificates may be written to `output`, and keep other runs out of it."""
    folders.require_free(output, resume=True)  # only a folder can be locked
    with exclusive_folder(resolved(output)):
        folders.require_free(output, resume=resume)
        yield


class Prover:
    """Writes certificates to an `output` that has been `reserved`.

    One puzzle's certificate goes into that folder itself. Those of a collection get a folder each under it.
    """

    def __init__(
        self, jobs: Iterator[Job], sources: Iterable[str], output: str, *, resume: bool, many: bool
    ) -> None:
        self._output, self._resume, self._namer = str(resolved(output)), resume, folders.Namer(sources)
        first = Intake(jobs).take(2)
        self._jobs = chain(first, jobs)
        self.is_collection = many or len(first) > 1 or bool(folders.subfolders(self._output))
        if self.is_collection and folders.is_certificate(self._output):
            reason = "it holds the certificate of a single puzzle, and a collection needs a folder of its own"
            raise FileExistsError(errno.EEXIST, reason, output)
        self._earlier = EarlierCertificates(self._output)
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
        """Choose the job's folder, and give the job the certificate that it may be able to keep."""
        name = self._namer.name(job.source, job.position)
        place = os.path.join(self._output, name) if self.is_collection else self._output
        self._places[job.number] = place
        if not (self._resume and isinstance(job.puzzle, Puzzle)):
            return job
        its_id = puzzle_id(job.puzzle)
        if self.is_collection:
            self._earlier.move_to(place, its_id)
        header = folders.header_in(place)
        if header.get("puzzle_id") != its_id or (question.counts and not header.get("count")):
            return job
        stored = Folder(place)
        return job._replace(certificate=folders.with_contents(stored) if scheduler else stored)

    def _stored(self, job: Job, result: Result) -> Result:
        place, plain = self._places.pop(job.number), Result(**vars(result))
        try:
            if files := attachment_of(result):
                folders.write_certificate(place, files)
            elif result.verdict is Verdict.UNDECIDED and _is_of_another_puzzle(place, job):
                folders.empty(place)  # it would pass for the certificate of this one
        except FileExistsError as error:
            return plain.replace(verdict=Verdict.INVALID, reason=f"{place}: {error.strerror}")
        return plain

    def strays(self) -> list[str]:
        """Name the folders that belong to no puzzle. Call this once every puzzle has been seen."""
        names = map(os.path.basename, folders.subfolders(self._output))
        return [name for name in names if not self._namer.has_given(name)]


def _is_of_another_puzzle(place: str, job: Job) -> bool:
    """Of a puzzle that was not read to its end, nobody knows."""
    return isinstance(job.puzzle, Puzzle) and folders.id_in(place) not in (None, puzzle_id(job.puzzle))


class Verification(NamedTuple):
    """`result.source` is a certificate's folder; or the file of a puzzle for which no certificate will do."""

    result: Result
    statement: str | None = None
    failed: str | None = None
    matches: tuple[Result, ...] = ()  # the puzzles of the sources that the statement is about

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
            "warnings": result.warnings,
            "matches": [
                {name: getattr(match, name) for name in ("source", "index", "name", "warnings")}
                for match in self.matches
            ],
        }


def warnings_of(verification: Verification) -> Iterator[tuple[Result, str]]:
    """Yield each warning with the puzzle that it is about. A certificate does not repeat its source's."""
    for match in verification.matches:
        yield from ((match, warning) for warning in match.warnings)
    for warning in verification.result.warnings:
        if not any(warning in match.warnings for match in verification.matches):
            yield verification.result, warning


class _Published(NamedTuple):
    """What is kept of a puzzle of the sources while the certificates are checked."""

    about: Result  # without a `puzzle_id` if it could not be read, and then with the reason
    folder_name: str  # what `prove` would call its certificate
    expected: dict[str, Any]


class Auditor:
    """Checks the certificates under `paths`, and matches them to the puzzles that are read from `sources`."""

    def __init__(
        self, paths: Iterable[str], entries: Iterable[Entry], sources: list[str], question: Question
    ) -> None:
        self._folders = chain.from_iterable([folders.certificates_in(path) for path in paths])
        self._sources, self._question = sources, question
        namer = folders.Namer(sources)
        self._published = [_published(entry, namer, question) for entry in entries]
        # These three are by `puzzle_id`.
        self._matches: dict[str, list[Result]] = defaultdict(list)
        self._certified: dict[str, Findings] = {}  # the strongest claim that holds
        self._failures: dict[str, Verdict] = {}
        self._by_name: dict[str, tuple[Verdict, str | None]] = {}  # each folder's verdict and `puzzle_id`
        for about, _, _ in self._published:
            if about.puzzle_id:
                self._matches[about.puzzle_id].append(about)

    def certificates(
        self, scheduler: str | None, progress: Progress = lambda done: None
    ) -> Iterator[Verification]:
        sent = map(folders.with_contents, self._folders) if scheduler else self._folders
        jobs = (Job(n, folder.path, 1, None, certificate=folder) for n, folder in enumerate(sent))
        for _, result in in_order(jobs, self._question, scheduler, progress):
            path, words = str(result.source), attachment_of(result)
            its_id = result.puzzle_id or folders.id_in(path)
            self._by_name[os.path.basename(path.rstrip("/"))] = result.verdict, its_id
            if result.puzzle_id:  # only a claim that holds gives one
                self._note_claim(result.puzzle_id, result)
                yield Verification(result, words, None, tuple(self._matches.get(result.puzzle_id, ())))
            else:
                if its_id:
                    self._failures[its_id] = result.verdict
                yield Verification(result, None, words)

    def _note_claim(self, its_id: str, result: Result) -> None:
        claim = Findings(count=result.count, clicks=result.clicks, at_least=len(result.solutions))
        self._certified[its_id] = max(
            claim,
            self._certified.get(its_id, claim),
            key=lambda one: (one["count"] is not None, one["at_least"]),
        )

    def uncertified(self) -> Iterator[Verification]:
        """Yield the puzzles for which no certificate holds. Call this after `certificates`."""
        for about, folder_name, _ in self._published:
            if about.puzzle_id is None:
                yield Verification(about, None, "puzzle" if about.verdict is Verdict.INVALID else None)
            elif about.puzzle_id not in self._certified:
                reason = self._why_uncertified(about.puzzle_id, folder_name)
                yield Verification(about.replace(verdict=Verdict.WRONG, reason=reason), None, "puzzle")

    def _why_uncertified(self, its_id: str, folder_name: str) -> str:
        verdict = self._failures.get(its_id)
        if verdict is None and folder_name in self._by_name:
            verdict_in_its_place, id_in_its_place = self._by_name[folder_name]
            if id_in_its_place not in self._matches:  # or it belongs to a puzzle that has moved
                verdict = verdict_in_its_place
        return _WHY_UNCERTIFIED.get(verdict, "it has changed since its certificate was made")

    def falling_short(self) -> Iterator[Verification]:
        """Yield the certified puzzles whose `expect` is not shown. Call this after `certificates`."""
        for about, _, expected in self._published:
            claim = self._certified.get(about.puzzle_id or "")
            if claim and (unmet := not_shown(expected, claim)):
                result = about.replace(verdict=Verdict.WRONG, reason="; ".join(unmet), warnings=())
                yield Verification(result, None, EXPECTATION)

    def emptied(self, skipped: Iterable[str]) -> Iterator[Verification]:
        """Yield those of the files that hold no puzzle which did when the certificates were made."""
        namer, reason = folders.Namer(self._sources), "it has a certificate, but holds no puzzle any more"
        for path in skipped:
            if namer.name(path, 1) in self._by_name:
                result = Result(source=path, index=1, verdict=Verdict.WRONG, reason=reason, command="verify")
                yield Verification(result, None, "puzzle")


def _published(entry: Entry, namer: folders.Namer, question: Question) -> _Published:
    source, position, puzzle, origin = entry
    where = Findings(source=source, index=position, command="verify")
    folder_name = namer.name(source, position)
    if isinstance(puzzle, PuzzleError):
        return _Published(result_of_unread(puzzle).replace(**where), folder_name, {})
    try:
        expected = expectation_of(puzzle) if question.expect else {}
    except PuzzleError as error:
        return _Published(result_of_unread(error).replace(**where), folder_name, {})
    warnings = *origin.warnings, *puzzle.warnings(), *warnings_about(puzzle, question)
    about = Result(name=puzzle.name, kind=puzzle.kind, puzzle_id=puzzle_id(puzzle), warnings=warnings)
    return _Published(about.replace(**where), folder_name, expected)


_WHY_UNCERTIFIED: dict[Verdict | None, str] = {
    None: "it has no certificate",
    Verdict.WRONG: "its certificate does not hold",
    Verdict.UNDECIDED: "its certificate could not be checked",
}
