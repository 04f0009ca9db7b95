"""Holding a puzzle to what its file expects of it, and to the grade that a collection requires."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from gridproof.core.question import GRADES, Question
from gridproof.core.result import Result, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import decimal_digits, parse_integer, plural, quoted

_KEYS = ("verdict", "clicks", "count")
_VERDICTS = (Verdict.UNIQUE, Verdict.MULTIPLE, Verdict.NONE, Verdict.SOLVED)


@dataclass(frozen=True)
class Expectation:
    """What a puzzle's file says under `expect`. A field is None if the file does not state it."""

    verdict: Verdict | None = None
    count: int | None = None
    states_clicks: bool = False
    clicks: int | None = None  # if `states_clicks`, None means that there is no solution


NO_EXPECTATION = Expectation()


def expectation_of(puzzle: Puzzle) -> Expectation:
    """Read the puzzle's `expect`. Raise PuzzleError if it is malformed."""
    written = puzzle.notes.get("expect")
    if not isinstance(written, Mapping | None):
        raise PuzzleError(f'"expect" must be an object with {", ".join(_KEYS)}, not {quoted(written)}')
    if not written:
        return NO_EXPECTATION
    if written.keys().isdisjoint(_KEYS):
        raise PuzzleError(f"expect: {quoted(next(iter(written)))} is none of {', '.join(_KEYS)}")
    if "verdict" in written and written["verdict"] not in _VERDICTS:
        raise PuzzleError(f"expect: the verdict must be one of {', '.join(_VERDICTS)}")
    clicks = written.get("clicks")
    if clicks is not None and not (type(clicks) is int and puzzle.seeks_shortest):
        raise PuzzleError(f"expect: clicks is a click puzzle's minimum, and cannot be {quoted(clicks)} here")
    return Expectation(
        verdict=Verdict(written["verdict"]) if "verdict" in written else None,
        count=_count_in(written.get("count")),
        states_clicks="clicks" in written and puzzle.seeks_shortest,
        clicks=clicks,
    )


def _count_in(written: object) -> int | None:
    if written is None or (type(written) is int and written >= 0):
        return written
    if isinstance(written, str) and re.fullmatch("[0-9]+", written):
        return parse_integer(written)
    raise PuzzleError(f"expect: the count must be a whole number, not {quoted(written)}")


def warnings_about(puzzle: Puzzle, question: Question) -> tuple[str, ...]:
    """Name the keys under `expect` that nothing checks, if the question has the option `expect`."""
    written = puzzle.notes.get("expect") if question.expect else None
    unknown = [key for key in written or () if key not in _KEYS]
    return tuple(f"expect: {quoted(key)} is not checked; the keys are {', '.join(_KEYS)}" for key in unknown)


def count_needed(puzzle: Puzzle, result: Result, question: Question) -> int | None:
    """Return the largest count that must be exact to judge the expectation, or None if `result` will do.

    Above that count, it is enough to know that there are more solutions.
    """
    expected = expectation_of(puzzle) if question.expect else NO_EXPECTATION
    if result.count is not None or result.verdict is Verdict.UNDECIDED:
        return None
    if expected.count is not None:
        most = expected.count
    elif expected.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
        most = 1  # these verdicts only tell one solution from several
    else:
        return None
    # If more than `most` solutions are known already, counting them would not change the judgement.
    return most if most >= result.solutions_known else None


def unmet(puzzle: Puzzle, result: Result, question: Question) -> tuple[str, ...] | None:
    """Say what the puzzle falls short of. An empty tuple means that it meets every standard.

    None means that the verdict decides: it is `undecided`, or the puzzle is not held to any standard.
    """
    expected = expectation_of(puzzle) if question.expect else NO_EXPECTATION
    grade = result.grade if question.require else None
    if result.verdict is Verdict.UNDECIDED or (expected == NO_EXPECTATION and not grade):
        return None
    shortfalls = list(_differences(expected, result))
    if grade and question.require and GRADES.index(grade) > GRADES.index(question.require):
        shortfalls.append(f"its grade is {grade}, and the hardest allowed is {question.require}")
    return tuple(shortfalls)


def not_shown(expected: Expectation, certified: Result) -> tuple[str, ...]:
    """Say what a certified claim contradicts in an expectation, and what it leaves open.

    `certified` is the claim that a certificate proves, in the form of a result.
    """
    left_open = []
    if certified.count is None:  # it claims only the fewest clicks, or "more than one solution"
        advice = "and the certificate claims no count; prove it with --count"
        if certified.solutions_known < 2 and expected.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
            left_open.append(f"the verdict should be {expected.verdict}, {advice}")
            expected = replace(expected, verdict=None)
        if expected.count is not None and expected.count >= certified.solutions_known:
            left_open.append(f"the count should be {decimal_digits(expected.count, ',')}, {advice}")
            expected = replace(expected, count=None)
    return *_differences(expected, certified), *left_open


def _differences(expected: Expectation, result: Result) -> Iterator[str]:
    """Compare an expectation with a result that is counted as far as `count_needed` asks."""
    # If `unique` or `multiple` is expected, the count is missing only when several solutions are known.
    # `count_needed` sees to that for a result, and `not_shown` for a claim.
    verdict = Verdict.MULTIPLE if result.count is None else Verdict.of_count(result.count)
    is_solved_as_expected = expected.verdict is Verdict.SOLVED and result.solutions_known > 0
    if expected.verdict not in (None, verdict) and not is_solved_as_expected:
        is_open = result.count is None and result.solutions_known < 2
        found = "there is a solution" if is_open else f"is {verdict}"
        yield f"the verdict should be {expected.verdict}, and {found}"
    if expected.states_clicks and expected.clicks != result.clicks:
        yield f"it should have {_minimum(expected.clicks)}, and has {_minimum(result.clicks)}"
    if expected.count is not None and expected.count != result.count:
        found = decimal_digits(result.solutions_known, ",")
        if result.count is None:
            found = f"at least {found}"
        yield f"the count should be {decimal_digits(expected.count, ',')}, and is {found}"


def _minimum(clicks: int | None) -> str:
    return "no solution" if clicks is None else f"a minimum of {plural(clicks, 'click')}"
