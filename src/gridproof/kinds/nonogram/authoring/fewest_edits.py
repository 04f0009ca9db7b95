"""The fewest edits that avoid every obstacle seen so far, by core-guided MaxSAT (python-sat's RC2).

If those edits leave no new obstacle, they are a smallest repair. Otherwise their number is a lower bound.
"""

from functools import partial
from itertools import combinations

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from gridproof.kinds.nonogram.authoring.canvas import Canvas, Edits


class TooHard(Exception):
    """The solver's allowance of conflicts is used up."""


class _Solver(RC2):  # type: ignore[misc]
    def get_core(self) -> None:
        # After an interrupt RC2 would go on with a stale core, and so with a false bound.
        if self.oracle.get_status() is None:
            raise TooHard
        super().get_core()


class FewestEdits:
    def __init__(self, canvas: Canvas, conflicts: int | None) -> None:
        self._canvas, self._colors = canvas, len(canvas.keys)
        self._solver = _Solver(WCNF(), solver="glucose42")
        self._known_cells: set[int] = set()
        if conflicts:
            self._solver.oracle.conf_budget(conflicts)

    def forbid(self, cells: list[int], edits: Edits) -> None:
        """From now on, `cells` must not be as they are under `edits`."""
        clause = []
        for cell in cells:
            variables = self._variables(cell)
            clause += [-self._variable(cell, edits[cell])] if cell in edits else variables
        self._solver.add_clause(clause)

    def smallest(self) -> dict[int, int] | None:
        """None if nothing is left to try. Raises TooHard."""
        work = partial(self._solver.compute, expect_interrupt=True)
        model = self._canvas.budget.supervise(work, self._solver.oracle.interrupt)
        self._canvas.effort += 200 + 2 * len(model or ())
        return (
            None
            if model is None
            else dict(divmod(literal - 1, self._colors) for literal in model if literal > 0)
        )

    def _variable(self, cell: int, color: int) -> int:
        return cell * self._colors + color + 1

    def _variables(self, cell: int) -> list[int]:
        variables = [self._variable(cell, color) for color in self._canvas.choices(cell)]
        if cell not in self._known_cells:
            self._known_cells.add(cell)
            for variable in variables:
                self._solver.add_clause([-variable], weight=1)
            for one, other in combinations(variables, 2):
                self._solver.add_clause([-one, -other])
        return variables
