"""`convert`: write puzzles in a format."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike, fspath

from gridproof.commands.limited import run_limited
from gridproof.core.decide import decide
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Verdict
from gridproof.formats.catalogue import WRITABLE, Format, by_extension, format_named
from gridproof.formats.fitting import FormatCheck
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.files import Destination, opened_draft
from gridproof.system.limits import NO_LIMITS, Limits, Stopped
from gridproof.system.watchdog import restart_limits
from gridproof.utilities.errors import UsageError

_ONE_SOLUTION = Question("solve", most=1)


def format_for(destination: Destination, format_name: str | None) -> Format | None:
    """Return the format to write: the one that is named, or else the one of the path's extension."""
    if format_name:
        return format_named(format_name, WRITABLE)
    return by_extension(fspath(destination), WRITABLE) if isinstance(destination, str | PathLike) else None


def write_puzzles(
    puzzles: Iterable[Puzzle],
    destination: Destination,
    format_name: str | None = None,
    *,
    steps: int | None = None,
    limits: Limits = NO_LIMITS,
) -> tuple[str, ...]:
    """Write puzzles, whole or not at all. Return warnings of what the format cannot hold.

    `steps` is the number of clicks that a formula allows. By default it is the puzzle's minimum.
    """
    format = format_for(destination, format_name)
    if format is None:
        raise UsageError("give a format, or a path whose extension names one that can be written")
    format_check = FormatCheck(format)
    warnings: list[str] = []

    def write(budget: Budget) -> None:
        fitted = format_check.check_each(_each_with_fresh_limits(puzzles))
        settings = {}
        if format.needs == "answer":
            fitted = (
                _with_answer(puzzle, number, Budget(limits), warnings.append)
                for number, puzzle in enumerate(fitted, 1)
            )
        elif format.needs == "solution":
            (puzzle,) = fitted
            fitted = iter([_with_solution(puzzle, budget)])
        elif format.needs == "steps":
            (puzzle,) = fitted
            fitted = iter([puzzle])
            settings["steps"] = steps or _minimum(puzzle, budget)
        for part in format.call("write", fitted, **settings):
            file.write(part if isinstance(part, bytes) else part.encode())

    with opened_draft(destination) as file:
        run_limited(write, limits)
    return (*format_check.warnings, *warnings)


def _each_with_fresh_limits(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    for number, puzzle in enumerate(puzzles):
        if number > 0:
            restart_limits()
        yield puzzle


def _with_solution(puzzle: Puzzle, budget: Budget) -> Puzzle:
    """Return the puzzle with a solution stored in it. Any will do, since all have the same clues."""
    if puzzle.stored_solution():
        return puzzle
    result = decide(puzzle, _ONE_SOLUTION, budget)
    if result.verdict is not Verdict.SOLVED:
        raise PuzzleError(f"a PNG holds a solution, and none was found: {result.reason}")
    return puzzle.with_stored_solution(result.solutions[0])


def _with_answer(puzzle: Puzzle, number: int, budget: Budget, warn: Callable[[str], None]) -> Puzzle:
    """Return a level with a solution among its notes, and with its minimum or else whether it is unique."""
    result = decide(puzzle, _ONE_SOLUTION if puzzle.seeks_shortest else Question("check"), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    name = puzzle.name or f"puzzle {number}"
    if result.verdict is Verdict.NONE:
        raise PuzzleError(f"a level needs a solution, and {name} has none: {result.reason}")
    written = puzzle.notes.get("expect")
    expect = written if isinstance(written, dict) else {}
    if puzzle.seeks_shortest:
        expect = expect | {"clicks": result.clicks}
    elif result.verdict is Verdict.UNIQUE:
        expect = expect | {"verdict": "unique"}
    else:
        warn(f"a level holds one solution, and {name} has others too")
        return puzzle.with_notes({"x-solution": puzzle.stored_solution() or result.solutions[0]})
    return puzzle.with_notes({"expect": expect, "x-solution": result.solutions[0]})


def _minimum(puzzle: Puzzle, budget: Budget) -> int | None:
    """Return the fewest clicks, or None if the puzzle's formula has no steps."""
    if not puzzle.seeks_shortest or kind_of(puzzle).sat is None:
        return None
    result = decide(puzzle, _ONE_SOLUTION, budget)
    if result.clicks is None:
        raise PuzzleError(f"give --steps, since there is no minimum to take: {result.reason}")
    return result.clicks
