"""The formula that a certificate must refute: it says that there is a counterexample to the claim.

Let E encode the puzzle's solutions. For a click puzzle, let E(n) encode those of at most n clicks.

    the claim                                          the formula
    the listed solutions are all that there are        E, and none of the listed ones
    the minimum is m                                   E(m - 1)
    the minimum is m, in exactly the listed ways       E(m), and none of the listed ones
    a click puzzle has no solution                     E(n), where no shortest solution has over n clicks

Every counterexample gives a model of the formula, as docs/certificates.md shows for the built-in encodings.
So a refutation proves the claim.

Stored proofs refute exactly these formulas, so the clauses made here and by the encoders must never change.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from gridproof.encoders.cnf import Clause, Encoding
from gridproof.encoders.lightsout_sat import LightsOutEncoding
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.click_rules import MudcraftRules
from gridproof.models.lights_out_rules import LightsOutRules
from gridproof.models.nonogram_rules import NonogramRules
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim


class Formula(NamedTuple):
    """An encoding of a puzzle, and one blocking clause for each solution that is ruled out."""

    encode: Callable[[], Encoding]
    blocking_clauses: list[Clause]

    def clauses(self) -> Iterator[Clause]:
        """Yield all the clauses, in the order in which formula.cnf has them."""
        yield from self.encode().clauses()
        yield from self.blocking_clauses


def nonogram_formula(claim: Claim) -> Formula:
    """Return the formula for "there is a solution that the claim does not list"."""
    encode = partial(NonogramEncoding, cast(NonogramRules, claim.puzzle))
    encoding = encode()
    return Formula(encode, [encoding.excluding(solution) for solution in claim.solutions])


def mudcraft_formula(claim: Claim) -> Formula:
    """Return the formula for "there is a shorter solution", or for a count "... or an unlisted one".

    If the claim is that there is no solution, the formula says that there is one.
    """
    puzzle = cast(MudcraftRules, claim.puzzle)
    # Clicks that commute may be put in sorted order, unless the orders are being counted.
    encode = partial(MudcraftStepEncoding, puzzle, steps_for(claim), sorted_only=not claim.count)
    if not claim.count:
        return Formula(encode, [])
    encoding = encode()
    return Formula(encode, [encoding.excluding(solution) for solution in claim.solutions])


def lights_out_formula(claim: Claim) -> Formula:
    """Return the formula that says the same of Lights Out, where a solution is a multiset of clicks."""
    puzzle = cast(LightsOutRules, claim.puzzle)
    for clicks in claim.solutions:  # otherwise one multiset could be counted twice, or not be in the formula
        some_cancel_out = any(times >= puzzle.states for times in Counter(clicks).values())
        if list(clicks) != sorted(clicks) or some_cancel_out:
            raise CertificateError(
                "solution", "its clicks are not in rising order, or some of them cancel out"
            )
    encode = partial(LightsOutEncoding, puzzle, steps_for(claim))
    if not claim.count:
        return Formula(encode, [])
    encoding = encode()
    return Formula(encode, [encoding.excluding(solution) for solution in claim.solutions])


def steps_for(claim: Claim) -> int:
    """Return the most clicks that a counterexample to a claim about a click puzzle needs."""
    if claim.clicks is not None:
        # A count is also refuted by an unlisted solution of the same length; a minimum only by a shorter.
        return claim.clicks if claim.count else claim.clicks - 1
    most_clicks = claim.puzzle.most_clicks()
    if most_clicks is None:
        raise CertificateError("claim", "no refutation can rule out solutions of every length")
    return most_clicks
