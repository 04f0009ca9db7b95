"""The order in which the kernel decides cells. Its table has three states for each cell of the frontier."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gridproof import _kernel
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle

NeighboursOf = Callable[[int], Iterable[int]]
_WIDEST = 17


class Layout(NamedTuple):
    cells: Sequence[int]
    near: list[list[int]]  # as places in `cells`
    states: float  # of the whole table

    def task(self, puzzle: MudcraftPuzzle) -> _kernel.MudcraftTask:
        differing = puzzle.start ^ puzzle.target
        return _kernel.MudcraftTask(
            self.near,
            [int(cell in differing) for cell in self.cells],
            [int(cell in puzzle.target) for cell in self.cells],
            list(map(puzzle.most_clicks_on, self.cells)),
        )


@lru_cache(maxsize=8)
def board_layout(board: Board) -> Layout:
    return narrowest_layout(board.cells, board.neighbours)


def narrowest_layout(cells: Collection[int], neighbours: NeighboursOf) -> Layout:
    """Reading order, unless a greedy one is better."""
    orders = [sorted(cells), _greedy_order(cells, neighbours)]
    return min((_layout(order, neighbours) for order in orders if order), key=lambda layout: layout.states)


def _layout(order: Sequence[int], neighbours: NeighboursOf) -> Layout:
    place = {cell: at for at, cell in enumerate(order)}
    near = [[place[other] for other in neighbours(cell)] for cell in order]
    closing, width, states = [0] * len(order), 0, 0.0
    for at, others in enumerate(near):
        closing[max([at, *others])] += 1
        width += 1 - closing[at]
        states += 3**width if width <= _WIDEST else inf
    return Layout(order, near, states)


def _greedy_order(cells: Collection[int], neighbours: NeighboursOf) -> list[int] | None:
    """Always the cell that widens the frontier least, and of those the one that has waited longest."""
    undecided = {cell: set(neighbours(cell)) for cell in cells}  # each cell's undecided neighbours
    starts = iter(sorted(cells, key=lambda cell: (len(undecided[cell]), cell)))
    order: dict[int, None] = {}
    frontier: set[int] = set()
    waiting: dict[int, None] = {}

    def widening(cell: int) -> int:
        return bool(undecided[cell]) - sum(
            len(undecided[other]) == 1 for other in frontier.intersection(neighbours(cell))
        )

    while len(order) < len(cells):
        cell = min(waiting, key=widening) if waiting else next(c for c in starts if c not in order)
        order[cell] = waiting.pop(cell, None)
        for other in neighbours(cell):
            undecided[other].remove(cell)
        waiting.update(dict.fromkeys(sorted(undecided[cell])))
        frontier = {open_cell for open_cell in (*frontier, cell) if undecided[open_cell]}
        if len(frontier) > _WIDEST or len(waiting) > 4 * _WIDEST:
            return None
    return list(order)
