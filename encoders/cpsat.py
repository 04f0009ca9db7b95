"""The base class of the encoders for CP-SAT, the constraint solver of OR-Tools.

CP-SAT has integer variables as well as Boolean ones. The encoders use this much of its notation:

    ~b                                  not b
    add(x < y).only_enforce_if([a, b])  a and b -> x < y
    add_implication(a, b)               a -> b
    add_bool_or([a, b, c])              a or b or c; with no literals, it can never be satisfied
    add_bool_xor([a, b, c])             a xor b xor c = 1: an odd number of the literals hold
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gridproof.models.rules import Solution, as_solution

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback, IntVar, LinearExpr

    # What a solution is read from: a solver that has finished, or its callback during the search.
    Values = CpSolver | CpSolverSolutionCallback


class CpSatEncoding:
    """A puzzle as a CpModel, which is in the attribute `model` and has no objective."""

    cells: "Sequence[IntVar]"  # the variables that make up a solution; the others are auxiliary
    total: "LinearExpr"  # the length of a solution, if the puzzle seeks the shortest

    def __init__(self) -> None:
        from ortools.sat.python import cp_model  # it takes most of a second, and SAT users never need it

        self.model = cp_model.CpModel()

    def decode(self, solver: "Values") -> Any:
        """Return the solution that the solver holds."""
        raise NotImplementedError

    def solution_in(self, solver: "Values") -> Solution:
        """Return the solver's solution in a form that can be checked, compared and hashed."""
        return as_solution(self.decode(solver))
