"""Whether a stored result can stand in for the one that a fresh run would give."""

from math import inf
from typing import cast

from gridproof.batch.jobs import Job
from gridproof.core import standards
from gridproof.core.budget import DEFAULT_MEMORY_LIMIT
from gridproof.core.question import SOLVERS, Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Cause, Findings, Result, Verdict
from gridproof.models.puzzle import Puzzle, puzzle_id


def brought_up_to_date(stored: Result, job: Job, question: Question) -> Result | None:
    """`stored` with what the puzzle's file says today; None if the puzzle must be answered again."""
    puzzle = job.puzzle
    if not isinstance(puzzle, Puzzle):
        stands = stored.verdict is Verdict.INVALID and stored.reason == str(puzzle)
        return stored.replace(source=job.source, skipped=None) if stands else None
    if stored.puzzle_id != puzzle_id(puzzle) or not _has_the_right_solutions(stored, puzzle):
        return None
    test = _would_stop_again if stored.verdict is Verdict.UNDECIDED else _answers
    if not test(stored, puzzle, question):
        return None
    findings = cast(Findings, vars(stored))
    if standards.count_needed(puzzle, findings, question):
        return None
    warnings = puzzle.warnings(stored.solutions) + standards.warnings_about(puzzle, question)
    unmet = standards.unmet(puzzle, findings, question)
    return job.labelled(
        stored.replace(name=puzzle.name, kind=puzzle.kind, warnings=warnings, skipped=None, unmet=unmet)
    )


def as_asked(stored: Result, question: Question) -> Result:
    """Without the extras of an earlier run. They stay in the file."""
    if stored.grade and not question.grade:
        stored = stored.replace(grade=None, difficulty=None)
    if stored.groups is not None and not question.groups:
        stored = stored.replace(groups=None)
    return stored.replace(ambiguous=None) if stored.ambiguous and not question.ambiguity else stored


def _has_the_right_solutions(stored: Result, puzzle: Puzzle) -> bool:
    if not stored.solutions and stored.verdict is not Verdict.UNDECIDED:
        return stored.verdict is Verdict.NONE
    try:
        if any(map(puzzle.fault_in, stored.solutions)):
            return False
    except TypeError:  # the record was edited
        return False
    # The native engines show the puzzle's own solution first.
    return not (stored.engine or "").startswith("native") or puzzle.stored_solution() in (
        None,
        *stored.solutions[:1],
    )


def _answers(stored: Result, puzzle: Puzzle, question: Question) -> bool:
    engine, *second_opinion = (stored.engine or "").split("+")
    options = kind_of(puzzle).options if stored.solutions else ()
    return not (
        question.engine not in ("auto", engine)
        or question.solver not in (None, stored.solver)
        or (question.cross_check and not second_opinion)
        or (question.command == "count" and stored.count is None and stored.at_least is None)
        or (
            question.grade
            and "grade" in options
            and stored.verdict is Verdict.UNIQUE
            and not stored.difficulty
        )
        or (question.ambiguity and "ambiguity" in options and not stored.ambiguous)
        or (question.groups and "groups" in kind_of(puzzle).options and stored.groups is None)
    )


def _would_stop_again(stored: Result, puzzle: Puzzle, question: Question) -> bool:
    """Only a limit is sure to recur, and only if this run has no more room, and no less to do."""
    engine, *second_opinion = (stored.engine or "").split("+")
    extras = {name: getattr(question, name) for name in ("cross_check", "grade", "ambiguity", "expect")}
    return (
        stored.cause in (Cause.TIME, Cause.MEMORY, Cause.ENGINE)
        and engine == kind_of(puzzle).first_engine(question.engine)
        and stored.solver in (None, question.solver or SOLVERS[0])
        and (question.time_limit or inf) <= (stored.limits.get("time_limit") or inf)
        and (question.memory_limit or DEFAULT_MEMORY_LIMIT)
        <= (stored.limits.get("memory_limit") or DEFAULT_MEMORY_LIMIT)
        and (stored.unfinished is None or extras.get(stored.unfinished, False))
        and (question.cross_check or not second_opinion)
    )
