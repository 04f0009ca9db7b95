"""Lights Out as a CP-SAT model: one XOR for each cell, over the clicks that flip it.

The linear system is that of Anderson and Feil, "Turning Lights Out with Linear Algebra" (Mathematics
Magazine, 1998).
"""

from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.click_puzzles import LightsOut
from gridproof.models.puzzle import Clicks

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values


class LightsOutModel(CpSatEncoding):
    """`model` is the CpModel, `clicks[cell]` says whether a cell is clicked, and `total` is their sum."""

    def __init__(self, puzzle: LightsOut) -> None:
        from ortools.sat.python.cp_model import LinearExpr

        super().__init__()
        self.puzzle = puzzle
        self.clicks = {cell: self.model.new_bool_var(f"click_{cell}") for cell in puzzle.board.cells}
        self.cells = list(self.clicks.values())
        self.total = LinearExpr.sum(self.cells)
        flippers: dict[int, list[IntVar]] = {cell: [] for cell in puzzle.board.cells}
        for cell, click in self.clicks.items():
            if not puzzle.may_click(cell):
                self.model.add(click == 0)
            for other in puzzle.effect(cell):
                flippers[other].append(click)
        for cell, clicks in flippers.items():
            stays = (cell in puzzle.start) == (cell in puzzle.target)
            self.model.add_bool_xor([*clicks, self.model.new_constant(int(stays))])

    def decode(self, solver: "Values") -> Clicks:
        return tuple(cell for cell, click in self.clicks.items() if solver.value(click))
