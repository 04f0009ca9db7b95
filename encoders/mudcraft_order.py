"""The order rule of Mudcraft, as CP-SAT constraints on the time of each click.

A cell is forest just after its last click, and each later click on a neighbour flips it. So a clicked cell
ends as forest if the number of those later clicks is even, and as mud if it is odd.

A cell has a slot for each click that it can get. Slot 0 holds its last click, slot 1 the one before that, and
so on. Beside `clicks` and `clicked` of mudcraft_parity.py, the variables are:

    happens[c, k]          whether slot k of cell c holds a click, which is whether k < clicks[c]
    time[c, k]             when that click is made
    afterwards[c, n, k]    whether the click in slot k of the neighbour n comes after the last click on c
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from gridproof.encoders.mudcraft_parity import ClickCounts
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar, LinearExpr

    from gridproof.encoders.cpsat import Values


class Slot(NamedTuple):
    """A click that a solution may or may not make."""

    time: "IntVar"
    happens: "IntVar"


class ClickOrder:
    """The times of the clicks. The constructor adds them to the model of `counts`, with the order rule.

    Times may have gaps, and clicks whose order does not matter may share a time, until
    `make_times_consecutive` is called. `heartbeat` is called for each cell, and may raise to stop the work.
    """

    def __init__(self, counts: ClickCounts, puzzle: MudcraftPuzzle, heartbeat: Callable[[], object]) -> None:
        self._model = counts.model
        self._counts = counts
        self._puzzle = puzzle
        self._heartbeat = heartbeat
        self._horizon = sum(counts.cap.values())  # no solution has more clicks
        self.slots = {cell: self._new_slots(cell) for cell in self._each_cell()}
        for cell in self._each_cell():
            if self.slots[cell]:  # a cell without slots is never clicked
                self._add_order_rule(cell)

    def make_times_consecutive(self, total_clicks: "LinearExpr") -> None:
        """Say that the times are 0, 1, ..., total - 1, so that a sequence has only one setting of them."""
        model = self._model
        total = model.new_int_var(0, self._horizon, "total")
        model.add(total == total_clicks)
        intervals = []
        for cell in self._each_cell():
            for time, happens in self.slots[cell]:
                model.add(time < total).only_enforce_if(happens)  # happens -> time < total
                model.add(time == 0).only_enforce_if(~happens)  # an empty slot's time is not left free
                intervals.append(model.new_optional_fixed_size_interval_var(time, 1, happens, ""))
        model.add_no_overlap(intervals)  # the clicks that happen all have different times

    def decode(self, solver: "Values") -> Clicks:
        """Return the clicked cells in the order of their times."""
        timed_clicks = [
            (solver.value(slot.time), cell)
            for cell, slots in self.slots.items()
            for slot in slots
            if solver.value(slot.happens)
        ]
        return tuple(cell for _, cell in sorted(timed_clicks))

    def _new_slots(self, cell: int) -> list[Slot]:
        """Define the slots of a cell. Its clicks fill them from slot 0 on, going back in time."""
        model = self._model
        numbers = range(self._counts.cap[cell])
        times = [model.new_int_var(0, self._horizon, f"time_{cell}_{k}") for k in numbers]
        happens = [model.new_bool_var(f"happens_{cell}_{k}") for k in numbers]
        slots = list(map(Slot, times, happens))
        model.add(self._counts.clicks[cell] == sum(happens))  # as many slots are filled as there are clicks
        for later, earlier in pairwise(slots):
            # happens[k + 1] -> time[k + 1] < time[k], and happens[k + 1] -> happens[k]
            model.add(earlier.time < later.time).only_enforce_if(earlier.happens)
            model.add_implication(earlier.happens, later.happens)
        return slots

    def _add_order_rule(self, cell: int) -> None:
        """Say that if the cell is clicked, the flips after its last click leave it in its target state."""
        flips = [
            self._new_flip_afterwards(cell, neighbour, k)
            for neighbour in self._puzzle.board.neighbours(cell)
            for k in range(len(self.slots[neighbour]))
        ]
        # If the cell is not clicked, all of `flips` are false, and either constraint holds.
        if cell in self._puzzle.target:  # the cell must end as forest
            self._model.add_bool_xor([*flips, self._model.new_constant(1)])  # xor(flips) = 0
        else:
            self._model.add_bool_xor([*flips, ~self._counts.clicked[cell]])  # xor(flips) = clicked

    def _new_flip_afterwards(self, cell: int, neighbour: int, k: int) -> "IntVar":
        """Define the Boolean for "the neighbour's click in slot k comes after the cell's last click"."""
        model = self._model
        time, happens = self.slots[neighbour][k]
        clicked = self._counts.clicked[cell]
        last_time = self.slots[cell][0].time
        afterwards = model.new_bool_var(f"flips_{cell}_afterwards_{neighbour}_{k}")
        # afterwards -> both clicks happen, and the neighbour's is the later one
        model.add_bool_and([happens, clicked]).only_enforce_if(afterwards)
        model.add(time > last_time).only_enforce_if(afterwards)
        # both clicks happen, and not afterwards -> the neighbour's is the earlier one
        model.add(time < last_time).only_enforce_if([happens, clicked, ~afterwards])
        return afterwards

    def _each_cell(self) -> Iterator[int]:
        """Yield the cells of the board, and call the heartbeat before each."""
        for cell in self._puzzle.board.cells:
            self._heartbeat()
            yield cell
