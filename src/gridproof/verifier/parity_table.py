"""A lower bound on the Mudcraft clicks that are still needed, from every state of a sweep over the board.

Let x(c) be the number of clicks on cell c. A cell that is never clicked ends as its start value, flipped by
each click beside it. That is the parity rule:

    x(c) = 0  implies  start(c) + the sum of x(n) over the neighbours n of c = target(c)  (mod 2)

A *sweep* decides for one cell after another whether it gets no click, an odd number, or pairs of clicks. All
that matters of the past is the *frontier*: the decided cells that still have an undecided neighbour. Each of
them has one of three statuses:

    ODD      it gets an odd number of clicks, so it flips its neighbours, and the rule asks nothing of it
    RIGHT    it gets an even number, and an even number of its undecided neighbours must be odd
    WRONG    it gets an even number, and an odd number of its undecided neighbours must be odd

A cell *closes* when it leaves the frontier, and must not be WRONG then. A cell without a click gets the
status that the rule demands. A cell with pairs may take either RIGHT or WRONG, and whatever is clicked later,
just one of the two lets it close. So each multiset of clicks that meets the rule is one run of the sweep.

No click costs 0, an odd number costs 1, and pairs cost 2. The table is filled from the last step backwards,
and is 0 after the last:

    table[step][statuses] = the least, over the choices for the next cell, of cost + table[step + 1][after]

No choice costs more than it has clicks, so every run has at least that many clicks from this step on.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from gridproof.models.click_rules import MudcraftRules
from gridproof.verifier import CertificateError

RIGHT, ODD, WRONG = range(3)  # in this order, reversing an axis exchanges RIGHT and WRONG
MAX_STATES = 1_500_000_000  # in all the steps of the table together; each state takes a byte or two

Caps = Mapping[int, int]  # by cell, the most clicks that it may get


class Sweep:
    """The frontiers of a board whose cells are decided in a given order. Step n decides `order[n]`.

    The order is untrusted. It determines the size of the table, and never the result.
    """

    def __init__(self, puzzle: MudcraftRules, order: Sequence[int]) -> None:
        if sorted(order) != list(puzzle.board.cells):
            raise CertificateError("order", "it must list each cell once")
        self.puzzle = puzzle
        self.order = order
        self.frontiers: list[list[int]] = [[]]  # before each step, and after the last
        self.closing: list[list[int]] = []  # by step, the cells that close in it

        undecided_neighbours = {cell: set(puzzle.board.neighbours(cell)) for cell in order}
        table_size = 0
        for next_cell in order:
            neighbours = puzzle.board.neighbours(next_cell)
            for other in neighbours:
                undecided_neighbours[other].remove(next_cell)
            # NumPy is much quicker if the cells that the step changes have the first axes.
            self.frontiers[-1].sort(key=neighbours.__contains__, reverse=True)
            cells = [*self.frontiers[-1], next_cell]
            self.closing.append([cell for cell in cells if not undecided_neighbours[cell]])
            self.frontiers.append([cell for cell in cells if undecided_neighbours[cell]])
            table_size += 3 ** len(self.frontiers[-1])
            if table_size > MAX_STATES:
                raise CertificateError("order", "its table would be too large to build")


def parity_table(sweep: Sweep, caps: Caps, cutoff: int) -> list[np.ndarray]:
    """Return the table as one layer for each frontier: an array with an axis for each of its cells.

    No entry is above `cutoff`, which is also the entry of statuses that no choices within `caps` complete.
    """
    layers = [np.zeros((), np.min_scalar_type(cutoff + 2))]  # the type must hold an entry plus a cost
    for step in reversed(range(len(sweep.order))):
        layers.append(_layer_before(sweep, step, layers[-1], caps, cutoff))
    layers.reverse()
    return layers


def _layer_before(sweep: Sweep, step: int, next_layer: np.ndarray, caps: Caps, cutoff: int) -> np.ndarray:
    """Return the table's layer before a step, given the layer after it."""
    puzzle, cell, frontier = sweep.puzzle, sweep.order[step], sweep.frontiers[step]
    neighbours = puzzle.board.neighbours(cell)

    # `after` has the cost of the later steps, by the new statuses of the cell and of the frontier.
    after, axes = next_layer, sweep.frontiers[step + 1]
    for closed in sweep.closing[step]:
        after = np.stack([after, after, np.full_like(after, cutoff)])  # RIGHT, ODD, WRONG
        axes = [closed, *axes]
    after = after.transpose([axes.index(other) for other in [cell, *frontier]]).copy()

    # Without a click, the cell's odd neighbours decide whether it is wrong. No other status changes.
    is_wrong = np.array((cell in puzzle.start) != (cell in puzzle.target))
    for other in frontier:
        flips_it = [False, True, False] if other in neighbours else [False]  # by the other cell's status
        is_wrong = np.logical_xor.outer(is_wrong, flips_it)
    layer: np.ndarray = np.where(is_wrong, after[WRONG], after[RIGHT])
    if caps[cell] >= 1:  # if it is odd, its right neighbours become wrong, and its wrong ones right
        neighbour_axes = tuple(axis for axis, other in enumerate(frontier) if other in neighbours)
        np.minimum(layer, 1 + np.flip(after[ODD], neighbour_axes), out=layer)
    if caps[cell] >= 2:
        np.minimum(layer, 2 + np.minimum(after[RIGHT], after[WRONG]), out=layer)
    return layer
