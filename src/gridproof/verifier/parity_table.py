"""A lower bound on the Mudcraft clicks that are still needed, from every state of a sweep over the board.

A cell that is never clicked ends as its start value, flipped by each click beside it. So each cell must be
clicked an odd number of times, which costs at least 1; or be left right by its neighbours; or else be clicked
an even number of times, which costs at least 2.

The sweep decides for one cell after another whether it is odd. All that matters of the past is the status of
the frontier: the decided cells that still have an undecided neighbour.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from types import EllipsisType

import numpy as np

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.verifier import CertificateError

RIGHT, WRONG, ODD = range(3)
_FLIPPED = {RIGHT: WRONG, WRONG: RIGHT, ODD: ODD}
MOST_STATES = 1_500_000_000  # in all the layers together; each takes a byte or two

Statuses = dict[int, int]  # by cell


class Sweep:
    """`frontiers[n]` is the frontier once n cells are decided, and `closing[n]` leaves it with the next."""

    def __init__(self, puzzle: MudcraftPuzzle, order: Sequence[int]) -> None:
        if sorted(order) != list(puzzle.board.cells):
            raise CertificateError("order", "it must list each cell once")
        self.puzzle, self.order = puzzle, order
        place = {cell: at for at, cell in enumerate(order)}
        around = {cell: (cell, *puzzle.board.neighbours(cell)) for cell in order}
        closes_at = {cell: max(map(place.__getitem__, around[cell])) for cell in order}
        # Once its neighbours have left the frontier too, it is known which of them are clicked.
        self.settles_at = {cell: max(map(closes_at.__getitem__, around[cell])) for cell in order}
        self.frontiers: list[list[int]] = [[]]
        self.closing: list[list[int]] = []
        states = 0
        for at, cell in enumerate(order):
            cells = [*self.frontiers[-1], cell]
            self.closing.append([c for c in cells if closes_at[c] == at])
            self.frontiers.append([c for c in cells if closes_at[c] > at])
            if (states := states + 3 ** len(self.frontiers[-1])) > MOST_STATES:
                raise CertificateError("order", "its table would be too large to build")

    def near(self, at: int) -> list[int]:
        """The next cell's neighbours on the frontier."""
        return [cell for cell in self.frontiers[at] if cell in self.puzzle.board.neighbours(self.order[at])]

    def choices(self, at: int, before: Statuses, caps: Mapping[int, int]) -> Iterator[tuple[int, Statuses]]:
        """Each way to decide the next cell: what it costs at least, and the statuses afterwards.

        `before` holds the statuses of that cell's neighbours on the frontier. No others change.
        """
        cell, puzzle = self.order[at], self.puzzle
        flips = [*before.values()].count(ODD) + (cell in puzzle.start) + (cell in puzzle.target)
        even = before | {cell: WRONG if flips % 2 else RIGHT}
        odd = {other: _FLIPPED[status] for other, status in before.items()} | {cell: ODD}
        for cost, after in [(0, even), (1, odd)][: 1 + (caps[cell] >= 1)]:
            wrong = [closed for closed in self.closing[at] if after[closed] == WRONG]
            if all(caps[closed] >= 2 for closed in wrong):
                yield cost + 2 * len(wrong), after


def parity_table(sweep: Sweep, caps: Mapping[int, int], beyond: int) -> list[np.ndarray]:
    """For each frontier, an array with an axis for each of its cells. Bounds are cut off at `beyond`."""
    layers = [np.zeros((), np.min_scalar_type(2 * beyond))]
    for at in reversed(range(len(sweep.order))):
        frontier, following = sweep.frontiers[at : at + 2]
        near = sweep.near(at)
        layer = np.full((3,) * len(frontier), beyond, layers[0].dtype)
        for statuses in product((RIGHT, WRONG, ODD), repeat=len(near)):
            before = dict(zip(near, statuses, strict=True))
            bounds = layer[_where(before, frontier)]
            for cost, after in sweep.choices(at, before, caps):
                np.minimum(bounds, layers[-1][_where(after, following)] + min(cost, beyond), out=bounds)
        layers.append(layer)
    return layers[::-1]


def _where(statuses: Statuses, frontier: list[int]) -> tuple[int | slice | EllipsisType, ...]:
    """The part of a layer that has these statuses. The ... makes it a view, even of a single entry."""
    return *(statuses.get(cell, slice(None)) for cell in frontier), ...
