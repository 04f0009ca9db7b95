"""Holding a puzzle to what its file expects of it, and to the grade that a collection requires."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gridproof.core.question import GRADES, Question
from gridproof.core.result import Findings, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import decimal_digits, number_in, plural, quoted

_KEYS = ("verdict", "clicks", "count")
_VERDICTS = (Verdict.UNIQUE, Verdict.MULTIPLE, Verdict.NONE, Verdict.SOLVED)


def expectation_of(puzzle: Puzzle) -> dict[str, Any]:
    """Those of the three keys that the puzzle's `expect` has. A count of null says nothing."""
    written = puzzle.notes.get("expect")
    if not isinstance(written, Mapping | None):
        raise PuzzleError(f'"expect" must be an object with {", ".join(_KEYS)}, not {quoted(written)}')
    expected = {key: value for key, value in (written or {}).items() if key in _KEYS}
    if written and not expected:
        raise PuzzleError(f"expect: {quoted(next(iter(written)))} is none of {', '.join(_KEYS)}")
    if not puzzle.seeks_shortest and expected.get("clicks", 0) is None:
        del expected["clicks"]
    if expected.get("verdict", Verdict.SOLVED) not in _VERDICTS:
        raise PuzzleError(f"expect: the verdict must be one of {', '.join(_VERDICTS)}")
    if (clicks := expected.get("clicks")) is not None and (
        type(clicks) is not int or not puzzle.seeks_shortest
    ):
        raise PuzzleError(f"expect: clicks is a click puzzle's minimum, and cannot be {quoted(clicks)} here")
    if (count := expected.pop("count", None)) is not None:
        if not (type(count) is int and count >= 0) and not (
            isinstance(count, str) and re.fullmatch("[0-9]+", count)
        ):
            raise PuzzleError(f"expect: the count must be a whole number, not {quoted(count)}")
        expected["count"] = number_in(count) if isinstance(count, str) else count
    return expected


def warnings_about(puzzle: Puzzle, question: Question) -> tuple[str, ...]:
    written = puzzle.notes.get("expect") if question.expect else None
    unknown = [key for key in written or () if key not in _KEYS]
    return tuple(f"expect: {quoted(key)} is not checked; the keys are {', '.join(_KEYS)}" for key in unknown)


def count_needed(puzzle: Puzzle, findings: Findings, question: Question) -> int | None:
    """How far the solutions must be counted before the expectation can be judged, if further at all."""
    expected = expectation_of(puzzle) if question.expect else {}
    if findings.get("count") is not None or findings["verdict"] is Verdict.UNDECIDED:
        return None
    most = expected.get("count", int(expected.get("verdict") in (Verdict.UNIQUE, Verdict.MULTIPLE)))
    return most if most >= _fewest(findings) else None


def unmet(puzzle: Puzzle, findings: Findings, question: Question) -> tuple[str, ...] | None:
    """What the puzzle falls short of. None if it is held to nothing, and so is judged by its verdict."""
    expected = expectation_of(puzzle) if question.expect else {}
    grade = findings.get("grade") if question.require else None
    if findings["verdict"] is Verdict.UNDECIDED or not (expected or grade):
        return None
    is_too_hard = grade and question.require and GRADES.index(grade) > GRADES.index(question.require)
    too_hard = [f"its grade is {grade}, and the hardest allowed is {question.require}"] if is_too_hard else []
    return *_differences(expected, findings), *too_hard


def not_shown(expected: dict[str, Any], certified: Findings) -> tuple[str, ...]:
    """Say what a certified claim leaves open of an expectation, and what it contradicts."""
    expected, fewest, left_open = dict(expected), _fewest(certified), []
    if certified.get("count") is None:  # it is a bare minimum, or "more than one solution"
        advice = "and the certificate claims no count; prove it with --count"
        if fewest < 2 and expected.get("verdict", Verdict.SOLVED) != Verdict.SOLVED:
            wanted = expected.pop("verdict")
            found = "and there is a solution" if wanted == Verdict.NONE else advice
            left_open.append(f"the verdict should be {wanted}, {found}")
        if expected.get("count", 0) >= fewest:
            left_open.append(f"the count should be {decimal_digits(expected.pop('count'), ',')}, {advice}")
    return *_differences(expected, certified), *left_open


def _differences(expected: dict[str, Any], findings: Findings) -> Iterator[str]:
    count, clicks, fewest = findings.get("count"), findings.get("clicks"), _fewest(findings)
    verdict = Verdict.NONE if count == 0 else Verdict.UNIQUE if count == 1 else Verdict.MULTIPLE
    wanted = expected.get("verdict", verdict)
    if wanted != verdict and not (wanted == Verdict.SOLVED and fewest):
        yield f"the verdict should be {wanted}, and is {verdict}"
    if expected.get("clicks", clicks) != clicks:
        words = [
            "no solution" if n is None else f"a minimum of {plural(n, 'click')}"
            for n in (expected["clicks"], clicks)
        ]
        yield f"it should have {words[0]}, and has {words[1]}"
    if expected.get("count", count) != count:
        found = f"{'at least ' * (count is None)}{decimal_digits(fewest, ',')}"
        yield f"the count should be {decimal_digits(expected['count'], ',')}, and is {found}"


def _fewest(findings: Findings) -> int:
    """So many solutions are known to exist."""
    return max(findings.get("count") or findings.get("at_least") or 0, len(findings.get("solutions", ())))
