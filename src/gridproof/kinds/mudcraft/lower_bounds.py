"""Lower bounds on the number of clicks, for boards that are too large to search.

The strong bound cuts the board into *bands*, each a run of consecutive layers, which are narrow enough for a
parity table. It solves a relaxation of each band by itself, and adds up the costs. A click on the border
affects two bands, which share its cost. Any shares give a valid bound, and better ones are sought by
subgradient steps (Lagrangian decomposition).

docs/mudcraft.md has the argument, and layout.py defines layers and the parity table.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import ceil, inf
from typing import NamedTuple

from gridproof import _kernel
from gridproof.kinds.mudcraft.layout import Layout, layers_of, narrowest_layout, table_memory
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

# In layers; the last is the whole board. With 2 or more, no click affects three bands.
_BAND_THICKNESSES = (2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 32, 10_000)

# Costs are whole numbers of tenths of a click.
_CLICK = 10
_FIRST_STEP = 2.0  # how far a share moves after the first pass, in tenths
_STEP_DECAY = 0.85  # from one pass to the next
_MOST_PASSES = 12
_MOST_PASSES_WITHOUT_GAIN = 4

# The values of a cell's digit in a band's table.
_DIGITS_INSIDE = 5
_DIGITS_OUTSIDE = 3


class Band(NamedTuple):
    """Some consecutive layers of a board."""

    cells: set[int]
    layout: Layout  # of all the cells whose clicks affect the band: its own, and their neighbours


def covering_bound(puzzle: MudcraftPuzzle) -> int:
    """Return the number of cells that must change, divided by the most that one click can change."""
    most_changed_by_a_click = 1 + max(map(len, puzzle.board.neighbour_lists))
    return ceil(len(puzzle.start ^ puzzle.target) / most_changed_by_a_click)


def banded_bounds(puzzle: MudcraftPuzzle, budget: Budget) -> Iterator["BandedBound"]:
    """Yield the bounds from ever thicker bands. A band whose table does not fit the memory is left out."""
    fewest_bands = inf
    for thickness in _BAND_THICKNESSES:
        band_count = sum(ceil(len(layers) / thickness) for layers in _straight_layers(puzzle.board))
        if band_count == fewest_bands:  # these bands would cost more, and have as many borders
            continue
        fewest_bands = band_count
        bands = cut_into_bands(puzzle.board, thickness, budget)
        yield BandedBound(puzzle, [band for band in bands if _fits(band, budget)], budget)


def cut_into_bands(board: Board, thickness: int, budget: Budget) -> list[Band]:
    """Split the board into bands of `thickness` layers, which must be at least 2.

    The bands are counted off from the last layer. So if one is left thinner, it holds the first layers, which
    have a short border.
    """
    bands = []
    for layers in _straight_layers(board):  # the layers of one connected component
        for end in range(len(layers), 0, -thickness):
            budget.check()
            cells = set[int]().union(*layers[max(0, end - thickness) : end])
            affecting = cells.union(*map(board.neighbours, cells))
            neighbours = partial(_neighbours_for_band, board, cells)
            bands.append(Band(cells, narrowest_layout(affecting, neighbours, partial(_digits, cells))))
    return bands


class BandedBound:
    """Improves the bound from one set of bands, in passes. Each pass solves every band once.

    The bands must be some or all of one cut. No cost is negative, so the bound holds with any band left out.
    """

    def __init__(self, puzzle: MudcraftPuzzle, bands: list[Band], budget: Budget) -> None:
        self.states = sum(band.layout.states for band in bands)  # that one pass fills
        self.is_finished = False  # whether further passes are not worth their time
        self._bands = bands
        self._tasks = [band.layout.kernel_task(puzzle, puzzle.most_clicks_on) for band in bands]
        self._budget = budget
        self._costs: list[int] = []  # of each pass
        # Moving the shares needs each band's clicks, which the kernel finds only if it keeps the whole table.
        self._moves_shares = all(band.layout.states <= table_memory(budget) for band in bands)
        # For a cell and 1 or 2 clicks on it: the part of their cost that the band beside the cell pays.
        self._shares = {
            (cell, clicks): clicks * _CLICK / 2
            for band in bands
            for cell in set(band.layout.cells) - band.cells
            for clicks in (1, 2)
        }

    def run_pass(self) -> int | None:
        """Return a lower bound in clicks, or None if a band shows that there is no solution."""
        cost = 0
        subgradient = Counter[tuple[int, int]]()
        for band, task in zip(self._bands, self._tasks, strict=True):
            cells = band.layout.cells
            is_inside = [int(cell in band.cells) for cell in cells]
            click_costs = [self._click_costs(cell, band) for cell in cells]
            solution = _kernel.solve_band(
                task, is_inside, click_costs, self._moves_shares, self._budget.terminator()
            )
            if solution.cost == _kernel.IMPOSSIBLE:
                return None
            cost += solution.cost
            for cell, clicks in zip(cells, solution.clicks, strict=self._moves_shares):
                if (cell, clicks) in self._shares:
                    subgradient[cell, clicks] += -1 if cell in band.cells else 1
        self._move_shares(subgradient)
        self._costs.append(cost)
        passes_without_gain = len(self._costs) - 1 - self._costs.index(max(self._costs))
        self.is_finished = (
            not any(subgradient.values())
            or passes_without_gain >= _MOST_PASSES_WITHOUT_GAIN
            or len(self._costs) >= _MOST_PASSES
        )
        return ceil(cost / _CLICK)

    def _click_costs(self, cell: int, band: Band) -> tuple[int, int, int, int]:
        """Return what a band pays for 0, 1, 2 and 3 clicks on a cell. The two bands' parts make the whole."""
        odd_share = round(self._shares.get((cell, 1), 0))
        even_share = round(self._shares.get((cell, 2), 0))
        if cell in band.cells:
            return 0, _CLICK - odd_share, 2 * _CLICK - even_share, 3 * _CLICK - odd_share
        return 0, odd_share, even_share, odd_share

    def _move_shares(self, subgradient: Counter[tuple[int, int]]) -> None:
        """Where only one of two bands has chosen a click, make it pay more, and the other band less."""
        step = _FIRST_STEP * _STEP_DECAY ** len(self._costs)
        for (cell, clicks), direction in subgradient.items():
            share = self._shares[cell, clicks] + step * direction
            self._shares[cell, clicks] = min(max(share, 0), clicks * _CLICK)


def _straight_layers(board: Board) -> list[list[set[int]]]:
    """Return rows of hexagons, or diagonals of squares. A bend in a band would widen its frontier."""
    if board.row_lengths is None or board.has_squares:
        return layers_of(board)
    return layers_of(board, first_cells=range(1, board.row_lengths[0] + 1))


def _fits(band: Band, budget: Budget) -> bool:
    """Tell whether the kernel can solve a band. It needs its transitions, and the states of two steps."""
    layout = band.layout
    if layout.states == inf:
        return False
    transition_bytes = layout.states - sum(layout.states_by_step)
    return transition_bytes + 2 * max(layout.states_by_step) <= table_memory(budget)


def _digits(band_cells: set[int], cell: int) -> int:
    return _DIGITS_INSIDE if cell in band_cells else _DIGITS_OUTSIDE


def _neighbours_for_band(board: Board, band_cells: set[int], cell: int) -> list[int]:
    """Return a cell's neighbours, but ignore that two cells touch if both are outside the band."""
    return [other for other in board.neighbours(cell) if cell in band_cells or other in band_cells]
