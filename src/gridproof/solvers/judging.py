"""Judging a player's answer by the rules. A stored picture plays no part."""

from collections.abc import Sequence
from typing import Any

from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import plural
from gridproof.result import Result, Verdict, puzzle_id
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Question


def judge(puzzle: Puzzle, answer: Sequence[Any], question: Question) -> Result:
    """Clicks that work are right even if fewer would do; the result then says so."""
    result = Result(
        name=puzzle.name,
        kind=puzzle.kind,
        verdict=Verdict.SOLVED,
        solutions=(tuple(answer),),
        warnings=puzzle.warnings(),
        command=question.command,
        puzzle_id=puzzle_id(puzzle),
        limits=question.limits,
    )
    if fault := _unfinished(puzzle, answer) or puzzle.fault_in(answer):
        return result.replace(verdict=Verdict.WRONG, reason=fault, solutions=())
    if isinstance(puzzle, Nonogram):
        return result
    best = decide(puzzle, question.replace(command="solve", most=1))
    result = result.replace(
        clicks=best.clicks, lower_bound=best.lower_bound, engine=best.engine, seconds=best.seconds
    )
    if best.solutions and (fewest := len(best.solutions[0])) < len(answer):
        return result.replace(
            warnings=(f"the answer takes {plural(len(answer), 'click')}, and {fewest:,} will do",)
        )
    return result


def _unfinished(puzzle: Puzzle, answer: Sequence[Any]) -> str | None:
    if isinstance(puzzle, Nonogram):
        for y, row in enumerate(answer, 1):
            if UNKNOWN in row:
                return f"row {y}, column {row.index(UNKNOWN) + 1} is not decided yet"
    return None
