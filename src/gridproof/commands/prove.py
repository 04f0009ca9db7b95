"""`prove`: decide each puzzle, and write a certificate of the answer."""

import errno
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Done, Job, Task
from gridproof.commands.inputs import Inputs
from gridproof.commands.questions import Answering
from gridproof.core.result import Result, Verdict
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.proofs import folders
from gridproof.proofs.checking import check_certificate
from gridproof.proofs.proving import Certificate, ProofRequest, make_certificate
from gridproof.proofs.resuming import EarlierCertificates
from gridproof.results.entries import Answer, result_of_unread, with_origin
from gridproof.system.budget import Budget
from gridproof.system.files import resolved
from gridproof.system.locks import lock_folder
from gridproof.system.paths import joined
from gridproof.utilities.wording import plural
from gridproof.verifier.folder import LRAT_FILE, PROOF_FILE, Folder


class _Assignment(NamedTuple):
    entry: Entry
    place: str  # the folder for its certificate
    stored: Folder | None = None  # a certificate from an earlier run, to keep if it still holds


class _Proving(Task[_Assignment, Certificate]):
    def __init__(self, request: ProofRequest) -> None:
        self._request = request
        self._answering = Answering(request.question)

    def run(self, assignment: _Assignment, budget: Budget) -> Certificate:
        entry, _, stored = assignment
        puzzle, question = entry.puzzle, self._request.question
        assert isinstance(puzzle, Puzzle)
        budget.charge(entry.reading_seconds)
        if stored:
            kept = check_certificate(stored, question.limits).result
            if kept.puzzle_id == puzzle_id(puzzle):  # only a claim that holds has a `puzzle_id`
                kept = kept.replace(
                    name=puzzle.name,
                    author=puzzle.author,
                    command="prove",
                    limits=question.recorded_limits,
                    warnings=puzzle.warnings(),
                )
                return Certificate(with_origin(kept, entry), files={})  # its files are in place already
        result, files = make_certificate(puzzle, self._request, budget)
        return Certificate(with_origin(result, entry), files)

    def failed(self, assignment: _Assignment, error: Exception, seconds: float) -> Certificate:
        result = self._answering.failed(assignment.entry, error, seconds)
        return Certificate(result.replace(command="prove"), files={})

    def prepare(self, assignment: _Assignment) -> None:
        self._answering.prepare(assignment.entry)

    @property
    def is_hard_to_stop(self) -> bool:
        return True  # a proof of unsatisfiability comes from python-sat, which may ignore a limit


class Output(NamedTuple):
    """A folder that has been reserved for this run's certificates."""

    path: str
    resume: bool  # whether the certificates that are in it are kept, as far as they still hold


@contextmanager
def reserve(path: str, *, resume: bool) -> Iterator[Output]:
    """Check that certificates may be written to a folder, and keep other runs out of it."""
    # The first check refuses only a path that is not a folder. The contents are checked under the lock.
    folders.require_free(path, resume=True)  # only a folder can be locked
    with lock_folder(resolved(path)):
        folders.require_free(path, resume=resume)
        yield Output(path, resume)


def prove_one(puzzle: Puzzle, output: Output, request: ProofRequest, runner: Runner) -> Result:
    """Write one puzzle's certificate, in this process. Unlike a batch, this raises on an internal fault."""
    result, files = make_certificate(puzzle, request, Budget(runner.limits, runner.cores))
    if files:
        folders.write_certificate(output.path, files)
    return result


def is_collection(inputs: Inputs, output: Output) -> bool:
    """Tell whether each certificate needs a folder of its own under `output`.

    Even a single puzzle's does, if `output` has subfolders from an earlier run.
    """
    return inputs.has_several() or bool(folders.subfolders(str(resolved(output.path))))


def prove_all(
    inputs: Inputs,
    output: Output,
    request: ProofRequest,
    runner: Runner,
    *,
    as_collection: bool,
    warn: Callable[[str], None] = lambda warning: None,
) -> Generator[Answer, None, None]:
    """Write each puzzle's certificate as soon as it is made, and yield the answers in the order of the input.

    The certificates of a collection get a folder each under `output`. A single one goes into `output` itself.
    """
    if as_collection:
        if folders.is_certificate(str(resolved(output.path))):
            reason = "it holds the certificate of a single puzzle, and a collection needs a folder of its own"
            raise FileExistsError(errno.EEXIST, reason, output.path)
        request = replace(request, compact=not request.full)
    planner = _Planner(inputs.sources, output, request, as_collection)
    is_remote = bool(runner.scheduler)
    jobs = (planner.job(number, entry, is_remote) for number, entry in enumerate(inputs.entries))
    with closing(runner.run(_Proving(request), jobs, on_arrival=_write_certificates)) as batch:
        for job, certificate in batch:
            yield Answer(job.item.entry.puzzle, certificate.result)
    if unmatched := planner.unmatched_folders():
        warn(
            f"{output.path} also has {plural(len(unmatched), 'folder')} "
            f"of puzzles that are not in these sources, such as {joined(output.path, unmatched[0])}"
        )


class _Planner:
    """Chooses each puzzle's folder, and finds its certificate from an earlier run."""

    def __init__(
        self, sources: list[str], output: Output, request: ProofRequest, as_collection: bool
    ) -> None:
        self._output = str(resolved(output.path))
        self._request = request
        self._resume = output.resume
        self._as_collection = as_collection
        self._namer = folders.FolderNamer(sources)
        self._earlier = EarlierCertificates(self._output)

    def job(self, number: int, entry: Entry, is_remote: bool) -> Job[_Assignment, Certificate]:
        """Make the job for an entry. A job that `is_remote` takes the stored certificate's files along."""
        name = self._namer.name(entry.source, entry.position)
        place = joined(self._output, name) if self._as_collection else self._output
        if isinstance(entry.puzzle, PuzzleError):
            result = result_of_unread(entry, entry.puzzle)
            result = result.replace(command="prove", limits=self._request.question.recorded_limits)
            return Job(number, _Assignment(entry, place), Certificate(result, files={}))
        stored = self._stored_certificate(entry.puzzle, place) if self._resume else None
        if stored and is_remote:
            stored = folders.with_contents(stored)
        return Job(number, _Assignment(entry, place, stored))

    def _stored_certificate(self, puzzle: Puzzle, place: str) -> Folder | None:
        """Bring the puzzle's earlier certificate to its place, and return it if it claims enough.

        Return None if there is none, or if it lacks a count or a full proof that is asked for. It is not
        verified here.
        """
        its_id = puzzle_id(puzzle)
        if self._as_collection:
            self._earlier.move_to(place, its_id)
        header = folders.read_header(place)
        stored = Folder(place)
        is_full = (stored.has(LRAT_FILE) and stored.has(PROOF_FILE)) or header.get("evidence") == "solutions"
        lacks_count = self._request.counts and not header.get("count")
        lacks_proof = self._request.full and not is_full
        return stored if header.get("puzzle_id") == its_id and not (lacks_count or lacks_proof) else None

    def unmatched_folders(self) -> list[str]:
        """Name the folders that belong to no puzzle. Call this once every puzzle has had its job."""
        names = map(os.path.basename, folders.subfolders(self._output))
        return [name for name in names if not self._namer.has_given(name)]


def _write_certificates(
    arrived: list[Done[_Assignment, Certificate]],
) -> list[Done[_Assignment, Certificate]]:
    """Write each certificate to its place, and return the outcomes without their files."""
    return [Done(job, Certificate(_write(certificate, job.item), files={})) for job, certificate in arrived]


def _write(certificate: Certificate, assignment: _Assignment) -> Result:
    """Write a certificate and return its result, which is `invalid` if something else is in the way."""
    result, files = certificate
    entry, place, _ = assignment
    try:
        if files:
            folders.write_certificate(place, files)
        elif result.verdict is Verdict.UNDECIDED and isinstance(entry.puzzle, Puzzle):
            is_of_another_puzzle = folders.read_puzzle_id(place) not in (None, puzzle_id(entry.puzzle))
            if is_of_another_puzzle:  # the old certificate would pass for this puzzle's
                folders.remove_certificate(place)
    except FileExistsError as error:
        return result.replace(verdict=Verdict.INVALID, reason=f"{place}: {error.strerror}")
    return result
