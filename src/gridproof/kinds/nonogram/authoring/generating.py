"""Making new nonograms, from random pictures or from an image.

A picture becomes a puzzle in three steps. A greedy repair makes it unique and no harder than the grade that
is wanted. Hill climbing then changes single cells until it is no easier than that grade either. Last, the
ordinary check confirms both. If the climb fails, all this is tried again.

repair_problem.py defines edits and repairs.
"""

import random
from math import isqrt
from typing import Any, NamedTuple

from gridproof.core.decide import decide
from gridproof.core.outcomes import Generated
from gridproof.core.question import Question, known_grade
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring import greedy
from gridproof.kinds.nonogram.authoring.random_pictures import random_blobs
from gridproof.kinds.nonogram.authoring.repair_problem import Edits, RepairProblem
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import UNLIMITED
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.user_input import check_size
from gridproof.models.validation import MAX_COLORS
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_ATTEMPTS = 12
_ATTEMPTS_WITHOUT_EMPTY_LINES = 60  # more, since an edit may empty a line again
_CLIMBING_STEPS = 3000
# The share of a random picture's cells that are inked. Line logic does better on a fuller picture.
_DENSITY_FOR_LINE_GRADE = 0.55
_DENSITY_FOR_HARDER_GRADES = 0.38
# Changes to an image go unnoticed up to this number, or this share of its inked cells if that is more.
_UNNOTICED_CHANGES = 2
_UNNOTICED_SHARE = 0.05


class _Hardness(NamedTuple):
    """How hard a puzzle is for the method of the grade below the wanted one. A greater tuple is harder."""

    method_stalls: bool  # if so, the puzzle is hard enough
    line_logic_stalls: bool
    revisions: int  # how often a line was examined, which measures the method's work


def generate(
    rng: random.Random,
    budget: Budget,
    size: int | tuple[int, int] = 15,
    grade: str = "line",
    colors: int = 1,
    image: bytes | None = None,
    givens: bool = False,
    no_empty_lines: bool = False,
    **tracing_options: Any,
) -> Generated:
    """Return a unique puzzle of exactly this grade. Raise Stopped if none is found.

    A `size` of one number is a square, or an image's longer side. `colors` is the number of inks. With the
    flag `givens`, no cell of a traced image is changed, and some cells are revealed as givens instead; the
    functions below call that flag `reveals`. `tracing_options` are the fields of `TracingOptions`.
    """
    known_grade(grade)
    if isinstance(size, str):
        raise UsageError(f"size must be a number, or a pair such as (20, 15), not {size!r}")
    width, height = (size, size) if isinstance(size, int) else size
    if min(width, height) < 1 or not 1 <= colors <= MAX_COLORS:
        raise UsageError(f"a nonogram has at least one cell each way, and 1 to {MAX_COLORS} colours")
    check_size(width, height)
    if image is None and (tracing_options or givens):
        option = min(tracing_options) if tracing_options else "givens"
        raise UsageError(f"{option} is for a puzzle that is made from an image")
    if givens and grade != "line":
        raise UsageError("givens keep the picture as it is, so it cannot be made as hard as a grade")
    if image is None:
        return Generated(_from_random_picture(width, height, colors, grade, no_empty_lines, rng, budget))

    from gridproof.kinds.nonogram.authoring.tracing import TracingOptions, trace_image  # it loads NumPy

    warnings: list[str] = []
    tracing = trace_image(image, size, colors, TracingOptions(**tracing_options), warnings.append)
    puzzle = _from_tracing(tracing, grade, rng, budget, reveals=givens)
    if no_empty_lines and _has_an_empty_line(puzzle):
        raise UsageError("the image leaves a row or a column empty; --trim cuts off empty margins")
    warnings += _warnings_about_changes(puzzle, tracing)
    return Generated(puzzle, _describe_changes(puzzle, tracing), "; ".join(warnings) or None)


def _has_an_empty_line(puzzle: Nonogram) -> bool:
    return not all(puzzle.rows + puzzle.columns)


def _not_found(width: int, height: int, grade: str) -> Stopped:
    return Stopped(f"no unique {width}x{height} nonogram of the grade {grade} was found; there may be none")


# From a random picture


def _from_random_picture(
    width: int, height: int, colors: int, grade: str, no_empty_lines: bool, rng: random.Random, budget: Budget
) -> Nonogram:
    smoothness, density = _smoothness_and_density(grade, width * height)
    for _ in range(_ATTEMPTS_WITHOUT_EMPTY_LINES if no_empty_lines else _ATTEMPTS):
        drawing = random_blobs(rng, width, height, colors, smoothness, density, no_empty_lines)
        puzzle = _edit_to_grade(drawing, grade, rng, budget, reveals=False)
        if puzzle and not (no_empty_lines and _has_an_empty_line(puzzle)):
            return puzzle
    raise _not_found(width, height, grade)


def _smoothness_and_density(grade: str, cells: int) -> tuple[int, float]:
    """Return the settings for random blobs that are about as hard as `grade`, by rules of thumb.

    On a large grid the blobs must grow with it, or its lines get too many blocks.
    """
    side = isqrt(cells)
    if grade == "line":
        return max(1, side // 7, cells // 250), _DENSITY_FOR_LINE_GRADE
    return max(0, (side - 10) // 8, cells // 400 - 5), _DENSITY_FOR_HARDER_GRADES


# From an image


def _from_tracing(
    tracing: Nonogram, grade: str, rng: random.Random, budget: Budget, *, reveals: bool
) -> Nonogram:
    """Make a puzzle of a traced image, or of a bolder version of it.

    A bolder version has joined-up or thicker lines. Use the first version that needs too few changed cells to
    notice, or else the version that needs the fewest. With `reveals`, cells are revealed and not changed.
    """
    from gridproof.kinds.nonogram.authoring.tracing import bolder_versions

    candidates: list[tuple[int, Nonogram]] = []  # pairs of a number of changed cells and a puzzle
    for drawing in bolder_versions(tracing):
        for _ in range(_ATTEMPTS):
            puzzle = _edit_to_grade(drawing, grade, rng, budget, reveals=reveals)
            if puzzle is not None:
                break
        if puzzle is None:
            continue
        changes = _count_changes(drawing, puzzle)
        candidates.append((changes, puzzle))
        if not _changes_are_noticeable(changes, drawing):
            break
    if not candidates:
        raise _not_found(tracing.width, tracing.height, grade)
    _, least_changed = min(candidates, key=lambda candidate: candidate[0])
    return least_changed


def _count_changes(drawing: Nonogram, puzzle: Nonogram) -> int:
    """Count the cells in which the two pictures differ."""
    assert drawing.goal
    assert puzzle.goal
    return sum(a != b for a, b in zip("".join(drawing.goal), "".join(puzzle.goal), strict=True))


def _changes_are_noticeable(changes: int, drawing: Nonogram) -> bool:
    inked_cells = sum(block.length for clue in drawing.rows for block in clue)
    return changes > max(_UNNOTICED_CHANGES, _UNNOTICED_SHARE * inked_cells)


def _describe_changes(puzzle: Nonogram, tracing: Nonogram) -> str:
    """Say how the puzzle differs from the traced image."""
    if puzzle.givens:
        given_cells = sum(key != UNKNOWN for key in "".join(puzzle.givens))
        verb = "is" if given_cells == 1 else "are"
        return f"no cell was changed, and {plural(given_cells, 'cell')} {verb} given"
    changes = _count_changes(tracing, puzzle)
    verb = "was" if changes == 1 else "were"
    return f"{changes:,} of {plural(tracing.width * tracing.height, 'cell')} {verb} changed"


def _warnings_about_changes(puzzle: Nonogram, tracing: Nonogram) -> list[str]:
    """Warn if the puzzle differs much from the traced image, or else if it has lost a part of it."""
    from gridproof.kinds.nonogram.authoring.tracing_losses import losses_in_repair

    if not puzzle.givens and _changes_are_noticeable(_count_changes(tracing, puzzle), tracing):
        return [
            "so many changes may spoil the picture; --givens keeps it whole, and reveals some cells instead"
        ]
    return list(losses_in_repair(tracing.goal or (), puzzle.goal or ()))


# From a picture to a puzzle


def _edit_to_grade(
    drawing: Nonogram, grade: str, rng: random.Random, budget: Budget, *, reveals: bool
) -> Nonogram | None:
    """Edit a drawing until it is unique and has exactly this grade. Return None if it stays too easy.

    With `reveals`, an edit makes a given of a cell. Otherwise it changes the cell's colour.
    """
    assert drawing.goal
    problem = RepairProblem(drawing, drawing.goal, grade, reveals, budget)
    edits = greedy.first_repair(problem, rng)
    if grade != "line":  # no grade is easier than `line`, so a repair at that grade is hard enough
        hard_enough = _climb_to_grade(problem, edits, rng)
        if hard_enough is None:
            return None
        edits = hard_enough
    puzzle = problem.puzzle_after(edits)
    result = decide(puzzle, Question("check", grade=True), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    if result.grade != grade:
        raise InternalFault(f"a generated puzzle is {result.grade or result.verdict}, and not {grade}")
    return puzzle


def _climb_to_grade(
    problem: RepairProblem, edits: dict[int, int], rng: random.Random
) -> dict[int, int] | None:
    """Change a repair until the method of the next easier grade stalls. Return None if it never does.

    Each step gives a random cell a random colour, and is kept if the result is harder and still a repair.
    """
    hardness = _measure_hardness(problem, edits)
    for _ in range(_CLIMBING_STEPS):
        if hardness.method_stalls:
            break
        cell = rng.randrange(len(problem.original))
        color = rng.choice([problem.original[cell], *problem.colors_for_edit(cell)])
        trial = edits | {cell: color}
        trial_hardness = _measure_hardness(problem, trial)
        if trial_hardness > hardness and problem.is_repair(trial):
            edits = trial
            hardness = trial_hardness
    return edits if hardness.method_stalls else None


def _measure_hardness(problem: RepairProblem, edits: Edits) -> _Hardness:
    """Run the method of the next easier grade: line logic below `probe`, and probing below `search`."""
    grid = problem.run_line_logic(edits)
    line_logic_stalls = OPEN in grid.picture()
    if problem.grade == "search":
        grid.probe(UNLIMITED, problem.budget.terminator())
    return _Hardness(not grid.is_solved(), line_logic_stalls, grid.revisions())
