"""A lower bound on the Mudcraft clicks that are still needed, from every state of a sweep over the board.

Let x(c) be the number of clicks on cell c. A cell that is never clicked ends as its start value, flipped by
each click beside it. That is the parity rule:

    x(c) = 0  implies  start(c) + the sum of x(n) over the neighbours n of c = target(c)  (mod 2)

So each cell has one of three statuses, which depend only on which cells are clicked an odd number of times:

    ODD      x(c) is odd                                                  x(c) >= 1
    RIGHT    x(c) is even, and the congruence holds                       x(c) >= 0
    WRONG    x(c) is even, and the congruence fails                       x(c) >= 2

So a cell that ends as ODD or WRONG must be clicked. One that ends as RIGHT need not be, but may get pairs of
clicks.

The sweep decides for one cell after another whether it is odd. All that matters of the past is the status of
the *frontier*: the decided cells that still have an undecided neighbour. A cell *closes* when it leaves the
frontier, and its status is then final. An odd cell costs 1 when it is decided, and a wrong cell costs 2 when
it closes. The table is filled from the last step backwards, and is 0 after the last:

    table[step][statuses] = the least, over the choices for the next cell, of cost + table[step + 1][after]

Every solution makes one choice at each step, and has at least as many clicks as these choices cost.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from types import EllipsisType

import numpy as np

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.verifier import CertificateError

RIGHT, WRONG, ODD = STATUSES = range(3)
FEWEST_CLICKS = {RIGHT: 0, WRONG: 2, ODD: 1}
_FLIPPED = {RIGHT: WRONG, WRONG: RIGHT, ODD: ODD}  # a status, once one more neighbour is odd
MAX_STATES = 1_500_000_000  # in all the steps of the table together; each state takes a byte or two

StatusByCell = dict[int, int]
Caps = Mapping[int, int]  # by cell, the most clicks that it may get


class Sweep:
    """The frontiers of a board whose cells are decided in a given order. Step n decides `order[n]`.

    The order is untrusted. It determines the size of the table, and never the result.
    """

    def __init__(self, puzzle: MudcraftPuzzle, order: Sequence[int]) -> None:
        if sorted(order) != list(puzzle.board.cells):
            raise CertificateError("order", "it must list each cell once")
        self.puzzle = puzzle
        self.order = order

        decided_at = {cell: step for step, cell in enumerate(order)}
        around = {cell: (cell, *puzzle.board.neighbours(cell)) for cell in order}
        closes_at = {cell: max(decided_at[other] for other in around[cell]) for cell in order}
        # The step by which a cell's neighbours have closed too. mudcraft.py chooses a cell's number of clicks
        # when that cell closes, so it uses this to tell when a group of clicked cells can grow no further.
        self.settles_at = {cell: max(closes_at[other] for other in around[cell]) for cell in order}

        self.frontiers: list[list[int]] = [[]]  # before each step, and after the last
        self.closing: list[list[int]] = []  # by step, the cells that close in it
        table_size = 0
        for step, next_cell in enumerate(order):
            cells = [*self.frontiers[-1], next_cell]
            self.closing.append([cell for cell in cells if closes_at[cell] == step])
            self.frontiers.append([cell for cell in cells if closes_at[cell] > step])
            table_size += len(STATUSES) ** len(self.frontiers[-1])
            if table_size > MAX_STATES:
                raise CertificateError("order", "its table would be too large to build")

    def decided_neighbours(self, step: int) -> list[int]:
        """Return the neighbours of this step's cell that are decided before it. All are on the frontier."""
        neighbours = self.puzzle.board.neighbours(self.order[step])
        return [cell for cell in self.frontiers[step] if cell in neighbours]

    def choices(self, step: int, before: StatusByCell, caps: Caps) -> Iterator[tuple[int, StatusByCell]]:
        """Yield the cost of each way to decide this step's cell within the caps, and the statuses after it.

        `before` holds the statuses of the cell's decided neighbours. No other status can change.
        """
        cell = self.order[step]
        odd_neighbours = list(before.values()).count(ODD)
        mismatches = odd_neighbours + (cell in self.puzzle.start) + (cell in self.puzzle.target)
        if_even = before | {cell: WRONG if mismatches % 2 else RIGHT}
        candidates = [(0, if_even)]
        if caps[cell] >= FEWEST_CLICKS[ODD]:
            if_odd = {other: _FLIPPED[status] for other, status in before.items()} | {cell: ODD}
            candidates.append((FEWEST_CLICKS[ODD], if_odd))

        for cost, after in candidates:
            wrong_cells = [closed for closed in self.closing[step] if after[closed] == WRONG]
            if all(caps[closed] >= FEWEST_CLICKS[WRONG] for closed in wrong_cells):
                yield cost + FEWEST_CLICKS[WRONG] * len(wrong_cells), after


def parity_table(sweep: Sweep, caps: Caps, cutoff: int) -> list[np.ndarray]:
    """Return the table as one layer for each frontier: an array with an axis for each of its cells.

    No entry is above `cutoff`, which is also the entry of statuses that no choices within `caps` complete.
    """
    dtype = np.min_scalar_type(2 * cutoff)  # it must hold an entry plus a cost
    layers = [np.zeros((), dtype)]  # the last layer first
    for step in reversed(range(len(sweep.order))):
        frontier = sweep.frontiers[step]
        next_frontier = sweep.frontiers[step + 1]
        next_layer = layers[-1]
        neighbours = sweep.decided_neighbours(step)
        layer = np.full((len(STATUSES),) * len(frontier), cutoff, dtype)
        for statuses in product(STATUSES, repeat=len(neighbours)):
            before = dict(zip(neighbours, statuses, strict=True))
            bounds = layer[_index(before, frontier)]
            for cost, after in sweep.choices(step, before, caps):
                np.minimum(bounds, next_layer[_index(after, next_frontier)] + min(cost, cutoff), out=bounds)
        layers.append(layer)
    layers.reverse()
    return layers


def _index(statuses: StatusByCell, frontier: list[int]) -> tuple[int | slice | EllipsisType, ...]:
    """Return the index of a layer's entries with these statuses. The ... makes even one entry a view."""
    return *(statuses.get(cell, slice(None)) for cell in frontier), ...
