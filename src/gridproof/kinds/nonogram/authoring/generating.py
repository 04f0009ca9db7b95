"""New puzzles. Each is confirmed by the ordinary checker before it is handed out."""

import random
from math import isqrt

from gridproof.core.budget import Budget, Stopped
from gridproof.core.decide import decide
from gridproof.core.question import Question, known_grade
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring import greedy, pictures
from gridproof.kinds.nonogram.authoring.canvas import Canvas
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import NO_END
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_COLORS, require_size

_ATTEMPTS = 12
_CLIMBING_STEPS = 3000


def generate(
    rng: random.Random,
    budget: Budget,
    size: int | tuple[int, int] = 15,
    grade: str = "line",
    colors: int = 1,
    image: bytes | None = None,
) -> Nonogram:
    """A `size` of one number is a square, or an image's longer side."""
    known_grade(grade)
    width, height = (size, size) if isinstance(size, int) else size
    if min(width, height) < 1 or not 1 <= colors <= MAX_COLORS:
        raise ValueError(f"a nonogram has at least one cell each way, and 1 to {MAX_COLORS} colours")
    require_size(width, height)
    photo = image is not None and pictures.reduced(image, size, colors)
    for _ in range(_ATTEMPTS):
        drawing = photo or pictures.blobs(rng, width, height, colors, *_texture(grade, width * height))
        if puzzle := _graded(drawing, grade, rng, budget):
            return puzzle
    shape = f"{drawing.width}x{drawing.height}"
    raise Stopped(f"no unique {shape} nonogram of the grade {grade} was found; there may be none")


def _texture(grade: str, cells: int) -> tuple[int, float]:
    """The smoothness and the density of blobs that are about as hard as `grade`."""
    if grade == "line":  # on a large grid the blobs must grow with it, or its lines get too many blocks
        return max(1, isqrt(cells) // 7, cells // 250), 0.55
    return max(0, (isqrt(cells) - 10) // 8, cells // 400 - 5), 0.38


def _graded(drawing: Nonogram, grade: str, rng: random.Random, budget: Budget) -> Nonogram | None:
    """The drawing, changed until it is unique and has exactly `grade`. None if that did not come about."""
    canvas = Canvas(drawing, drawing.goal or (), grade, False, budget)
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
