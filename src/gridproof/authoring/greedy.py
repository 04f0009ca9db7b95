"""Few edits, quickly and without proof: each time, the one near an obstacle that helps line logic most."""

import random
from collections.abc import Container
from itertools import islice

from gridproof.authoring.canvas import Canvas, Edits
from gridproof.solvers.budget import Stopped
from gridproof.solvers.nonogram.line_logic import OPEN

_MOST_TRIED, _MOST_CELLS_SOLVED = 120, 300_000  # for one step: edits, and all their grids together
_OBSTACLES_SEEN = 6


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
    for cell in list(edits)[:-1]:
        fewer = {other: color for other, color in edits.items() if other != cell}
        if next(canvas.obstacles(fewer), None) is None:
            edits = fewer
    return edits


def first_repair(canvas: Canvas, rng: random.Random) -> dict[int, int]:
    for _ in range(20):
        if (edits := completed(canvas, {}, rng)) is not None:
            return edits
    raise Stopped("no repair was found")


def _cost(
    canvas: Canvas, edits: Edits, edit: tuple[int, int], zones: list[list[int]]
) -> tuple[int, int, bool]:
    """Failing any other difference, filling is better: a fuller picture leaves its blocks less room."""
    cell, color = edit
    still_open = canvas.after_line_logic({**edits, cell: color}).picture().count(OPEN)
    return still_open, -sum(cell in zone for zone in zones), color == 0
