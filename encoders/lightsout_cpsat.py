"""Lights Out as a CP-SAT model: one equation for each cell, over the clicks that change it.

The linear system is that of Anderson and Feil, "Turning Lights Out with Linear Algebra" (Mathematics
Magazine, 1998).
"""

from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values


class LightsOutModel(CpSatEncoding):
    """`model` is the CpModel, `clicks[cell]` says how often a cell is clicked, and `total` is their sum."""

    def __init__(self, puzzle: LightsOut) -> None:
        from ortools.sat.python.cp_model import LinearExpr

        super().__init__()
        self.puzzle, model, states = puzzle, self.model, puzzle.states
        self.clicks = {
            button: model.new_int_var(0, states - 1, f"click_{button}") for button in puzzle.buttons
        }
        self.cells = list(self.clicks.values())
        self.total = LinearExpr.sum(self.cells)
        changers: dict[int, list[IntVar]] = {cell: [] for cell in puzzle.board.cells}
        for button, clicks in self.clicks.items():
            if (most := puzzle.most_clicks_on(button)) < states - 1:
                model.add(clicks <= most)
            for cell in puzzle.effect(button):
                changers[cell].append(clicks)
        for cell, own in changers.items():
            if states == 2:  # CP-SAT's XOR says that an odd number of its literals hold
                model.add_bool_xor([*own, model.new_constant(1 - puzzle.steps_needed(cell))])
            else:
                circles = model.new_int_var(0, len(own) * (states - 1) // states, f"circles_{cell}")
                model.add(LinearExpr.sum(own) == puzzle.steps_needed(cell) + states * circles)

    def decode(self, solver: "Values") -> Clicks:
        return tuple(button for button, clicks in self.clicks.items() for _ in range(solver.value(clicks)))
