"""Mudcraft as a CP-SAT parity model of how often each cell is clicked.

A cell that is never clicked ends as its start value XOR the parity of its neighbours' clicks. What a clicked
cell ends as depends on the order, which this model leaves out: every shortest solution's multiset of clicks
is a solution here, but some solutions here have no order that works. The `ordered` model adds a time for
each click, which makes it exact, and slower. docs/mudcraft.md derives both rules.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.click_puzzles import MudcraftPuzzle, as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Clicks

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values


class MudcraftParityModel(CpSatEncoding):
    """`model` is the CpModel, `clicks[cell]` a cell's number of clicks, and `total` their sum.

    The model has no objective: call `model.minimize(total)` for the fewest clicks. Enumeration meets each
    multiset exactly once; or, if the model is `ordered`, each working sequence. A puzzle with a rule of its
    own always gets the ordered model. `heartbeat` is called often while it is built, and may raise to abandon
    it.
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
        self._heartbeat = heartbeat
        self.clicks: dict[int, IntVar] = {}
        self._odd: dict[int, IntVar] = {}
        self._clicked: dict[int, IntVar] = {}
        for cell in self._cells():
            self._add_clicks(cell)
        for cell in self._cells():
            self.add_rules_of(cell)
        self.total = LinearExpr.sum(list(self.clicks.values()))
        self._times: dict[int, list[IntVar]] = {}  # of each cell's clicks, the last first
        self.cells = list(self.clicks.values())
        if ordered or not self.puzzle.has_standard_rules:
            self._add_order()

    def decode(self, solver: "Values") -> dict[int, int]:
        """The multiset that the solver holds: the number of clicks on each clicked cell."""
        return {cell: times for cell, variable in self.clicks.items() if (times := solver.value(variable))}

    def decode_sequence(self, solver: "Values") -> Clicks:
        """The clicks that the solver holds, in order. The model must be `ordered`."""
        if not self._times:
            raise ValueError("only an ordered model has a sequence")
        multiset = self.decode(solver)
        timed = [
            (solver.value(time), cell) for cell in multiset for time in self._times[cell][: multiset[cell]]
        ]
        return tuple(cell for _, cell in sorted(timed))

    def solution_in(self, solver: "Values") -> Clicks:
        return self.decode_sequence(solver)

    def most_clicks_on(self, cell: int) -> int:
        return self.puzzle.most_clicks_on(cell)

    def hint(self, clicks: Sequence[int]) -> None:
        """Suggest a known solution to start from."""
        moments: dict[int, list[int]] = {cell: [] for cell in self.clicks}
        for moment, cell in enumerate(clicks):
            moments[cell].append(moment)
        for cell, own in moments.items():
            self.model.add_hint(self.clicks[cell], len(own))
            for time, moment in zip(self._times.get(cell, ()), reversed(own), strict=False):
                self.model.add_hint(time, moment)

    def _cells(self) -> Iterator[int]:
        for cell in self.puzzle.board.cells:
            self._heartbeat()
            yield cell

    def _add_clicks(self, cell: int) -> None:
        model, most = self.model, self.most_clicks_on(cell)
        clicks = self.clicks[cell] = model.new_int_var(0, most, f"clicks_{cell}")
        odd = self._odd[cell] = model.new_bool_var(f"odd_{cell}")
        clicked = self._clicked[cell] = model.new_bool_var(f"clicked_{cell}")
        model.add(clicks == odd + 2 * model.new_int_var(0, most // 2, f"pairs_{cell}"))
        model.add(clicks >= 1).only_enforce_if(clicked)
        model.add(clicks == 0).only_enforce_if(~clicked)

    def add_rules_of(self, cell: int) -> None:
        model, puzzle, near = self.model, self.puzzle, self.puzzle.board.neighbours(cell)
        wrong = model.new_bool_var(f"wrong_unless_clicked_{cell}")
        differs = (cell in puzzle.start) != (cell in puzzle.target)
        # CP-SAT's XOR says that an odd number of its literals hold.
        model.add_bool_xor([*(self._odd[other] for other in near), wrong if differs else ~wrong])
        model.add_implication(wrong, self._clicked[cell])
        clicked, beside = self._clicked[cell], [self._clicked[other] for other in near]
        if differs:  # implied, but unlike the XOR it gives the linear relaxation a bound
            model.add_bool_or([clicked, *(self._odd[other] for other in near)])
        if cell not in puzzle.target:  # a later click beside it must turn it back to mud
            model.add_bool_or([~clicked, *beside])
            for other in near:  # and two such cells cannot both be the later one
                if other > cell and other not in puzzle.target:
                    around = {*near, *puzzle.board.neighbours(other)} - {cell, other}
                    model.add_bool_or(
                        [~clicked, ~self._clicked[other], *map(self._clicked.__getitem__, sorted(around))]
                    )

    def _add_order(self) -> None:
        model, puzzle, happens = self.model, self.puzzle, {}
        horizon = sum(map(self.most_clicks_on, puzzle.board.cells))
        for cell in self._cells():
            numbers = range(self.most_clicks_on(cell))
            self._times[cell] = [model.new_int_var(0, horizon, f"time_{cell}_{n}") for n in numbers]
            happens[cell] = [model.new_bool_var(f"happens_{cell}_{n}") for n in numbers]
            model.add(self.clicks[cell] == sum(happens[cell]))
            for (later, needed), (earlier, optional) in pairwise(
                zip(self._times[cell], happens[cell], strict=True)
            ):
                model.add(earlier < later).only_enforce_if(optional)
                model.add_implication(optional, needed)
        for cell in filter(self._times.get, self._cells()):
            last, clicked, flips = self._times[cell][0], self._clicked[cell], []
            for other in puzzle.board.neighbours(cell):
                for n, (time, real) in enumerate(zip(self._times[other], happens[other], strict=True)):
                    flips.append(after := model.new_bool_var(f"flips_{cell}_afterwards_{other}_{n}"))
                    model.add_bool_and([real, clicked]).only_enforce_if(after)
                    model.add(time > last).only_enforce_if(after)
                    model.add(time < last).only_enforce_if([real, clicked, ~after])
            # A clicked cell is flipped an odd number of times afterwards exactly if it is to end as mud.
            model.add_bool_xor([*flips, model.new_constant(1) if cell in puzzle.target else ~clicked])
        self._number_the_clicks(happens, horizon)

    def _number_the_clicks(self, happens: "dict[int, list[IntVar]]", horizon: int) -> None:
        """Makes the times 0, 1, 2, ... so that a sequence has only one setting of them."""
        total, moments = self.model.new_int_var(0, horizon, "total"), []
        self.model.add(total == self.total)
        self.cells = [*self.cells, *(time for times in self._times.values() for time in times)]
        for cell in self._cells():
            for time, real in zip(self._times[cell], happens[cell], strict=True):
                self.model.add(time < total).only_enforce_if(real)
                self.model.add(time == 0).only_enforce_if(~real)
                moments.append(self.model.new_optional_fixed_size_interval_var(time, 1, real, ""))
        self.model.add_no_overlap(moments)


class LooselyOrderedModel(MudcraftParityModel):
    """Its times need not be consecutive. That repeats each sequence, and is quicker to optimise."""

    def _number_the_clicks(self, happens: "dict[int, list[IntVar]]", horizon: int) -> None:
        pass
