"""The public functions for puzzle authors."""

from collections.abc import Callable, Iterable
from functools import partial
from os import fspath
from typing import Any, Literal, overload

from gridproof.api.arguments import OnWarning, Path, ignore, inputs_for
from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Item
from gridproof.core.outcomes import Census, Explanation, Repair, WorstPosition
from gridproof.core.result import Undecided, Verdict
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.written_boards import BoardLike, as_board
from gridproof.system.limits import Limits, usable_cores
from gridproof.utilities.errors import UsageError


def explain(
    puzzle: Puzzle | Mudcraft,
    *,
    progress: Iterable[Any] | None = None,
    hint: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Explanation:
    """Solve a puzzle step by step; with `hint`, take only the next step.

    `progress` is where a player stands: rows with ? for undecided cells, the cells that are on, or a matrix.
    docs/python.md explains the limits.
    """
    from gridproof.commands.explain import explain_puzzle

    return explain_puzzle(as_puzzle(puzzle), progress, hint, Limits(time_limit, memory_limit))


@overload
def repair(puzzle: Puzzle, **keywords: Any) -> Repair: ...
@overload
def repair(puzzle: Path | Iterable[Item], **keywords: Any) -> list[Repair]: ...
def repair(  # type: ignore[misc]
    puzzle: Puzzle | Path | Iterable[Item],
    *,
    givens: bool = False,
    grade: str | None = None,
    exact: bool = False,
    minimal: bool = False,
    output: Path | None = None,
    format: str | None = None,
    layout: str | None = None,
    jobs: int | None = None,
    on_warning: OnWarning = ignore,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Repair | list[Repair]:
    """Make a nonogram unique, and at most as hard as `grade`, by changing few cells.

    The grades are "line", "probe" and "search", easiest first, and by default any of them is allowed.
    With `givens`, reveal few cells instead, and leave the picture as it is. With `exact`, go on until the
    repair is proved smallest. For an impossible puzzle, look for the cause. A puzzle of another kind is made
    unique by adding clues. With `minimal`, also drop every clue that uniqueness does not need.
    Given a source or a list, it repairs each puzzle, and can write a copy of the collection to `output`.
    `format` and `layout` are then as for `load`, and `on_warning` hears of problems in writing the copy.
    docs/python.md explains `jobs` and the limits.
    """
    from gridproof.commands.repair import RepairRequest, repair_all, repair_one
    from gridproof.commands.repaired_copy import write_copy

    request = RepairRequest.of(grade, givens, exact, minimal)
    limits = Limits(time_limit, memory_limit)
    if isinstance(puzzle, Puzzle | Mudcraft):
        if output:
            raise UsageError("output is for a collection; save() writes the puzzle of one repair")
        return repair_one(as_puzzle(puzzle), request, limits)
    runner = Runner(limits, jobs or usable_cores())
    inputs = inputs_for(puzzle, runner, format=format, layout=layout, output=output or None)
    outcomes = list(repair_all(inputs, request, runner))
    if output:
        for warning in write_copy(outcomes, inputs, fspath(output)):
            on_warning(warning)
    return [outcome.repair for outcome in outcomes]


@overload
def generate(kind: str = ..., *, count: int, **keywords: Any) -> list[Puzzle]: ...
@overload
def generate(kind: str = ..., *, count: None = ..., **keywords: Any) -> Puzzle: ...
def generate(  # type: ignore[misc]
    kind: str = "nonogram",
    *,
    seed: int | None = None,
    count: int | None = None,
    order: str | None = None,
    source: Puzzle | Path | None = None,
    size: int | tuple[int, int] | tuple[tuple[int, int], tuple[int, int]] | None = None,
    grade: str | None = None,
    colors: int | None = None,
    no_empty_lines: bool = False,
    image: Path | bytes | None = None,
    givens: bool = False,
    threshold: int | None = None,
    invert: bool = False,
    trim: bool = False,
    board: BoardLike | None = None,
    states: int | None = None,
    pattern: str | None = None,
    holes: Iterable[int] | None = None,
    clicks: int | tuple[int, int] | None = None,
    target: Literal["all"] | None = None,
    unique: bool = False,
    jobs: int | None = None,
    on_warning: OnWarning = ignore,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Puzzle | list[Puzzle]:
    """Make a new puzzle, which is the same for the same seed. Raises Undecided if none is found.

    A nonogram is unique, and takes `size`, `grade`, `colors`, `no_empty_lines`, and an `image` with `givens`,
    `threshold`, `invert` and `trim`. A click puzzle takes `board`, `holes`, `clicks` (the length of its
    shortest solution), `target` and `unique`; Lights Out also takes `states` and `pattern`. With a `count`, a
    range such as `clicks=(3, 15)` or `size=((10, 10), (25, 25))`, or a folder of images, the function returns
    a list of different puzzles, and `on_warning` hears why if they are fewer than were asked for. With the
    `order` "difficulty", the easiest come first. A kind that names its clues takes a `source`, which is
    usually an empty board, and gives a unique puzzle with no spare clue.
    docs/generating.md explains these keywords, and docs/python.md explains `jobs` and the limits.
    """
    from gridproof.commands.generate import Pack, Recipe
    from gridproof.commands.limited import run_limited

    options = {
        "source": source,
        "size": size,
        "grade": grade,
        "colors": colors,
        "no_empty_lines": no_empty_lines,
        "image": image,
        "givens": givens,
        "threshold": threshold,
        "invert": invert,
        "trim": trim,
        "board": None if board is None else as_board(board),  # an iterator could be read only once
        "states": states,
        "pattern": pattern,
        "holes": None if holes is None else list(holes),
        "clicks": clicks,
        "target": target,
    }
    runner = Runner(Limits(time_limit, memory_limit), jobs or usable_cores())
    recipe = Recipe.of(kind, options, unique, seed, runner.limits)
    pack = Pack(recipe, count, runner, order)
    made = list(pack) if pack.is_a_list else [run_limited(recipe.make, runner.limits)]
    if not made:
        failure = pack.failures[0]
        if failure.verdict is Verdict.INVALID:
            raise PuzzleError(failure.reason)
        raise Undecided(failure.reason, cause=failure.cause)
    for puzzle, remark, warning in made:
        if warning:
            on_warning(f"{puzzle.name}: {remark}; {warning}")
    for failure in pack.failures:
        on_warning(f"{failure.source}: {failure.reason}" if failure.source else str(failure.reason))
    return [generated.puzzle for generated in made] if pack.is_a_list else made[0].puzzle


@overload
def census(kind: str, *, worst: Literal[True], **keywords: Any) -> WorstPosition: ...
@overload
def census(kind: str, *, worst: Literal[False] = ..., **keywords: Any) -> Census: ...
def census(  # type: ignore[misc]
    kind: str,
    *,
    board: BoardLike | None = None,
    states: int | None = None,
    pattern: str | None = None,
    holes: Iterable[int] | None = None,
    worst: bool = False,
    output: Path | None = None,
    format: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Census | WorstPosition:
    """Count the positions of a click board that take 0, 1, 2, ... clicks. Raises Undecided at a limit.

    `board`, `states`, `pattern` and `holes` are as for `generate`. With `worst`, for two-state Lights Out,
    find only the `most_clicks` that any position needs; if that is undecided it is None, and there are
    bounds. All the hardest positions that are found are written to `output`, in `format` or else in the
    format of its extension. `on_progress` is called with a line of text from time to time. docs/python.md
    explains the limits.
    """
    from gridproof.commands.convert import format_for, write_puzzles
    from gridproof.commands.generate import take_census

    if format and not output:
        raise UsageError("format needs an output")
    if output and format_for(output, format) is None:
        raise UsageError(f"{fspath(output)}: its extension names no format that can be written")
    options = {"board": board, "states": states, "pattern": pattern, "holes": holes}
    write = partial(write_puzzles, destination=output, format_name=format) if output else None
    return take_census(kind, options, worst, write, Limits(time_limit, memory_limit), on_progress)
