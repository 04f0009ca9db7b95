"""The lightest vectors among an offset plus any sum of basis vectors: exactly, or between bounds."""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb

from gridproof import _kernel
from gridproof.kinds.lightsout.elimination import signatures_of, sum_of
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

MOST_DIMENSIONS = 40  # enumerating so many takes some minutes
_MOST_DIMENSIONS_BY_PARTS = 39  # it gives up after as much work as enumerating these
_QUICK_DIMENSIONS = 24
_CHUNK_RANK = 20
_MOST_TRIALS = 300_000
_FIRST_LIST = 16


class Coset:
    """`lower_bound` and `best` are true at all times. `count` is set once all the lightest are known."""

    def __init__(
        self, offset: int, basis: list[int], budget: Budget, parts: Callable[[], list[int]] = list
    ) -> None:
        """`parts` gives sets of cells, on each of which the basis may have a much lower rank."""
        self._offset, self._basis, self._budget, self._parts = offset, basis, budget, parts
        self._listed: list[int] = []
        self.lower_bound = 0
        self.best = offset
        self.count: int | None = None

    @property
    def is_proved(self) -> bool:
        return self.best.bit_count() == self.lower_bound

    def estimate(self) -> None:
        """Cheap work first: it settles a small basis, and gives bounds for a large one."""
        if len(self._basis) <= _QUICK_DIMENSIONS:
            self._enumerate(_FIRST_LIST)
            return
        self._signatures = signatures_of(self._basis, self._budget)
        self._try_information_sets()
        if self.count is None:
            self.lower_bound = max(self.lower_bound, self._chunked_bound())

    def settle(self) -> int:
        """The number of lightest vectors."""
        if self.count is None:
            self._try_parts()
        if self.count is None:
            if len(self._basis) > MOST_DIMENSIONS:
                raise Stopped(
                    f"there are 2^{len(self._basis)} solutions to compare; the limit is 2^{MOST_DIMENSIONS}"
                )
            self._enumerate(_FIRST_LIST)
        assert self.count is not None
        return self.count

    def lightest(self, number: int) -> int:
        """One of the lightest vectors, by its number from 0. They must have been counted."""
        if number >= len(self._listed):
            self._enumerate(max(number + 1, 64 * len(self._listed)))
        return self._listed[number]

    def _enumerate(self, most_listed: int) -> None:
        self._budget.report(f"comparing 2^{len(self._basis)} solutions")
        found = self._lightest_sums(signatures_of(self._basis, self._budget), len(self._basis), most_listed)
        self._conclude([self._offset ^ sum_of(self._basis, chosen) for chosen in found.sums], found.count)

    def _try_parts(self) -> None:
        from gridproof.kinds.lightsout.by_parts import lightest_by_parts

        effort = 2 ** min(len(self._basis), _MOST_DIMENSIONS_BY_PARTS)
        for bound, lightest in lightest_by_parts(
            self._offset, self._basis, self._parts(), self._budget, effort
        ):
            self.best = min(self.best, *lightest, key=int.bit_count)
            self.lower_bound = max(self.lower_bound, min(bound, self.best.bit_count()))
            if bound > self.best.bit_count():
                self._conclude(sorted(lightest), len(lightest))

    def _conclude(self, lightest: list[int], count: int) -> None:
        self._listed, self.count, self.best = lightest, count, lightest[0]
        self.lower_bound = self.best.bit_count()

    def _lightest_sums(
        self, signatures: dict[int, int], dimension: int, most_listed: int
    ) -> _kernel.Lightest:
        offset = [self._offset >> place & 1 for place in signatures]
        return _kernel.lightest_sums(
            list(signatures.values()), offset, dimension, most_listed, self._budget.terminator()
        )

    def _chunked_bound(self) -> int:
        """Cuts the cells into chunks of low rank, and lets each choose its own lightest sum."""
        bound, chunk, pivots = 0, dict[int, int](), dict[int, tuple[int, int]]()
        for place, signature in self._signatures.items():
            if len(pivots) == _CHUNK_RANK and _coordinates(signature, pivots)[0]:
                bound += self._lightest_sums(chunk, len(pivots), 0).weight
                chunk, pivots = {}, {}
            rest, chunk[place] = _coordinates(signature, pivots)
            if rest:
                pivots[rest.bit_length()] = rest, 1 << len(pivots)
                chunk[place] |= pivots[rest.bit_length()][1]
        return bound + self._lightest_sums(chunk, len(pivots), 0).weight

    def _try_information_sets(self) -> None:
        """Brouwer and Zimmermann's method, which settles a lightly scrambled board of any nullity.

        An information set is as many cells as there are basis vectors, whose values fix the whole vector.
        A vector that is missed has over `ones` ones in each of the disjoint sets.
        """
        sets = list(self._information_sets())
        lightest = {self.best}
        for ones in range(len(self._basis) + 1):
            if len(sets) * comb(len(self._basis), ones) > _MOST_TRIALS:
                return
            for offset, basis in sets:
                for chosen in combinations(basis, ones):
                    self._budget.check()
                    vector = offset
                    for added in chosen:
                        vector ^= added
                    if vector.bit_count() < self.best.bit_count():
                        self.best, lightest = vector, set()
                    if vector.bit_count() == self.best.bit_count():
                        lightest.add(vector)
            missed = len(sets) * (ones + 1)
            if self.best.bit_count() < missed:
                self._conclude(sorted(lightest), len(lightest))
                return
            self.lower_bound = missed

    def _information_sets(self) -> Iterator[tuple[int, list[int]]]:
        """For each set, the vector that is zero on it, and a basis with a single one in it each."""
        offset, basis, used = self._offset, list(self._basis), 0
        while True:
            for at in range(len(basis)):
                self._budget.check()
                vector = basis[at]
                if not (free := vector & ~used):
                    return
                pivot = 1 << free.bit_length() - 1
                basis = [
                    other ^ vector if other & pivot and i != at else other for i, other in enumerate(basis)
                ]
                offset ^= vector if offset & pivot else 0
                used |= pivot
            yield offset, basis


def _coordinates(vector: int, pivots: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """What is left of `vector` after taking pivots away, and which pivots those were."""
    taken = 0
    while pivot := pivots.get(vector.bit_length()):
        vector, taken = vector ^ pivot[0], taken ^ pivot[1]
    return vector, taken
