"""The engines that hand the whole puzzle to a library, and take no deduction from the kernel."""

from collections.abc import Iterator

from gridproof.core.cpsat_search import CpSatSearch
from gridproof.core.sat_search import SatSearch
from gridproof.core.search import Search
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Solution


class _Described(Search[Nonogram]):
    def solutions(self) -> Iterator[Solution]:
        logic = LineLogic(self.puzzle, self.budget)  # only for the record's words; it decides nothing here
        self.line_solvable = logic.solved
        self.why_none = logic.why_impossible() or self.why_none
        return super().solutions()


class NonogramSatSearch(_Described, SatSearch[Nonogram]):
    pass


class NonogramCpSatSearch(_Described, CpSatSearch[Nonogram]):
    pass
