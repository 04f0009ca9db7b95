"""The groups of a multiset of Mudcraft clicks, and their orders. mudcraft.py defines these, and rule 2.

A set of cells is a bit set, in which bit c - 1 stands for cell c. A multiset is a bit set with *layers* of
one bit for each cell. Layer 0 holds the cells' last clicks, layer 1 their last but one, and so on. So the
intersection of a multiset with a set of cells is the set of those cells that are clicked.
"""

from collections.abc import Iterable, Iterator
from math import comb

from gridproof.models.click_rules import MudcraftRules


class Groups:
    """Finds the groups of a multiset of clicks, and counts the orders that meet rule 2.

    Without `counts_orders`, a count is only sure to be 0 if there is no order, and positive if there is one.
    """

    def __init__(self, puzzle: MudcraftRules, most_clicks_per_cell: int, *, counts_orders: bool) -> None:
        board = puzzle.board
        self._counts_orders = counts_orders
        self._layer_size = board.size
        self._every_cell = bit_set(board.cells)
        # A set of cells times this is the same set in every layer.
        self._every_layer = self.repeated(1, most_clicks_per_cell)
        # These two are by a cell's bit.
        self._neighbours = [bit_set(board.neighbours(cell)) for cell in board.cells]
        self._clicks_beside = [neighbours * self._every_layer for neighbours in self._neighbours]
        self._mud = self._every_cell & ~bit_set(puzzle.target)  # the cells that must end as mud
        self._orders_of = {0: 1}  # by multiset, those that are counted already

    def repeated(self, cell: int, times: int) -> int:
        """Return the multiset of so many clicks on one cell."""
        return sum(1 << (layer * self._layer_size + cell - 1) for layer in range(times))

    def take_out_finished(self, closing: int, frontier: int, clicks: int) -> tuple[int, int, int]:
        """Take out each group that has a cell in `closing`, and none in `frontier`.

        Return the remaining clicks, the number of those that were taken out, and the number of their orders.
        """
        finished = 0
        for bit in bits_of(clicks & closing):
            group = self._group_at(bit, clicks)
            if not group & frontier:
                finished |= group
        return clicks ^ finished, finished.bit_count(), self._count_orders(finished)

    def _group_at(self, bit: int, clicks: int) -> int:
        """Return the clicks of the group that has the cell of this bit."""
        to_visit = 1 << bit
        unseen = (clicks & self._every_cell) ^ to_visit
        while to_visit and unseen:
            bit = to_visit.bit_length() - 1
            new_cells = self._neighbours[bit] & unseen
            unseen ^= new_cells
            to_visit ^= (1 << bit) | new_cells
        return clicks & ~(unseen * self._every_layer) if unseen else clicks

    def _count_orders(self, clicks: int) -> int:
        """Count the orders of a multiset that meet rule 2."""
        orders = self._orders_of.get(clicks)
        if orders is not None:
            return orders
        group = self._group_at((clicks & self._every_cell).bit_length() - 1, clicks)
        if group == clicks:
            orders = 0 if self._has_wrong_parity(group) else self._count_by_first_click(group)
        elif orders := self._count_orders(group):
            orders *= self._count_orders(clicks ^ group) * comb(clicks.bit_count(), group.bit_count())
        self._orders_of[clicks] = orders
        return orders

    def _has_wrong_parity(self, clicks: int) -> bool:
        """Tell whether single clicks have no order, because the flips cannot add up.

        Of two clicks that touch, the later one flips the other's cell. So the pairs that touch are as many as
        the flips, whose number is odd exactly if an odd number of the clicked cells end as mud.
        """
        if clicks > self._every_cell:  # some cell is clicked twice
            return False
        pairs = sum((self._neighbours[bit] & clicks).bit_count() for bit in bits_of(clicks)) // 2
        return pairs % 2 != (clicks & self._mud).bit_count() % 2

    def _count_by_first_click(self, clicks: int) -> int:
        """Add up the orders of the other clicks, for each click that may come first.

        A cell that will be clicked again may always be first. If this is its last click, then all the clicks
        beside it come later, and their number must be odd exactly if the cell is to end as mud.
        """
        orders = 0
        for bit in bits_of(clicks & ~(clicks >> self._layer_size)):  # each cell's earliest click
            is_clicked_again = bit >= self._layer_size
            if (
                is_clicked_again
                or (clicks & self._clicks_beside[bit]).bit_count() % 2 == (self._mud >> bit) & 1
            ):
                orders += self._count_orders(clicks ^ (1 << bit))
                if orders and not self._counts_orders:
                    break
        return orders


def bit_set(cells: Iterable[int]) -> int:
    """Return the bit set of some different cells."""
    return sum(1 << (cell - 1) for cell in cells)


def bits_of(bits: int) -> Iterator[int]:
    """Yield the numbers of the bits that are set."""
    while bits:
        bit = bits.bit_length() - 1
        yield bit
        bits ^= 1 << bit
