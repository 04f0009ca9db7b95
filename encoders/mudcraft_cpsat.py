"""Mudcraft as a CP-SAT parity model of how often each cell is clicked.

A cell that is never clicked ends as its start value XOR the parity of its neighbours' clicks. What a clicked
cell ends as depends on the order, which this model leaves out: every shortest solution's multiset of clicks
is a solution here, but some solutions here have no order that works.
"""

from typing import TYPE_CHECKING

from gridproof.models.click_puzzles import MudcraftPuzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback, IntVar


class MudcraftParityModel:
    """`model` is the CpModel, `clicks[cell]` a cell's number of clicks, and `total` their sum.

    Each other variable is a function of `clicks`, so enumeration meets each multiset exactly once.
    """

    def __init__(self, puzzle: MudcraftPuzzle) -> None:
        from ortools.sat.python import cp_model  # takes most of a second, and SAT users never need it

        self.puzzle = puzzle
        self.model = cp_model.CpModel()
        self.clicks: dict[int, IntVar] = {}
        self._odd: dict[int, IntVar] = {}
        self._clicked: dict[int, IntVar] = {}
        for cell in puzzle.board.cells:
            self._add_clicks(cell)
        for cell in puzzle.board.cells:
            self._add_parity(cell)
        self.total = cp_model.LinearExpr.sum(list(self.clicks.values()))

    def decode(self, solver: "CpSolver | CpSolverSolutionCallback") -> dict[int, int]:
        """The multiset that the solver holds: the number of clicks on each clicked cell."""
        return {cell: times for cell, variable in self.clicks.items() if (times := solver.value(variable))}

    def _add_clicks(self, cell: int) -> None:
        model, most = self.model, self.puzzle.most_clicks_on(cell)
        clicks = self.clicks[cell] = model.new_int_var(0, most, f"clicks_{cell}")
        odd = self._odd[cell] = model.new_bool_var(f"odd_{cell}")
        clicked = self._clicked[cell] = model.new_bool_var(f"clicked_{cell}")
        model.add(clicks == odd + 2 * model.new_int_var(0, most // 2, f"pairs_{cell}"))
        model.add(clicks >= 1).only_enforce_if(clicked)
        model.add(clicks == 0).only_enforce_if(~clicked)

    def _add_parity(self, cell: int) -> None:
        model, puzzle, near = self.model, self.puzzle, self.puzzle.board.neighbours(cell)
        wrong = model.new_bool_var(f"wrong_unless_clicked_{cell}")
        differs = (cell in puzzle.start) != (cell in puzzle.target)
        # CP-SAT's XOR says that an odd number of its literals hold.
        model.add_bool_xor([*(self._odd[other] for other in near), wrong if differs else ~wrong])
        model.add_implication(wrong, self._clicked[cell])
        if cell not in puzzle.target:  # a later click beside it must turn it back to mud
            model.add_bool_or([~self._clicked[cell], *(self._clicked[other] for other in near)])
