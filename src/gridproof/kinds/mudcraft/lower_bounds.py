"""Lower bounds on the number of clicks, for boards that are too large to search.

The strong bound cuts the board into *bands*, each a run of consecutive layers, which are narrow enough for a
parity table. It meets the parities of each band by itself as cheaply as possible, and adds up the costs.
layout.py defines layers and the parity table.
"""

from functools import partial
from math import ceil
from typing import NamedTuple

from gridproof import _kernel
from gridproof.kinds.mudcraft.layout import Layout, layers_of, narrowest_layout
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

# A click that affects two bands is paid half by each, so costs are counted in half clicks.
_HALF_CLICK = 1
_WHOLE_CLICK = 2
_DOUBLE_CLICK = 4


class Band(NamedTuple):
    """Some consecutive layers of a board."""

    cells: set[int]
    layout: Layout  # of all the cells whose clicks affect the band: its own, and their neighbours


def covering_bound(puzzle: MudcraftPuzzle) -> int:
    """Return the number of cells that must change, divided by the most that one click can change."""
    most_changed_by_a_click = 1 + max(map(len, puzzle.board.neighbour_lists))
    return ceil(len(puzzle.start ^ puzzle.target) / most_changed_by_a_click)


def cut_into_bands(board: Board, thickness: int, budget: Budget) -> list[Band]:
    """Split the board into bands of `thickness` layers. With 2 or more, no click affects three bands.

    The bands are counted off from the last layer. So if one is left thinner, it is the corner of the first
    layers, which has a short border.
    """
    bands = []
    for layers in layers_of(board):  # the layers of one connected component
        for end in range(len(layers), 0, -thickness):
            budget.check()
            cells = set[int]().union(*layers[max(0, end - thickness) : end])
            affecting = cells.union(*map(board.neighbours, cells))
            layout = narrowest_layout(affecting, partial(_neighbours_for_band, board, cells))
            bands.append(Band(cells, layout))
    return bands


def banded_bound(puzzle: MudcraftPuzzle, bands: list[Band], budget: Budget) -> int | None:
    """Return the sum of the bands' least costs in clicks, or None if a band shows that there is no solution.

    A cell is either clicked an odd number of times, which costs at least one click, or else it needs a double
    click if its neighbours leave it wrong. No cost is negative, so the bound holds with any band left out.
    """
    band_of = {cell: number for number, band in enumerate(bands) for cell in band.cells}
    must_change = puzzle.start ^ puzzle.target

    def cost_if_odd(cell: int) -> int:
        """Return what one band pays, in half clicks, if the cell is clicked an odd number of times."""
        if puzzle.most_clicks_on(cell) < 1:
            return _kernel.IMPOSSIBLE
        is_on_a_border = any(
            band_of.get(other) != band_of.get(cell) for other in puzzle.board.neighbours(cell)
        )
        return _HALF_CLICK if is_on_a_border else _WHOLE_CLICK

    def cost_if_wrong(cell: int, band: Band) -> int:
        if cell not in band.cells:  # only the cell's own band pays for its parity
            return 0
        return _DOUBLE_CLICK if puzzle.most_clicks_on(cell) >= 2 else _kernel.IMPOSSIBLE

    half_clicks = 0
    keeps_whole_table = False  # only the minimum is wanted, so the kernel need not keep the whole table
    for band in bands:
        cells = band.layout.cells
        least_cost = _kernel.ParityTable(
            band.layout.neighbours,
            [int(cell in must_change) for cell in cells],
            [cost_if_odd(cell) for cell in cells],
            [cost_if_wrong(cell, band) for cell in cells],
            keeps_whole_table,
            budget.terminator(),
        ).minimum()
        if least_cost == _kernel.IMPOSSIBLE:
            return None
        half_clicks += least_cost
    return ceil(half_clicks / _WHOLE_CLICK)


def _neighbours_for_band(board: Board, band_cells: set[int], cell: int) -> list[int]:
    """Return a cell's neighbours, but ignore that two cells touch if both are outside the band."""
    return [other for other in board.neighbours(cell) if cell in band_cells or other in band_cells]
