"""Mudcraft played step by step, as clauses. It rests on the rule of a click and on nothing about parity.

This is planning as satisfiability (Kautz and Selman, ECAI 1992).
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gridproof.encoders.cnf import Clause, Encoding, at_most
from gridproof.models.click_puzzles import MudcraftPuzzle, as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Clicks


class MudcraftStepEncoding(Encoding):
    """Satisfiable exactly if the target can be reached in at most `steps` clicks.

    A step is one click or a pause, and the pauses come last. Clicks on two cells that do not touch can be
    swapped without effect. With `sorted_only`, two such clicks in a row must be in rising order, which
    leaves at least one order of every solution and makes refutations much shorter. It is the default for
    plain Mudcraft only, since a rule of another kind may tell such orders apart.
    """

    def __init__(
        self, puzzle: MudcraftPuzzle | Mudcraft, steps: int, *, sorted_only: bool | None = None
    ) -> None:
        self.puzzle = puzzle = as_puzzle(puzzle)
        self.steps = steps
        self._sorted_only = puzzle.has_standard_rules if sorted_only is None else sorted_only
        size, cap = puzzle.board.size, puzzle.max_clicks_per_cell
        self._clicks = [self.new_variables(size) for _ in range(steps)]
        self.cells = range(1, self.variable_count + 1)
        self._maps = [self.new_variables(size) for _ in range(steps + 1)]
        self._by_now = [self.new_variables(size) for _ in range(steps)]  # "the click is on cell c or lower"
        self._cap = cap if cap is not None and cap < steps else None
        self._tallies = [self.new_variables(steps * (self._cap or 0)) for _ in range(size)]

    def click(self, step: int, cell: int) -> int:
        """The variable for "this step clicks this cell". Steps and cells count from 1."""
        if not (1 <= step <= self.steps and cell in self.puzzle.board.cells):
            raise ValueError(f"there is no click on cell {cell} at step {step}")
        return self._clicks[step - 1][cell - 1]

    def legend(self) -> Iterator[str]:
        yield f"gridproof: Mudcraft in at most {self.steps} clicks"
        yield "each line below reads: click VARIABLE STEP CELL"
        for step in range(1, self.steps + 1):
            yield from (f"click {self.click(step, cell)} {step} {cell}" for cell in self.puzzle.board.cells)

    def clauses(self) -> Iterator[Clause]:
        for on, variables in (self.puzzle.start, self._maps[0]), (self.puzzle.target, self._maps[-1]):
            yield from ([v if cell in on else -v] for cell, v in enumerate(variables, 1))
        for step in range(self.steps):
            yield from self._one_click_at_most(self._clicks[step], self._by_now[step])
            yield from self._effect(self._clicks[step], self._maps[step], self._maps[step + 1])
        for earlier, later in pairwise(self._by_now):
            yield [earlier[-1], -later[-1]]
        if self._sorted_only:
            yield from self._rising_order()
        yield from self._side_constraints()

    def decode(self, model: Iterable[int]) -> Clicks:
        size = self.puzzle.board.size
        return tuple((v - 1) % size + 1 for v in sorted(v for v in model if 0 < v <= size * self.steps))

    def excluding(self, solution: Sequence[int]) -> Clause:
        """The clause that forbids this one sequence."""
        goes_on = [by_now[-1] for by_now in self._by_now[len(solution) :][:1]]
        return [-self.click(step, cell) for step, cell in enumerate(solution, 1)] + goes_on

    @staticmethod
    def _one_click_at_most(clicks: range, by_now: range) -> Iterator[Clause]:
        for at, (click, here) in enumerate(zip(clicks, by_now, strict=True)):
            yield [-click, here]
            yield [-here, click, *by_now[:at][-1:]]
            if at:
                yield [-by_now[at - 1], here]
                yield [-by_now[at - 1], -click]

    def _effect(self, clicks: range, before: range, after: range) -> Iterator[Clause]:
        for cell, (own, old, new) in enumerate(zip(clicks, before, after, strict=True), 1):
            beside = [clicks[other - 1] for other in self.puzzle.board.neighbours(cell)]
            yield [-own, new]
            for click in beside:
                yield [-click, old, new]
                yield [-click, -old, -new]
            yield [*beside, -old, new]
            yield [*beside, own, old, -new]

    def _rising_order(self) -> Iterator[Clause]:
        board = self.puzzle.board
        for step in range(1, self.steps):
            for cell in board.cells[1:]:
                lower = [self._clicks[step][other - 1] for other in board.neighbours(cell) if other < cell]
                yield [-self._clicks[step - 1][cell - 1], -self._by_now[step][cell - 2], *lower]

    def _side_constraints(self) -> Iterator[Clause]:
        for cell, tallies in enumerate(self._tallies, 1):
            if (cap := 0 if cell in self.puzzle.forbidden else self._cap) is not None:
                by_step = [tallies[step * cap :][:cap] for step in range(self.steps)]
                yield from at_most(cap, [clicks[cell - 1] for clicks in self._clicks], by_step)
