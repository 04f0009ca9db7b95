"""The verifier, held to its limits."""

from functools import partial
from time import monotonic

from gridproof.core.budget import DEFAULT_MEMORY_LIMIT, Stopped, as_stop
from gridproof.core.question import Question
from gridproof.core.registry import kind_named
from gridproof.core.result import Cause, Result, Verdict
from gridproof.core.watchdog import require_room, within_limits
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import Folder
from gridproof.verifier.formulas import Encoder
from gridproof.verifier.verifying import checked_claim


def verified(folder: Folder, question: Question) -> tuple[Result, str | None]:
    """The result, with the claim's statement if it holds, and with the part that fails if it is `wrong`."""
    began, words = monotonic(), None
    try:
        work = partial(checked_claim, folder._replace(require_room=require_room), _other_kind)
        claim = within_limits(work, question.time_limit, question.memory_limit or DEFAULT_MEMORY_LIMIT)
        result, words = result_of(claim), claim.statement
    except CertificateError as error:
        result, words = Result(verdict=Verdict.WRONG, reason=error.reason), error.part
    except (Stopped, MemoryError) as error:
        result = Result(reason=str(as_stop(error)), cause=as_stop(error).cause)
    except RecursionError:
        result = Result(reason="its evidence is too deep to follow", cause=Cause.ENGINE)
    return result.replace(source=folder.path, command="verify", seconds=round(monotonic() - began, 6)), words


def result_of(claim: Claim) -> Result:
    by_count: dict[int | None, Verdict] = {0: Verdict.NONE, 1: Verdict.UNIQUE}
    counted = by_count.get(claim.count, Verdict.MULTIPLE)
    return Result(
        name=claim.puzzle.name,
        kind=claim.puzzle.kind,
        verdict=Verdict.SOLVED if claim.count is None and claim.clicks is not None else counted,
        solutions=claim.solutions[:2],
        clicks=claim.clicks,
        count=claim.count,
        warnings=claim.puzzle.warnings(),
        puzzle_id=puzzle_id(claim.puzzle),
    )


def _other_kind(name: str) -> tuple[type[Puzzle], Encoder | None]:
    kind = kind_named(name)
    return kind.model, kind.sat
