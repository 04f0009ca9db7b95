"""Lights Out as a CP-SAT model, with one linear equation for each cell.

A click on a button adds 1, modulo the number of states, to each cell that the button changes. The order of
the clicks is therefore irrelevant, and a solution is given by one integer variable for each button:

    clicks[b]    how often button b is clicked, from 0 to states - 1

Each cell must be moved from its start state to its target state:

    the sum of clicks[b] over the buttons b that change the cell = target - start   (mod states)

This is the linear system of Anderson and Feil, "Turning Lights Out with Linear Algebra" (Mathematics
Magazine, 1998).
"""

from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.lights_out import LightsOut
from gridproof.models.rules import Clicks

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values


class LightsOutModel(CpSatEncoding):
    """`model` is the CpModel, `clicks[button]` a button's number of clicks, and `total` their sum."""

    def __init__(self, puzzle: LightsOut) -> None:
        from ortools.sat.python.cp_model import LinearExpr

        super().__init__()
        self.puzzle = puzzle
        self.clicks = {
            button: self.model.new_int_var(0, puzzle.states - 1, f"click_{button}")
            for button in puzzle.buttons
        }
        self.cells = list(self.clicks.values())
        self.total = LinearExpr.sum(self.cells)
        self.__add_side_constraints()
        for cell, terms in self.__terms_by_cell().items():
            self.__add_equation(cell, terms)

    def decode(self, solver: "Values") -> Clicks:
        """Return the clicked buttons in rising order, each as often as it is clicked."""
        return tuple(button for button, clicks in self.clicks.items() for _ in range(solver.value(clicks)))

    def __add_side_constraints(self) -> None:
        """Say that clicks[b] <= `max_clicks_per_cell`, and that clicks[b] = 0 if b may not be clicked."""
        for button, clicks in self.clicks.items():
            cap = self.puzzle.most_clicks_on(button)
            if cap < self.puzzle.states - 1:  # otherwise the variable's range says it already
                self.model.add(clicks <= cap)

    def __terms_by_cell(self) -> "dict[int, list[IntVar]]":
        """Return, for each cell, the variables of the buttons that change it."""
        terms: dict[int, list[IntVar]] = {cell: [] for cell in self.puzzle.board.cells}
        for button, clicks in self.clicks.items():
            for cell in self.puzzle.effect(button):
                terms[cell].append(clicks)
        return terms

    def __add_equation(self, cell: int, terms: "list[IntVar]") -> None:
        """Say that sum(terms) = needed (mod states), where `needed` is the cell's target minus its start."""
        from ortools.sat.python.cp_model import LinearExpr

        states = self.puzzle.states
        needed = self.puzzle.steps_needed(cell)
        if states == 2:
            # xor(terms) = needed. CP-SAT's XOR always equals 1, so 1 - needed is added to both sides.
            self.model.add_bool_xor([*terms, self.model.new_constant(1 - needed)])
        else:
            # sum(terms) = needed + states * quotient. The quotient is how often the cell's state wraps round.
            largest_sum = len(terms) * (states - 1)
            quotient = self.model.new_int_var(0, largest_sum // states, f"quotient_{cell}")
            self.model.add(LinearExpr.sum(terms) == needed + states * quotient)
