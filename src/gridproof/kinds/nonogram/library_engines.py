"""The `sat` and `cpsat` engines, which hand the whole puzzle to a library.

They take no deduction from the C++ kernel, so their verdicts are independent of the native engine's.
"""

from collections.abc import Iterator

from gridproof.core.cpsat_search import CpSatSearch
from gridproof.core.sat_search import SatSearch
from gridproof.core.search import Search
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Solution


class _ReportsLineLogic(Search[Nonogram]):
    """Runs line logic only to fill in the result's `line_solvable` and reason. It decides nothing here."""

    def solutions(self) -> Iterator[Solution]:
        logic = LineLogic(self.puzzle, self.budget)
        self.line_solvable = logic.solved
        if reason := logic.why_impossible():
            self.why_none = reason
        return super().solutions()


class NonogramSatSearch(_ReportsLineLogic, SatSearch[Nonogram]):
    """Solves the puzzle's clauses with a SAT solver from python-sat."""


class NonogramCpSatSearch(_ReportsLineLogic, CpSatSearch[Nonogram]):
    """Solves the puzzle's model with the CP-SAT solver of OR-Tools."""
