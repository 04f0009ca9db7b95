"""The public functions that write and check certificates."""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import Unpack, overload

from gridproof.api.arguments import OnWarning, Options, Path, ignore, inputs_for, question_for
from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Item
from gridproof.core.result import InternalFault, Result, Undecided, Verdict
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.limits import Cause, Limits, usable_cores
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural
from gridproof.verifier import CertificateError


class _ProveKeywords(Options, total=False):
    count: bool
    compact: bool
    full: bool
    resume: bool
    scheduler: str | None
    format: str | None
    layout: str | None
    strict: bool


@overload
def prove(puzzle: Puzzle | Mudcraft, output: Path, **keywords: Unpack[_ProveKeywords]) -> Result: ...
@overload
def prove(
    puzzle: Path | Iterable[Item], output: Path, **keywords: Unpack[_ProveKeywords]
) -> list[Result]: ...
def prove(
    puzzle: Item | Iterable[Item],
    output: Path,
    *,
    count: bool = False,
    compact: bool = False,
    full: bool = False,
    resume: bool = False,
    scheduler: str | None = None,
    format: str | None = None,
    layout: str | None = None,
    strict: bool = False,
    **options: Unpack[Options],
) -> Result | list[Result]:
    """Decide a puzzle's uniqueness or minimum, and write a certificate to a new folder.

    If the verdict is `undecided`, nothing is written. Given a source or many puzzles, as `run_batch` takes
    them, it writes a certificate for each under that folder, and returns their results.

    With `count`, the certificate claims the exact number of solutions, or of shortest ones. `compact` writes
    the smallest evidence, which is the default for a collection. `full` writes a formula and its refutation
    in DRAT and LRAT, for other checkers. `resume` keeps the certificates in `output` that still hold.
    `scheduler` is the address of a Dask cluster to run on. `format`, `layout` and `strict` say how sources
    are read, as for `load`. docs/python.md has the other keywords, which are as for `solve`.
    """
    from gridproof.commands.prove import is_collection, prove_all, prove_one, reserve
    from gridproof.proofs.proving import ProofRequest

    is_one = isinstance(puzzle, Puzzle | Mudcraft)
    request = ProofRequest(question_for("check", options), count, compact, full)
    runner = Runner(request.question.limits, options.get("jobs", 1 if is_one else usable_cores()), scheduler)
    with reserve(fspath(output), resume=resume) as folder:
        if isinstance(puzzle, Puzzle | Mudcraft) and not (resume or scheduler):
            return prove_one(as_puzzle(puzzle), folder, request, runner)
        inputs = inputs_for(puzzle, runner, format=format, layout=layout, strict=strict, output=output)
        as_collection = not is_one or is_collection(inputs, folder)
        answers = prove_all(inputs, folder, request, runner, as_collection=as_collection)
        results = [answer.result for answer in answers]
    return results[0] if is_one else results


def verify(
    folder: Path | Iterable[Path],
    *,
    against: Item | Iterable[Item] | None = None,
    expect: bool = False,
    format: str | None = None,
    layout: str | None = None,
    strict: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_warning: OnWarning = ignore,
) -> str:
    """Check a certificate, and return what it proves in words. Raises CertificateError if any part fails.

    A folder may also hold many certificates, which must all hold. Each puzzle in `against` must have a
    certificate, and with `expect` its claim must show what the puzzle expects. `on_warning` hears what looks
    wrong in a puzzle without changing the claim, such as a solution in its file that does not fit the clues.

    `format`, `layout` and `strict` say how `against` is read, as for `load`. `scheduler` is the address of a
    Dask cluster to run on. docs/python.md explains `jobs` and the limits.
    """
    from gridproof.commands.verify import verify_all

    if expect and against is None:
        raise UsageError("expect needs against, whose puzzles say what is expected")
    paths = [fspath(folder)] if isinstance(folder, str | PathLike) else [fspath(path) for path in folder]
    runner = Runner(Limits(time_limit, memory_limit), jobs, scheduler)
    sources = [] if against is None else against
    inputs = inputs_for(sources, runner, format=format, layout=layout, strict=strict)
    statements = []
    for verification in verify_all(paths, inputs, runner, expect=expect):
        result = verification.result
        for about, warning in verification.warnings():
            on_warning(f"{_place_of(about)}: {warning}")
        if verification.statement is None:
            is_the_only_folder = [result.source] == paths
            reason = str(result.reason) if is_the_only_folder else f"{_place_of(result)}: {result.reason}"
            raise _error_for(result, verification.failed, reason)
        statements.append(verification.statement)
    if not statements:
        raise CertificateError("claim", "there is no certificate")
    return statements[0] if len(statements) == 1 else f"all {plural(len(statements), 'certificate')} hold"


def _place_of(result: Result) -> str:
    return result.source or f"puzzle {result.index}"


def _error_for(result: Result, failed_part: str | None, reason: str) -> Exception:
    if result.verdict is Verdict.INVALID:
        return PuzzleError(reason)
    if failed_part:
        return CertificateError(failed_part, reason)
    return InternalFault(reason) if result.cause is Cause.FAULT else Undecided(reason, cause=result.cause)
