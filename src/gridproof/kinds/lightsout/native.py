"""Elimination finds all the solutions at once, and the kernel finds those of least Hamming weight."""

from collections.abc import Iterator
from functools import cache, partial
from math import inf, prod

from gridproof.core.result import InternalFault
from gridproof.core.search import Search
from gridproof.kinds.lightsout.elimination import Elimination, as_cells, independent_parts, sublattices
from gridproof.kinds.lightsout.lightest import Coset
from gridproof.models.click_puzzles import LightsOut
from gridproof.models.puzzle import Clicks

_CELLS_IN_A_REASON = 40


class NativeSearch(Search[LightsOut]):
    engine = "native"
    counts_without_listing = True

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        system = Elimination(self.puzzle, self.budget)
        if system.solution is None:
            self._explain(as_cells(system.witness or 0))
            return
        parts = independent_parts(system.null_basis)
        self._forced = system.solution & ~sum(support for support, _ in parts)
        lattices = cache(partial(sublattices, self.puzzle))
        self._cosets = [
            Coset(system.solution & support, basis, self.budget, lattices) for support, basis in parts
        ]
        try:
            for coset in self._cosets:
                coset.estimate()
            for coset in self._cosets:
                if not coset.is_proved:
                    coset.settle()
        finally:  # also if a limit cuts in
            first = self.best = as_cells(self._forced + sum(coset.best for coset in self._cosets))
            self.lower_bound = self._forced.bit_count() + sum(coset.lower_bound for coset in self._cosets)
        yield first
        for number in range(self.count()):
            if (clicks := self._solution(number)) != first:
                yield clicks

    def count(self, enough: float = inf) -> int:
        return prod(coset.settle() for coset in self._cosets)

    def _solution(self, number: int) -> Clicks:
        clicks = self._forced
        for coset in self._cosets:
            number, own = divmod(number, coset.settle())
            clicks |= coset.lightest(own)
        return as_cells(clicks)

    def _explain(self, witness: tuple[int, ...]) -> None:
        if fault := self.puzzle.fault_in_witness(witness):
            raise InternalFault(f"the parity witness is wrong: {fault}")
        self.witness = witness
        listed = ", ".join(map(str, witness))
        cells = (
            f"the cells {listed}"
            if len(witness) <= _CELLS_IN_A_REASON
            else f"the {len(witness):,} cells of the witness"
        )
        self.why_none = (
            f"every allowed click flips an even number of {cells}, but an odd number of them must change"
        )
