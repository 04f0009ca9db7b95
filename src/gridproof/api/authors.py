"""The public functions for puzzle authors."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any, BinaryIO

from gridproof.api.questions import limited
from gridproof.core.budget import Budget
from gridproof.core.decide import decide
from gridproof.core.kind import BUILT_IN
from gridproof.core.outcomes import Census, Change, Explanation, Repair, Step, Typo
from gridproof.core.question import Question, known_grade
from gridproof.core.registry import kind_named, kind_of, view_of
from gridproof.core.result import Result, Undecided, Verdict
from gridproof.core.watchdog import require_room
from gridproof.formats.catalogue import FORMATS, by_extension
from gridproof.models.board import BoardLike
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.writing.drafts import opened_draft

__all__ = [
    "Census",
    "Change",
    "Explanation",
    "Repair",
    "Step",
    "Typo",
    "census",
    "explain",
    "generate",
    "render",
    "repair",
    "report",
]

Destination = str | PathLike[str] | BinaryIO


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
    puzzle = as_puzzle(puzzle)
    work = partial(kind_of(puzzle).explain, puzzle, None if progress is None else tuple(progress), hint)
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
    kind = kind_of(as_puzzle(puzzle))
    work = partial(kind.repair, puzzle, known_grade(grade or "search"), givens, exact)
    try:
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
    states: int | None = None,
    pattern: str | None = None,
    holes: Iterable[int] | None = None,
    clicks: int | None = None,
    unique: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Puzzle:
    """A new puzzle; the same for the same seed. Raises Undecided if none is found.

    A nonogram is unique, and takes `size`, `grade`, `colors` and `image`. A click puzzle takes `board`,
    `holes`, `clicks` (its minimum) and `unique`; Lights Out also takes `states` and `pattern`.
    """
    rules = {"board": board, "states": states, "pattern": pattern, "holes": holes}
    wishes = _wishes_for(kind, size=size, grade=grade, colors=colors, image=image, clicks=clicks, **rules)
    if isinstance(image, str | PathLike):
        wishes["image"] = Path(image).read_bytes()
    seed = random.randrange(10**6) if seed is None else seed
    work = partial(kind_named(kind).generate, random.Random(seed), unique, **wishes)
    puzzle = limited(work, time_limit, memory_limit)
    return puzzle.replace(name=Path(image).stem if isinstance(image, str | PathLike) else f"Seed {seed}")


def census(
    kind: str,
    *,
    board: BoardLike | None = None,
    states: int | None = None,
    pattern: str | None = None,
    holes: Iterable[int] | None = None,
    on_progress: Callable[[str], None] | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Census:
    """How many positions of a click puzzle's board take 0, 1, 2, ... clicks. Raises Undecided at a limit."""
    wishes = _wishes_for(kind, board=board, states=states, pattern=pattern, holes=holes)
    return limited(partial(kind_named(kind).census, **wishes), time_limit, memory_limit, on_progress)


def _wishes_for(kind: str, **given: object) -> dict[str, Any]:
    if kind not in BUILT_IN:
        raise ValueError(f"the kind must be {', '.join(BUILT_IN[:-1])} or {BUILT_IN[-1]}, not {kind!r}")
    wishes = {name: value for name, value in given.items() if value is not None}
    if foreign := wishes.keys() - kind_named(kind).wishes:
        raise ValueError(f"a {kind} puzzle takes no {min(foreign)}")
    return wishes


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
    extension = Path(destination).suffix[1:] if isinstance(destination, str | PathLike) else ""
    if (format := (format or extension).lower()) not in ("svg", "png"):
        raise ValueError("a picture is written as svg or png; give one as the extension or the format")
    puzzle = as_puzzle(puzzle)
    if show not in ("puzzle", "solution", "ambiguity") or (
        show == "ambiguity" and show not in kind_of(puzzle).options
    ):
        raise ValueError(f"show must be puzzle, solution or, for a nonogram, ambiguity; not {show!r}")

    def draw(budget: Budget) -> Result | None:
        result = None
        if show != "puzzle":
            question = Question("check", ambiguity=True) if show == "ambiguity" else Question("solve", 1)
            result = decide(
                puzzle, question.replace(time_limit=time_limit, memory_limit=memory_limit), budget
            )
        if result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED):
            figure = view_of(puzzle).figure(puzzle, result)
            with opened_draft(destination) as file:
                file.write(figure.svg() if format == "svg" else figure.png(require_room))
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
