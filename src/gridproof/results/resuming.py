"""Whether a stored result can stand in for the one that a fresh run would give."""

from math import inf

from gridproof.core import standards
from gridproof.core.question import SOLVERS, Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Result, Verdict
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.results.entries import with_origin
from gridproof.system.limits import DEFAULT_MEMORY_LIMIT, Cause


def brought_up_to_date(stored: Result, entry: Entry, question: Question) -> Result | None:
    """Return `stored` with what the puzzle's file says today, or None if it must be answered again.

    `skipped` is cleared, because it lists the files that the earlier run skipped, and this run notes its own.
    """
    puzzle = entry.puzzle
    if not isinstance(puzzle, Puzzle):
        is_the_same_error = stored.verdict is Verdict.INVALID and stored.reason == str(puzzle)
        return stored.replace(source=entry.source, skipped=None) if is_the_same_error else None
    if stored.puzzle_id != puzzle_id(puzzle) or not _has_the_right_solutions(stored, puzzle):
        return None
    if stored.verdict is Verdict.UNDECIDED:
        still_stands = _would_stop_again(stored, puzzle, question)
    else:
        still_stands = _is_by_the_right_engines(stored, question) and _is_complete(stored, puzzle, question)
    # The puzzle's `expect` may now need the solutions to be counted further than they were.
    if not still_stands or standards.count_needed(puzzle, stored, question):
        return None
    current = stored.replace(
        name=puzzle.name,
        author=puzzle.author,
        kind=puzzle.kind,
        warnings=(*puzzle.warnings(stored.solutions), *standards.warnings_about(puzzle, question)),
        unmet=standards.unmet(puzzle, stored, question),
        skipped=None,
    )
    return with_origin(current, entry)


def as_asked(stored: Result, question: Question) -> Result:
    """Leave out what only an earlier run asked for. It stays in the file."""
    if stored.grade and not question.grade:
        stored = stored.replace(grade=None, difficulty=None)
    if stored.groups is not None and not question.groups:
        stored = stored.replace(groups=None)
    if stored.ambiguous is not None and not question.ambiguity:
        stored = stored.replace(ambiguous=None)
    return stored


def _has_the_right_solutions(stored: Result, puzzle: Puzzle) -> bool:
    """Tell whether the stored solutions pass the checker, and start as a fresh run's would."""
    if not stored.solutions and stored.verdict is not Verdict.UNDECIDED:
        return stored.verdict is Verdict.NONE  # any other decided verdict comes with a solution
    try:
        if any(map(puzzle.fault_in, stored.solutions)):
            return False
    except TypeError:  # the record was edited
        return False
    first_engine, _ = _engines_of(stored)
    kind = kind_of(puzzle)
    stands_in_for_native = bool(kind.kernel_engines) and first_engine == kind.first_engine("auto")
    if first_engine != "native" and not stands_in_for_native:
        return True
    own_solution = puzzle.stored_solution()  # these engines show it first
    return own_solution is None or stored.solutions[:1] == (own_solution,)


def _is_by_the_right_engines(stored: Result, question: Question) -> bool:
    first_engine, second_engine = _engines_of(stored)
    return (
        question.engine in ("auto", first_engine)
        and question.solver in (None, stored.solver)
        and (bool(second_engine) or not question.cross_check)
    )


def _is_complete(stored: Result, puzzle: Puzzle, question: Question) -> bool:
    """Tell whether a decided result has every field that the question asks for."""
    options = kind_of(puzzle).options
    is_counted = stored.count is not None or stored.at_least is not None
    if question.command == "count" and not is_counted:
        return False
    if question.grade and "grade" in options and stored.verdict is Verdict.UNIQUE and not stored.difficulty:
        return False
    if question.ambiguity and "ambiguity" in options and stored.solutions and stored.ambiguous is None:
        return False
    return not (question.groups and "groups" in options and stored.groups is None)


def _would_stop_again(stored: Result, puzzle: Puzzle, question: Question) -> bool:
    """Tell whether an `undecided` is sure to recur: this run has no higher limits, and no less to do."""
    first_engine, second_engine = _engines_of(stored)
    stored_seconds = stored.limits.get("time_limit") or inf
    stored_megabytes = stored.limits.get("memory_limit") or DEFAULT_MEMORY_LIMIT
    if stored.cause is Cause.ENGINE and stored_seconds == inf and question.limits.seconds:
        return False  # some searches give up after a fixed effort, unless they have a time limit
    return (
        stored.cause in (Cause.TIME, Cause.MEMORY, Cause.ENGINE)
        and first_engine == kind_of(puzzle).first_engine(question.engine)
        and stored.solver in (None, question.solver or SOLVERS[0])
        and (question.limits.seconds or inf) <= stored_seconds
        and (question.limits.megabytes or DEFAULT_MEMORY_LIMIT) <= stored_megabytes
        # It stopped in the main question (None), or in a further part that this run also asks for.
        and stored.unfinished in (None, *question.further_parts)
        and (question.cross_check or not second_engine)
    )


def _engines_of(stored: Result) -> tuple[str, str]:
    """Return the engine that decided, and the one that cross-checked it. Either may be empty."""
    first, _, second = (stored.engine or "").partition("+")
    return first, second
