"""Lower bounds on the clicks, for boards that are too large to search."""

from functools import partial

from gridproof import _kernel
from gridproof.kinds.mudcraft.layout import Layout, layers_of, narrowest_layout
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

Bands = list[tuple[set[int], Layout]]  # each with the layout of the cells whose clicks affect it


def bands_of(board: Board, thickness: int, budget: Budget) -> Bands:
    """Of so many layers each, from the far side, so that a thin rest is a corner and has a short border.

    With a thickness of 2 or more, no click affects three bands.
    """
    bands = []
    for layers in layers_of(board):
        for end in range(len(layers), 0, -thickness):
            budget.check()
            band = set().union(*layers[max(0, end - thickness) : end])
            affecting = band.union(*map(board.neighbours, band))
            bands.append((band, narrowest_layout(affecting, partial(_neighbours_for, board, band))))
    return bands


def banded_bound(puzzle: MudcraftPuzzle, bands: Bands, budget: Budget) -> int | None:
    """A lower bound, or None if it shows that there is no solution.

    Each band's parities are met as cheaply as they can be on their own.
    A click that affects two bands is paid half by each, so prices are in half clicks. Any band may be left
    out.
    """
    band_of = {cell: number for number, (band, _) in enumerate(bands) for cell in band}
    differing, halves = puzzle.start ^ puzzle.target, 0

    def odd_price(cell: int) -> int:
        shared = any(band_of.get(other) != band_of.get(cell) for other in puzzle.board.neighbours(cell))
        return _kernel.IMPOSSIBLE if puzzle.most_clicks_on(cell) < 1 else 1 if shared else 2

    def wrong_price(cell: int) -> int:
        return 4 if puzzle.most_clicks_on(cell) >= 2 else _kernel.IMPOSSIBLE

    for band, layout in bands:
        least = _kernel.ParityTable(
            layout.near,
            [int(cell in differing) for cell in layout.cells],
            list(map(odd_price, layout.cells)),
            [wrong_price(cell) if cell in band else 0 for cell in layout.cells],
            False,
            budget.terminator(),
        ).minimum()
        if least == _kernel.IMPOSSIBLE:
            return None
        halves += least
    return (halves + 1) // 2


def covering_bound(puzzle: MudcraftPuzzle) -> int:
    """Each cell that must change needs a click on it or beside it."""
    reach = 1 + max(map(len, puzzle.board.neighbour_lists))
    return -(-len(puzzle.start ^ puzzle.target) // reach)


def _neighbours_for(board: Board, band: set[int], cell: int) -> list[int]:
    return [other for other in board.neighbours(cell) if cell in band or other in band]
