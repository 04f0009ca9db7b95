"""The evidence that a certificate gives for a claim about Mudcraft.

There are two main forms. A *refutation* is a SAT solver's proof, which any proof checker can check. A *sweep*
is only an order of the cells, in which the verifier fills a parity table of its own and repeats the search.
layout.py defines the parity table.
"""

from typing import cast

from gridproof.core.decide import decide
from gridproof.core.evidence import MOST_LISTED, Evidence, argument, as_json, by_refutation
from gridproof.core.question import Question
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Puzzle
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE
from gridproof.verifier.formulas import mudcraft_formula
from gridproof.verifier.parity_table import MAX_STATES
from gridproof.verifier.refutation import HAS_COMPILED_CHECKER

# A refutation takes seconds if the board has at most this many cells, or the claim at most this many clicks.
# It is rarely found if both are exceeded.
_SMALL_PUZZLE_CELLS = 45
_SMALL_PUZZLE_CLICKS = 12

# The SAT solver gives up after this many conflicts, if a sweep can stand in.
_CONFLICTS_FOR_SMALL_PUZZLE = 2_000_000
_CONFLICTS_FOR_LARGE_PUZZLE = 20_000


def evidence_for(puzzle: MudcraftPuzzle, claim: Claim, compact: bool, budget: Budget) -> Evidence:
    """Find the evidence for a claim.

    A plainly impossible puzzle needs only the argument that shows it. A board that is too wide to sweep needs
    a refutation. Otherwise a refutation is preferred if it is found quickly, unless the claim counts
    solutions or the evidence is to be `compact`.
    """
    if claim.count == 0 and puzzle.plain_impossibility():
        return argument(claim)
    layout = board_layout(puzzle.board)
    if layout.states > MAX_STATES:
        evidence = by_refutation(_with_every_solution(claim, budget), mudcraft_formula, compact, budget)
        assert evidence is not None  # its conflicts were not limited
        return evidence
    # The count is None if no count is claimed, and 0 if the claim is that there is no solution.
    if not compact and not claim.count:
        evidence = _quick_refutation(puzzle, claim, budget)
        if evidence is not None:
            return evidence
    return Evidence(claim._replace(evidence="sweep"), {SWEEP_FILE: as_json({"order": list(layout.cells)})})


def _quick_refutation(puzzle: MudcraftPuzzle, claim: Claim, budget: Budget) -> Evidence | None:
    """Look for a refutation with a limited effort, and return None if that effort is not enough."""
    clicks = claim.clicks or puzzle.board.size  # the size stands in if the claim has no clicks
    is_small = puzzle.board.size <= _SMALL_PUZZLE_CELLS or clicks <= _SMALL_PUZZLE_CLICKS
    may_be_long = is_small and HAS_COMPILED_CHECKER  # plain Python takes minutes to check a long refutation
    conflicts = _CONFLICTS_FOR_SMALL_PUZZLE if may_be_long else _CONFLICTS_FOR_LARGE_PUZZLE
    try:
        return by_refutation(claim, mudcraft_formula, compact=False, budget=budget, conflicts=conflicts)
    except Stopped:  # a sweep can still be written, since that takes no time or memory
        return None


def _with_every_solution(claim: Claim, budget: Budget) -> Claim:
    """Add all the solutions to a claim that counts them, so that a refutation can rule out any other."""
    if not claim.count:
        return claim
    if claim.count > MOST_LISTED:
        raise Stopped(f"the board is too wide to sweep, and has over {MOST_LISTED:,} solutions to list")
    result = decide(cast(Puzzle, claim.puzzle), Question("solve", engine="sat"), budget)
    if result.count is None:
        raise Stopped(result.reason, result.cause)
    return claim._replace(solutions=result.solutions)
