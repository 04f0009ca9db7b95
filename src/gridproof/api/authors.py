"""The public functions for puzzle authors."""

import random
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from gridproof.api.questions import as_puzzle, check, solve
from gridproof.authoring.outcomes import Change, Explanation, Repair, Step, Typo
from gridproof.formats.saving import opened_draft
from gridproof.models.board import BoardLike
from gridproof.models.click_puzzles import ClickPuzzle, LightsOut, MudcraftPuzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.result import Result, Undecided, Verdict
from gridproof.solvers.budget import Budget, Stopped
from gridproof.solvers.question import GRADES, Question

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

_USUAL_BOARDS = {"mudcraft": "hex:3", "lightsout": "square:5x5"}


def explain(
    puzzle: Puzzle | Mudcraft,
    *,
    progress: Iterable[str] | Iterable[int] | None = None,
    hint: bool = False,
    time_limit: float | None = None,
) -> Explanation:
    """The solve, step by step; with `hint`, only the next step.

    `progress` is where a player stands: row strings with ? for open cells, or the cells that are on.
    """
    from gridproof.authoring.explaining import explain_clicks, explain_nonogram

    puzzle, budget = as_puzzle(puzzle), _budget(time_limit)
    state: Any = None if progress is None else tuple(progress)
    if isinstance(puzzle, Nonogram):
        return explain_nonogram(puzzle, state, hint, budget)
    assert isinstance(puzzle, ClickPuzzle)
    return explain_clicks(puzzle if state is None else puzzle.replace(start=state), hint, budget)


def repair(
    puzzle: Nonogram,
    *,
    givens: bool = False,
    grade: str | None = None,
    exact: bool = False,
    time_limit: float | None = None,
) -> Repair:
    """Make a nonogram unique, and at most as hard as `grade`, by changing few cells or by revealing few.

    With `exact`, go on until the repair is proved smallest. For an impossible puzzle, look for the cause.
    """
    from gridproof.authoring.repairing import repair_nonogram

    if not isinstance(as_puzzle(puzzle), Nonogram):
        raise PuzzleError("only a nonogram can be repaired")
    return repair_nonogram(puzzle, _grade(grade or "search"), givens, exact, _budget(time_limit))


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
) -> Puzzle:
    """A new puzzle; the same for the same seed. Raises Undecided if none is found.

    A nonogram is unique, and takes `size`, `grade`, `colors` and `image`. A click puzzle takes `board`,
    `clicks` (its minimum) and `unique`.
    """
    from gridproof.authoring import generating

    seed = random.randrange(10**6) if seed is None else seed
    rng, budget = random.Random(seed), _budget(time_limit)
    if kind not in ("nonogram", *_USUAL_BOARDS):
        raise ValueError(f"the kind must be nonogram, mudcraft or lightsout, not {kind!r}")
    foreign = (
        {"board": board, "clicks": clicks}
        if kind == "nonogram"
        else {"size": size, "grade": grade, "colors": colors, "image": image}
    )
    if given := [name for name, value in foreign.items() if value is not None]:
        raise ValueError(f"a {kind} puzzle takes no {given[0]}")
    try:
        if kind == "nonogram":
            data = image if image is None or isinstance(image, bytes) else Path(image).read_bytes()
            wish = generating.Wish(
                15 if size is None else size, _grade(grade or "line"), 1 if colors is None else colors, data
            )
            puzzle: Puzzle = generating.nonogram(wish, rng, budget)
        elif clicks is not None and clicks < 1:
            raise ValueError(f"clicks must be at least 1, not {clicks!r}")
        else:
            model = LightsOut if kind == "lightsout" else MudcraftPuzzle
            solved = model(board=_USUAL_BOARDS[kind] if board is None else board, start=(), target=())
            puzzle = generating.click_puzzle(solved, clicks, unique, rng, budget)
    except Stopped as stop:
        raise Undecided(str(stop)) from None
    return puzzle.replace(name=Path(image).stem if isinstance(image, str | PathLike) else f"Seed {seed}")


def render(
    puzzle: Puzzle | Mudcraft,
    destination: Destination,
    *,
    show: str = "puzzle",
    format: str | None = None,
    time_limit: float | None = None,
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
    result = None
    if show == "ambiguity":
        result = check(puzzle, ambiguity=True, time_limit=time_limit)
    elif show == "solution" and isinstance(puzzle, Nonogram) and puzzle.fitting_goal():
        result = check(puzzle, answer=puzzle.goal)  # of several solutions, the author's
    elif show == "solution":
        result = solve(puzzle, time_limit=time_limit)
    if result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED):
        figure = figure_of(puzzle, result)
        with opened_draft(destination) as file:
            file.write(figure.svg() if format == "svg" else figure.png())
    return result


def report(
    results: str | PathLike[str] | Iterable[Result],
    destination: Destination,
    *,
    time_limit: float | None = None,
) -> dict[Verdict, int]:
    """Write one self-contained HTML page about a results file, or about some results. Returns their tally."""
    from gridproof.batch.record_lines import results_in
    from gridproof.display.report import Report

    page, budget = Report(), _budget(time_limit)
    try:
        for result in results_in(Path(results)) if isinstance(results, str | PathLike) else results:
            budget.check()
            page.add(result)
    except Stopped as stop:
        raise Undecided(str(stop)) from None
    with opened_draft(destination) as file:
        file.write(page.html().encode(errors="replace"))
    return dict(page.tally)


def _grade(grade: str) -> str:
    if grade not in GRADES:
        raise ValueError(f"the grade must be one of {', '.join(GRADES)}, not {grade!r}")
    return grade


def _budget(time_limit: float | None) -> Budget:
    return Budget(Question("check", time_limit=time_limit).time_limit)
