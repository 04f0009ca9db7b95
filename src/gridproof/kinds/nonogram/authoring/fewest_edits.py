"""The fewest edits that avoid every obstacle seen so far, by core-guided MaxSAT (python-sat's RC2).

There is a variable edit(cell, colour) for each possible edit, and these clauses:

- Each edit costs 1. The soft clause is: not edit(cell, colour).
- A cell has at most one edit: not edit(cell, a) or not edit(cell, b).
- For each obstacle, some cell of its zone is not as it was when the obstacle was seen.

If an optimal set of edits leaves no new obstacle, it is a smallest repair. Otherwise its size is a lower
bound. repair_problem.py defines edit, obstacle and zone.
"""

from functools import partial
from itertools import combinations

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from gridproof.kinds.nonogram.authoring.repair_problem import Edits, RepairProblem


class ConflictsExhausted(Exception):
    """The MaxSAT solver has reached its limit on conflicts."""


class _InterruptibleRC2(RC2):  # type: ignore[misc]
    """Raises after an interrupt, where RC2 would go on with a stale core, and so with a false bound."""

    def get_core(self) -> None:
        if self.oracle.get_status() is None:
            raise ConflictsExhausted
        super().get_core()


class FewestEdits:
    """Solves the MaxSAT problem again and again, as clauses are added.

    `max_conflicts` limits all the calls of `solve` together. None means no limit.
    """

    def __init__(self, problem: RepairProblem, max_conflicts: int | None) -> None:
        self._problem = problem
        self._colors = len(problem.keys)
        self._solver = _InterruptibleRC2(WCNF(), solver="glucose42")
        self._cells_in_formula: set[int] = set()
        if max_conflicts:
            self._solver.oracle.conf_budget(max_conflicts)

    def require_change(self, cells: list[int], edits: Edits) -> None:
        """Require from now on that at least one of these cells is not as it is under `edits`."""
        clause = []
        for cell in cells:
            variables = [self._variable(cell, color) for color in self._problem.colors_for_edit(cell)]
            if cell not in self._cells_in_formula:
                self._add_cell(cell, variables)
            if cell in edits:
                clause.append(-self._variable(cell, edits[cell]))  # the cell loses its edit
            else:
                clause.extend(variables)  # the cell gets any edit
        self._solver.add_clause(clause)

    def solve(self) -> dict[int, int] | None:
        """Return a smallest set of edits that meets all requirements, or None if no set does.

        Raise ConflictsExhausted if the solver gives up.
        """
        work = partial(self._solver.compute, expect_interrupt=True)
        model = self._problem.budget.supervise(work, self._solver.oracle.interrupt)
        self._problem.effort.add(200 + 2 * len(model or ()))
        if model is None:
            return None
        return dict(self._edit_of(literal) for literal in model if literal > 0)

    def _add_cell(self, cell: int, variables: list[int]) -> None:
        """Add the clauses by which each edit of a cell costs 1, and the cell has at most one."""
        self._cells_in_formula.add(cell)
        for variable in variables:
            self._solver.add_clause([-variable], weight=1)
        for one, other in combinations(variables, 2):
            self._solver.add_clause([-one, -other])

    def _variable(self, cell: int, color: int) -> int:
        """Return the number of the variable edit(cell, colour)."""
        return cell * self._colors + color + 1

    def _edit_of(self, variable: int) -> tuple[int, int]:
        """Return the cell and the colour that a variable stands for."""
        return divmod(variable - 1, self._colors)
