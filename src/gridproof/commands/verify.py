"""`verify`: check certificates, and match them to the puzzles that they should be about."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Job, Task
from gridproof.commands.inputs import Inputs
from gridproof.core.faults import stop_for
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict, undecided
from gridproof.core.standards import NO_EXPECTATION, Expectation, expectation_of, not_shown, warnings_about
from gridproof.formats.sources import Entry
from gridproof.models.rules import puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.proofs import folders
from gridproof.proofs.checking import Checked, check_certificate
from gridproof.results.entries import result_of_unread
from gridproof.system.budget import Budget
from gridproof.utilities.wording import decimal_digits
from gridproof.verifier.folder import Folder


class Subject(Enum):
    """What a verification is about."""

    CERTIFICATE = auto()
    UNCERTIFIED_PUZZLE = auto()  # a puzzle of the sources for which no certificate holds
    EXPECTATION = auto()  # a puzzle of the sources whose certificate does not show its `expect`
    EMPTIED_FILE = auto()  # a file of the sources that has a certificate, and no puzzle any more


class Verification(NamedTuple):
    subject: Subject
    result: Result  # its `source` is the certificate's folder, or the puzzle's file
    statement: str | None = None  # what a certificate proves
    failed: str | None = None  # the part that fails
    matches: tuple[Result, ...] = ()  # the puzzles of the sources that the statement is about
    evidence: str | None = None  # the name of the evidence for the statement
    methods: tuple[str, ...] = ()  # how that was checked

    def warnings(self) -> Iterator[tuple[Result, str]]:
        """Yield each warning with the puzzle that it is about. A match's warning is not given twice."""
        for match in self.matches:
            for warning in match.warnings:
                yield match, warning
        for warning in self.result.warnings:
            if not any(warning in match.warnings for match in self.matches):
                yield self.result, warning

    def record(self) -> dict[str, object]:
        """Return the verification as plain JSON data."""
        result = self.result
        return {
            "source": result.source,
            "verified": self.statement is not None,
            "statement": self.statement,
            "evidence": self.evidence,
            "methods": self.methods,
            "failed": self.failed,
            "reason": result.reason,
            "clicks": result.clicks,
            "count": None if result.count is None else decimal_digits(result.count),
            "index": result.index,
            "name": result.name,
            "author": result.author,
            "kind": result.kind,
            "puzzle_id": result.puzzle_id,
            "cause": result.cause,
            "warnings": result.warnings,
            "matches": [
                {"source": match.source, "index": match.index, "name": match.name, "warnings": match.warnings}
                for match in self.matches
            ],
        }


def verify_all(
    paths: Iterable[str], against: Inputs, runner: Runner, *, expect: bool = False
) -> Iterator[Verification]:
    """Check each certificate under `paths`. Then yield what is lacking for the puzzles in `against`.

    With `expect`, the claims must also show what each of those puzzles has under its `expect`.
    """
    certificates = chain.from_iterable([folders.certificates_in(path) for path in paths])
    if runner.scheduler:  # its workers cannot read our files
        certificates = chain(map(folders.with_contents, certificates))
    audit = _Audit(against, expect)
    jobs = (Job[Folder, Checked](number, folder) for number, folder in enumerate(certificates))
    for _, checked in runner.run(_Verifying(), jobs):
        yield audit.add(checked)
    yield from audit.uncertified_puzzles()
    yield from audit.unmet_expectations()
    yield from audit.emptied_files()


class _Verifying(Task[Folder, Checked]):
    def run(self, folder: Folder, budget: Budget) -> Checked:
        return check_certificate(folder, budget.limits)

    def failed(self, folder: Folder, error: Exception, seconds: float) -> Checked:
        return Checked(undecided(stop_for(error)).replace(source=folder.path, command="verify"))


class _SourcePuzzle(NamedTuple):
    """What is kept of a puzzle of the sources while the certificates are checked."""

    about: Result  # if the puzzle could not be read, this has the reason and no `puzzle_id`
    folder_name: str  # what `prove` would call its certificate
    expected: Expectation = NO_EXPECTATION


class _Audit:
    """Matches the certificates, as they are checked, to the puzzles of the sources."""

    def __init__(self, against: Inputs, expect: bool) -> None:
        self._against = against
        namer = folders.FolderNamer(against.sources)
        question = Question("check", expect=expect)
        self._puzzles = [_source_puzzle(entry, namer, question) for entry in against.entries]
        # These three are by `puzzle_id`.
        self._matches: dict[str, list[Result]] = defaultdict(list)
        self._strongest_claims: dict[str, Result] = {}
        self._failures: dict[str, Verdict] = {}
        # This has each certificate's verdict and `puzzle_id`, by the name of its folder.
        self._by_folder_name: dict[str, tuple[Verdict, str | None]] = {}
        for puzzle in self._puzzles:
            if puzzle.about.puzzle_id:
                self._matches[puzzle.about.puzzle_id].append(puzzle.about)

    def add(self, checked: Checked) -> Verification:
        """Take note of a checked certificate, and return it with the puzzles that it is about."""
        result, statement, failed, evidence, methods = checked
        path = str(result.source)
        its_id = result.puzzle_id or folders.read_puzzle_id(path)
        self._by_folder_name[os.path.basename(path.rstrip("/"))] = result.verdict, its_id
        if result.puzzle_id is None:  # only a claim that holds has a `puzzle_id`
            if its_id:
                self._failures[its_id] = result.verdict
            return Verification(Subject.CERTIFICATE, result, failed=failed)
        claim = Result(count=result.count, clicks=result.clicks, at_least=len(result.solutions))
        earlier = self._strongest_claims.get(result.puzzle_id, claim)
        self._strongest_claims[result.puzzle_id] = max(claim, earlier, key=_strength)
        matches = tuple(self._matches.get(result.puzzle_id, ()))
        return Verification(
            Subject.CERTIFICATE, result, statement, matches=matches, evidence=evidence, methods=methods
        )

    def uncertified_puzzles(self) -> Iterator[Verification]:
        for about, folder_name, _ in self._puzzles:
            if about.puzzle_id is None:  # the puzzle could not be read
                failed = "puzzle" if about.verdict is Verdict.INVALID else None
                yield Verification(Subject.UNCERTIFIED_PUZZLE, about, failed=failed)
            elif about.puzzle_id not in self._strongest_claims:
                reason = self._why_uncertified(about.puzzle_id, folder_name)
                result = about.replace(verdict=Verdict.WRONG, reason=reason)
                yield Verification(Subject.UNCERTIFIED_PUZZLE, result, failed="puzzle")

    def _why_uncertified(self, its_id: str, folder_name: str) -> str:
        verdict = self._failures.get(its_id)
        if verdict is None and folder_name in self._by_folder_name:
            verdict_in_its_place, id_in_its_place = self._by_folder_name[folder_name]
            if id_in_its_place not in self._matches:  # or else it belongs to a puzzle that has moved
                verdict = verdict_in_its_place
        if verdict is None:
            return "it has no certificate"
        if verdict is Verdict.WRONG:
            return "its certificate does not hold"
        if verdict is Verdict.UNDECIDED:
            return "its certificate could not be checked"
        return "it has changed since its certificate was made"

    def unmet_expectations(self) -> Iterator[Verification]:
        for about, _, expected in self._puzzles:
            claim = self._strongest_claims.get(about.puzzle_id or "")
            if claim and (unmet := not_shown(expected, claim)):
                result = about.replace(verdict=Verdict.WRONG, reason="; ".join(unmet), warnings=())
                yield Verification(Subject.EXPECTATION, result, failed="expectation")

    def emptied_files(self) -> Iterator[Verification]:
        namer = folders.FolderNamer(self._against.sources)
        reason = "it has a certificate, but holds no puzzle any more"
        for path in self._against.reader.files_skipped:
            if namer.name(path, position=1) in self._by_folder_name:
                result = Result(source=path, index=1, verdict=Verdict.WRONG, reason=reason, command="verify")
                yield Verification(Subject.EMPTIED_FILE, result, failed="puzzle")


def _strength(claim: Result) -> tuple[bool, int]:
    """Rank a claim: an exact count says the most, and otherwise more solutions say more."""
    return claim.count is not None, claim.solutions_known


def _source_puzzle(entry: Entry, namer: folders.FolderNamer, question: Question) -> _SourcePuzzle:
    puzzle = entry.puzzle
    folder_name = namer.name(entry.source, entry.position)
    try:
        if isinstance(puzzle, PuzzleError):
            raise puzzle
        expected = expectation_of(puzzle) if question.expect else NO_EXPECTATION
    except PuzzleError as error:
        return _SourcePuzzle(result_of_unread(entry, error).replace(command="verify"), folder_name)
    about = Result(
        source=entry.source,
        index=entry.position,
        name=puzzle.name,
        author=puzzle.author,
        kind=puzzle.kind,
        command="verify",
        puzzle_id=puzzle_id(puzzle),
        warnings=(*entry.warnings, *puzzle.warnings(), *warnings_about(puzzle, question)),
    )
    return _SourcePuzzle(about, folder_name, expected)
