"""Making the certificate of one puzzle."""

import json
from functools import partial
from time import monotonic

from gridproof.core.budget import Budget, Stopped, as_stop
from gridproof.core.decide import cut_off, decide
from gridproof.core.evidence import Files, as_json
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Cause, InternalFault, Result, Verdict
from gridproof.core.watchdog import within_limits
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.verifier import folder
from gridproof.verifier.claims import Claim


def certified(puzzle: Puzzle, question: Question, budget: Budget) -> tuple[Result, Files]:
    """The search's result, and the files of its certificate. There are none if it is undecided."""
    began, files = monotonic(), {}
    asked = "count" if question.counts else "solve" if puzzle.seeks_shortest else "check"
    search = question.replace(command=asked, most=1 if asked == "solve" else None)
    if not puzzle.is_built_in and kind_of(puzzle).sat is None:
        result = cut_off(
            puzzle, search, Stopped(f"the kind {puzzle.kind} has no encoder of clauses to prove with")
        )
    else:
        result = decide(puzzle, search, budget)
    if result.verdict is not Verdict.UNDECIDED:
        claim = Claim(puzzle, result.solutions, result.count, "")
        try:
            work = partial(_files, claim, question.compact, budget)
            files = within_limits(work, question.time_limit, question.memory_limit, budget)
        except (Stopped, MemoryError, OSError) as error:
            stop = Stopped(str(error), Cause.MACHINE) if isinstance(error, OSError) else as_stop(error)
            reason = f"the search says {result.verdict}, but it has no proof: {stop}"
            result = result.replace(verdict=Verdict.UNDECIDED, reason=reason, cause=stop.cause, count=None)
    return result.replace(command="prove", seconds=round(monotonic() - began, 6)), files


def _files(claim: Claim, compact: bool, budget: Budget) -> Files:
    puzzle, kind = claim.puzzle, kind_of(claim.puzzle)
    written = as_json(puzzle.data())
    if not puzzle.is_built_in and puzzle_id(kind.model.from_data(json.loads(written))) != puzzle_id(puzzle):
        raise InternalFault(f"a {puzzle.kind} puzzle is not the same once it has been written and read")
    claim, files, cells = kind.evidence(puzzle, claim, compact, budget)
    solutions = {"solutions": claim.solutions, **({} if cells is None else {"cells": cells})}
    return files | {
        folder.PUZZLE_FILE: written,
        folder.SOLUTION_FILE: as_json(solutions, None if compact or len(claim.solutions) > 2 else 2),
        folder.CLAIM_FILE: as_json(claim.header(), 2),
    }
