"""The default engine for Lights Out: elimination, and then a search for the lightest solutions.

Elimination gives either a witness that there is no solution, or all the solutions as a product of independent
cosets. A shortest solution takes a lightest vector from each coset. So the minimum is the sum of their least
weights, and the number of shortest solutions is the product of their numbers of lightest vectors.

__init__.py defines witness, coset, weight and cap.
"""

from collections import Counter
from collections.abc import Iterator
from math import ceil, inf, prod

from gridproof.core.result import InternalFault
from gridproof.core.search import Search
from gridproof.kinds.lightsout.system import SolvedSystem, solve_system
from gridproof.models.lights_out import LightsOut
from gridproof.models.rules import Clicks

_MOST_CELLS_IN_A_REASON = 40  # the cells of a larger witness are not listed in the sentence


class NativeSearch(Search[LightsOut]):
    """Finds and counts the shortest solutions by linear algebra."""

    engine = "native"
    counts_without_listing = True
    _system: SolvedSystem  # set when the first solution is asked for

    def solutions(self) -> Iterator[Clicks]:
        self.lower_bound = 0
        self._system = solve_system(self.puzzle, self.budget)
        if self._system.witness is not None:
            self._record_witness(self._system.witness)
            return
        try:
            has_solution = self._prove_least_weights()
        finally:  # a search that is stopped by a limit reports its bounds too
            self._record_bounds()
        if not has_solution:
            self.why_none = f"every solution has more clicks on some {self.puzzle.button_word} than the cap"
            return
        first = self.best
        assert first is not None
        yield first  # before counting, which can take much longer
        for number in range(self.count()):
            clicks = self._nth_solution(number)
            if clicks != first:
                yield clicks

    def count(self, enough: float = inf) -> int:
        return prod(coset.count_lightest() for coset in self._system.cosets)

    def _prove_least_weights(self) -> bool:
        """Find a lightest vector of each coset. Return False if some coset has none that keeps the cap."""
        cosets = self._system.cosets
        for coset in cosets:
            coset.find_quick_bounds()
        for coset in sorted(cosets, key=lambda coset: not coset.is_proved):  # the hard ones come last
            has_lightest = coset.best is not None and coset.is_proved
            if not has_lightest and coset.count_lightest() == 0:
                return False
        return True

    def _record_bounds(self) -> None:
        """Set `best` and `lower_bound` from what is known of the cosets."""
        cosets = self._system.cosets
        vectors = [coset.best for coset in cosets if coset.best is not None]
        self.best = self._system.as_clicks(sum(vectors)) if len(vectors) == len(cosets) else None
        self.lower_bound = sum(coset.lower_bound for coset in cosets)
        # Once the bounds meet, no other lower bound can be higher, so the covering bound is skipped.
        if self.best is None or self.lower_bound < len(self.best):
            self.lower_bound = max(self.lower_bound, _covering_bound(self.puzzle))

    def _nth_solution(self, number: int) -> Clicks:
        """Return a shortest solution by its number, which has a mixed-radix digit for each coset."""
        vectors = []
        for coset in self._system.cosets:
            number, digit = divmod(number, coset.count_lightest())
            vectors.append(coset.nth_lightest(digit))
        return self._system.as_clicks(sum(vectors))

    def _record_witness(self, witness: Clicks) -> None:
        """Check a witness, and keep it as the reason that there is no solution."""
        if fault := self.puzzle.fault_in_witness(witness):
            raise InternalFault(f"the parity witness is wrong: {fault}")
        self.witness = witness
        self.why_none = _explain_witness(self.puzzle, witness)


def _covering_bound(puzzle: LightsOut) -> int:
    """Return the steps that all the cells must be moved on, divided by the most that one click moves."""
    most_moved_by_a_click = max(1, *(len(puzzle.effect(button)) for button in puzzle.buttons))
    return ceil(sum(map(puzzle.steps_needed, puzzle.board.cells)) / most_moved_by_a_click)


def _explain_witness(puzzle: LightsOut, witness: Clicks) -> str:
    """Say in one sentence why a witness rules out every solution."""
    cells = _name_cells(witness)
    if puzzle.states == 2:
        return f"every allowed click flips an even number of {cells}, but an odd number of them must change"
    start_sum = sum(map(puzzle.start.state_of, witness)) % puzzle.states
    target_sum = sum(map(puzzle.target.state_of, witness)) % puzzle.states
    return (
        f"no allowed click changes the sum of {cells} modulo {puzzle.states}, "
        f"but it is {start_sum} at the start and {target_sum} in the target"
    )


def _name_cells(witness: Clicks) -> str:
    repeats = Counter(witness)
    if len(repeats) > _MOST_CELLS_IN_A_REASON:
        return f"the {len(repeats):,} cells of the witness"
    names = [f"{cell} ({times} times)" if times > 1 else str(cell) for cell, times in repeats.items()]
    return f"the cells {', '.join(names)}"
