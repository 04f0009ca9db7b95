"""The order in which the kernel decides cells. Its table has three states for each cell of the frontier."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gridproof import _kernel
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle

NeighboursOf = Callable[[int], Iterable[int]]
_WIDEST, _FEW_STATES = 20, 10**7
# A cell has a choice to make for each state of its decided neighbours, and that takes the room of many
# states.
_MOST_TOUCHED, _STATES_A_CHOICE = 16, 20


class Layout(NamedTuple):
    cells: Sequence[int]
    near: list[list[int]]  # as places in `cells`
    states: float  # of the whole table
    width: int  # of the frontier, at the most

    def task(
        self, puzzle: MudcraftPuzzle, most_clicks_on: Callable[[int], int] | None = None
    ) -> _kernel.MudcraftTask:
        differing = puzzle.start ^ puzzle.target
        return _kernel.MudcraftTask(
            self.near,
            [int(cell in differing) for cell in self.cells],
            [int(cell in puzzle.target) for cell in self.cells],
            list(map(most_clicks_on or puzzle.most_clicks_on, self.cells)),
        )


@lru_cache(maxsize=8)
def board_layout(board: Board) -> Layout:
    return narrowest_layout(board.cells, board.neighbours)


def narrowest_layout(cells: Collection[int], neighbours: NeighboursOf) -> Layout:
    """Reading order, unless a greedy one is better.

    Where that starts matters, so it is tried from two ends.
    """
    best = _layout(sorted(cells), neighbours)
    starts = sorted(cells, key=lambda cell: (len(list(neighbours(cell))), cell))
    for _ in range(2):
        if order := _greedy_order(starts, neighbours):
            best = min(best, _layout(order, neighbours), key=lambda layout: (layout.states, layout.width))
        if best.states < _FEW_STATES:
            break
        starts.insert(0, starts.pop(starts.index(_farthest_from(starts[0], neighbours))))
    return best


def _farthest_from(start: int, neighbours: NeighboursOf) -> int:
    reached, seen = [start], {start}
    for cell in reached:
        reached += (found := [other for other in neighbours(cell) if other not in seen])
        seen.update(found)
    return reached[-1]


def _layout(order: Sequence[int], neighbours: NeighboursOf) -> Layout:
    place = {cell: at for at, cell in enumerate(order)}
    near = [[place[other] for other in neighbours(cell)] for cell in order]
    closing, widths = [0] * len(order), [0]
    for at, others in enumerate(near):
        closing[max([at, *others])] += 1
        widths.append(widths[-1] + 1 - closing[at])
    touched = max(sum(other < at for other in others) for at, others in enumerate(near))
    fits = max(widths) <= _WIDEST and touched <= _MOST_TOUCHED
    states = sum(3**width for width in widths) + _STATES_A_CHOICE * 3**touched if fits else inf
    return Layout(order, near, states, max(widths))


def _greedy_order(cells: Sequence[int], neighbours: NeighboursOf) -> list[int] | None:
    """Always the cell that widens the frontier least, and of those the one that has waited longest.

    Each part of the board begins at its first cell in `cells`.
    """
    undecided = {cell: set(neighbours(cell)) for cell in cells}  # each cell's undecided neighbours
    starts = iter(cells)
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


@lru_cache(maxsize=8)
def layers_of(board: Board) -> list[list[set[int]]]:
    """For each part of the board, its cells by their distance from a corner. Only adjacent layers touch."""
    parts = []
    for cells in board.parts(board.cells):
        parts.append(layers := [{cells[0]}])
        while outer := set().union(*map(board.neighbours, layers[-1])).difference(*layers[-2:]):
            layers.append(outer)
    return parts
