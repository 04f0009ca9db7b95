"""Making a certificate."""

import errno
import json
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from time import monotonic

from gridproof.core.budget import Budget, Stopped, as_stop
from gridproof.core.decide import decide
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Result, Verdict
from gridproof.core.sat_solver import SatSolver
from gridproof.core.watchdog import within_limits
from gridproof.formats.dimacs import dimacs_lines
from gridproof.kinds.lightsout.elimination import Elimination, as_cells, independent_parts
from gridproof.models.click_puzzles import ClickPuzzle, LightsOut
from gridproof.models.puzzle import Puzzle
from gridproof.proofs import claims
from gridproof.proofs.claims import Claim, Formula
from gridproof.proofs.refutation import fault_in_refutation
from gridproof.writing.drafts import draft_of

# Unequal totals are a pigeonhole problem, whose refutations grow exponentially. Past this, sums are shown.
_CONFLICTS_BEFORE_ARGUING = 20_000


def make_certificate(puzzle: Puzzle, folder: Path, question: Question) -> Result:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileExistsError(errno.EEXIST, "it exists already, and is not an empty folder", str(folder))
    began = monotonic()
    if isinstance(puzzle, ClickPuzzle):
        question = question.replace(command="solve", most=1)
    budget = Budget(question.time_limit, question.memory_limit, question.jobs)
    result = decide(puzzle, question, budget)
    if result.verdict is not Verdict.UNDECIDED:
        name = "minimum" if result.verdict is Verdict.SOLVED else result.verdict.value
        try:
            write = partial(_write, puzzle, Claim(name, result.solutions), folder, budget)
            within_limits(write, question.time_limit, question.memory_limit, budget)
        except (Stopped, MemoryError) as error:
            stop = as_stop(error)
            reason = f"the search says {result.verdict}, but it has no proof: {stop}"
            result = result.replace(verdict=Verdict.UNDECIDED, reason=reason, cause=stop.cause, count=None)
    return result.replace(command="prove", seconds=round(monotonic() - began, 6))


def _write(puzzle: Puzzle, claim: Claim, folder: Path, budget: Budget) -> None:
    arguable = claim.name == "none" and puzzle.plain_impossibility() is not None
    formula = None if arguable and isinstance(puzzle, ClickPuzzle) else claim.formula(puzzle)
    proof = formula and _refutation(formula, _CONFLICTS_BEFORE_ARGUING if arguable else None, budget)
    claim = claim._replace(argued=arguable and not proof)
    algebra = _algebra(puzzle, budget) if isinstance(puzzle, LightsOut) else None
    with draft_of(folder) as draft:
        draft.mkdir()
        (draft / claims.PUZZLE_FILE).write_text(json.dumps(puzzle.data()) + "\n")
        (draft / claims.CLAIM_FILE).write_text(json.dumps(claim.header(puzzle), indent=2) + "\n")
        (draft / claims.SOLUTION_FILE).write_text(json.dumps({"solutions": claim.solutions}, indent=2) + "\n")
        if algebra:
            (draft / claims.ALGEBRA_FILE).write_text(json.dumps(algebra) + "\n")
        if formula and proof:
            with open(draft / claims.FORMULA_FILE, "w", encoding="utf-8") as file:
                file.writelines(dimacs_lines(formula.encoding, formula.clauses))
            (draft / claims.PROOF_FILE).write_text("\n".join(proof) + "\n")


def _algebra(puzzle: LightsOut, budget: Budget) -> dict[str, object]:
    from gridproof.proofs.null_space import MOST_DIMENSIONS

    system = Elimination(puzzle, budget)
    if system.witness:
        return {"witness": as_cells(system.witness)}
    if any(len(basis) > MOST_DIMENSIONS for _, basis in independent_parts(system.null_basis)):
        raise Stopped(f"a checker would have to weigh over 2^{MOST_DIMENSIONS} solutions")
    return {"null_basis": list(map(as_cells, system.null_basis))}


def _refutation(formula: Formula, conflicts: int | None, budget: Budget) -> list[str] | None:
    # A fresh solver and no assumptions: a proof that was logged across several calls can be invalid.
    solver = SatSolver(formula.encoding.variable_count, formula.clauses(), budget, logs_proof=True)
    satisfiable = solver.solve(conflicts)
    if satisfiable:
        raise InternalFault("the certificate's formula has a model, so the search's claim is false")
    if satisfiable is None:
        return None
    # The solver logs to a temporary file, and never says if that could not be written.
    proof = solver.proof()
    if fault := fault_in_refutation(formula.encoding.variable_count, formula.clauses(), proof):
        cause = f"the solver's proof is not whole ({fault}); is this temporary folder full?"
        raise OSError(errno.EIO, cause, gettempdir())
    return proof
