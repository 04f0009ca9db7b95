"""What every CP-SAT encoder has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gridproof.models.puzzle import Solution, as_solution

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback, IntVar, LinearExpr

    Values = CpSolver | CpSolverSolutionCallback


class CpSatEncoding:
    """`model` is a CpModel with no objective, and `cells` are those of its variables that make up a solution.

    If the puzzle seeks the shortest solution, `total` is an expression for a solution's length.
    """

    cells: "Sequence[IntVar]"
    total: "LinearExpr"

    def __init__(self) -> None:
        from ortools.sat.python import cp_model  # it takes most of a second, and SAT users never need it

        self.model = cp_model.CpModel()

    def decode(self, solver: "Values") -> Any:
        """The solution that the solver holds."""
        raise NotImplementedError

    def solution_in(self, solver: "Values") -> Solution:
        return as_solution(self.decode(solver))
