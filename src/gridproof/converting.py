"""Writing puzzles. What a format cannot hold is refused; or, if it changes no answer, named in a warning."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from gridproof.formats.table import Format
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.clues import FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError, quoted
from gridproof.result import Result, Verdict
from gridproof.solvers.budget import Budget
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Question
from gridproof.solvers.watchdog import next_puzzle

_KINDS = {"nonogram": "a nonogram", "mudcraft": "a Mudcraft puzzle", "lightsout": "a Lights Out puzzle"}
_CREDITS = {"name": "title", "author": "author", "copyright": "copyright"}


def write_puzzles(
    puzzles: Iterable[Puzzle], format: Format, file: BinaryIO, budget: Budget, steps: int | None
) -> tuple[str, ...]:
    """Returns warnings. A PNG needs a search for its picture, and Mudcraft's CNF one for its length."""
    left_out: dict[str, None] = {}
    fitting = _fitting(puzzles, format, left_out)
    settings = {}
    if format.name == "png":
        fitting = (_with_picture(puzzle, budget) for puzzle in list(fitting))
    elif format.name == "cnf":
        (puzzle,) = fitting
        fitting, settings = iter([puzzle]), {"steps": steps or _minimum(puzzle, budget)}
    for part in format.function("write")(fitting, **settings):
        file.write(part if isinstance(part, bytes) else part.encode(errors="replace"))
    return (
        (f"{format.name} has no place for the {', '.join(left_out)}",) if left_out and format.readable else ()
    )


def _fitting(puzzles: Iterable[Puzzle], format: Format, left_out: dict[str, None]) -> Iterator[Puzzle]:
    number = 0
    for number, puzzle in enumerate(puzzles, 1):
        needs = [puzzle.kind, *["several puzzles"] * (number > 1)]
        if isinstance(puzzle, Nonogram):
            needs += ["colours"] * (puzzle.inks != FILLED) + ["givens"] * bool(puzzle.givens)
        if lacking := [_KINDS.get(need, need) for need in needs if need not in format.holds]:
            which = f" ({quoted(puzzle.name)})" if puzzle.name and "several puzzles" not in lacking else ""
            raise PuzzleError(f"the format {format.name} cannot hold {' or '.join(lacking)}{which}")
        if "credits" not in format.holds:
            left_out.update({word: None for key, word in _CREDITS.items() if getattr(puzzle, key)})
        if number > 1:
            next_puzzle()
        yield puzzle
    if number == 0:
        raise PuzzleError("there is no puzzle to write")


def _with_picture(puzzle: Puzzle, budget: Budget) -> Puzzle:
    """Every solution has the same clues, so any will do."""
    assert isinstance(puzzle, Nonogram)
    if puzzle.fitting_goal():
        return puzzle
    if (result := _solved(puzzle, budget)).verdict is not Verdict.SOLVED:
        raise PuzzleError(f"a PNG holds a solution, and none was found: {result.reason}")
    return puzzle.replace(goal=result.solutions[0])


def _minimum(puzzle: Puzzle, budget: Budget) -> int:
    if not isinstance(puzzle, MudcraftPuzzle):
        return 0
    if (result := _solved(puzzle, budget)).clicks is None:
        raise PuzzleError(f"give --steps, since there is no minimum to take: {result.reason}")
    return result.clicks


def _solved(puzzle: Puzzle, budget: Budget) -> Result:
    return decide(puzzle, Question("solve", 1), budget)
