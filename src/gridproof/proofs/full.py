"""The evidence of `prove --full`: a formula and its refutation in DRAT and LRAT, for other tools to check.

None of this is trusted: a mistake gives a certificate that fails.
"""

from collections.abc import Iterable
from typing import cast

from gridproof.core.decide import decide
from gridproof.core.evidence import (
    Evidence,
    Files,
    checking_budget,
    proof_cut_short,
    require_listable,
    require_most_clicks,
    with_cells,
)
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import LratSolver
from gridproof.encoders.cnf import Clause
from gridproof.encoders.dimacs import dimacs_lines
from gridproof.models.puzzle import Puzzle
from gridproof.proofs.trimming import Step, drat_lines, lrat_lines, needed_steps
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier import folder, formulas
from gridproof.verifier.claims import Claim
from gridproof.verifier.formulas import Formula
from gridproof.verifier.lrat import fault_in_lrat
from gridproof.verifier.other_kinds import formula_of_another_kind

BUILT_IN_FORMULAS = {
    "nonogram": formulas.nonogram_formula,
    "mudcraft": formulas.mudcraft_formula,
    "lightsout": formulas.lights_out_formula,
}

_BYTES_FOR_A_VARIABLE = 500  # an estimate of the memory that its clauses take
_COPIES_OF_THE_LOG = 8  # an estimate of the memory that it takes to trim, write and check the solver's log
_CONFLICTS_AT_A_TIME = 10_000  # after so many, the size of that log is held to the memory limit


def full_evidence(claim: Claim, budget: Budget) -> Evidence:
    """Refute the formula whose models would contradict a claim that two solutions alone do not prove."""
    claim = claim._replace(evidence="refutation")
    if claim.clicks == 0:  # there is no formula for "fewer than no clicks", but there is one for the count
        claim = claim._replace(count=1)
    require_most_clicks(claim)
    if formula_of := BUILT_IN_FORMULAS.get(claim.puzzle.kind):
        claim = _with_every_solution(claim, budget)
        return Evidence(claim, _refutation_files(formula_of(claim), budget))
    encoder = kind_of(cast(Puzzle, claim.puzzle)).sat
    assert encoder
    claim, cells = with_cells(claim, encoder, budget)
    formula = formula_of_another_kind(claim, encoder, cells)
    return Evidence(claim, _refutation_files(formula, budget), cells)


def _with_every_solution(claim: Claim, budget: Budget) -> Claim:
    """List all the solutions that a claim counts, so that a refutation can rule out any other."""
    if claim.count is None or claim.count == len(claim.solutions):
        return claim
    require_listable(claim.count)
    listed = decide(cast(Puzzle, claim.puzzle), Question("solve"), budget)
    if listed.count is None:
        raise Stopped(listed.reason, listed.cause)
    if listed.count != claim.count:
        raise InternalFault(f"the search counted {claim.count} solutions, and listed {listed.count}")
    return claim._replace(solutions=listed.solutions)


def _refutation_files(formula: Formula, budget: Budget) -> Files:
    """Refute a formula, check the refutation, and return the three files."""
    encoding = formula.encode()
    budget.check(encoding.variable_count * _BYTES_FOR_A_VARIABLE)
    clauses = list(checking_budget(formula.clauses(), budget))
    steps = _refute(clauses, budget)
    if fault := fault_in_lrat(clauses, checking_budget(lrat_lines(steps), budget)):
        raise proof_cut_short(fault)
    return {
        folder.FORMULA_FILE: _as_file(dimacs_lines(encoding, lambda: clauses), budget),
        folder.PROOF_FILE: _as_file(drat_lines(steps), budget),
        folder.LRAT_FILE: _as_file(lrat_lines(steps), budget),
    }


def _refute(clauses: list[Clause], budget: Budget) -> list[Step]:
    """Return the steps of a refutation. Raise Stopped once it is too long for the memory limit."""
    if [] in clauses:  # the solver would log nothing
        return [Step(len(clauses) + 1, literals="", hints=str(clauses.index([]) + 1), last_use_of=[])]
    solver = LratSolver(clauses, budget)
    while (is_satisfiable := solver.solve(_CONFLICTS_AT_A_TIME)) is None:
        budget.check(solver.log_size() * _COPIES_OF_THE_LOG)
    if is_satisfiable:
        raise InternalFault("the certificate's formula has a model, so the search's claim is false")
    try:
        return needed_steps(checking_budget(solver.log(), budget), len(clauses))
    except ValueError as error:
        raise proof_cut_short(str(error)) from None


def _as_file(lines: Iterable[str], budget: Budget) -> bytes:
    return "".join(checking_budget(lines, budget)).encode()
