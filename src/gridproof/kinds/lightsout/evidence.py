"""The evidence for a claim about Lights Out: the witness, or the clicks that change nothing."""

from gridproof.core.evidence import Evidence, as_json
from gridproof.kinds.lightsout import modular
from gridproof.kinds.lightsout.elimination import Elimination, as_cells, independent_parts
from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE
from gridproof.verifier.lightsout import MOST_DIMENSIONS


def evidence_for(puzzle: LightsOut, claim: Claim, budget: Budget) -> Evidence:
    algebra = (_binary if puzzle.states == 2 else _modular)(puzzle, budget)
    return Evidence(claim._replace(evidence="algebra"), {ALGEBRA_FILE: as_json(algebra)})


def _binary(puzzle: LightsOut, budget: Budget) -> dict[str, object]:
    system = Elimination(puzzle, budget)
    if system.witness:
        return {"witness": as_cells(system.witness)}
    if any(len(basis) > MOST_DIMENSIONS for _, basis in independent_parts(system.null_basis)):
        raise Stopped(f"a checker would have to compare over 2^{MOST_DIMENSIONS} solutions")
    return {"null_basis": list(map(as_cells, system.null_basis))}


def _modular(puzzle: LightsOut, budget: Budget) -> dict[str, object]:
    system = modular.Elimination(puzzle, budget)
    if system.solution is None:
        return {"witness": modular.witness_of(puzzle, budget)}
    return {
        "null_basis": list(map(modular.as_clicks, system.generators)),
        "uncapped_solution": modular.as_clicks(system.solution),
    }
