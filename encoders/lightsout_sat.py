"""Lights Out as clauses, with exactly one model for each solution that is short enough.

With k states, a click adds 1 modulo k to each cell that it changes. So the order of the clicks is irrelevant,
and a solution says how often each button is clicked, from 0 to k - 1 times. The clauses add up, one button
after another, the clicks that change each cell. They rest on that rule alone, and not on linear algebra.

The variables, in the order of their numbers, are:

    click[b][t]     button b is clicked more than t times, for t from 0 to k - 2
    sum[c][i][r]    the clicks on the first i of the buttons that change cell c add up to r, modulo k
    counter[j][n]   more than n of the click variables 0 to j are true; only if `steps` can be exceeded

A button has as many true variables as it has clicks, so the counter counts the clicks.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gridproof.encoders.cnf import Clause, Encoding, at_most, exactly_one
from gridproof.models.lights_out_rules import LightsOutRules
from gridproof.models.rules import Clicks


class LightsOutEncoding(Encoding):
    """Clauses that are satisfiable exactly if the target can be reached in at most `steps` clicks."""

    def __init__(self, puzzle: LightsOutRules, steps: int) -> None:
        self.puzzle = puzzle
        self.steps = steps
        self.__click = {button: self.new_variables(puzzle.states - 1) for button in puzzle.buttons}
        self.cells = range(1, self.variable_count + 1)  # a solution is made up of the click variables
        self.__changed_by: dict[int, list[int]] = {cell: [] for cell in puzzle.board.cells}
        for button in puzzle.buttons:
            for cell in puzzle.effect(button):
                self.__changed_by[cell].append(button)
        self.__sum = {
            cell: [self.new_variables(puzzle.states) for _ in range(len(buttons) + 1)]
            for cell, buttons in self.__changed_by.items()
        }
        can_exceed_steps = steps < puzzle.most_clicks()
        self.__counter = [self.new_variables(steps) for _ in self.cells] if can_exceed_steps else []

    def click(self, button: int, times: int = 1) -> int:
        """Return the variable for "this button is clicked at least so many times". Buttons count from 1."""
        if button not in self.__click or not 1 <= times < self.puzzle.states:
            raise ValueError(f"there is no click number {times} on button {button}")
        return self.__click[button][times - 1]

    def clauses(self) -> Iterator[Clause]:
        """Yield the whole formula."""
        for button in self.puzzle.buttons:
            yield from self.__allowed_clicks(button)
        for cell in self.puzzle.board.cells:
            yield from self.__reaches_target(cell)
        if self.__counter:
            yield from at_most(self.steps, self.cells, self.__counter)
            yield from self.__counter_is_exact()

    def __allowed_clicks(self, button: int) -> Iterator[Clause]:
        """Say that the button's variables spell one number, which the side constraints allow."""
        more_than = self.__click[button]
        for fewer, more in pairwise(more_than):
            yield [-more, fewer]  # clicks > t + 1 -> clicks > t
        for too_many in more_than[self.puzzle.most_clicks_on(button) :]:
            yield [-too_many]  # clicks <= the cap, which is 0 for a hole or a forbidden button

    def __reaches_target(self, cell: int) -> Iterator[Clause]:
        """Say that the clicks that change the cell add up to its target minus its start, modulo k."""
        states, sums = self.puzzle.states, self.__sum[cell]
        yield [sums[0][0]]  # the empty sum = 0
        yield [sums[-1][self.puzzle.steps_needed(cell)]]  # the whole sum = target - start
        for values in sums:
            yield from exactly_one(values)  # a sum has one value
        for button, (before, after) in zip(self.__changed_by[cell], pairwise(sums), strict=True):
            for times in range(states):
                other_times = self.__is_not_clicked(button, times)
                for r in range(states):
                    # clicks = t and the sum before = r -> the sum after = r + t
                    yield [*other_times, -before[r], after[(r + times) % states]]

    def __is_not_clicked(self, button: int, times: int) -> Clause:
        """Return the literals for "clicks != times": clicks < times, or clicks > times."""
        literals = []
        if times > 0:
            literals.append(-self.click(button, times))
        if times + 1 < self.puzzle.states:
            literals.append(self.click(button, times + 1))
        return literals

    def __counter_is_exact(self) -> Iterator[Clause]:
        """Say that the counter is never above the real count. `at_most` says only that it is never below."""
        for n, more_than_n in enumerate(self.__counter[0]):
            yield [-more_than_n, self.cells[0]] if n == 0 else [-more_than_n]  # count = the first variable
        for clicked, (before, after) in zip(self.cells[1:], pairwise(self.__counter), strict=True):
            for n in range(self.steps):
                yield [-after[n], before[n], clicked]  # count > n -> it was > n before, or this is a click
                if n > 0:
                    yield [-after[n], before[n - 1]]  # count > n -> it was > n - 1 before

    def excluding(self, solution: Sequence[int]) -> Clause:
        """Return the clause that forbids this one solution: some button is clicked more or less often."""
        times = Counter(solution)
        return [
            literal for button in self.__click for literal in self.__is_not_clicked(button, times[button])
        ]

    def decode(self, model: Iterable[int]) -> Clicks:
        """Return the clicked buttons in rising order, each as often as it is clicked."""
        true = set(model)
        return tuple(button for button, clicks in self.__click.items() for click in clicks if click in true)

    def legend(self) -> Iterator[str]:
        """Yield DIMACS comments that say which variable is true if a button has at least so many clicks."""
        yield f"gridproof: Lights Out in at most {self.steps} clicks"
        yield "each line below reads: click VARIABLE BUTTON TIMES"
        for button, variables in self.__click.items():
            for times, variable in enumerate(variables, 1):
                yield f"click {variable} {button} {times}"
