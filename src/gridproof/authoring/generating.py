"""New puzzles. Each is confirmed by the ordinary checker before it is handed out."""

import random
from math import isqrt

from gridproof.authoring import greedy, pictures
from gridproof.authoring.canvas import Canvas
from gridproof.models.board import BoardLike
from gridproof.models.click_puzzles import ClickPuzzle, LightsOut, MudcraftPuzzle
from gridproof.models.nonogram import Nonogram, require_size
from gridproof.models.validation import MAX_COLORS, plural
from gridproof.result import InternalFault, Verdict
from gridproof.solvers.budget import Budget, Stopped
from gridproof.solvers.decide import decide
from gridproof.solvers.nonogram.line_logic import NO_END, OPEN
from gridproof.solvers.question import Question, known_grade

_ATTEMPTS = 12
_CLIMBING_STEPS = 3000
_CLICK_TRIALS = 30_000


def nonogram(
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
        grid.probe(NO_END, canvas.budget.pulse())
    return not grid.is_solved(), (bool(still_open), grid.revisions())


def click_puzzle(
    rng: random.Random,
    budget: Budget,
    kind: str,
    unique: bool,
    board: BoardLike | None = None,
    clicks: int | None = None,
) -> ClickPuzzle:
    """A puzzle whose minimum is `clicks`.

    The start of a shortest solution is shortest too, and the only one if the whole is. So a solution is
    grown click by click, and at a dead end some of it is taken back.
    """
    if clicks is not None and clicks < 1:
        raise ValueError(f"clicks must be at least 1, not {clicks!r}")
    model, usual_board = (LightsOut, "square:5x5") if kind == "lightsout" else (MudcraftPuzzle, "hex:3")
    solved: ClickPuzzle = model(board=usual_board if board is None else board, start=(), target=())
    cells, path = list(solved.board.cells), list[int]()
    clicks = max(1, min(6, len(cells) // 4)) if clicks is None else clicks
    question, untried = Question("check") if unique else Question("solve", 1), rng.sample(cells, len(cells))
    for _ in range(min(_CLICK_TRIALS, 50 * len(cells) ** 2) + 4 * clicks):
        if not untried:
            del path[len(path) - min(len(path), 1 + int(rng.expovariate(0.5))) :]
            untried = rng.sample(cells, len(cells))
        on: set[int] = set()
        for cell in (trial := [*path, untried.pop()]):
            solved.click(on, cell)
        puzzle = solved.replace(start=on) if isinstance(solved, LightsOut) else solved.replace(target=on)
        budget.check()
        if (result := decide(puzzle, question, budget)).verdict is Verdict.UNDECIDED:
            raise Stopped(result.reason, result.cause)
        if result.clicks == len(trial) and result.verdict is not Verdict.MULTIPLE:
            if len(trial) == clicks:
                return puzzle
            path, untried = trial, rng.sample(cells, len(cells))
    wanted = plural(clicks, "click") + " in only one way" * unique
    raise Stopped(f"no puzzle on this board was found that takes {wanted}; there may be none")
