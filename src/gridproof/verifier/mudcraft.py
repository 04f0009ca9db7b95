"""Finding Mudcraft's minimum and count again, by a sweep over the board.

A sequence is a multiset of clicks and an order. The sweep builds every multiset that meets the parities, and
drops a partial one only if the parity table shows that it must grow too long. Clicked cells that touch form a
group. Groups do not affect each other, so each one's orders are counted as soon as nothing can join it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import comb
from operator import itemgetter
from typing import Any

import numpy as np

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE, Folder, list_of
from gridproof.verifier.parity_table import ODD, RIGHT, WRONG, Sweep, parity_table

Clicks = frozenset[tuple[int, int]]  # some cells, each with how often it is clicked
# All that the rest of the sweep depends on: the frontier's statuses, and the clicks on the cells behind the
# frontier whose groups may still grow.
State = tuple[tuple[int, ...], Clicks]
# The shortest ways to a state: their clicks, with one for each odd cell of the frontier; how many of those
# are in finished groups; and the number of orders of these. A longer way cannot be part of a shortest
# solution.
Ways = tuple[int, int, int]


def count_by_parity_table(folder: Folder, claim: Claim) -> int:
    puzzle: Any = claim.puzzle
    order = list_of(int, folder.data(SWEEP_FILE, "order").get("order"), "order")
    if claim.clicks is None:  # if there is a solution, there is one with no more clicks on a cell than these
        caps = _caps(puzzle, {cell: len(puzzle.board.neighbours(cell)) + 2 for cell in puzzle.board.cells})
        longest = sum(caps.values())
    else:
        longest = claim.clicks if claim.count else claim.clicks - 1
        caps = _caps(puzzle, dict.fromkeys(puzzle.board.cells, longest))
    sweep = Sweep(puzzle, order)
    table = parity_table(sweep, caps, beyond=longest + 1)
    # A false "none" shows much sooner if short sequences are tried first.
    lengths = [*range(0, longest, 2), longest] if claim.clicks is None else [longest]
    found = (shortest_sequences(sweep, table, caps, most) for most in lengths if most >= table[0].item())
    length, _, orders = next(filter(None, found), (claim.clicks, 0, 0))
    if length != claim.clicks:
        raise CertificateError("claim", f"there is a solution of {length} clicks")
    return orders


def shortest_sequences(
    sweep: Sweep, table: list[np.ndarray], caps: Mapping[int, int], longest: int
) -> Ways | None:
    """None if there is no sequence of at most `longest` clicks."""
    orders = _Orders(sweep.puzzle, max(caps.values()))
    reached: dict[State, Ways] = {((), frozenset()): (0, 0, 1)}
    for at, closing in enumerate(sweep.closing):
        moves, still_needed = _Moves(sweep, at, caps), table[at + 1].item
        clicks_on = cache(partial(_clicks_on, closing, caps))
        settled = cache(partial(_settled, sweep, at, orders))
        following: dict[State, Ways] = {}
        for (before, growing), (spent, finished, ways) in reached.items():
            for cost, statuses, closed in moves.after(before):
                if (spare := longest - spent - cost - still_needed(statuses)) < 0:
                    continue
                for clicks, more in clicks_on(closed, spare):
                    still_growing, length, its_orders = settled(growing | clicks)
                    if its_orders:
                        number = ways * its_orders * comb(finished + length, length)
                        new = spent + cost + more, finished + length, number
                        if (old := following.setdefault((statuses, still_growing), new)) is not new:
                            following[statuses, still_growing] = _shorter(old, new)
        reached = following
    return reached.get(((), frozenset()))


def _shorter(one: Ways, other: Ways) -> Ways:
    return (*one[:2], one[2] + other[2]) if one[0] == other[0] else min(one, other)


class _Moves:
    """The sweep's choices at one cell.

    They depend only on that cell's neighbours, so they are worked out once.
    """

    def __init__(self, sweep: Sweep, at: int, caps: Mapping[int, int]) -> None:
        frontier, near = sweep.frontiers[at], sweep.near(at)
        changed = [*near, sweep.order[at]]
        self._choices = {
            statuses: [
                (
                    cost,
                    tuple(map(after.__getitem__, changed)),
                    tuple(map(after.__getitem__, sweep.closing[at])),
                )
                for cost, after in sweep.choices(at, dict(zip(near, statuses, strict=True)), caps)
            ]
            for statuses in product((RIGHT, WRONG, ODD), repeat=len(near))
        }
        # In the old statuses followed by the changed ones, a cell's later place is the one that counts.
        place = {cell: number for number, cell in enumerate(frontier + changed)}
        self._near_of = _picker(list(map(frontier.index, near)))
        self._next_of = _picker([place[cell] for cell in sweep.frontiers[at + 1]])

    def after(self, before: tuple[int, ...]) -> list[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """Each choice's cost, the statuses of the next frontier, and those of the cells that leave it."""
        choices = self._choices[self._near_of(before)]
        return [(cost, self._next_of(before + changed), closed) for cost, changed, closed in choices]


def _picker(places: list[int]) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    return itemgetter(*places) if len(places) > 1 else lambda items: tuple([items[at] for at in places])


def _caps(puzzle: MudcraftPuzzle, enough: dict[int, int]) -> dict[int, int]:
    """No click can be made in a pocket of allowed cells that must end as mud: its last would leave forest."""
    pockets = puzzle.board.parts(set(puzzle.board.cells) - puzzle.forbidden)
    barred = puzzle.forbidden.union(*filter(puzzle.target.isdisjoint, pockets))
    cap = puzzle.max_clicks_per_cell
    return {
        cell: 0 if cell in barred else most if cap is None else min(cap, most)
        for cell, most in enough.items()
    }


def _clicks_on(
    cells: Sequence[int], caps: Mapping[int, int], statuses: Sequence[int], spare: int
) -> list[tuple[Clicks, int]]:
    """Each way to click the cells as their statuses demand, with the spare clicks that it uses."""
    ways: list[tuple[Clicks, int]] = [(frozenset(), 0)]
    for cell, status in zip(cells, statuses, strict=True):
        fewest = 1 if status == ODD else 2 if status == WRONG else 0
        ways = [
            (clicks | {(cell, fewest + more)} if fewest + more else clicks, used + more)
            for clicks, used in ways
            for more in range(0, min(spare - used, caps[cell] - fewest) + 1, 2)
        ]
    return ways


def _settled(sweep: Sweep, at: int, orders: "_Orders", clicks: Clicks) -> tuple[Clicks, int, int]:
    """Those in groups that may still grow; and the number of the other clicks, and of their orders."""
    times = dict(clicks)
    if at not in map(sweep.settles_at.__getitem__, times):  # then no group can have been finished just now
        return clicks, 0, 1
    groups = sweep.puzzle.board.parts(times)
    finished = {
        cell: times[cell]
        for group in groups
        if max(map(sweep.settles_at.__getitem__, group)) <= at
        for cell in group
    }
    return clicks.difference(finished.items()), sum(finished.values()), orders.of(finished)


class _Orders:
    """The orders in which some clicks leave each of their own cells as the target has it.

    A cell's last click makes it forest. It then ends as mud exactly if an odd number of clicks beside it
    follow. A multiset is a number with a layer of bits for the cells' last clicks, one for their last but
    one, and so on.
    """

    def __init__(self, puzzle: MudcraftPuzzle, most_clicks: int) -> None:
        self._size, cells = puzzle.board.size, puzzle.board.cells
        self._every_layer = sum(1 << layer * self._size for layer in range(most_clicks))
        self._near = [sum(1 << other - 1 for other in puzzle.board.neighbours(cell)) for cell in cells]
        self._beside = [near * self._every_layer for near in self._near]
        self._ends_as_mud = [cell not in puzzle.target for cell in cells]
        self._known = {0: 1}

    def of(self, times: Mapping[int, int]) -> int:
        bits = (layer * self._size + cell - 1 for cell in times for layer in range(times[cell]))
        return self._count(sum(1 << bit for bit in bits))

    def _count(self, clicks: int) -> int:
        if (orders := self._known.get(clicks)) is None:
            cells, group = self._first_group(clicks)
            if group != clicks:
                interleavings = comb(clicks.bit_count(), group.bit_count())
                orders = (
                    self._count(group) and self._count(group) * self._count(clicks ^ group) * interleavings
                )
            else:
                orders = 0
                for cell in cells:  # as the one that is clicked first
                    earliest = (clicks & self._every_layer << cell).bit_length() - 1
                    flips = (clicks & self._beside[cell]).bit_count()
                    if earliest != cell or flips % 2 == self._ends_as_mud[cell]:
                        orders += self._count(clicks ^ 1 << earliest)
            self._known[clicks] = orders
        return orders

    def _first_group(self, clicks: int) -> tuple[list[int], int]:
        """The cells, from 0, that are connected to the lowest one that is clicked; and their clicks."""
        cells, seen = [], clicks & -clicks
        waiting = seen
        while waiting:
            cells.append(cell := waiting.bit_length() - 1)
            found = self._near[cell] & clicks & ~seen
            seen, waiting = seen | found, waiting ^ 1 << cell | found
        return cells, clicks & seen * self._every_layer
