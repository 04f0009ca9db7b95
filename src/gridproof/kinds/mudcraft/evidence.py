"""The evidence for a claim about Mudcraft: a refutation, or an order in which to sweep the board."""

from contextlib import suppress

from gridproof.core.decide import decide
from gridproof.core.evidence import MOST_LISTED, Evidence, argument, as_json, by_refutation
from gridproof.core.question import Question
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE
from gridproof.verifier.formulas import mudcraft_formula
from gridproof.verifier.parity_table import MOST_STATES

# A refutation takes seconds up to this size, and is rarely found beyond both numbers.
_USUAL_CELLS, _USUAL_CLICKS = 45, 12
_CONFLICTS_IF_USUAL, _CONFLICTS_IF_LARGER = 2_000_000, 20_000


def evidence_for(puzzle: MudcraftPuzzle, claim: Claim, compact: bool, budget: Budget) -> Evidence:
    if claim.count == 0 and puzzle.plain_impossibility():
        return argument(claim)
    layout = board_layout(puzzle.board)
    if layout.states > MOST_STATES:
        evidence = by_refutation(_with_every_solution(claim, budget), mudcraft_formula, compact, budget)
        assert evidence
        return evidence
    if not compact and not claim.count:
        is_usual = puzzle.board.size <= _USUAL_CELLS or (claim.clicks or puzzle.board.size) <= _USUAL_CLICKS
        conflicts = _CONFLICTS_IF_USUAL if is_usual else _CONFLICTS_IF_LARGER
        with suppress(Stopped):  # the sweep needs no more time or memory here
            if evidence := by_refutation(claim, mudcraft_formula, compact, budget, conflicts):
                return evidence
    return Evidence(claim._replace(evidence="sweep"), {SWEEP_FILE: as_json({"order": list(layout.cells)})})


def _with_every_solution(claim: Claim, budget: Budget) -> Claim:
    if not claim.count:
        return claim
    if claim.count > MOST_LISTED:
        raise Stopped(f"the board is too wide to sweep, and has over {MOST_LISTED:,} solutions to list")
    result = decide(claim.puzzle, Question("solve", engine="sat"), budget)
    if result.count is None:
        raise Stopped(result.reason, result.cause)
    return claim._replace(solutions=result.solutions)
