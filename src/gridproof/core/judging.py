"""Judging a player's answer by the rules. A stored picture plays no part."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gridproof.core.decide import decide
from gridproof.core.faults import described
from gridproof.core.question import Question
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.models.puzzle import Puzzle, Solution, as_solution, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural

_SECONDS_FOR_AN_EXAMPLE = 5  # judging an answer must stay quick where solving is not


def judge(puzzle: Puzzle, answer: Sequence[Any], question: Question) -> Result:
    """Clicks that work are right even if fewer would do; the result then says so."""
    view = view_of(puzzle)
    answer = view.understood(puzzle, answer, partial(_example, puzzle, question))
    try:
        answer, fault = view.judged(puzzle, answer)
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        if puzzle.is_built_in:
            raise
        raise PuzzleError(f"the checker cannot take this answer: {described(error, puzzle)}") from None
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


def _example(puzzle: Puzzle, question: Question) -> Solution | None:
    """Return one solution, if one is found soon."""
    seconds = min(question.time_limit or _SECONDS_FOR_AN_EXAMPLE, _SECONDS_FOR_AN_EXAMPLE)
    result = decide(puzzle, question.replace(command="solve", most=1, time_limit=seconds))
    return next(iter(result.solutions), None)
