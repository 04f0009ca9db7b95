"""The evidence for a kind that is not built in. The verifier alone does not load this file."""

from collections.abc import Callable, Sequence
from functools import partial

from gridproof.encoders.cnf import Encoding
from gridproof.models.rules import Rules
from gridproof.models.validation import PuzzleError
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SOLUTION_FILE, Folder, list_of
from gridproof.verifier.formulas import Formula, steps_for
from gridproof.verifier.refutation import require_refutation
from gridproof.verifier.verifying import Checks

# An encoder takes a puzzle, and if only its shortest solutions count, also the number of steps.
Encoder = Callable[..., Encoding]


def checks_of_another_kind(puzzle: Rules, encoder: Encoder | None) -> Checks:
    """Return the checks of the evidence that such a puzzle may have."""
    if encoder is None:
        raise PuzzleError(f"the kind {puzzle.kind} has no encoder of clauses, and so no certificates")
    check = partial(_count_another_kind, encoder)
    if puzzle.seeks_shortest:  # solutions alone say nothing about a minimum
        return {"refutation": check}
    return {"refutation": check, "solutions": check}


def _count_another_kind(encoder: Encoder, folder: Folder, claim: Claim) -> int | None:
    """Check the evidence for a kind that is not built in. Return the count, or None if it shows no count.

    Such a kind's encoder cannot encode a solution, so "cells" lists the cell variables that are true in each
    one. Before the formula blocks them, they must decode to the listed solutions. The formula's refutation is
    then checked, unless the solutions alone are the evidence.
    """
    lists = list_of(list, folder.read_json(SOLUTION_FILE, "solution").get("cells"), "solution")
    cells = [list_of(int, variables, "solution") for variables in lists]
    try:
        formula = formula_of_another_kind(claim, encoder, cells)
    except (TypeError, LookupError, StopIteration) as error:
        raise CertificateError("solution", f"its cells cannot be decoded ({error!r})") from None
    if claim.evidence == "solutions":
        return None
    require_refutation(folder, formula)
    return len(claim.solutions)


def formula_of_another_kind(claim: Claim, encoder: Encoder, cells: Sequence[Sequence[int]]) -> Formula:
    """Return the formula for a kind that is not built in.

    Its encoder can decode a solution, but cannot encode one. So the certificate gives `cells`: for each
    solution, the cell variables that are true. They are blocked only if they decode to that solution.
    """
    encode = encoding_for(claim, encoder)
    if claim.clicks is not None and claim.count is None:  # the listed solutions are too long for the formula
        return Formula(encode, [])
    encoding = encode()
    assignments = [encoding.cells_in(true_variables) for true_variables in cells]
    if tuple(map(encoding.solution_in, assignments)) != claim.solutions:
        raise CertificateError("solution", "its cells do not spell the solutions that it lists")
    return Formula(encode, [[-literal for literal in assignment] for assignment in assignments])


def encoding_for(claim: Claim, encoder: Encoder) -> Callable[[], Encoding]:
    """Return a function that encodes the claim's puzzle, with as many steps as the claim needs."""
    if claim.puzzle.seeks_shortest:
        return partial(encoder, claim.puzzle, steps_for(claim))
    return partial(encoder, claim.puzzle)
