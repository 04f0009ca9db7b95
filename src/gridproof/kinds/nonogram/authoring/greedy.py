"""Finding a repair with few edits, quickly and with no proof that it is the smallest.

The greedy search looks at a few obstacles, tries some edits in their zones, and takes the one after which
line logic settles the most cells. It repeats that until no obstacle is left, and then drops the edits that
have become needless. If that takes too long, a cruder bulk repair takes over, which always succeeds.

repair_problem.py defines edit, repair, obstacle, zone and effort. Edits map each cell to its new colour.
"""

import random
from collections.abc import Container
from contextlib import suppress
from itertools import islice

from gridproof.kinds.nonogram.authoring.effort import EffortExhausted
from gridproof.kinds.nonogram.authoring.repair_problem import Edits, RepairProblem
from gridproof.kinds.nonogram.codec import BLANK_COLOR, OPEN

# The greedy search
_GREEDY_EFFORT = 3_000_000  # before the bulk repair takes over
_GREEDY_ATTEMPTS = 20
_OBSTACLES_PER_STEP = 6
# A step tries fewer edits on a larger grid: about as many as have _CELLS_PER_STEP cells in all their grids.
_FEWEST_EDITS_TRIED = 4
_MOST_EDITS_TRIED = 120
_CELLS_PER_STEP = 300_000

# The bulk repair
_DOUBLING_EFFORT = 700_000  # each time that this is spent, a step edits twice as many cells
_BULK_TRIALS = 6  # in one step
_CANDIDATES_PER_EDIT = 4  # cells that a trial samples, for each one that it edits
_FIRST_INK = 1  # the kernel's number of the colour that the bulk repair paints with; 0 is blank


def first_repair(problem: RepairProblem, rng: random.Random) -> dict[int, int]:
    """Return some repair: a greedy one if that is found soon enough, and otherwise a bulk repair."""
    with problem.effort.limited_to(_GREEDY_EFFORT):
        for _ in range(_GREEDY_ATTEMPTS):
            edits = complete_repair(problem, {}, rng)
            if edits is not None:
                return edits
    return _bulk_repair(problem, rng)


def complete_repair(
    problem: RepairProblem,
    start: Edits,
    rng: random.Random,
    barred_cells: Container[int] = (),
    avoid_specks: bool = False,
) -> dict[int, int] | None:
    """Add edits greedily to `start` until they are a repair, and then drop needless ones.

    No edit is added on `barred_cells`. Return None at a dead end, where every cell of the zones in view is
    barred or edited already. With `avoid_specks`, prefer edits that touch a cell of their new colour.
    """
    edits = dict(start)
    while True:
        obstacles = islice(problem.obstacles(edits), _OBSTACLES_PER_STEP)
        zones = [problem.zone(obstacle, edits) for obstacle in obstacles]
        if not zones:
            return _drop_needless_edits(problem, edits)
        cells = {cell for zone in zones for cell in zone if cell not in edits and cell not in barred_cells}
        candidates = [(cell, color) for cell in sorted(cells) for color in problem.colors_for_edit(cell)]
        if not candidates:
            return None
        if avoid_specks:
            without_specks = [edit for edit in candidates if not problem.is_speck(*edit)]
            if without_specks:
                candidates = without_specks
        rng.shuffle(candidates)
        cell, color = _best_edit(problem, edits, candidates, zones)
        edits[cell] = color


def _best_edit(
    problem: RepairProblem, edits: Edits, candidates: list[tuple[int, int]], zones: list[list[int]]
) -> tuple[int, int]:
    """Try adding each of the first few (cell, colour) candidates to the edits, and return the best.

    The best leaves the fewest cells open after line logic. A tie goes to the one that lies in the most zones.
    """

    def cost(edit: tuple[int, int]) -> tuple[int, int, bool]:
        cell, color = edit
        open_cells = problem.run_line_logic({**edits, cell: color}).picture().count(OPEN)
        zones_hit = sum(cell in zone for zone in zones)
        # Failing any other difference, filling is better: a fuller picture leaves its blocks less room.
        return open_cells, -zones_hit, color == BLANK_COLOR

    to_try = min(_MOST_EDITS_TRIED, _FEWEST_EDITS_TRIED + _CELLS_PER_STEP // len(problem.original))
    return min(candidates[:to_try], key=cost)


def _drop_needless_edits(problem: RepairProblem, edits: dict[int, int]) -> dict[int, int]:
    """Drop each edit without which the rest are still a repair, for as long as the effort lasts."""
    with suppress(EffortExhausted):
        for cell in list(edits)[:-1]:  # the last was added because the others were not enough
            fewer = _without(edits, cell)
            if problem.is_repair(fewer):
                edits = fewer
    return edits


def _bulk_repair(problem: RepairProblem, rng: random.Random) -> dict[int, int]:
    """Repair a picture with much in doubt: ink or reveal ever more open cells, until line logic solves it.

    That ends, since a line whose open cells all have one colour is settled by its total.
    """
    edits: dict[int, int] = {}
    effort_at_start = problem.effort.spent
    settled = problem.run_line_logic(edits).picture()
    while OPEN in settled:
        picture = problem.picture_after(edits)
        editable = [
            cell
            for cell, color in enumerate(settled)
            if color == OPEN and (problem.reveals or picture[cell] != _FIRST_INK)
        ]
        problem.effort.add(len(settled) // 10)
        doublings = (problem.effort.spent - effort_at_start) // _DOUBLING_EFFORT
        at_once = min(len(editable), 2**doublings)
        trials = []
        for _ in range(_BULK_TRIALS):
            trial = edits | _edits_beside_ink(problem, picture, editable, at_once, rng)
            trials.append((problem.run_line_logic(trial).picture(), trial))
        settled, edits = min(trials, key=lambda trial: trial[0].count(OPEN))
    with problem.effort.limited_to(2 * _DOUBLING_EFFORT):
        for cell in list(edits):
            fewer = _without(edits, cell)
            if problem.run_line_logic(fewer).is_solved():
                edits = fewer
    return edits


def _edits_beside_ink(
    problem: RepairProblem, picture: bytes, editable: list[int], count: int, rng: random.Random
) -> dict[int, int]:
    """Return edits for the `count` cells with the most inked neighbours, in a random sample of `editable`."""
    sample = rng.sample(editable, min(len(editable), _CANDIDATES_PER_EDIT * count))
    sample.sort(key=lambda cell: -problem.count_inked_neighbours(picture, cell))
    return {cell: picture[cell] if problem.reveals else _FIRST_INK for cell in sample[:count]}


def _without(edits: Edits, cell: int) -> dict[int, int]:
    return {other: color for other, color in edits.items() if other != cell}
