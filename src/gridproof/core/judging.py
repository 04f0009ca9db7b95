"""Judging a player's answer by the rules. A solution that is stored in the puzzle's file plays no part."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gridproof.core.decide import decide, with_subject
from gridproof.core.faults import fault_in_a_kind
from gridproof.core.question import Question
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, as_solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural

_SECONDS_FOR_AN_EXAMPLE = 5  # judging an answer must stay quick where solving is not


def judge(puzzle: Puzzle, answer: Sequence[object], question: Question) -> Result:
    """Give an answer the verdict `solved` or `wrong`.

    Clicks that work are right even if fewer would do. The result then has a warning.
    """
    solving = Question(
        "solve",
        most=1,
        limits=question.limits,
        engine=question.engine,
        solver=question.solver,
        cross_check=question.cross_check,
    )
    view = view_of(puzzle)
    answer = view.normalize_answer(puzzle, answer, partial(_example, puzzle, solving))
    try:
        answer, fault = view.judge_answer(puzzle, answer)
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        if description := fault_in_a_kind(error):  # its checker may expect only well-formed answers
            raise PuzzleError(f"the checker cannot take this answer: {description}") from None
        raise

    result = with_subject(Result(warnings=puzzle.warnings()), puzzle, question)
    if fault:
        return result.replace(verdict=Verdict.WRONG, reason=fault)
    result = result.replace(verdict=Verdict.SOLVED, solutions=(as_solution(answer),))
    if not puzzle.seeks_shortest:
        return result
    best = decide(puzzle, solving)
    if best.solutions and len(best.solutions[0]) < len(answer):
        warning = f"the answer takes {plural(len(answer), 'click')}, and {len(best.solutions[0]):,} will do"
        result = result.replace(warnings=(*result.warnings, warning))
    return result.replace(
        clicks=best.clicks, lower_bound=best.lower_bound, engine=best.engine, seconds=best.seconds
    )


def _example(puzzle: Puzzle, solving: Question) -> Solution | None:
    """Return one solution, if one is found soon."""
    seconds = min(solving.limits.seconds or _SECONDS_FOR_AN_EXAMPLE, _SECONDS_FOR_AN_EXAMPLE)
    result = decide(puzzle, replace(solving, limits=replace(solving.limits, seconds=seconds)))
    return result.solutions[0] if result.solutions else None
