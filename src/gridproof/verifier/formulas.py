"""The formula that must have no model if a claim is true.

Stored proofs refute exactly these clauses, so neither they nor the encoders' may ever change.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from gridproof.encoders.cnf import Clause, Encoding
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim

Encoder = Callable[..., Encoding]


class Formula(NamedTuple):
    encode: Callable[[], Encoding]
    exclusions: list[Clause]

    def clauses(self) -> Iterator[Clause]:
        yield from self.encode().clauses()
        yield from self.exclusions


def nonogram_formula(claim: Claim) -> Formula:
    """There is a solution that is not among the claim's."""
    puzzle: Any = claim.puzzle
    return Formula(
        encode := partial(NonogramEncoding, puzzle), list(map(encode().excluding, claim.solutions))
    )


def mudcraft_formula(claim: Claim) -> Formula:
    """There is a shorter solution; or, for a count, one that is no longer and is not among the claim's."""
    puzzle: Any = claim.puzzle
    encode = partial(MudcraftStepEncoding, puzzle, steps_for(claim), sorted_only=not claim.count)
    return Formula(encode, list(map(encode().excluding, claim.solutions)) if claim.count else [])


def formula_of_another_kind(claim: Claim, encoder: Encoder, cells: Sequence[Sequence[int]]) -> Formula:
    """The same two, for any encoder. `cells` holds, for each solution, the cell variables that are true."""
    encode = encoding_for(claim, encoder)
    if claim.clicks is not None and claim.count is None:
        return Formula(encode, [])
    encoding = encode()
    literals = list(map(encoding.cells_in, cells))
    if tuple(map(encoding.solution_in, literals)) != claim.solutions:
        raise CertificateError("solution", "its cells do not spell the solutions that it lists")
    return Formula(encode, [[-literal for literal in solution] for solution in literals])


def encoding_for(claim: Claim, encoder: Encoder) -> Callable[[], Encoding]:
    puzzle = claim.puzzle
    return partial(encoder, puzzle, steps_for(claim)) if puzzle.seeks_shortest else partial(encoder, puzzle)


def steps_for(claim: Claim) -> int:
    if claim.clicks is not None:
        return claim.clicks if claim.count else claim.clicks - 1
    if (most := claim.puzzle.most_clicks()) is None:
        raise CertificateError("claim", "no refutation can rule out solutions of every length")
    return most
