"""Judging a player's answer by the rules. A stored picture plays no part."""

from collections.abc import Sequence
from typing import Any

from gridproof.core.decide import decide
from gridproof.core.question import Question
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.models.puzzle import Puzzle, as_solution, puzzle_id
from gridproof.models.wording import plural


def judge(puzzle: Puzzle, answer: Sequence[Any], question: Question) -> Result:
    """Clicks that work are right even if fewer would do; the result then says so."""
    answer, fault = view_of(puzzle).judged(puzzle, answer)
    result = Result(
        name=puzzle.name,
        kind=puzzle.kind,
        verdict=Verdict.SOLVED,
        solutions=(as_solution(answer),),
        warnings=puzzle.warnings(),
        command=question.command,
        puzzle_id=puzzle_id(puzzle),
        limits=question.limits,
    )
    if fault:
        return result.replace(verdict=Verdict.WRONG, reason=fault, solutions=())
    if not puzzle.seeks_shortest:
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
