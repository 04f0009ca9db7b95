"""The public functions for puzzle authors."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any, overload

from gridproof.api.packs import Pack, made, wishes_for
from gridproof.api.printing import Destination
from gridproof.api.questions import Item, entries_of, limited, listed, paths_in
from gridproof.api.repairs import each_repaired, write_copy
from gridproof.api.sparing import require_inputs_spared, require_no_puzzle_at
from gridproof.core.budget import Budget, usable_cores
from gridproof.core.outcomes import Census, Change, Explanation, Repair, Step, Typo
from gridproof.core.question import Limits, Question, known_grade
from gridproof.core.registry import kind_named, kind_of
from gridproof.core.result import Result, Undecided, Verdict
from gridproof.formats.catalogue import FORMATS, by_extension
from gridproof.formats.sources import Listener
from gridproof.models.board import BoardLike
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.nonogram import Nonogram
from gridproof.models.positions import Position
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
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
    "repair",
    "report",
]


def explain(
    puzzle: Puzzle | Mudcraft,
    *,
    progress: Iterable[Any] | None = None,
    hint: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Explanation:
    """The solve, step by step; with `hint`, only the next step.

    `progress` is where a player stands: rows with ? for open cells, the cells that are on, or a matrix.
    """
    puzzle = as_puzzle(puzzle)
    if progress is not None and not isinstance(progress, Position):  # a tuple would lose its states
        progress = tuple(progress)
    work = partial(kind_of(puzzle).explain, puzzle, progress, hint)
    try:
        return limited(work, time_limit, memory_limit)
    except Undecided as error:
        return Explanation(Verdict.UNDECIDED, str(error))


@overload
def repair(puzzle: Nonogram, **settings: Any) -> Repair: ...
@overload
def repair(puzzle: str | PathLike[str] | Iterable[Item], **settings: Any) -> list[Repair]: ...
def repair(  # type: ignore[misc]
    puzzle: Nonogram | str | PathLike[str] | Iterable[Item],
    *,
    givens: bool = False,
    grade: str | None = None,
    exact: bool = False,
    output: str | PathLike[str] | None = None,
    format: str | None = None,
    jobs: int | None = None,
    on_warning: Callable[[str], None] = lambda warning: None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Repair | list[Repair]:
    """Make a nonogram unique, and at most as hard as `grade`, by changing few cells or by revealing few.

    With `exact`, go on until the repair is proved smallest. For an impossible puzzle, look for the cause.
    Given a source or a list, it repairs each puzzle, and can write a copy of the collection to `output`.
    """
    how = known_grade(grade or "search"), givens, exact
    if not isinstance(puzzle, Puzzle | Mudcraft):
        question = Question(
            "check", time_limit=time_limit, memory_limit=memory_limit, jobs=jobs or usable_cores()
        )
        items, listener = listed(puzzle), Listener(limits=question.time_and_memory)
        if output:
            require_inputs_spared(fspath(output), paths_in(items), format, listener.limits)
        mended = list(each_repaired(entries_of(items, format, listener), *how, question))
        for warning in write_copy(mended, paths_in(items), listener, fspath(output), None) if output else ():
            on_warning(warning)
        return [each.repair for each in mended]
    if output:
        raise ValueError("output is for a collection; save() writes the puzzle of one repair")
    try:
        return limited(partial(kind_of(as_puzzle(puzzle)).repair, puzzle, *how), time_limit, memory_limit)
    except Undecided as error:
        return Repair(Verdict.UNDECIDED, str(error))


@overload
def generate(kind: str = ..., *, count: int, **wishes: Any) -> list[Puzzle]: ...
@overload
def generate(kind: str = ..., *, count: None = ..., **wishes: Any) -> Puzzle: ...
def generate(  # type: ignore[misc]
    kind: str = "nonogram",
    *,
    seed: int | None = None,
    count: int | None = None,
    size: int | tuple[int, int] | None = None,
    grade: str | None = None,
    colors: int | None = None,
    image: str | PathLike[str] | bytes | None = None,
    givens: bool = False,
    threshold: int | None = None,
    invert: bool = False,
    trim: bool = False,
    board: BoardLike | None = None,
    states: int | None = None,
    pattern: str | None = None,
    holes: Iterable[int] | None = None,
    clicks: int | tuple[int, int] | None = None,
    unique: bool = False,
    jobs: int | None = None,
    on_warning: Callable[[str], None] = lambda warning: None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Puzzle | list[Puzzle]:
    """A new puzzle; the same for the same seed. Raises Undecided if none is found.

    A nonogram is unique, and takes `size`, `grade`, `colors`, and an `image` with `givens`, `threshold`,
    `invert` and `trim`. A click puzzle takes `board`, `holes`, `clicks` (its minimum) and `unique`; Lights
    Out also takes `states` and `pattern`. With a `count`, a pair of `clicks` or a folder of images, it gives
    a list of different puzzles, and `on_warning` hears why if they are fewer than were asked for.
    """
    picture = {"image": image, "givens": givens, "threshold": threshold, "invert": invert, "trim": trim}
    rules = {"board": board, "states": states, "pattern": pattern, "holes": holes and list(holes)}
    wishes = wishes_for(kind, size=size, grade=grade, colors=colors, clicks=clicks, **picture, **rules)
    seed = random.randrange(10**6) if seed is None else seed
    question = Question(
        "check", time_limit=time_limit, memory_limit=memory_limit, jobs=jobs or usable_cores()
    )
    pack = Pack(kind, unique, wishes, seed, count, question)
    found = (
        list(pack)
        if pack.is_many
        else [limited(partial(made, kind, unique, wishes, seed), time_limit, memory_limit)]
    )
    if not found:
        trouble = pack.troubles[0]
        raise (
            PuzzleError(trouble.reason)
            if trouble.verdict is Verdict.INVALID
            else Undecided(trouble.reason, cause=trouble.cause)
        )
    warnings = [f"{each.puzzle.name}: {each.remark}; {each.warning}" for each in found if each.warning]
    for warning in [
        *warnings,
        *(": ".join(filter(None, [each.source, each.reason])) for each in pack.troubles),
    ]:
        on_warning(warning)
    return [each.puzzle for each in found] if pack.is_many else found[0].puzzle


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
    wishes = wishes_for(kind, board=board, states=states, pattern=pattern, holes=holes)
    return limited(partial(kind_named(kind).census, **wishes), time_limit, memory_limit, on_progress)


def report(
    results: str | PathLike[str] | Iterable[Result],
    destination: Destination,
    *,
    on_warning: Callable[[str], None] = lambda warning: None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> dict[Verdict, int]:
    """Write one self-contained HTML page about a results file, or about some results. Returns their tally.

    If the file is cut off, the page says so, and so does a call of `on_warning`.
    """
    from gridproof.batch.record_lines import results_in
    from gridproof.display.report import Report

    if isinstance(destination, str | PathLike) and _names_another_format(fspath(destination)):
        raise ValueError(f"{destination}: a report is an HTML page, so name it .html")

    if isinstance(destination, str | PathLike):
        limits = Limits(time_limit=time_limit, memory_limit=memory_limit)
        sources = [fspath(results)] if isinstance(results, str | PathLike) else []
        require_inputs_spared(fspath(destination), sources, None, limits)
        require_no_puzzle_at(fspath(destination), "a report", limits)
    page = Report()

    def warn(warning: str) -> None:
        page.warnings.append(warning)
        on_warning(warning)

    def write(budget: Budget) -> dict[Verdict, int]:
        for result in results_in(Path(results), warn) if isinstance(results, str | PathLike) else results:
            budget.check()
            page.add(result)
        with opened_draft(destination) as file:
            file.write(page.html().encode(errors="replace"))
        return dict(page.tally)

    return limited(write, time_limit, memory_limit)


def _names_another_format(path: str) -> bool:
    return bool(by_extension(path, FORMATS)) or path.lower().endswith((".pdf", ".svg"))
