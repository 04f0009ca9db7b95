"""Finding Mudcraft's minimum and count again, by dynamic programming over the cells of the board.

A sequence of clicks is a multiset of clicks and an order for them. It is a solution exactly if:

1. each cell that is not clicked meets the parity rule; and
2. each clicked cell ends as the target has it. Its last click makes it forest, so it ends as mud exactly if
   an odd number of clicks beside it come later.

parity_table.py defines the parity rule, the sweep, its frontier, a cell's status, and when a cell closes. A
cell's *cap* is the most clicks that it may get.

The sweep chooses the number of clicks on one cell after another. Clicked cells that touch form a *group*.
Rule 2 relates only clicks within a group, so a group's orders are counted as soon as it is *finished*: none
of its cells is on the frontier. For two sets A and B of clicks that do not touch,

    orders(A + B) = orders(A) * orders(B) * binomial(|A| + |B|, |B|)

A partial multiset is dropped only for one of four reasons, and none of them loses a shortest solution:

- a cell is wrong when it closes;
- one of its finished groups has no order that meets rule 2;
- the parity table shows that it must grow too long;
- a shorter one has the same state, and so can be completed in all the same ways.

Finding one order is much quicker than counting all. So a first sweep only asks whether each group has an
order, and notes the cells that the shortest solutions click. A second sweep clicks only those, and counts.

groups.py has the arithmetic on multisets, and says how they and sets of cells are held as bit sets.
"""

from collections.abc import Iterator
from functools import cache, partial
from math import comb
from typing import cast

import numpy as np

from gridproof.models.click_rules import MudcraftRules
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import SWEEP_FILE, Folder, list_of
from gridproof.verifier.groups import Groups, bit_set, bits_of
from gridproof.verifier.parity_table import ODD, WRONG, Caps, Sweep, parity_table

# These are plain tuples because the inner loop makes millions of them.
_Statuses = tuple[int, int]  # the sets of the odd cells and of the wrong cells of the frontier
# The shortest partial multisets that reach a state: their length, the total number of orders of their
# finished groups, and the set of the cells that any of them clicks.
_Ways = tuple[int, int, int]
# The ways to each *state*, which is all that the rest of the sweep depends on: first the statuses, and then
# the multiset of the unfinished groups.
_Reached = dict[_Statuses, dict[int, _Ways]]


def count_by_sweep(folder: Folder, claim: Claim) -> int:
    """Check that no solution is shorter than the claim allows, and count those of the claimed length.

    For a minimum without a count, only shorter solutions are looked for, so the result is 0.
    """
    puzzle = cast(MudcraftRules, claim.puzzle)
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
        if shortest := _shortest_solutions(sweep, table, caps, length_limit, counts_orders=False):
            length, _, clicked_cells = shortest
            if length != claim.clicks:
                raise CertificateError("claim", f"there is a solution of {length} clicks")
            # The table is still a lower bound under these lower caps.
            caps = {cell: cap if clicked_cells & bit_set([cell]) else 0 for cell, cap in caps.items()}
            shortest = _shortest_solutions(sweep, table, caps, length, counts_orders=True)
            assert shortest is not None
            return shortest[1]
    return 0


def _apply_side_constraints(puzzle: MudcraftRules, caps: Caps) -> Caps:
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


def _shortest_solutions(
    sweep: Sweep, table: list[np.ndarray], caps: Caps, length_limit: int, *, counts_orders: bool
) -> _Ways | None:
    """Return the ways of the shortest solutions, or None if all are longer than `length_limit`.

    Their number of orders is the number of solutions if `counts_orders` is set, and otherwise means nothing.
    """
    # The table's bound for the whole board counts at most 2 of a cell's clicks. The others come on top of it.
    most_on_a_cell = length_limit - table[0].item() + 2
    caps = {cell: min(cap, most_on_a_cell) for cell, cap in caps.items()}
    groups = Groups(sweep.puzzle, max(caps.values()), counts_orders=counts_orders)

    reached: _Reached = {(0, 0): {0: (0, 1, 0)}}  # no clicks, which have one order
    for number, cell in enumerate(sweep.order):
        reached = _after_step(
            reached, _Step(sweep, number, caps[cell], table[number + 1]), groups, length_limit
        )
    return reached.get((0, 0), {}).get(0)  # the frontier is empty again, and every group is finished


def _after_step(reached: _Reached, step: "_Step", groups: Groups, length_limit: int) -> _Reached:
    """Extend the partial multisets by each number of clicks on the step's cell."""
    clicks_on_cell = [groups.repeated(step.cell, times) for times in range(step.cap + 1)]
    finish_groups = cache(partial(groups.take_out_finished, step.closing, step.frontier))
    next_reached: _Reached = {}
    for statuses, ways_by_clicks in reached.items():
        shortest, _, _ = min(ways_by_clicks.values())
        for times, next_statuses, needed in step.choices(statuses, length_limit - shortest):
            next_ways = next_reached.setdefault(next_statuses, {})
            for clicks, (length, orders, cells) in ways_by_clicks.items():
                length += times
                if length + needed > length_limit:
                    continue
                if times:
                    clicks |= clicks_on_cell[times]
                    cells |= clicks_on_cell[1]
                if clicks & step.closing:  # or else no group is finished in this step
                    clicks, added_length, added_orders = finish_groups(clicks)
                    if not added_orders:
                        continue
                    finished_length = length - clicks.bit_count()
                    orders *= added_orders * comb(finished_length, added_length)
                earlier = next_ways.get(clicks)
                if earlier is None or length < earlier[0]:
                    next_ways[clicks] = length, orders, cells
                elif length == earlier[0]:
                    next_ways[clicks] = length, orders + earlier[1], cells | earlier[2]
    return {statuses: ways for statuses, ways in next_reached.items() if ways}


class _Step:
    """The choices for one cell, as parity_table.py defines them, and the table's bound after each."""

    def __init__(self, sweep: Sweep, number: int, cap: int, next_layer: np.ndarray) -> None:
        puzzle, cell, frontier = sweep.puzzle, sweep.order[number], sweep.frontiers[number + 1]
        self.closing = bit_set(sweep.closing[number])
        self.frontier = bit_set(frontier)  # after the step
        self.cell = cell
        self.cap = cap
        self._must_change = (cell in puzzle.start) != (cell in puzzle.target)
        self._decided_neighbours = bit_set(puzzle.board.neighbours(cell)) & bit_set(sweep.frontiers[number])
        self._entry_at = next_layer.item
        # An entry's index has a digit in base 3 for each cell of the frontier, which is that cell's status.
        place_values = {other - 1: 3**place for place, other in enumerate(reversed(frontier))}
        self._place_value_of = cache(lambda cells: sum(place_values[bit] for bit in bits_of(cells)))

    def choices(self, statuses: _Statuses, clicks_left: int) -> Iterator[tuple[int, _Statuses, int]]:
        """Yield each number of clicks that fits, the statuses after it, and the table's entry for those."""
        odd, wrong = statuses
        cell, neighbours, cap = 1 << (self.cell - 1), self._decided_neighbours, self.cap
        is_wrong = (odd & neighbours).bit_count() % 2 != self._must_change
        for fewest, most, next_odd, next_wrong in (
            (0, 0, odd, wrong | cell if is_wrong else wrong),
            (1, cap, odd | cell, wrong ^ (neighbours & ~odd)),
            (2, cap, odd, wrong),
            (2, cap, odd, wrong | cell),
        ):
            if next_wrong & self.closing:
                continue
            next_odd &= self.frontier
            index = ODD * self._place_value_of(next_odd) + WRONG * self._place_value_of(next_wrong)
            needed = self._entry_at(index)
            if fewest + needed <= clicks_left:
                for times in range(fewest, min(most, clicks_left - needed) + 1, 2):
                    yield times, (next_odd, next_wrong), needed
