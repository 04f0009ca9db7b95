"""Short sequences for large boards, by beam search or simulated annealing. Neither proves a minimum.

Both run in the kernel, and may leave some cells wrong. Those are then repaired with further clicks. Side
constraints can prevent a repair, and then no sequence is returned.

The beam search covers a wide board one *band* at a time. A band is a run of consecutive *layers*, and a layer
is the cells at one distance from a first cell. The *beam width* is how many partial solutions the search
keeps. The *frontier* is the decided cells that have an undecided neighbour (see layout.py).
"""

from collections import Counter
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from gridproof import _kernel
from gridproof.kinds.mudcraft.layout import board_layout, layers_of, narrowest_layout
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

# What annealing charges for a wrong cell, in clicks. At the full cost of a repair, it would freeze.
_PENALTY_IF_TARGET_IS_FOREST = 1.6
_PENALTY_IF_TARGET_IS_MUD = 2.4
_PENALTY_IF_NO_DOUBLE_CLICK = 4.0

_WIDEST_BOARD_FRONTIER = 20  # the beam search has room for this many cells and their neighbours
_WIDEST_BAND_FRONTIER = 13  # a band must also leave room for the cells of the band before it
_THICKEST_BAND = 24  # layers
_MOST_OVERLAP = 4  # layers at the far edge of a band, which the next band decides again

# The beam search gives each click a time, from 1, and the clicks are played in order of time. These two
# values stand in where a cell has no time.
_NO_CLICK = 0
_UNDECIDED = -1

# The ways in which a cell that the beam search leaves wrong can be repaired, as the kernel numbers them.
_NO_REPAIR = 0
_REPAIR_BY_DOUBLE_CLICK = 1
_REPAIR_BY_LATER_BAND = 2


def sequence_by_annealing(puzzle: MudcraftPuzzle, moves_per_cell: int, budget: Budget) -> Clicks | None:
    """Look for a short sequence by simulated annealing, which works however large the frontier is.

    Return None if the cells that it leaves wrong cannot be repaired.
    """
    layout = board_layout(puzzle.board)
    task = layout.kernel_task(puzzle, puzzle.most_clicks_on)
    penalties = [_penalty_if_wrong(puzzle, cell) for cell in layout.cells]
    indices = _kernel.anneal(task, penalties, moves_per_cell, budget.terminator())
    return _repair(puzzle, [layout.cells[index] for index in indices])


def _penalty_if_wrong(puzzle: MudcraftPuzzle, cell: int) -> float:
    if puzzle.most_clicks_on(cell) < 2:  # a double click cannot repair it
        return _PENALTY_IF_NO_DOUBLE_CLICK
    return _PENALTY_IF_TARGET_IS_FOREST if cell in puzzle.target else _PENALTY_IF_TARGET_IS_MUD


class BeamBand(NamedTuple):
    """The part of a board that one run of the beam search covers."""

    order: list[int]  # the band's cells, mixed with the cells of earlier bands that they touch
    final_cells: set[int]  # those whose decisions are kept; the next band decides the others again


def sequence_by_beam_search(puzzle: MudcraftPuzzle, beam_width: int, budget: Budget) -> Clicks | None:
    """Look for a short sequence by a beam search of one band after another.

    It does far better than annealing, but needs a board for which `beam_bands` finds bands. Return None if
    the cells that it leaves wrong cannot be repaired.
    """
    times: dict[int, int] = {}  # for each decided cell, the time of its click or _NO_CLICK
    for band in beam_bands(puzzle.board):
        band_times = _kernel.beam_search(
            _beam_task(puzzle, band.order, times), beam_width, budget.terminator()
        )
        for cell, time in zip(band.order, band_times, strict=True):
            if cell in band.final_cells:
                times[cell] = time
    clicked = [cell for cell, time in times.items() if time != _NO_CLICK]
    return _repair(puzzle, sorted(clicked, key=lambda cell: times[cell]))


@lru_cache(maxsize=2)
def beam_bands(board: Board) -> list[BeamBand]:
    """Cut the board into bands whose frontiers are small enough for the beam search, or return []."""
    whole = board_layout(board)
    if whole.width <= _WIDEST_BOARD_FRONTIER and _fits_beam_slots(board, list(whole.cells)):
        return [BeamBand(list(whole.cells), set(board.cells))]
    bands = []
    decided: set[int] = set()
    for layers in layers_of(board):  # the layers of one connected component
        thickness = _THICKEST_BAND
        while layers:
            order = _band_order(board, set[int]().union(*layers[:thickness]), decided)
            if order is None:  # the band's frontier is too large, so a thinner band is tried
                thickness -= 2
                if thickness == 0:
                    return []
                continue
            is_last_band = len(layers) <= thickness
            overlap = 0 if is_last_band else min(_MOST_OVERLAP, thickness // 5)
            final_cells = set[int]().union(*layers[: thickness - overlap])
            bands.append(BeamBand(order, final_cells))
            decided |= final_cells
            layers = layers[thickness - overlap :]
    return bands


def _band_order(board: Board, cells: set[int], decided: set[int]) -> list[int] | None:
    """Order a band's cells for the beam search, or return None if its frontier is too large.

    `cells` are the band's own, and `decided` are those of earlier bands. A decided cell is put just before
    the first of its neighbours in this band, since a click there can still flip it.
    """
    layout = narrowest_layout(cells, partial(_neighbours_among, board, cells))
    if layout.width > _WIDEST_BAND_FRONTIER:
        return None
    with_repeats = []
    for cell in layout.cells:
        with_repeats += sorted(_neighbours_among(board, decided, cell))
        with_repeats.append(cell)
    order = list(dict.fromkeys(with_repeats))
    return order if _fits_beam_slots(board, order) else None


def _neighbours_among(board: Board, cells: set[int], cell: int) -> set[int]:
    return cells.intersection(board.neighbours(cell))


def _fits_beam_slots(board: Board, order: list[int]) -> bool:
    """Tell whether the kernel has enough slots for this order.

    A cell holds a slot, which is one bit of a word, from the first decision on it or beside it to the last.
    """
    first_step: dict[int, int] = {}
    last_step: dict[int, int] = {}
    for step, cell in enumerate(order):
        for affected in (cell, *board.neighbours(cell)):
            first_step.setdefault(affected, step)
            last_step[affected] = step
    taken = Counter(first_step.values())
    freed = Counter(step + 1 for step in last_step.values())
    slots_in_use = accumulate(taken[step] - freed[step] for step in range(len(order)))
    return max(slots_in_use) <= _kernel.BEAM_SLOTS


def _beam_task(puzzle: MudcraftPuzzle, order: list[int], times: dict[int, int]) -> _kernel.BeamInstance:
    """Describe one band to the kernel.

    The cells in `times` were decided in earlier bands. They take part because this band can still flip them.
    """
    index_of = {cell: index for index, cell in enumerate(order)}
    neighbours = puzzle.board.neighbours

    def neighbour_indices(cell: int) -> list[int]:
        """List the neighbours in this task. What decided cells do to each other is in `starts_wrong`."""
        in_task = [other for other in neighbours(cell) if other in index_of]
        return [index_of[other] for other in in_task if cell not in times or other not in times]

    def starts_wrong(cell: int) -> bool:
        """Tell whether the cell differs from the target before this band's clicks.

        For a decided cell, replay the decided clicks: its own click makes it forest, and each later click on
        a neighbour flips it. If the cell has no click, all its neighbours' clicks count as later.
        """
        is_forest = cell in puzzle.start
        if cell in times:
            if times[cell] != _NO_CLICK:
                is_forest = True
            later_clicks = sum(times.get(other, _NO_CLICK) > times[cell] for other in neighbours(cell))
            if later_clicks % 2 == 1:
                is_forest = not is_forest
        return is_forest != (cell in puzzle.target)

    def fixed_time(cell: int) -> int:
        if cell in times:
            return times[cell]
        return _UNDECIDED if puzzle.most_clicks_on(cell) > 0 else _NO_CLICK

    def possible_repair(cell: int) -> int:
        if any(other not in index_of and other not in times for other in neighbours(cell)):
            return _REPAIR_BY_LATER_BAND
        return _REPAIR_BY_DOUBLE_CLICK if puzzle.most_clicks_on(cell) >= 2 else _NO_REPAIR

    return _kernel.BeamInstance(
        [neighbour_indices(cell) for cell in order],
        [int(starts_wrong(cell)) for cell in order],
        [int(cell in puzzle.target) for cell in order],
        [fixed_time(cell) for cell in order],
        [possible_repair(cell) for cell in order],
    )


def _repair(puzzle: MudcraftPuzzle, clicks: list[int]) -> Clicks | None:
    """Add clicks that put the wrong cells right. Return None if the result is still not a solution."""
    forest = set(puzzle.after(clicks))
    clicks = _insert_double_clicks(puzzle, clicks, forest)
    clicks += _final_repairs(puzzle, forest)
    return None if puzzle.fault_in(clicks) else tuple(clicks)


def _insert_double_clicks(puzzle: MudcraftPuzzle, clicks: list[int], forest: set[int]) -> list[int]:
    """Turn wrong forest into mud where a double click is enough, and take those cells out of `forest`.

    A double click makes its cell forest and changes no other. So if it comes just before the last click on a
    neighbour, and the cell is not clicked later, the cell ends as mud.

    `forest` is the cells that are forest after `clicks`. Return the clicks with the double clicks inserted.
    """
    last_step = {cell: step for step, cell in enumerate(clicks)}
    inserted_before: dict[int, list[int]] = {}
    for cell in sorted(forest - puzzle.target - puzzle.forbidden):
        # The step -1 stands for no click, and comes before every real step.
        last_flip = max((last_step.get(other, -1) for other in puzzle.board.neighbours(cell)), default=-1)
        if last_flip > last_step.get(cell, -1):
            inserted_before.setdefault(last_flip, []).extend([cell, cell])
            forest.remove(cell)
    repaired = []
    for step, cell in enumerate(clicks):
        repaired += inserted_before.get(step, [])
        repaired.append(cell)
    return repaired


def _final_repairs(puzzle: MudcraftPuzzle, forest: set[int]) -> list[int]:
    """Return clicks that turn the forest cells `forest` into the target, as far as forbidden cells allow.

    The clicks `a, a` turn cell a into forest. On two neighbours, `a, b, a, b` turn a into mud and b into
    forest. Neither changes any other cell. So wrong forest is passed from cell to cell, until it reaches one
    that should be forest.
    """
    forest = set(forest)
    clicks = []
    farthest_first = reversed(_steps_towards_target(puzzle).items())
    for cell, nearer in farthest_first:
        if cell in puzzle.target and cell not in forest:
            clicks += [cell, cell]
        elif cell in forest and cell not in puzzle.target:
            clicks += [cell, nearer, cell, nearer]
            forest.add(nearer)
    return clicks


def _steps_towards_target(puzzle: MudcraftPuzzle) -> dict[int, int]:
    """Map each cell to a neighbour that is nearer to the target's forest, in breadth-first order.

    A cell that is forest in the target maps to itself. Forbidden cells are left out, and so are the cells
    that have no path to the target's forest without them.
    """
    queue = sorted(puzzle.target - puzzle.forbidden)
    nearer = {cell: cell for cell in queue}
    for cell in queue:  # the queue grows under this loop
        for other in puzzle.board.neighbours(cell):
            if other not in nearer and other not in puzzle.forbidden:
                nearer[other] = cell
                queue.append(other)
    return nearer
