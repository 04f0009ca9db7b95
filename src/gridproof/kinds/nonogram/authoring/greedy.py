"""Few edits, quickly and without proof: each time, the one near an obstacle that helps line logic most."""

import random
from collections.abc import Container
from contextlib import suppress
from itertools import islice

from gridproof.kinds.nonogram.authoring.canvas import Canvas, Edits, Spent
from gridproof.kinds.nonogram.codec import OPEN

_MOST_TRIED, _MOST_CELLS_SOLVED = 120, 300_000  # for one step: edits, and all their grids together
_OBSTACLES_SEEN = 6
_CAREFUL_EFFORT, _DOUBLING_EFFORT = 3_000_000, 700_000
_WHOLESALE_TRIALS = 6
_INK = 1


def completed(
    canvas: Canvas, start: Edits, rng: random.Random, barred: Container[int] = (), neat: bool = False
) -> dict[int, int] | None:
    """`start` with more edits, and without needless ones, so that no obstacle is left. None if stuck."""
    edits = dict(start)
    while zones := [canvas.zone(o, edits) for o in islice(canvas.obstacles(edits), _OBSTACLES_SEEN)]:
        cells = sorted({cell for zone in zones for cell in zone if cell not in edits and cell not in barred})
        choices = [(cell, color) for cell in cells for color in canvas.choices(cell)]
        if not choices:
            return None
        if neat:
            choices = [edit for edit in choices if not canvas.is_speck(*edit)] or choices
        rng.shuffle(choices)
        cell, color = min(
            choices[: min(_MOST_TRIED, 4 + _MOST_CELLS_SOLVED // len(canvas.original))],
            key=lambda edit: _cost(canvas, edits, edit, zones),
        )
        edits[cell] = color
    with suppress(Spent):
        for cell in list(edits)[:-1]:
            fewer = {other: color for other, color in edits.items() if other != cell}
            if next(canvas.obstacles(fewer), None) is None:
                edits = fewer
    return edits


def first_repair(canvas: Canvas, rng: random.Random) -> dict[int, int]:
    with canvas.allowing(_CAREFUL_EFFORT):
        for _ in range(20):
            if (edits := completed(canvas, {}, rng)) is not None:
                return edits
    return _wholesale(canvas, rng)


def _wholesale(canvas: Canvas, rng: random.Random) -> dict[int, int]:
    """For a picture with too much in doubt: ink ever more of the open cells, until line logic solves it.

    That ends, since a line whose open cells all have one colour is settled by its total.
    """
    edits: dict[int, int] = {}
    began, picture = canvas.effort, canvas.after_line_logic(edits).picture()
    while OPEN in picture:
        now = canvas.picture(edits)
        cells = [
            at for at, seen in enumerate(picture) if seen == OPEN and (canvas.reveals or now[at] != _INK)
        ]
        canvas.effort += len(picture) // 10
        # The longer it has taken, the more cells go at once.
        at_once = min(len(cells), 2 ** ((canvas.effort - began) // _DOUBLING_EFFORT))
        trials = []
        for _ in range(_WHOLESALE_TRIALS):
            sample = rng.sample(cells, min(len(cells), 4 * at_once))
            best = sorted(sample, key=lambda cell: -canvas.inked_neighbours(now, cell))[:at_once]
            trial = edits | {cell: now[cell] if canvas.reveals else _INK for cell in best}
            trials.append((canvas.after_line_logic(trial).picture(), trial))
        picture, edits = min(trials, key=lambda trial: trial[0].count(OPEN))
    with canvas.allowing(_DOUBLING_EFFORT * 2):
        for cell in list(edits):
            fewer = {other: color for other, color in edits.items() if other != cell}
            if canvas.after_line_logic(fewer).is_solved():
                edits = fewer
    return edits


def _cost(
    canvas: Canvas, edits: Edits, edit: tuple[int, int], zones: list[list[int]]
) -> tuple[int, int, bool]:
    """Failing any other difference, filling is better: a fuller picture leaves its blocks less room."""
    cell, color = edit
    still_open = canvas.after_line_logic({**edits, cell: color}).picture().count(OPEN)
    return still_open, -sum(cell in zone for zone in zones), color == 0
