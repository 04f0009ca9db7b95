"""The evidence for a claim about a nonogram."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from gridproof import _kernel
from gridproof.core.decide import decide
from gridproof.core.evidence import Evidence, Files, argument, as_json, by_refutation, packed, refutation
from gridproof.core.question import Question
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.kinds.nonogram.counting import with_forced_cells
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.kinds.nonogram.schedule import PROBING_PATIENCE
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE
from gridproof.verifier.formulas import nonogram_formula
from gridproof.verifier.line_logic import Options
from gridproof.verifier.nonogram import clauses_for_the_rest

# Unequal totals are a pigeonhole problem, whose refutations grow exponentially. Past this, sums are shown.
_CONFLICTS_BEFORE_ARGUING = 20_000
_MOST_VARIABLES = 2_000_000  # of a formula that is written out
_ALWAYS_LISTED, _LISTED_IF_WIDE = 32, 20_000  # solutions
_QUICK_SWEEP = 20_000_000  # table entries; a verifier needs some seconds for them


def evidence_for(puzzle: Nonogram, claim: Claim, compact: bool, budget: Budget) -> Evidence:
    if claim.count is None:
        return Evidence(claim._replace(evidence="solutions"), {})
    arguable = claim.count == 0 and puzzle.plain_impossibility() is not None
    logic = LineLogic(puzzle, budget)
    is_settled = logic.solved or not logic.consistent
    if not compact and claim.count < 2 and NonogramEncoding(puzzle).variable_count <= _MOST_VARIABLES:
        # Where the compact evidence costs nothing more, it stands in for a refutation that reaches a limit.
        with suppress(*[Stopped] * (arguable or is_settled)):
            conflicts = _CONFLICTS_BEFORE_ARGUING if arguable else None
            if evidence := by_refutation(claim, nonogram_formula, compact, budget, conflicts):
                return evidence
    if arguable:
        return argument(claim)
    if is_settled:
        return Evidence(claim._replace(evidence="line logic"), {})
    if claim.count > _ALWAYS_LISTED and (evidence := _by_sweep(puzzle, claim, logic, budget)):
        return evidence
    if claim.count > len(claim.solutions):
        if (listed := decide(puzzle, Question("solve"), budget)).count is None:
            raise Stopped(listed.reason, listed.cause)
        claim = claim._replace(solutions=listed.solutions)
    return Evidence(
        claim._replace(evidence="line logic"), _refuted(puzzle, list(map("".join, claim.solutions)), budget)
    )


def _by_sweep(puzzle: Nonogram, claim: Claim, logic: LineLogic, budget: Budget) -> Evidence | None:
    """None if the solutions are better listed."""
    terminator = budget.terminator()
    logic.grid.probe(PROBING_PATIENCE, terminator)
    forced = logic.decode(
        with_forced_cells(logic.grid, list(map(logic.encode, claim.solutions)), budget).picture()
    )
    # The verifier knows only the forced cells, and not which colours probing has ruled out elsewhere.
    grid = LineLogic(puzzle.replace(givens=forced), budget).grid
    sweeps = [_kernel.Sweep(group, terminator) for group in _kernel.independent_groups(grid, terminator)]
    if (claim.count or 0) <= _LISTED_IF_WIDE and not all(
        s.advance(_QUICK_SWEEP, 2**30, terminator) for s in sweeps
    ):
        return None
    order = [cell + 1 for cell in chain.from_iterable(sweep.order() for sweep in sweeps)]
    files = _refuted(puzzle, ["".join(forced)], budget) | {
        SWEEP_FILE: as_json({"forced": forced, "order": order})
    }
    return Evidence(claim._replace(evidence="sweep"), files)


def _refuted(puzzle: Nonogram, patterns: Sequence[str], budget: Budget) -> Files:
    """The proof that every solution matches one of the patterns, if line logic does not show that."""
    options = Options(puzzle)
    if any(map(options.implies, patterns)):
        return {}
    clauses = list(clauses_for_the_rest(options, patterns))
    return packed(refutation(NonogramEncoding(puzzle).variable_count, lambda: clauses, budget) or [])
