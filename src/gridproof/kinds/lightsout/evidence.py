"""The evidence for a claim about Lights Out: the parity witness, or a basis of the null space."""

from gridproof.core.budget import Budget, Stopped
from gridproof.core.evidence import Evidence, as_json
from gridproof.kinds.lightsout.elimination import Elimination, as_cells, independent_parts
from gridproof.models.click_puzzles import LightsOut
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE
from gridproof.verifier.lightsout import MOST_DIMENSIONS


def evidence_for(puzzle: LightsOut, claim: Claim, budget: Budget) -> Evidence:
    system = Elimination(puzzle, budget)
    if system.witness:
        algebra: dict[str, object] = {"witness": as_cells(system.witness)}
    elif any(len(basis) > MOST_DIMENSIONS for _, basis in independent_parts(system.null_basis)):
        raise Stopped(f"a checker would have to compare over 2^{MOST_DIMENSIONS} solutions")
    else:
        algebra = {"null_basis": list(map(as_cells, system.null_basis))}
    return Evidence(claim._replace(evidence="algebra"), {ALGEBRA_FILE: as_json(algebra)})
