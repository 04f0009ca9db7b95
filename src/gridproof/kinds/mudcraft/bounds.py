"""Bounds on the clicks, for boards that are too large to search."""

from collections.abc import Iterator
from functools import partial

from gridproof import _kernel
from gridproof.core.budget import Budget
from gridproof.kinds.mudcraft.layout import board_layout, narrowest_layout
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks

# The penalty for a wrong cell while annealing. It is less than mending costs, or the search would freeze.
_WRONG_FOREST, _WRONG_MUD, _WRONG_FOR_GOOD = 1.6, 2.4, 4.0
_MOST_BAND_STATES = 10**8


def short_sequence(puzzle: MudcraftPuzzle, moves_per_cell: int, budget: Budget) -> Clicks | None:
    """A sequence that works, with no claim to be shortest. Side constraints may leave it without one."""
    layout = board_layout(puzzle.board)
    penalties = [
        _WRONG_FOR_GOOD
        if puzzle.most_clicks_on(cell) < 2
        else _WRONG_FOREST
        if cell in puzzle.target
        else _WRONG_MUD
        for cell in layout.cells
    ]
    places = _kernel.anneal(layout.task(puzzle), penalties, moves_per_cell, budget.terminator())
    clicks = _mended(puzzle, [layout.cells[place] for place in places])
    return None if puzzle.fault_in(clicks) else clicks


def _mended(puzzle: MudcraftPuzzle, clicks: list[int]) -> Clicks:
    """Appends clicks that put the wrong cells right.

    `a, b, a, b` on two neighbours makes a mud and b forest, and `b, b` makes b forest. Neither changes any
    other cell. So a wrong forest cell is passed along towards a cell that is meant to be forest.
    """
    on = set(puzzle.start)
    for cell in clicks:
        puzzle.click(on, cell)
    roots = sorted(puzzle.target - puzzle.forbidden)
    towards, outwards = dict(zip(roots, roots, strict=True)), list(roots)
    for cell in outwards:
        found = [n for n in puzzle.board.neighbours(cell) if n not in towards and n not in puzzle.forbidden]
        towards.update(dict.fromkeys(found, cell))
        outwards += found
    for cell in reversed(outwards):
        if (cell in on) != (cell in puzzle.target):
            clicks += [cell, cell] if cell in puzzle.target else [cell, towards[cell]] * 2
            on.add(towards[cell])
    return tuple(clicks)


def banded_bound(puzzle: MudcraftPuzzle, thickness: int, budget: Budget) -> int | None:
    """A lower bound, or None if it shows that there is no solution.

    The board is cut into bands, and each band's parities are met as cheaply as they can be on their own.
    A click that affects two bands is paid half by each, so prices are in half clicks.
    """
    bands = list(_bands(puzzle.board, thickness))
    band_of = {cell: number for number, band in enumerate(bands) for cell in band}
    differing, halves = puzzle.start ^ puzzle.target, 0

    def odd_price(cell: int) -> int:
        shared = any(band_of[other] != band_of[cell] for other in puzzle.board.neighbours(cell))
        return _kernel.IMPOSSIBLE if puzzle.most_clicks_on(cell) < 1 else 1 if shared else 2

    def wrong_price(cell: int) -> int:
        return 4 if puzzle.most_clicks_on(cell) >= 2 else _kernel.IMPOSSIBLE

    for band in bands:
        budget.check()
        affecting = band.union(*map(puzzle.board.neighbours, band))
        layout = narrowest_layout(affecting, partial(_neighbours_for, puzzle.board, band))
        if layout.states <= _MOST_BAND_STATES:  # a band that is too wide simply adds nothing
            least = _kernel.ParityTable(
                layout.near,
                [int(cell in differing) for cell in layout.cells],
                list(map(odd_price, layout.cells)),
                [wrong_price(cell) if cell in band else 0 for cell in layout.cells],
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


def _bands(board: Board, thickness: int) -> Iterator[set[int]]:
    """Cells by their distance from a corner. With a thickness of 2 or more, no click affects three bands."""
    assert thickness >= 2
    for part in board.parts(board.cells):
        layers = [{part[0]}]
        seen = set(layers[0])
        while outer := set().union(*map(board.neighbours, layers[-1])) - seen:
            layers.append(outer)
            seen |= outer
        yield from (set().union(*layers[at : at + thickness]) for at in range(0, len(layers), thickness))
