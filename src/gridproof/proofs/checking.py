"""Running the verifier on one certificate, within the limits."""

from collections.abc import Mapping
from functools import partial
from time import monotonic
from typing import NamedTuple, cast

from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named
from gridproof.core.result import Result, Verdict, undecided
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.system.limits import Limits, Stopped, as_stop
from gridproof.system.watchdog import require_room, within_limits
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import Folder
from gridproof.verifier.other_kinds import checks_of_another_kind
from gridproof.verifier.verifying import Checks, checked_claim


class Checked(NamedTuple):
    """What the verifier says of a certificate. Only the result of a claim that holds has a `puzzle_id`."""

    result: Result
    statement: str | None = None  # what is proved, in words
    failed: str | None = None  # the part that fails, if the verdict is `wrong`
    evidence: str | None = None  # the name of the evidence for what is proved
    methods: tuple[str, ...] = ()  # how that was checked

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


def check_certificate(folder: Folder, limits: Limits) -> Checked:
    """Verify the certificate in a folder. If a limit is reached, it is neither accepted nor rejected."""
    began = monotonic()
    try:
        # The verifier knows nothing of limits or of installed kinds, so it is given two callbacks.
        # `require_room` checks the memory limit before a large text is parsed.
        verifying = partial(checked_claim, folder._replace(require_room=require_room), read_with_model)
        claim = within_limits(verifying, limits.with_default_memory())
        checked = Checked(_result_of(claim), claim.statement, evidence=claim.evidence, methods=claim.methods)
    except CertificateError as error:
        checked = Checked(Result(verdict=Verdict.WRONG, reason=error.reason), failed=error.part)
    except (Stopped, MemoryError) as error:
        checked = Checked(undecided(as_stop(error)))
    except RecursionError:
        checked = Checked(undecided(Stopped("its evidence is too deep to follow")))
    seconds = round(monotonic() - began, 6)
    result = checked.result.replace(source=folder.path, command="verify", seconds=seconds)
    return checked._replace(result=result)


def read_with_model(data: Mapping[str, object]) -> tuple[Puzzle, Checks]:
    """Return the puzzle of a JSON object. For a kind that is not built in, also return its checks."""
    kind_name = str(data.get("kind"))
    if model := BUILT_IN.get(kind_name):  # so nothing installed can replace it, and no engine is loaded
        return model.from_data(data), {}
    kind = kind_named(kind_name)
    puzzle = kind.model.from_data(data)
    return puzzle, checks_of_another_kind(puzzle, kind.sat)


def _result_of(claim: Claim) -> Result:
    if claim.count is not None:
        verdict = Verdict.of_count(claim.count)
    elif claim.clicks is not None:
        verdict = Verdict.SOLVED
    else:  # the only claim with neither a count nor a minimum is that there are several solutions
        verdict = Verdict.MULTIPLE
    return Result(
        name=claim.puzzle.name,
        author=cast(Puzzle, claim.puzzle).author,
        kind=claim.puzzle.kind,
        verdict=verdict,
        solutions=claim.solutions[:2],
        clicks=claim.clicks,
        count=claim.count,
        warnings=cast(Puzzle, claim.puzzle).warnings(),
        puzzle_id=puzzle_id(claim.puzzle),
    )
