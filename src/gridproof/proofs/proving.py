"""Making the certificate of one puzzle."""

import json
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import NamedTuple

from gridproof.core.decide import decide, interrupted
from gridproof.core.evidence import Files, as_json
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import InternalFault, Result, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.proofs.full import full_evidence
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Stopped, as_stop
from gridproof.system.watchdog import within_limits
from gridproof.utilities.errors import UsageError
from gridproof.verifier import folder
from gridproof.verifier.claims import Claim


@dataclass(frozen=True)
class ProofRequest:
    question: Question  # a `check`, which gives the engine and the limits
    counts: bool = False  # whether to claim the exact number of solutions
    compact: bool = False  # whether to write the smallest evidence
    full: bool = False  # whether to write a formula and its refutation in DRAT and LRAT, or else nothing

    def __post_init__(self) -> None:
        if self.compact and self.full:
            raise UsageError("a certificate cannot be both compact and full")


class Certificate(NamedTuple):
    result: Result
    files: Files  # empty if the result is `undecided`

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


def make_certificate(puzzle: Puzzle, request: ProofRequest, budget: Budget) -> Certificate:
    """Decide a puzzle, and then find the evidence for what the search says."""
    began = monotonic()
    question = request.question
    if request.counts:
        question = replace(question, command="count")
    elif puzzle.seeks_shortest:  # the claim is then the minimum, for which one shortest solution is enough
        question = replace(question, command="solve", most=1)

    if kind_of(puzzle).can_prove:
        result = decide(puzzle, question, budget)
    else:
        stop = Stopped(f"the kind {puzzle.kind} has no encoder of clauses to prove with")
        result = interrupted(puzzle, question, stop)

    files: Files = {}
    if result.verdict is not Verdict.UNDECIDED:
        claim = Claim(puzzle, result.solutions, result.count, evidence="")  # `Kind.evidence` fills it in
        try:
            files = within_limits(partial(_files, puzzle, claim, request, budget), question.limits, budget)
        except (Stopped, MemoryError, OSError) as error:
            stop = Stopped(str(error), Cause.MACHINE) if isinstance(error, OSError) else as_stop(error)
            reason = f"the search says {result.verdict}, but it has no proof: {stop}"
            result = result.replace(verdict=Verdict.UNDECIDED, reason=reason, cause=stop.cause, count=None)
    return Certificate(result.replace(command="prove", seconds=round(monotonic() - began, 6)), files)


def _files(puzzle: Puzzle, claim: Claim, request: ProofRequest, budget: Budget) -> Files:
    """Find the evidence for a claim, and return all the files of its certificate."""
    kind = kind_of(puzzle)
    puzzle_file = as_json(puzzle.data())
    if puzzle_id(kind.model.from_data(json.loads(puzzle_file))) != puzzle_id(puzzle):
        raise InternalFault(f"a {puzzle.kind} puzzle is not the same once it has been written and read")
    two_solutions_suffice = claim.name == "multiple" and claim.count is None
    if request.full and not two_solutions_suffice:
        claim, evidence_files, cells = full_evidence(claim, budget)
    else:
        claim, evidence_files, cells = kind.evidence(puzzle, claim, request.compact, budget)
    solutions: dict[str, object] = {"solutions": claim.solutions}
    if cells is not None:
        solutions["cells"] = cells
    is_for_people = not request.compact and len(claim.solutions) <= 2  # a longer list is not worth indenting
    return evidence_files | {
        folder.PUZZLE_FILE: puzzle_file,
        folder.SOLUTION_FILE: as_json(solutions, indent=2 if is_for_people else None),
        folder.CLAIM_FILE: as_json(claim.header(), indent=2),
    }
