"""Finding Mudcraft's minimum and count again, by dynamic programming over the cells of the board.

A sequence of clicks is a multiset of clicks and an order for them. It is a solution exactly if:

1. each cell that is not clicked meets the parity rule; and
2. each clicked cell ends as the target has it. Its last click makes it forest, so it ends as mud exactly if
   an odd number of clicks beside it come later.

parity_table.py defines the parity rule, the sweep, its frontier, a cell's status, and when a cell closes. A
cell's *cap* is the most clicks that it may get.

The sweep builds every multiset that meets rule 1. Clicked cells that touch form a *group*. Rule 2 relates
only clicks within a group, so a group's orders are counted as soon as it is *finished*: no cell can join it
any more. For two sets A and B of clicks that do not touch,

    orders(A + B) = orders(A) * orders(B) * binomial(|A| + |B|, |B|)

A partial multiset is dropped only for one of three reasons, and none of them loses a shortest solution:

- the parity table shows that it must grow too long;
- one of its finished groups has no order that meets rule 2;
- a shorter one has the same state, and so can be completed in all the same ways.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import comb
from operator import itemgetter
from typing import cast

import numpy as np

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE, Folder, list_of
from gridproof.verifier.parity_table import FEWEST_CLICKS, STATUSES, Caps, Sweep, parity_table

# These are plain tuples because the inner loop makes millions of them.
_Multiset = frozenset[tuple[int, int]]  # cells, each with how often it is clicked
_Statuses = tuple[int, ...]  # of some cells, in their order
# All that the rest of the sweep depends on: the frontier's statuses, and the clicks on closed cells whose
# groups are unfinished.
_State = tuple[_Statuses, _Multiset]
# The shortest partial multisets that reach a state: their length, counting one click for each odd cell of the
# frontier; how many of their clicks are in finished groups; and the total number of orders of those clicks.
_Ways = tuple[int, int, int]
# A way to decide a cell: its cost in clicks, the new statuses, and the statuses of the cells that close.
_Choice = tuple[int, _Statuses, _Statuses]

_EMPTY_STATE: _State = ((), frozenset())  # before the first step, and after the last


def count_by_sweep(folder: Folder, claim: Claim) -> int:
    """Check that no solution is shorter than the claim allows, and count those of the claimed length.

    For a minimum without a count, only shorter solutions are looked for, so the result is 0.
    """
    puzzle = cast(MudcraftPuzzle, claim.puzzle)
    board = puzzle.board
    # The key of sweep.json is "order", and so is the part of the certificate that is blamed for a fault.
    order = list_of(int, folder.read_json(SWEEP_FILE, "order").get("order"), "order")
    if claim.clicks is None:
        # The claim is "none". If there is a solution, then there is one with at most d + 2 clicks on each
        # cell of d neighbours; docs/mudcraft.md shows that even d + 1 are enough.
        caps = _apply_side_constraints(
            puzzle, {cell: len(board.neighbours(cell)) + 2 for cell in board.cells}
        )
        longest = sum(caps.values())
        length_limits = [*range(0, longest, 2), longest]  # low limits expose a false claim much sooner
    else:
        # A count needs the solutions of the claimed length too. A bare minimum needs only shorter ones.
        longest = claim.clicks if claim.count else claim.clicks - 1
        caps = _apply_side_constraints(puzzle, dict.fromkeys(board.cells, longest))
        length_limits = [longest]

    sweep = Sweep(puzzle, order)
    table = parity_table(sweep, caps, cutoff=longest + 1)
    lower_bound = table[0].item()  # before the first step the frontier is empty, so there is one entry
    for length_limit in length_limits:
        if length_limit < lower_bound:
            continue
        if shortest := _shortest_solutions(sweep, table, caps, length_limit):
            length, _, count = shortest
            if length != claim.clicks:
                raise CertificateError("claim", f"there is a solution of {length} clicks")
            return count
    return 0


def _apply_side_constraints(puzzle: MudcraftPuzzle, caps: Caps) -> Caps:
    """Lower the caps to the puzzle's own cap, and to 0 on the cells that no solution clicks.

    No solution clicks a forbidden cell, or a connected region of allowed cells that must end as all mud: the
    last click in such a region would leave forest.
    """
    never_clicked = set(puzzle.forbidden)
    for region in puzzle.board.components(set(puzzle.board.cells) - puzzle.forbidden):
        if puzzle.target.isdisjoint(region):
            never_clicked.update(region)

    lowered = {}
    for cell, cap in caps.items():
        if cell in never_clicked:
            lowered[cell] = 0
        elif puzzle.max_clicks_per_cell is None:
            lowered[cell] = cap
        else:
            lowered[cell] = min(cap, puzzle.max_clicks_per_cell)
    return lowered


def _shortest_solutions(sweep: Sweep, table: list[np.ndarray], caps: Caps, length_limit: int) -> _Ways | None:
    """Find the shortest solutions. Return None if none has at most `length_limit` clicks.

    Every group is finished by the end, so the result is their length, their length again, and their number.
    `table` is the parity table for this sweep and these caps.
    """
    order_counter = _OrderCounter(sweep.puzzle, max(caps.values()))
    reached: dict[_State, _Ways] = {_EMPTY_STATE: (0, 0, 1)}  # no clicks, which have one order
    for step, closing_cells in enumerate(sweep.closing):
        transitions = _Transitions(sweep, step, caps)
        clicks_still_needed = table[step + 1].item
        multisets_for = cache(partial(_multisets_on, closing_cells, caps))
        finish_groups = cache(partial(_finish_groups, sweep, step, order_counter))

        next_reached: dict[_State, _Ways] = {}
        for (statuses, unfinished), (length, finished_length, orders) in reached.items():
            for cost, next_statuses, closed_statuses in transitions.choices_from(statuses):
                spare = length_limit - length - cost - clicks_still_needed(next_statuses)
                if spare < 0:
                    continue
                for clicks, extra in multisets_for(closed_statuses, spare):
                    next_unfinished, added_length, added_orders = finish_groups(unfinished | clicks)
                    if not added_orders:
                        continue
                    next_finished_length = finished_length + added_length
                    next_orders = orders * added_orders * comb(next_finished_length, added_length)
                    state = next_statuses, next_unfinished
                    ways = length + cost + extra, next_finished_length, next_orders
                    earlier_ways = next_reached.setdefault(state, ways)
                    if earlier_ways is not ways:
                        next_reached[state] = _merge(earlier_ways, ways)
        reached = next_reached
    return reached.get(_EMPTY_STATE)


def _merge(ways: _Ways, other_ways: _Ways) -> _Ways:
    """Keep the shorter of two sets of ways to one state. If they are equally long, add up their orders."""
    length, finished_length, orders = ways
    other_length, _, other_orders = other_ways
    if length == other_length:
        return length, finished_length, orders + other_orders
    return ways if length < other_length else other_ways


class _Transitions:
    """`Sweep.choices` for one step, on the statuses of a whole frontier.

    The choices depend only on the statuses of the cell's neighbours, so they are worked out once for each.
    """

    def __init__(self, sweep: Sweep, step: int, caps: Caps) -> None:
        frontier = sweep.frontiers[step]
        neighbours = sweep.decided_neighbours(step)
        changed_cells = [*neighbours, sweep.order[step]]

        self._choices: dict[_Statuses, list[_Choice]] = {}  # with the new statuses of `changed_cells` only
        for statuses in product(STATUSES, repeat=len(neighbours)):
            self._choices[statuses] = []
            for cost, after in sweep.choices(step, dict(zip(neighbours, statuses, strict=True)), caps):
                changed = tuple(after[cell] for cell in changed_cells)
                closed = tuple(after[cell] for cell in sweep.closing[step])
                self._choices[statuses].append((cost, changed, closed))

        self._select_neighbours = _tuple_getter([frontier.index(cell) for cell in neighbours])
        # In the old statuses followed by the changed ones, a cell's later index is the one that counts.
        index_of = {cell: index for index, cell in enumerate(frontier + changed_cells)}
        self._select_next_frontier = _tuple_getter([index_of[cell] for cell in sweep.frontiers[step + 1]])

    def choices_from(self, statuses: _Statuses) -> list[_Choice]:
        """Return each choice's cost, the next frontier's statuses, and those of the cells that close."""
        return [
            (cost, self._select_next_frontier(statuses + changed), closed)
            for cost, changed, closed in self._choices[self._select_neighbours(statuses)]
        ]


def _tuple_getter(indices: list[int]) -> Callable[[_Statuses], _Statuses]:
    """Return a function like `itemgetter(*indices)` that gives a tuple even for one index, or for none."""
    if len(indices) > 1:
        return itemgetter(*indices)
    return lambda items: tuple([items[index] for index in indices])


def _multisets_on(
    cells: Sequence[int], caps: Caps, statuses: _Statuses, spare: int
) -> list[tuple[_Multiset, int]]:
    """List each way to click the cells as their statuses demand, with the number of its extra clicks.

    A cell gets the fewest clicks of its status, and any even number of extra ones up to its cap. There may be
    `spare` extra clicks in all.
    """
    multisets: list[tuple[_Multiset, int]] = [(frozenset(), 0)]
    for cell, status in zip(cells, statuses, strict=True):
        fewest = FEWEST_CLICKS[status]
        extended = []
        for clicks, extra_so_far in multisets:
            most_extra = min(spare - extra_so_far, caps[cell] - fewest)
            for extra in range(0, most_extra + 1, 2):
                times = fewest + extra
                with_cell = clicks | {(cell, times)} if times else clicks
                extended.append((with_cell, extra_so_far + extra))
        multisets = extended
    return multisets


def _finish_groups(
    sweep: Sweep, step: int, order_counter: "_OrderCounter", clicks: _Multiset
) -> tuple[_Multiset, int, int]:
    """Take out the groups that are finished after this step.

    Return the remaining clicks, the number of the clicks that were taken out, and the number of their orders.
    """
    times = dict(clicks)
    settles_at = sweep.settles_at.__getitem__
    if step not in map(settles_at, times):  # a group is finished in the step in which its last cell settles
        return clicks, 0, 1  # no clicks are taken out, and those have one order
    finished = {
        cell: times[cell]
        for group in sweep.puzzle.board.components(times)
        if max(map(settles_at, group)) <= step
        for cell in group
    }
    return clicks.difference(finished.items()), sum(finished.values()), order_counter.count(finished)


class _OrderCounter:
    """Counts the orders of a multiset of clicks that meet rule 2, by choosing the first click:

        orders(M) = the sum of orders(M - c), over the cells c of M that may be clicked first

    A cell that will be clicked again may always be first. If this is its last click, then all the clicks of M
    beside it come later, and their number must be odd exactly if the cell is to end as mud.

    A multiset is a bit set with layers of one bit for each cell, and here cells are numbered from 0. Layer 0
    holds the cells' last clicks, layer 1 their last but one, and so on.
    """

    def __init__(self, puzzle: MudcraftPuzzle, most_clicks_per_cell: int) -> None:
        board = puzzle.board
        self._layer_size = board.size
        # A set of cells times this is the same set in every layer.
        self._every_layer = sum(1 << (layer * board.size) for layer in range(most_clicks_per_cell))
        self._neighbours = [sum(1 << (other - 1) for other in board.neighbours(cell)) for cell in board.cells]
        self._clicks_beside = [neighbours * self._every_layer for neighbours in self._neighbours]
        self._ends_as_mud = [cell not in puzzle.target for cell in board.cells]
        self._orders_of = {0: 1}  # by multiset, those that are counted already

    def count(self, times: Mapping[int, int]) -> int:
        """Count the orders of a multiset. `times` has the clicks on each cell, with cells numbered from 1."""
        bits = (layer * self._layer_size + cell - 1 for cell in times for layer in range(times[cell]))
        return self._count(sum(1 << bit for bit in bits))

    def _count(self, clicks: int) -> int:
        orders = self._orders_of.get(clicks)
        if orders is not None:
            return orders
        cells, group = self._first_group(clicks)
        if group != clicks:  # the group does not touch the other clicks
            orders = self._count(group)
            if orders:
                interleavings = comb(clicks.bit_count(), group.bit_count())
                orders *= self._count(clicks ^ group) * interleavings
        else:
            orders = 0
            for cell in cells:
                earliest_click = (clicks & (self._every_layer << cell)).bit_length() - 1
                is_clicked_again = earliest_click != cell  # it is not in layer 0
                later_flips = (clicks & self._clicks_beside[cell]).bit_count()
                if is_clicked_again or later_flips % 2 == self._ends_as_mud[cell]:
                    orders += self._count(clicks ^ (1 << earliest_click))
        self._orders_of[clicks] = orders
        return orders

    def _first_group(self, clicks: int) -> tuple[list[int], int]:
        """Return the cells of the group that has the lowest clicked cell, and that group's clicks."""
        cells = []
        seen = clicks & -clicks  # the lowest bit, which is in layer 0
        to_visit = seen
        while to_visit:
            cell = to_visit.bit_length() - 1
            cells.append(cell)
            new_cells = self._neighbours[cell] & clicks & ~seen
            seen |= new_cells
            to_visit = (to_visit ^ (1 << cell)) | new_cells
        return cells, clicks & (seen * self._every_layer)
