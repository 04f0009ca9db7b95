"""Finding the evidence for a claim about a nonogram. The first of these that applies is used:

- "solutions": two solutions show that there are several.
- "refutation": a DRAT proof that the puzzle's whole formula has no model besides the listed solution.
  It is tried only for a count of 0 or 1, and only if the formula is not too large.
- "argument": the clues are plainly impossible, by their lengths or totals. The verifier repeats the sums.
- "sweep": a large count is given as the forced cells, and an order in which to recount the other cells.
- "line logic": all solutions are listed. The verifier runs line logic, and a proof covers what that leaves.
"""

from collections.abc import Sequence

from gridproof.core.decide import decide
from gridproof.core.evidence import Evidence, Files, argument, as_json, by_refutation, packed, refutation
from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.question import Question
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE
from gridproof.verifier.formulas import nonogram_formula
from gridproof.verifier.line_logic import Domains
from gridproof.verifier.nonogram import counterexample_clauses

if HAS_KERNEL:
    from gridproof.kinds.nonogram.counting import plan_sweep
else:
    from gridproof.kinds.nonogram.plain_search import plan_sweep

# Unequal totals are a pigeonhole problem, whose refutations grow exponentially. So for a plainly impossible
# puzzle, the solver gives up after this many conflicts, and the evidence is an "argument" instead.
_CONFLICTS_BEFORE_ARGUING = 20_000
_MOST_VARIABLES = 2_000_000  # of a formula that is written out
_ALWAYS_LISTED = 32  # up to this many solutions are listed, and never swept
_LISTED_IF_SWEEP_IS_SLOW = 20_000  # up to this many solutions are listed, unless the sweep is quick


def evidence_for(puzzle: Nonogram, claim: Claim, compact: bool, budget: Budget) -> Evidence:
    """Return the evidence for a claim. With `compact`, it is never a refutation of the whole formula."""
    if claim.count is None:  # the claim is only that there are several solutions
        return Evidence(claim._replace(evidence="solutions"), {})
    is_plainly_impossible = claim.count == 0 and puzzle.plain_impossibility() is not None
    logic = LineLogic(puzzle, budget)
    line_logic_decides = logic.solved or not logic.consistent
    if not compact and claim.count < 2 and NonogramEncoding(puzzle).variable_count <= _MOST_VARIABLES:
        max_conflicts = _CONFLICTS_BEFORE_ARGUING if is_plainly_impossible else None
        try:
            if evidence := by_refutation(claim, nonogram_formula, compact, budget, max_conflicts):
                return evidence
        except Stopped:
            # These two kinds of evidence cost nothing more, so they can stand in after a limit is reached.
            if not (is_plainly_impossible or line_logic_decides):
                raise
    if is_plainly_impossible:
        return argument(claim)
    if line_logic_decides:
        return Evidence(claim._replace(evidence="line logic"), {})
    if claim.count > _ALWAYS_LISTED and (evidence := _by_sweep(puzzle, claim, budget)):
        return evidence
    return _by_listing(puzzle, claim, budget)


def _by_sweep(puzzle: Nonogram, claim: Claim, budget: Budget) -> Evidence | None:
    """Return the evidence from which the verifier recounts, or None if the solutions are better listed.

    counting.py describes the sweep and the forced cells.
    """
    assert claim.count is not None
    plan = plan_sweep(puzzle, claim.solutions, claim.count <= _LISTED_IF_SWEEP_IS_SLOW, budget)
    if plan is None:
        return None
    forced, cells = plan
    order = [cell + 1 for cell in cells]  # the file counts from 1
    files = _prove_solutions_match(puzzle, ["".join(forced)], budget)
    files[SWEEP_FILE] = as_json({"forced": forced, "order": order})
    return Evidence(claim._replace(evidence="sweep"), files)


def _by_listing(puzzle: Nonogram, claim: Claim, budget: Budget) -> Evidence:
    """Return evidence that lists every solution, with the proof that there is no other."""
    assert claim.count is not None
    if claim.count > len(claim.solutions):
        listed = decide(puzzle, Question("solve"), budget)
        if listed.count is None:
            raise Stopped(listed.reason, listed.cause)
        claim = claim._replace(solutions=listed.solutions)
    patterns = ["".join(solution) for solution in claim.solutions]
    return Evidence(claim._replace(evidence="line logic"), _prove_solutions_match(puzzle, patterns, budget))


def _prove_solutions_match(puzzle: Nonogram, patterns: Sequence[str], budget: Budget) -> Files:
    """Return the file that proves that every solution matches some pattern.

    Return no file if line logic shows it. A pattern has a colour's key for each cell, or ? for any colour.
    """
    domains = Domains(puzzle)
    if any(domains.implies(pattern) for pattern in patterns):
        return {}
    clauses = list(counterexample_clauses(domains, patterns))
    proof = refutation(NonogramEncoding(puzzle).variable_count, lambda: clauses, budget)
    assert proof is not None  # its conflicts were not limited
    return packed(proof)
