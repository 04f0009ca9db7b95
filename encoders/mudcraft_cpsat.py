"""Mudcraft as a CP-SAT model of how often each cell is clicked, put together from three parts.

    mudcraft_parity.py    the parity rule: a cell that is never clicked must be flipped to its target
    mudcraft_cuts.py      implied cuts: clauses that every solution meets, and that help the solver
    mudcraft_order.py     the order rule: a clicked cell must be flipped to its target after its last click

A multiset of clicks says how often each cell is clicked, and leaves the order open. The first two parts
constrain only the multiset, so they are a relaxation: the multiset of every shortest solution meets them, but
so do some multisets for which no order works. The third part gives each click a time, which makes the model
exact, and slower. docs/encodings.md works an example by hand.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.encoders.mudcraft_cuts import add_implied_cuts
from gridproof.encoders.mudcraft_order import ClickOrder
from gridproof.encoders.mudcraft_parity import ClickCounts, add_parity_rule
from gridproof.models.click_puzzles import MudcraftPuzzle, as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.rules import Clicks

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values


class MudcraftParityModel(CpSatEncoding):
    """`model` is the CpModel, `clicks[cell]` a cell's number of clicks, and `total` their sum.

    The model has no objective: call `model.minimize(total)` for the fewest clicks. It has one solution for
    each multiset that it allows, or, if it is `ordered`, one for each working sequence. Either way, no cell
    gets more clicks than `most_clicks_on` allows. A puzzle with a rule of its own (`has_standard_rules` is
    false) always gets the ordered model, because that rule may depend on the order.

    `heartbeat` is called often while the model is built, and may raise an exception to abandon it.
    """

    def __init__(
        self,
        puzzle: MudcraftPuzzle | Mudcraft,
        *,
        ordered: bool = False,
        heartbeat: Callable[[], object] = lambda: None,
    ) -> None:
        from ortools.sat.python.cp_model import LinearExpr

        super().__init__()
        self.puzzle = as_puzzle(puzzle)
        self.__counts = ClickCounts(self.model)
        self.clicks = self.__counts.clicks
        for cell in self.puzzle.board.cells:
            heartbeat()
            self.__counts.add_cell(cell, self.most_clicks_on(cell))
        for cell in self.puzzle.board.cells:
            heartbeat()
            self.add_rules_of(cell)
        self.cells = list(self.clicks.values())
        self.total = LinearExpr.sum(self.cells)
        self.__order: ClickOrder | None = None
        if ordered or not self.puzzle.has_standard_rules:
            self.__order = self._add_order(self.__counts, heartbeat)

    def most_clicks_on(self, cell: int) -> int:
        """Return the largest value of `clicks[cell]`. No shortest solution clicks the cell more often."""
        return self.puzzle.most_clicks_on(cell)

    def add_rules_of(self, cell: int) -> None:
        """Add the parity rule and the implied cuts of one cell."""
        add_parity_rule(self.__counts, self.puzzle, cell)
        add_implied_cuts(self.__counts, self.puzzle, cell)

    def _add_order(self, counts: ClickCounts, heartbeat: Callable[[], object]) -> ClickOrder:
        """Add the order rule, with exactly one setting of the times for each sequence."""
        order = ClickOrder(counts, self.puzzle, heartbeat)
        order.make_times_consecutive(self.total)
        times = [slot.time for slots in order.slots.values() for slot in slots]
        self.cells = [*self.cells, *times]
        return order

    def decode(self, solver: "Values") -> dict[int, int]:
        """Return the multiset that the solver holds: the number of clicks on each clicked cell."""
        counts = {cell: solver.value(variable) for cell, variable in self.clicks.items()}
        return {cell: count for cell, count in counts.items() if count > 0}

    def decode_sequence(self, solver: "Values") -> Clicks:
        """Return the clicks that the solver holds, in order. The model must be `ordered`."""
        if self.__order is None:
            raise ValueError("only an ordered model has a sequence")
        return self.__order.decode(solver)

    def solution_in(self, solver: "Values") -> Clicks:
        """Return the sequence, since a multiset alone cannot be checked. The model must be `ordered`."""
        return self.decode_sequence(solver)

    def hint(self, clicks: Sequence[int]) -> None:
        """Suggest a known solution for the solver to start from."""
        times_by_cell: dict[int, list[int]] = {cell: [] for cell in self.clicks}
        for time, cell in enumerate(clicks):
            times_by_cell[cell].append(time)
        for cell, times in times_by_cell.items():
            self.model.add_hint(self.clicks[cell], len(times))
            if self.__order is not None:
                # Slot 0 holds the cell's last click. The slots that are left over get no hint.
                for slot, time in zip(self.__order.slots[cell], reversed(times), strict=False):
                    self.model.add_hint(slot.time, time)


class LooselyOrderedModel(MudcraftParityModel):
    """The ordered model with times that need not be consecutive.

    It is quicker to optimise, but has many solutions for each sequence, so it cannot be used to count.
    As in the base class, a puzzle with the standard rules gets times only if `ordered` is true.
    """

    def _add_order(self, counts: ClickCounts, heartbeat: Callable[[], object]) -> ClickOrder:
        """Add the order rule alone."""
        return ClickOrder(counts, self.puzzle, heartbeat)
