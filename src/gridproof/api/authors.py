"""The public functions for puzzle authors."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any, BinaryIO

from gridproof.api.questions import as_puzzle, limited
from gridproof.authoring.outcomes import Change, Explanation, Repair, Step, Typo
from gridproof.formats.table import FORMATS, by_extension
from gridproof.models.board import BoardLike
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.result import Result, Undecided, Verdict
from gridproof.solvers.budget import Budget
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Question, known_grade
from gridproof.writing.drafts import opened_draft

__all__ = [
    "Change",
    "Explanation",
    "Repair",
    "Step",
    "Typo",
    "explain",
    "generate",
    "render",
    "repair",
    "report",
]

Destination = str | PathLike[str] | BinaryIO

_WISHES = {
    "nonogram": {"size", "grade", "colors", "image"},
    "mudcraft": {"board", "clicks"},
    "lightsout": {"board", "clicks"},
}


def explain(
    puzzle: Puzzle | Mudcraft,
    *,
    progress: Iterable[str] | Iterable[int] | None = None,
    hint: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Explanation:
    """The solve, step by step; with `hint`, only the next step.

    `progress` is where a player stands: row strings with ? for open cells, or the cells that are on.
    """
    from gridproof.authoring.explaining import explain_clicks, explain_nonogram

    puzzle = as_puzzle(puzzle)
    state: Any = None if progress is None else tuple(progress)
    if isinstance(puzzle, Nonogram):
        work = partial(explain_nonogram, puzzle, state, hint)
    else:
        assert isinstance(puzzle, ClickPuzzle)
        work = partial(explain_clicks, puzzle if state is None else puzzle.replace(start=state), hint)
    try:
        return limited(work, time_limit, memory_limit)
    except Undecided as error:
        return Explanation(Verdict.UNDECIDED, str(error))


def repair(
    puzzle: Nonogram,
    *,
    givens: bool = False,
    grade: str | None = None,
    exact: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Repair:
    """Make a nonogram unique, and at most as hard as `grade`, by changing few cells or by revealing few.

    With `exact`, go on until the repair is proved smallest. For an impossible puzzle, look for the cause.
    """
    from gridproof.authoring.repairing import repair_nonogram

    if not isinstance(as_puzzle(puzzle), Nonogram):
        raise PuzzleError("only a nonogram can be repaired")
    try:
        work = partial(repair_nonogram, puzzle, known_grade(grade or "search"), givens, exact)
        return limited(work, time_limit, memory_limit)
    except Undecided as error:
        return Repair(Verdict.UNDECIDED, str(error))


def generate(
    kind: str = "nonogram",
    *,
    seed: int | None = None,
    size: int | tuple[int, int] | None = None,
    grade: str | None = None,
    colors: int | None = None,
    image: str | PathLike[str] | bytes | None = None,
    board: BoardLike | None = None,
    clicks: int | None = None,
    unique: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Puzzle:
    """A new puzzle; the same for the same seed. Raises Undecided if none is found.

    A nonogram is unique, and takes `size`, `grade`, `colors` and `image`. A click puzzle takes `board`,
    `clicks` (its minimum) and `unique`.
    """
    from gridproof.authoring import generating

    if kind not in _WISHES:
        raise ValueError(f"the kind must be nonogram, mudcraft or lightsout, not {kind!r}")
    given = {"size": size, "grade": grade, "colors": colors, "image": image, "board": board, "clicks": clicks}
    wishes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if foreign := wishes.keys() - _WISHES[kind]:
        raise ValueError(f"a {kind} puzzle takes no {min(foreign)}")
    if isinstance(image, str | PathLike):
        wishes["image"] = Path(image).read_bytes()
    seed = random.randrange(10**6) if seed is None else seed
    make: Callable[..., Puzzle] = (
        generating.nonogram
        if kind == "nonogram"
        else partial(generating.click_puzzle, kind=kind, unique=unique)
    )
    puzzle = limited(partial(make, random.Random(seed), **wishes), time_limit, memory_limit)
    return puzzle.replace(name=Path(image).stem if isinstance(image, str | PathLike) else f"Seed {seed}")


def render(
    puzzle: Puzzle | Mudcraft,
    destination: Destination,
    *,
    show: str = "puzzle",
    format: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Result | None:
    """Draw the `puzzle`, its `solution` or its `ambiguity`, as SVG or PNG.

    The last two need a search, whose result is returned. If it is `none` or `undecided`, nothing is written.
    """
    from gridproof.display.figures import figure_of

    extension = Path(destination).suffix[1:] if isinstance(destination, str | PathLike) else ""
    if (format := (format or extension).lower()) not in ("svg", "png"):
        raise ValueError("a picture is written as svg or png; give one as the extension or the format")
    puzzle = as_puzzle(puzzle)
    if show not in ("puzzle", "solution", "ambiguity") or (show == "ambiguity" and puzzle.kind != "nonogram"):
        raise ValueError(f"show must be puzzle, solution or, for a nonogram, ambiguity; not {show!r}")

    def draw(budget: Budget) -> Result | None:
        result = None
        if show != "puzzle":
            question = Question("check", ambiguity=True) if show == "ambiguity" else Question("solve", 1)
            result = decide(
                puzzle, question.replace(time_limit=time_limit, memory_limit=memory_limit), budget
            )
        if result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED):
            figure = figure_of(puzzle, result)
            with opened_draft(destination) as file:
                file.write(figure.svg() if format == "svg" else figure.png())
        return result

    return limited(draw, time_limit, memory_limit)


def report(
    results: str | PathLike[str] | Iterable[Result],
    destination: Destination,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> dict[Verdict, int]:
    """Write one self-contained HTML page about a results file, or about some results. Returns their tally."""
    from gridproof.batch.record_lines import results_in
    from gridproof.display.report import Report

    if isinstance(destination, str | PathLike) and _names_another_format(fspath(destination)):
        raise ValueError(f"{destination}: a report is an HTML page, so name it .html")

    def write(budget: Budget) -> dict[Verdict, int]:
        page = Report()
        for result in results_in(Path(results)) if isinstance(results, str | PathLike) else results:
            budget.check()
            page.add(result)
        with opened_draft(destination) as file:
            file.write(page.html().encode(errors="replace"))
        return dict(page.tally)

    return limited(write, time_limit, memory_limit)


def _names_another_format(path: str) -> bool:
    return bool(by_extension(path, FORMATS)) or path.lower().endswith((".pdf", ".svg"))
