"""Elimination finds all the solutions at once, and the kernel finds those with the fewest clicks."""

from collections import Counter
from collections.abc import Iterator
from math import inf, prod

from gridproof.core.result import InternalFault
from gridproof.core.search import Search
from gridproof.kinds.lightsout.system import system_of
from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks

_CELLS_IN_A_REASON = 40


class NativeSearch(Search[LightsOut]):
    engine = "native"
    counts_without_listing = True

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        witness, self._cosets, self._as_clicks = system_of(self.puzzle, self.budget)
        if witness is not None:
            self._explain(witness)
            return
        try:
            for coset in self._cosets:
                coset.estimate()
            for coset in sorted(self._cosets, key=lambda coset: not coset.is_proved):
                if (coset.best is None or not coset.is_proved) and coset.settle() == 0:
                    self.why_none = (
                        f"every solution has more clicks on some {self.puzzle.button_word} than the cap"
                    )
                    return
        finally:  # also if a limit cuts in
            choices = [coset.best for coset in self._cosets if coset.best is not None]
            self.best = self._as_clicks(sum(choices)) if len(choices) == len(self._cosets) else None
            self.lower_bound = sum(coset.lower_bound for coset in self._cosets)
            if self.best is None or self.lower_bound < len(self.best):
                self.lower_bound = max(self.lower_bound, self._covering_bound())
        assert self.best is not None
        yield (first := self.best)
        for number in range(self.count()):
            if (clicks := self._solution(number)) != first:
                yield clicks

    def count(self, enough: float = inf) -> int:
        return prod(coset.settle() for coset in self._cosets)

    def _covering_bound(self) -> int:
        """Each cell must be moved on so often, and a click moves only so many."""
        puzzle = self.puzzle
        reach = max(1, *(len(puzzle.effect(button)) for button in puzzle.buttons))
        return -(-sum(map(puzzle.steps_needed, puzzle.board.cells)) // reach)

    def _solution(self, number: int) -> Clicks:
        choices = []
        for coset in self._cosets:
            number, own = divmod(number, coset.settle())
            choices.append(coset.lightest(own))
        return self._as_clicks(sum(choices))

    def _explain(self, witness: Clicks) -> None:
        if fault := self.puzzle.fault_in_witness(witness):
            raise InternalFault(f"the parity witness is wrong: {fault}")
        self.witness, weights, states = witness, Counter(witness), self.puzzle.states
        listed = ", ".join(
            f"{cell} ({times} times)" if times > 1 else str(cell) for cell, times in weights.items()
        )
        is_short = len(weights) <= _CELLS_IN_A_REASON
        cells = f"the cells {listed}" if is_short else f"the {len(weights):,} cells of the witness"
        if states == 2:
            self.why_none = (
                f"every allowed click flips an even number of {cells}, but an odd number of them must change"
            )
        else:
            start, target = (
                sum(map(end.state_of, witness)) % states for end in (self.puzzle.start, self.puzzle.target)
            )
            self.why_none = (
                f"no allowed click changes the sum of {cells} modulo {states}, "
                f"but it is {start} at the start and {target} in the target"
            )
