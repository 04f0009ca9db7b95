"""The kernel lists the multisets that work, guided by a table of what the parities alone would cost."""

from gridproof import _kernel
from gridproof.result import Cause
from gridproof.solvers.budget import Stopped
from gridproof.solvers.mudcraft import bounds
from gridproof.solvers.mudcraft.layout import board_layout
from gridproof.solvers.mudcraft.multisets import MultisetSearch
from gridproof.solvers.mudcraft.orders import interleavings

_QUICK_CELLS, _QUICK_STATES = 64, 10**7  # within these, the exact answer comes sooner than a bound is worth
_TABLE_SHARE = 0.7  # of the memory limit, at two bytes a state
_ROUNDS = (
    (2, 200),
    (4, 1000),
    (6, 5000),
    (8, 25_000),
)  # a band's thickness, and annealing moves for each cell


class NativeSearch(MultisetSearch):
    engine = "native"
    _search: _kernel.MultisetSearch | None = None

    def prepare(self) -> bool:
        puzzle, budget = self.puzzle, self.budget
        layout = self._layout = board_layout(puzzle.board)
        searchable = 2 * layout.states <= _TABLE_SHARE * budget.memory_limit * 2**20
        if puzzle.board.size > _QUICK_CELLS or layout.states > _QUICK_STATES:
            self.lower_bound = bounds.covering_bound(puzzle)
            self._shorten(moves_per_cell=10)
            for thickness, moves_per_cell in _ROUNDS[: 2 if searchable else None]:
                if (bound := bounds.banded_bound(puzzle, thickness, budget)) is None:
                    return False
                self.lower_bound = max(self.lower_bound, bound)
                self._shorten(moves_per_cell)
                if self.best is not None and len(self.best) == self.lower_bound:
                    break
        if searchable:
            self._search = _kernel.MultisetSearch(layout.task(puzzle), budget.pulse())
            if self._search.parity_minimum() == _kernel.IMPOSSIBLE:
                return False
            self.lower_bound = max(self.lower_bound, self._search.parity_minimum())
        return True

    def enumerate(self, clicks: int) -> bool:
        if clicks == 0 and self.puzzle.start == self.puzzle.target:
            self.wants_more({}, 1)
            return True
        if self._search is None:
            limit = self.budget.memory_limit
            raise Stopped(
                f"the board is too wide for an exact search within the memory limit of {limit:g} MB",
                Cause.MEMORY,
            )

        def visit(times: list[int], groups: list[tuple[int, int]]) -> bool:
            multiset = {
                cell: number for cell, number in zip(self._layout.cells, times, strict=True) if number
            }
            return self.wants_more(multiset, interleavings(groups))

        return self._search.enumerate(clicks, visit, self.budget.pulse())

    def _shorten(self, moves_per_cell: int) -> None:
        self.budget.report(f"at least {self.lower_bound:,} clicks; looking for better bounds")
        clicks = bounds.short_sequence(self.puzzle, moves_per_cell, self.budget)
        if clicks is not None and (self.best is None or len(clicks) < len(self.best)):
            self.best = clicks
