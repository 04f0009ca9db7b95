"""Mudcraft as clauses that play the game for a fixed number of steps.

Each step is one click or a pause. A click makes its own cell forest and flips every neighbour. The formula
has a copy of the map (which cells are forest) for every moment. It says that the first map is the start, that
each step leads from one map to the next, and that the last map is the target. This is planning as
satisfiability (Kautz and Selman, ECAI 1992). It rests on the rule of a click alone, and not on any argument
about parity.

The variables, in the order of their numbers, are:

    click[t][c]       step t clicks cell c
    forest[t][c]      cell c is forest just before step t; one more map follows the last step
    ladder[t][c]      step t clicks a cell numbered c or lower; for the last cell, "step t is not a pause"
    counter[c][t][k]  cell c has had more than k clicks up to step t; only with `max_clicks_per_cell`

Cells are numbered from 1, so the variable of cell c is at index c - 1 of its range. The private methods count
steps from 0; the method `click` and the DIMACS legend count them from 1.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from gridproof.encoders.cnf import Clause, Encoding, at_most
from gridproof.models.click_rules import MudcraftRules
from gridproof.models.rules import Clicks, Rules

if TYPE_CHECKING:
    from gridproof.models.mudcraft import Mudcraft


class MudcraftStepEncoding(Encoding):
    """Clauses that are satisfiable exactly if the target can be reached in at most `steps` clicks.

    Successive clicks on two cells that do not touch can be swapped without effect. With `sorted_only`, two
    such clicks must be in rising order of cell number. That leaves at least one order of every solution, and
    makes refutations much shorter. It is the default for plain Mudcraft only, since a rule of another kind
    may tell such orders apart.
    """

    def __init__(
        self, puzzle: "MudcraftRules | Mudcraft", steps: int, *, sorted_only: bool | None = None
    ) -> None:
        if not isinstance(puzzle, Rules):
            from gridproof.models.click_puzzles import as_puzzle  # the verifier never gets here

            puzzle = as_puzzle(puzzle)
        self.puzzle = puzzle
        self.steps = steps
        self._sorted_only = puzzle.has_standard_rules if sorted_only is None else sorted_only
        cap = puzzle.max_clicks_per_cell
        # The most clicks on one cell, or None for no limit. A cap of `steps` or more cannot be exceeded.
        self._cap = cap if cap is not None and cap < steps else None

        size = puzzle.board.size
        self.__click = [self.new_variables(size) for _ in range(steps)]
        self.cells = range(1, self.variable_count + 1)  # a solution is made up of the click variables
        self.__forest = [self.new_variables(size) for _ in range(steps + 1)]
        self.__ladder = [self.new_variables(size) for _ in range(steps)]
        # Without a cap, a cell's counter has no variables.
        self.__counter = [self.new_variables(steps * (self._cap or 0)) for _ in range(size)]

    def click(self, step: int, cell: int) -> int:
        """Return the variable for "this step clicks this cell". Steps and cells count from 1."""
        if not (1 <= step <= self.steps and cell in self.puzzle.board.cells):
            raise ValueError(f"there is no click on cell {cell} at step {step}")
        return self.__click[step - 1][cell - 1]

    def clauses(self) -> Iterator[Clause]:
        """Yield the whole formula."""
        yield from self.__fixed_map(self.__forest[0], self.puzzle.start)
        yield from self.__fixed_map(self.__forest[-1], self.puzzle.target)
        for step in range(self.steps):
            yield from self.__at_most_one_click(step)
            yield from self.__click_effects(step)
        yield from self.__pauses_come_last()
        if self._sorted_only:
            yield from self.__independent_clicks_rise()
        yield from self._side_constraints()

    def __fixed_map(self, forest: range, forest_cells: frozenset[int]) -> Iterator[Clause]:
        """Say that in one copy of the map, the given cells are forest and the others are mud."""
        for cell in self.puzzle.board.cells:
            is_forest = forest[cell - 1]
            yield [is_forest] if cell in forest_cells else [-is_forest]

    def __at_most_one_click(self, step: int) -> Iterator[Clause]:
        """Say that the step clicks at most one cell, by the ladder encoding.

        The ladder has a rung for each cell. The rungs are false below the clicked cell, and true from it on.
        In a pause, all of them are false.
        """
        clicks, ladder = self.__click[step], self.__ladder[step]
        yield [-clicks[0], ladder[0]]  # the first cell is clicked -> its rung
        yield [-ladder[0], clicks[0]]  # the first rung -> its cell is clicked
        for clicked, (rung_below, rung) in zip(clicks[1:], pairwise(ladder), strict=True):
            yield [-clicked, rung]  # clicked -> rung
            yield [-rung, clicked, rung_below]  # rung -> this cell or a lower one is clicked
            yield [-rung_below, rung]  # a lower cell is clicked -> rung
            yield [-rung_below, -clicked]  # a lower cell is clicked -> this one is not

    def __click_effects(self, step: int) -> Iterator[Clause]:
        """Say how the step changes each cell. These clauses rely on there being at most one click."""
        board, clicks = self.puzzle.board, self.__click[step]
        map_before, map_after = self.__forest[step], self.__forest[step + 1]
        for cell, clicked, before, after in zip(board.cells, clicks, map_before, map_after, strict=True):
            neighbour_clicks = [clicks[neighbour - 1] for neighbour in board.neighbours(cell)]
            yield [-clicked, after]  # clicked -> forest
            for neighbour_clicked in neighbour_clicks:
                yield [-neighbour_clicked, before, after]  # a neighbour is clicked -> mud becomes forest
                yield [-neighbour_clicked, -before, -after]  # a neighbour is clicked -> forest becomes mud
            yield [*neighbour_clicks, -before, after]  # no neighbour is clicked -> forest stays
            yield [*neighbour_clicks, clicked, before, -after]  # no click here or beside it -> mud stays

    def __pauses_come_last(self) -> Iterator[Clause]:
        """Say that no click follows a pause, so that a sequence has only one place among the steps."""
        for step in range(1, self.steps):
            yield [self.__has_click(step - 1), -self.__has_click(step)]  # a pause -> the next step is a pause

    def __independent_clicks_rise(self) -> Iterator[Clause]:
        """Say that a click is followed by one on a lower cell only if the two cells are neighbours."""
        board = self.puzzle.board
        for step in range(1, self.steps):
            previous_clicks, clicks = self.__click[step - 1], self.__click[step]
            for cell in board.cells[1:]:
                was_clicked = previous_clicks[cell - 1]
                lower_cell_clicked = self.__ladder[step][cell - 2]  # the rung of the cell numbered cell - 1
                lower_neighbour_clicks = [
                    clicks[other - 1] for other in board.neighbours(cell) if other < cell
                ]
                # the cell was clicked, and now a lower cell is -> that is one of its neighbours
                yield [-was_clicked, -lower_cell_clicked, *lower_neighbour_clicks]

    def _side_constraints(self) -> Iterator[Clause]:
        """Say that no forbidden cell is clicked, and that no cell is clicked more often than the cap."""
        for cell, counter in enumerate(self.__counter, 1):
            cap = 0 if cell in self.puzzle.forbidden else self._cap
            if cap is not None:
                clicks_on_cell = [clicks[cell - 1] for clicks in self.__click]
                counter_by_step = [counter[step * cap : (step + 1) * cap] for step in range(self.steps)]
                yield from at_most(cap, clicks_on_cell, counter_by_step)

    def __has_click(self, step: int) -> int:
        """Return the variable for "this step is not a pause", which is the top rung of its ladder."""
        return self.__ladder[step][-1]

    def excluding(self, solution: Sequence[int]) -> Clause:
        """Return the clause that forbids this one sequence: a step differs, or another click follows."""
        clause = [-self.click(step, cell) for step, cell in enumerate(solution, 1)]
        if len(solution) < self.steps:
            clause.append(self.__has_click(len(solution)))
        return clause

    def decode(self, model: Iterable[int]) -> Clicks:
        """Return the cells that a model clicks, in order. A model is given as its true literals."""
        size = self.puzzle.board.size
        # The click variables come first, step after step: click(t, c) = (t - 1) * size + c.
        true_clicks = sorted(literal for literal in model if 0 < literal <= size * self.steps)
        return tuple((variable - 1) % size + 1 for variable in true_clicks)

    def legend(self) -> Iterator[str]:
        """Yield DIMACS comments that give the step and the cell of each click variable."""
        yield f"gridproof: Mudcraft in at most {self.steps} clicks"
        yield "each line below reads: click VARIABLE STEP CELL"
        for step in range(1, self.steps + 1):
            for cell in self.puzzle.board.cells:
                yield f"click {self.click(step, cell)} {step} {cell}"
