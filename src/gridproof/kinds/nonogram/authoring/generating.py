"""New puzzles. Each is confirmed by the ordinary checker before it is handed out."""

import random
from collections.abc import Callable
from functools import partial
from math import isqrt
from operator import itemgetter, ne
from typing import Any

from gridproof.core.decide import decide
from gridproof.core.outcomes import Generated
from gridproof.core.question import Question, known_grade
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring import greedy
from gridproof.kinds.nonogram.authoring.blobs import blobs
from gridproof.kinds.nonogram.authoring.canvas import Canvas
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import NO_END
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_COLORS, require_size
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_ATTEMPTS = 12
_CLIMBING_STEPS = 3000
_MOST_CHANGES_UNSEEN = 0.05  # of the inked cells


def generate(
    rng: random.Random,
    budget: Budget,
    size: int | tuple[int, int] = 15,
    grade: str = "line",
    colors: int = 1,
    image: bytes | None = None,
    givens: bool = False,
    **tracing: Any,
) -> Generated:
    """A `size` of one number is a square, or an image's longer side.

    With `givens`, the picture stays as it is.
    """
    known_grade(grade)
    width, height = (size, size) if isinstance(size, int) else size
    if min(width, height) < 1 or not 1 <= colors <= MAX_COLORS:
        raise UsageError(f"a nonogram has at least one cell each way, and 1 to {MAX_COLORS} colours")
    require_size(width, height)
    if image is None and (tracing or givens):
        raise UsageError(f"{min(tracing, default='givens')} is for a puzzle that is made from an image")
    if givens and grade != "line":
        raise UsageError("givens keep the picture as it is, so it cannot be made as hard as a grade")
    if image is not None:
        return _of_image(image, size, colors, tracing, partial(_graded, grade, givens, rng, budget), grade)
    for _ in range(_ATTEMPTS):
        if puzzle := _graded(
            grade, False, rng, budget, blobs(rng, width, height, colors, *_texture(grade, width * height))
        ):
            return Generated(puzzle)
    raise _not_found(width, height, grade)


def _not_found(width: int, height: int, grade: str) -> Stopped:
    return Stopped(f"no unique {width}x{height} nonogram of the grade {grade} was found; there may be none")


def _of_image(
    image: bytes,
    size: int | tuple[int, int],
    colors: int,
    tracing: dict[str, Any],
    mended: Callable[[Nonogram], Nonogram | None],
    grade: str,
) -> Generated:
    """The first version of the picture that takes few changes; or else the one that takes fewest."""
    from gridproof.kinds.nonogram.authoring.tracing import Tracing, ever_bolder, traced  # it loads NumPy

    photo, trials = traced(image, size, colors, Tracing(**tracing)), []
    for drawing in ever_bolder(photo):
        if puzzle := next(filter(None, (mended(drawing) for _ in range(_ATTEMPTS))), None):
            trials.append((_changes(drawing, puzzle), puzzle))
            if not _are_many(trials[-1][0], drawing):
                break
    if not trials:
        raise _not_found(photo.width, photo.height, grade)
    return _compared(min(trials, key=itemgetter(0))[1], photo)


def _changes(drawing: Nonogram, puzzle: Nonogram) -> int:
    return sum(map(ne, "".join(drawing.goal or ()), "".join(puzzle.goal or ())))


def _are_many(changes: int, drawing: Nonogram) -> bool:
    return changes > max(
        2, _MOST_CHANGES_UNSEEN * sum(block.length for clue in drawing.rows for block in clue)
    )


def _compared(puzzle: Nonogram, photo: Nonogram) -> Generated:
    if puzzle.givens:
        shown = sum(cell != UNKNOWN for cell in "".join(puzzle.givens))
        return Generated(
            puzzle, f"no cell was changed, and {plural(shown, 'cell')} {'is' if shown == 1 else 'are'} given"
        )
    changed, cells = _changes(photo, puzzle), plural(photo.width * photo.height, "cell")
    remark = f"{changed:,} of {cells} {'was' if changed == 1 else 'were'} changed"
    warning = "so many changes may spoil the picture; --givens keeps it whole, and reveals some cells instead"
    return Generated(puzzle, remark, warning if _are_many(changed, photo) else None)


def _texture(grade: str, cells: int) -> tuple[int, float]:
    """The smoothness and the density of blobs that are about as hard as `grade`."""
    if grade == "line":  # on a large grid the blobs must grow with it, or its lines get too many blocks
        return max(1, isqrt(cells) // 7, cells // 250), 0.55
    return max(0, (isqrt(cells) - 10) // 8, cells // 400 - 5), 0.38


def _graded(
    grade: str, givens: bool, rng: random.Random, budget: Budget, drawing: Nonogram
) -> Nonogram | None:
    """The drawing, changed until it is unique and has exactly `grade`. None if that did not come about."""
    canvas = Canvas(drawing, drawing.goal or (), grade, givens, budget)
    edits = greedy.first_repair(canvas, rng)
    if grade != "line" and not _harden(canvas, edits, rng):
        return None
    puzzle = canvas.puzzle_after(edits)
    result = decide(puzzle, Question("check", grade=True), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    if result.grade != grade:
        raise InternalFault(f"a generated puzzle is {result.grade or result.verdict}, and not {grade}")
    return puzzle


def _harden(canvas: Canvas, edits: dict[int, int], rng: random.Random) -> bool:
    """Change one cell after another, keeping the puzzle good, until the next easier grade's method stalls."""
    stalls, hardness = _hardness(canvas, edits)
    for _ in range(_CLIMBING_STEPS):
        if stalls:
            break
        cell = rng.randrange(len(canvas.original))
        trial = edits | {cell: rng.choice([canvas.original[cell], *canvas.choices(cell)])}
        now_stalls, now = _hardness(canvas, trial)
        if (now_stalls or now > hardness) and next(canvas.obstacles(trial), None) is None:
            edits.update(trial)
            stalls, hardness = now_stalls, now
    return stalls


def _hardness(canvas: Canvas, edits: dict[int, int]) -> tuple[bool, tuple[int, int]]:
    grid = canvas.after_line_logic(edits)
    still_open = grid.picture().count(OPEN)
    if canvas.grade == "search":
        grid.probe(NO_END, canvas.budget.terminator())
    return not grid.is_solved(), (bool(still_open), grid.revisions())
