"""The public functions that write and check certificates."""

from collections.abc import Callable, Iterable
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
    from gridproof.batch.certificates import Prover, reserved
    from gridproof.proofs import folders, proving

    is_one = isinstance(puzzle, Puzzle | Mudcraft)
    options.setdefault("jobs", 1 if is_one else usable_cores())
    question = question_for("check", None, False, options).replace(
        command="prove", counts=count, compact=compact
    )
    with reserved(fspath(output), resume=resume):
        if isinstance(puzzle, Puzzle | Mudcraft) and not (resume or scheduler):
            budget = Budget(question.time_limit, question.memory_limit, question.jobs)
            result, files = proving.certified(as_puzzle(puzzle), question, budget)
            if files:
                folders.write_certificate(fspath(output), files)
            return result
        items, listener = listed(puzzle), Listener(strict=strict, limits=question.time_and_memory)
        listener.leave_out(fspath(output))
        jobs = jobs_for(entries_of(items, format, listener), question)
        prover = Prover(jobs, paths_in(items), fspath(output), resume=resume, many=not is_one)
        results = [result for _, result in prover.results(question, scheduler)]
    return results[0] if is_one else results


def verify(
    folder: Path | Iterable[Path],
    *,
    against: Item | Iterable[Item] | None = None,
    expect: bool = False,
    format: str | None = None,
    strict: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_warning: Callable[[str], None] = lambda warning: None,
) -> str:
    """Check a certificate, and return what it proves in words. Raises CertificateError if any part fails.

    A folder may also hold many certificates, which must all hold. Each puzzle in `against` must have one,
    and with `expect` its claim must show what the puzzle expects. `on_warning` hears what looks wrong in a
    puzzle without changing the claim, such as a stored picture that does not fit.
    """
    from gridproof.batch.certificates import Auditor, warnings_of

    if expect and against is None:
        raise ValueError("expect needs against, whose puzzles say what is expected")
    paths = [fspath(path) for path in ([folder] if isinstance(folder, str | PathLike) else folder)]
    question = Question("verify", time_limit=time_limit, memory_limit=memory_limit, jobs=jobs, expect=expect)
    items, statements = [] if against is None else listed(against), []
    listener = Listener(strict=strict, limits=question.time_and_memory)
    auditor = Auditor(paths, entries_of(items, format, listener), paths_in(items), question)
    for checks in (
        auditor.certificates(scheduler),
        auditor.uncertified(),
        auditor.falling_short(),
        auditor.emptied(listener.files_skipped),
    ):
        for verification in checks:
            result, statement, failed, _ = verification
            for puzzle, warning in warnings_of(verification):
                on_warning(f"{_place_of(puzzle)}: {warning}")
            where = "" if [result.source] == paths else f"{_place_of(result)}: "
            if statement is None:
                raise _failure(result, failed, f"{where}{result.reason}")
            statements.append(statement)
    if not statements:
        raise CertificateError("claim", "there is no certificate")
    return statements[0] if len(statements) == 1 else f"all {plural(len(statements), 'certificate')} hold"


def _place_of(result: Result) -> str:
    return result.source or f"puzzle {result.index}"


def _failure(result: Result, part: str | None, reason: str) -> Exception:
    if result.verdict is Verdict.INVALID:
        return PuzzleError(reason)
    if part:
        return CertificateError(part, reason)
    return InternalFault(reason) if result.cause is Cause.FAULT else Undecided(reason, cause=result.cause)
