"""The fast route: the kernel first, and clauses only for what it leaves open."""

from collections.abc import Iterator

from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.solvers.nonogram.line_logic import LineLogic
from gridproof.solvers.search import Search


class NativeSearch(Search[Nonogram]):
    engine = "native"

    def solutions(self) -> Iterator[Grid]:
        logic = LineLogic(self.puzzle, self.budget)
        self.line_solvable = logic.solved
        if logic.solved:
            yield logic.picture()
        elif reason := logic.why_impossible():
            self.why_none = reason
        else:
            from gridproof.solvers.nonogram.sat import SatSearch

            yield from SatSearch(self.puzzle.replace(givens=logic.picture()), self.budget).solutions()
