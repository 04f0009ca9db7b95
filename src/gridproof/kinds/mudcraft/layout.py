"""The order in which the kernel decides the cells of a board, and the size of its parity table.

The kernel decides one cell after another. The *frontier* is the set of decided cells that still have an
undecided neighbour. Each of those is right, wrong, or clicked an odd number of times, so the *parity table*
has 3^w states for each step at which the frontier has w cells. A good order keeps the frontier narrow.

A state is a number with a *digit* for each cell of the frontier. A cell that must also meet the flip rule
(see __init__.py) has a digit with 5 values in place of 3.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import inf, prod
from typing import TYPE_CHECKING, NamedTuple

from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof._kernel import MudcraftInstance

NeighboursOf = Callable[[int], Iterable[int]]
DigitsOf = Callable[[int], int]  # how many values a cell's digit has

_TABLE_SHARE_OF_MEMORY = 0.7
_WIDEST_FRONTIER = 20  # cells; a wider frontier gets no table
MOST_STATES_IN_A_STEP = 3**_WIDEST_FRONTIER
_MOST_CANDIDATES = 4 * _WIDEST_FRONTIER  # with more cells beside the frontier, the greedy order gives up
_SMALL_TABLE = 10**7  # states; it is not worth looking for a smaller table than this

# To decide a cell, the kernel lists the transitions from each state of the cell's decided neighbours. Each
# such neighbour multiplies their number by about this much, if its digit has 3 or 5 values.
_TRANSITION_FACTOR = {3: 3, 5: 10}
_MOST_TRANSITIONS = 3**16
_STATES_PER_TRANSITION = 20  # a transition takes as much memory as this many states


class Layout(NamedTuple):
    """An order of some cells. The kernel knows a cell only by its index in that order."""

    cells: Sequence[int]
    neighbours: list[list[int]]  # for each index, the indices of the neighbours
    states: float  # in the whole table, with an allowance for transitions; infinite if it cannot be built
    width: int  # the most cells that are on the frontier at once
    states_by_step: list[int]  # for each index, the states just before that cell is decided

    def kernel_task(self, puzzle: MudcraftPuzzle, most_clicks_on: Callable[[int], int]) -> "MudcraftInstance":
        """Describe a puzzle to the kernel, with its cells in this order and a cap on the clicks on each."""
        import gridproof._kernel  # the rest of this module works without it

        must_change = puzzle.start ^ puzzle.target
        return gridproof._kernel.MudcraftInstance(
            self.neighbours,
            [int(cell in must_change) for cell in self.cells],
            [int(cell in puzzle.target) for cell in self.cells],
            [most_clicks_on(cell) for cell in self.cells],
        )


def table_memory(budget: Budget) -> float:
    """Return how many bytes a table may take. A state of the parity table takes one byte."""
    return _TABLE_SHARE_OF_MEMORY * budget.memory_limit * 2**20  # the limit is in MiB


@lru_cache(maxsize=8)
def board_layout(board: Board) -> Layout:
    """Return the layout that `narrowest_layout` finds for a whole board. A narrower one may exist."""
    return narrowest_layout(board.cells, board.neighbours)


def narrowest_layout(
    cells: Collection[int], neighbours: NeighboursOf, digits: DigitsOf = lambda cell: 3
) -> Layout:
    """Lay the cells out in reading order, or in a greedy order if that gives a smaller table.

    A greedy order depends on where it starts. So it is tried from a cell with the fewest neighbours, and, if
    the table is still large, from the cell that is farthest from that one.

    `cells` must not be empty, and `neighbours` must give only members of `cells`.
    """
    best = _layout_in_order(sorted(cells), neighbours, digits)
    starts = sorted(cells, key=lambda cell: (len(list(neighbours(cell))), cell))
    best = _improved_by_greedy_order(best, starts, neighbours, digits)
    if best.states < _SMALL_TABLE:
        return best
    other_end = _farthest_from(starts[0], neighbours)
    starts.remove(other_end)
    return _improved_by_greedy_order(best, [other_end, *starts], neighbours, digits)


@lru_cache(maxsize=8)
def layers_of(board: Board, first_cells: range = range(0)) -> list[list[set[int]]]:
    """Return the layers of each connected component of the board.

    A *layer* is the cells at one distance from the first layer, so it touches only the layers just before and
    after it. The first layer is the component's part of `first_cells`, or else its first cell, which on a
    board with a shape is a corner.
    """
    layers_by_component = []
    for component in board.components(board.cells):
        layers = []
        layer = {cell for cell in component if cell in first_cells} or {component[0]}
        while layer:
            layers.append(layer)
            adjacent = set[int]().union(*map(board.neighbours, layer))
            # Of the cells seen so far, only those of this layer and the one before it can be adjacent.
            layer = adjacent.difference(*layers[-2:])
        layers_by_component.append(layers)
    return layers_by_component


def _layout_in_order(order: Sequence[int], neighbours: NeighboursOf, digits: DigitsOf) -> Layout:
    """Work out the width of the frontier and the size of the table for one order."""
    index_of = {cell: index for index, cell in enumerate(order)}
    neighbour_indices = [[index_of[other] for other in neighbours(cell)] for cell in order]
    digit_counts = [digits(cell) for cell in order]
    # For each step, the digit counts of the cells that leave the frontier.
    leaving: list[list[int]] = [[] for _ in order]
    widths = [0]
    states_by_step = [1]
    most_transitions = 1
    for index, others in enumerate(neighbour_indices):
        leaving[max([index, *others])].append(digit_counts[index])
        widths.append(widths[-1] + 1 - len(leaving[index]))
        states_by_step.append(states_by_step[-1] * digit_counts[index] // prod(leaving[index]))
        transitions = prod([_TRANSITION_FACTOR[digit_counts[other]] for other in others if other < index])
        most_transitions = max(most_transitions, transitions)
    is_too_large = max(states_by_step) > MOST_STATES_IN_A_STEP or most_transitions > _MOST_TRANSITIONS
    states = inf if is_too_large else sum(states_by_step) + _STATES_PER_TRANSITION * most_transitions
    return Layout(order, neighbour_indices, states, max(widths), states_by_step)


def _improved_by_greedy_order(
    best: Layout, starts: Sequence[int], neighbours: NeighboursOf, digits: DigitsOf
) -> Layout:
    """Return the layout of the greedy order if its table is smaller than that of `best`, and else `best`."""
    order = _greedy_order(starts, neighbours)
    if order is None:
        return best
    greedy = _layout_in_order(order, neighbours, digits)
    return min(best, greedy, key=lambda layout: (layout.states, layout.width))


def _greedy_order(cells: Sequence[int], neighbours: NeighboursOf) -> list[int] | None:
    """Order the cells by always taking the one beside the frontier that widens it least.

    A tie goes to the cell that has been beside the frontier longest. Each connected component begins at its
    first cell in `cells`. Return None if the frontier gets too wide, or has too many cells beside it.
    """
    undecided_neighbours = {cell: set(neighbours(cell)) for cell in cells}
    order: list[int] = []
    decided: set[int] = set()
    frontier: set[int] = set()
    candidates: dict[int, None] = {}  # the undecided cells beside the frontier, as a set that keeps its order
    starts = (cell for cell in cells if cell not in decided)

    def widening(cell: int) -> int:
        joining = 1 if undecided_neighbours[cell] else 0
        adjacent = frontier.intersection(neighbours(cell))
        leaving = sum(len(undecided_neighbours[other]) == 1 for other in adjacent)
        return joining - leaving

    while len(order) < len(cells):
        cell = min(candidates, key=widening) if candidates else next(starts)
        order.append(cell)
        decided.add(cell)
        for other in neighbours(cell):
            undecided_neighbours[other].remove(cell)
        candidates.pop(cell, None)
        candidates.update(dict.fromkeys(sorted(undecided_neighbours[cell])))
        frontier = {member for member in (*frontier, cell) if undecided_neighbours[member]}
        if len(frontier) > _WIDEST_FRONTIER or len(candidates) > _MOST_CANDIDATES:
            return None
    return order


def _farthest_from(start: int, neighbours: NeighboursOf) -> int:
    """Return the cell that a breadth-first search from `start` reaches last."""
    queue = [start]
    seen = {start}
    for cell in queue:  # the queue grows under this loop
        for other in neighbours(cell):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return queue[-1]
