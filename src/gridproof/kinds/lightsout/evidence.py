"""The evidence that a certificate gives for a claim about Lights Out.

If the linear system has no solution, the evidence is a *witness*: cells whose states have a sum that no click
changes, and that differs between the start and the target. Otherwise it is a basis of the null vectors (the
choices of clicks that change nothing), from which the verifier can work out and compare all the solutions.
With many solutions, it also has regions and bounds, which spare the verifier most of that work.
"""

from gridproof.core.evidence import MOST_LISTED, Evidence, as_json
from gridproof.kinds.lightsout.elimination import (
    Elimination,
    as_bits,
    as_cells,
    independent_components,
    sublattices,
)
from gridproof.kinds.lightsout.modular_elimination import ModularElimination, as_clicks, find_witness
from gridproof.kinds.lightsout.regions import bounds_for_proof
from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.binary import MOST_DIMENSIONS
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE

_QUICK_DIMENSIONS = 24  # up to here, the verifier needs no regions


def evidence_for(puzzle: LightsOut, claim: Claim, budget: Budget) -> Evidence:
    """Find the evidence for a claim."""
    algebra = (
        _binary_algebra(puzzle, claim, budget) if puzzle.states == 2 else _modular_algebra(puzzle, budget)
    )
    return Evidence(claim._replace(evidence="algebra"), {ALGEBRA_FILE: as_json(algebra)})


def _binary_algebra(puzzle: LightsOut, claim: Claim, budget: Budget) -> dict[str, object]:
    """Return the JSON of the algebra file for two states. Raise Stopped if it is too large to verify."""
    elimination = Elimination(puzzle, budget)
    if elimination.witness is not None:
        return {"witness": as_cells(elimination.witness)}
    regions: list[int] = []
    bounds: list[int] = []
    for support, vectors in independent_components(elimination.null_basis):
        if len(vectors) <= _QUICK_DIMENSIONS:
            continue
        lightest = as_bits(claim.solutions[0]) & support
        its_regions = [cells & support for cells in sublattices(puzzle) if cells & support]
        effort = 2 ** min(len(vectors), MOST_DIMENSIONS)
        has_few_ties = (claim.count or 0) <= MOST_LISTED  # with regions, the verifier lists what it counts
        its_bounds = (
            bounds_for_proof(lightest, vectors, its_regions, budget, effort) if has_few_ties else None
        )
        if its_bounds:
            regions += its_regions
            bounds += its_bounds
        elif len(vectors) > MOST_DIMENSIONS:
            raise Stopped(f"a checker would have to compare over 2^{MOST_DIMENSIONS} solutions")
    algebra: dict[str, object] = {"null_basis": [as_cells(vector) for vector in elimination.null_basis]}
    if regions:
        algebra |= {"regions": [as_cells(region) for region in regions], "bounds": bounds}
    return algebra


def _modular_algebra(puzzle: LightsOut, budget: Budget) -> dict[str, object]:
    """Return the JSON of the algebra file for more than two states.

    It includes a solution of the linear system that may exceed `max_clicks_per_cell`. The verifier needs one
    solution to start from, and the claim lists no solution if they all exceed that cap.
    """
    elimination = ModularElimination(puzzle, budget)
    if elimination.solution is None:
        return {"witness": find_witness(puzzle, budget)}
    return {
        "null_basis": [as_clicks(generator) for generator in elimination.generators],
        "uncapped_solution": as_clicks(elimination.solution),
    }
