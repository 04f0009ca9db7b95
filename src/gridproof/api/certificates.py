"""The public functions that write and check certificates."""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import Unpack, overload

from gridproof.api.questions import Item, entries_of, listed, paths_in, question_for
from gridproof.batch.jobs import jobs_for
from gridproof.core.budget import Budget, usable_cores
from gridproof.core.question import Options, Question
from gridproof.core.result import Cause, InternalFault, Result, Undecided, Verdict
from gridproof.formats.sources import Listener
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural
from gridproof.verifier import CertificateError

Path = str | PathLike[str]


@overload
def prove(
    puzzle: Puzzle | Mudcraft,
    output: Path,
    *,
    count: bool = ...,
    compact: bool = ...,
    resume: bool = ...,
    scheduler: str | None = ...,
    **options: Unpack[Options],
) -> Result: ...
@overload
def prove(
    puzzle: Path | Iterable[Item],
    output: Path,
    *,
    count: bool = ...,
    compact: bool = ...,
    resume: bool = ...,
    scheduler: str | None = ...,
    format: str | None = ...,
    strict: bool = ...,
    **options: Unpack[Options],
) -> list[Result]: ...
def prove(
    puzzle: Item | Iterable[Item],
    output: Path,
    *,
    count: bool = False,
    compact: bool = False,
    resume: bool = False,
    scheduler: str | None = None,
    format: str | None = None,
    strict: bool = False,
    **options: Unpack[Options],
) -> Result | list[Result]:
    """Decide a puzzle's uniqueness or minimum, or its `count`, and write a certificate to a new folder.

    If the verdict is `undecided`, nothing is written. Given a source or many puzzles, as `run_batch` takes
    them, it writes a certificate for each under that folder, and returns their results.
    """
    from gridproof.batch.certificates import Prover
    from gridproof.proofs import folders, proving

    is_one = isinstance(puzzle, Puzzle | Mudcraft)
    options.setdefault("jobs", 1 if is_one else usable_cores())
    question = question_for("check", None, False, options).replace(
        command="prove", counts=count, compact=compact
    )
    if isinstance(puzzle, Puzzle | Mudcraft) and not (resume or scheduler):
        folders.require_free(fspath(output), resume=False)
        budget = Budget(question.time_limit, question.memory_limit, question.jobs)
        result, files = proving.certified(as_puzzle(puzzle), question, budget)
        if files:
            folders.write_certificate(fspath(output), files)
        return result
    items = listed(puzzle)
    prover = Prover(
        jobs_for(entries_of(items, format, Listener(strict=strict)), question),
        paths_in(items),
        fspath(output),
        resume=resume,
        many=not is_one,
    )
    results = [result for _, result in prover.results(question, scheduler)]
    return results[0] if is_one else results


def verify(
    folder: Path | Iterable[Path],
    *,
    against: Item | Iterable[Item] | None = None,
    format: str | None = None,
    strict: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> str:
    """Check a certificate, and return what it proves in words. Raises CertificateError if any part fails.

    A folder may also hold many certificates, which must all hold. Each puzzle in `against` must have one.
    """
    from gridproof.batch.certificates import Auditor

    paths = [fspath(path) for path in ([folder] if isinstance(folder, str | PathLike) else folder)]
    question = Question("verify", time_limit=time_limit, memory_limit=memory_limit, jobs=jobs)
    auditor, items, statements = Auditor(paths), [] if against is None else listed(against), []
    listener, sources = Listener(strict=strict), paths_in(items)
    for checks in (
        auditor.certificates(question, scheduler),
        auditor.uncertified(entries_of(items, format, listener), sources),
        auditor.emptied(listener.files_skipped, sources),
    ):
        for result, statement, failed in checks:
            where = "" if [result.source] == paths else f"{result.source or f'puzzle {result.index}'}: "
            if statement is None:
                raise _failure(result, failed, f"{where}{result.reason}")
            statements.append(statement)
    if not statements:
        raise CertificateError("claim", "there is no certificate")
    return statements[0] if len(statements) == 1 else f"all {plural(len(statements), 'certificate')} hold"


def _failure(result: Result, part: str | None, reason: str) -> Exception:
    if result.verdict is Verdict.INVALID:
        return PuzzleError(reason)
    if part:
        return CertificateError(part, reason)
    return InternalFault(reason) if result.cause is Cause.FAULT else Undecided(reason, cause=result.cause)
