"""The public functions that read and write puzzles."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike, fspath
from typing import BinaryIO

from gridproof.api.questions import limited
from gridproof.core.budget import Budget, Stopped
from gridproof.core.decide import decide
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Verdict
from gridproof.core.watchdog import next_puzzle
from gridproof.formats.catalogue import WRITABLE, by_extension, named
from gridproof.formats.sources import Listener, read_content, read_source
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def load(
    source: str | PathLike[str] | bytes,
    *,
    format: str | None = None,
    strict: bool = False,
    on_warning: Callable[[str], None] = lambda warning: None,
) -> Iterator[Puzzle]:
    """The puzzles in a file, a folder, "-" (standard input) or a typed puzzle, read as they are asked for.

    Bytes are the content of a file. Raises PuzzleError at the first puzzle that cannot be read. `on_warning`
    hears what a reading took for granted, before its puzzle comes, and at the end which files were skipped.
    """
    listener = Listener(strict=strict)
    is_content = isinstance(source, bytes)
    for entry in (
        read_content(source, format)
        if isinstance(source, bytes)
        else read_source(fspath(source), format, listener)
    ):
        if isinstance(entry.puzzle, PuzzleError):
            raise PuzzleError(f"{entry.source}: {entry.puzzle}")
        for warning in entry.origin.warnings:
            on_warning(warning if is_content else f"{entry.source}: {warning}")
        yield entry.puzzle
    for path, reason in listener.files_skipped.items():
        on_warning(f"{path}: skipped: {reason}")


def save(
    puzzles: Puzzle | Mudcraft | Iterable[Puzzle | Mudcraft],
    destination: str | PathLike[str] | BinaryIO,
    *,
    format: str | None = None,
    steps: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> tuple[str, ...]:
    """Write puzzles to a path, whole or not at all, or to a binary file. Returns warnings.

    Raises PuzzleError if the format cannot hold what the answers depend on, and Undecided at a limit.
    """
    from gridproof.formats.fitting import Fitting
    from gridproof.writing.drafts import opened_draft

    path = fspath(destination) if isinstance(destination, str | PathLike) else ""
    target = named(format, WRITABLE) if format else by_extension(path, WRITABLE)
    if target is None:
        raise ValueError("give a format, or a path whose extension names one that can be written")
    each: Iterable[Puzzle | Mudcraft] = [puzzles] if isinstance(puzzles, Puzzle | Mudcraft) else puzzles
    fitting = Fitting(target)

    def write(budget: Budget) -> None:
        checked, settings = fitting.each_of(_timed_apart(each)), {}
        if target.needs == "minimum":
            checked = (_with_par(puzzle, Budget(time_limit, memory_limit)) for puzzle in checked)
        elif target.needs:
            (puzzle,) = checked
            if target.needs == "solution":
                puzzle = _with_solution(puzzle, budget)
            else:
                settings["steps"] = steps or _minimum(puzzle, budget)
            checked = iter([puzzle])
        for part in target.call("write", checked, **settings):
            file.write(part if isinstance(part, bytes) else part.encode())

    with opened_draft(destination) as file:
        limited(write, time_limit, memory_limit)
    return fitting.warnings


def _timed_apart(puzzles: Iterable[Puzzle | Mudcraft]) -> Iterator[Puzzle]:
    for number, puzzle in enumerate(puzzles):
        if number:
            next_puzzle()
        yield as_puzzle(puzzle)


def _with_solution(puzzle: Puzzle, budget: Budget) -> Puzzle:
    """Every solution has the same clues, so any will do."""
    if puzzle.stored_solution():
        return puzzle
    if (result := decide(puzzle, Question("solve", 1), budget)).verdict is not Verdict.SOLVED:
        raise PuzzleError(f"a PNG holds a solution, and none was found: {result.reason}")
    return puzzle.with_stored_solution(result.solutions[0])


def _with_par(puzzle: Puzzle, budget: Budget) -> Puzzle:
    if (result := decide(puzzle, Question("solve", 1), budget)).verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    if result.clicks is None:
        raise PuzzleError(f"a level needs a solution, and {puzzle.name or 'one'} has none: {result.reason}")
    expect = puzzle.notes.get("expect")
    expect = (expect if isinstance(expect, dict) else {}) | {"clicks": result.clicks}
    return puzzle.with_notes({"expect": expect, "x-solution": result.solutions[0]})


def _minimum(puzzle: Puzzle, budget: Budget) -> int | None:
    if not puzzle.seeks_shortest or kind_of(puzzle).sat is None:
        return None
    if (result := decide(puzzle, Question("solve", 1), budget)).clicks is None:
        raise PuzzleError(f"give --steps, since there is no minimum to take: {result.reason}")
    return result.clicks
