"""The lightest vectors of a coset over GF(2): exactly if possible, and otherwise between bounds.

A coset of dimension d has 2^d vectors. If d is small, the kernel simply weighs them all. For a larger d,
these methods are tried in turn, until one of them has found all the lightest vectors:

1. information sets, which succeed if the lightest vectors are very light, and otherwise give bounds;
2. the search in `by_parts`, which succeeds on most grids up to d = 64;
3. weighing all the vectors, up to `MOST_DIMENSIONS`.

__init__.py defines coset, offset and weight, and elimination.py defines signature.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb

from gridproof.core.kernel import terminator_for
from gridproof.kinds.lightsout.elimination import signatures_of, sum_of
from gridproof.kinds.lightsout.inner_loops import MinWeightSums, min_weight_sums
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

MOST_DIMENSIONS = 40  # weighing all the vectors of such a coset takes some minutes
_QUICK_DIMENSIONS = 24  # up to here, weighing them all is quicker than any other method
_MOST_TRIALS = 300_000  # vectors in one round of the information sets
_CHUNK_RANK = 20  # of the basis on each chunk of cells, in `_bound_by_chunks`

# The search by parts gives up after 1/16 of the work of weighing all the vectors, since its estimates
# are too low if very many vectors tie. It also gives up after a fixed effort, which takes some minutes.
_LEAST_GAIN_BY_PARTS = 16
_MOST_EFFORT_BY_PARTS = 2**38

# Only the first few of the lightest vectors are listed. If more are wanted, the search is run again.
_FIRST_LIST_LENGTH = 16
_FIRST_LIST_LENGTH_BY_PARTS = 1024  # that search can take minutes
_LIST_GROWTH = 64


class Coset:
    """Searches `offset` plus the sums of `basis` for the lightest vectors. It is a `system.Coset`.

    `find_sublattices` is called if the search in `by_parts` is needed, and gives that search its parts:
    disjoint sets of cells, on each of which the basis may have a much lower rank.
    """

    def __init__(
        self, offset: int, basis: list[int], budget: Budget, find_sublattices: Callable[[], list[int]]
    ) -> None:
        self._offset = offset
        self._basis = basis
        self._budget = budget
        self._find_sublattices = find_sublattices
        self._count: int | None = None  # of the lightest vectors, once all are known
        self._listed: list[int] = []  # the first few of them
        self._is_counted_by_parts = False
        self.lower_bound = 0
        self.best = offset

    @property
    def is_proved(self) -> bool:
        """Whether no vector is lighter than `best`."""
        return self.best.bit_count() == self.lower_bound

    def find_quick_bounds(self) -> None:
        """Do the cheap work, which solves a small coset and gives bounds for a large one."""
        if len(self._basis) <= _QUICK_DIMENSIONS:
            self._weigh_all(_FIRST_LIST_LENGTH)
            return
        self._search_information_sets()
        if self._count is None:
            self.lower_bound = max(self.lower_bound, self._bound_by_chunks())

    def count_lightest(self) -> int:
        """Finish the search, and return the number of lightest vectors."""
        if self._count is None:
            self._search_by_parts(_FIRST_LIST_LENGTH_BY_PARTS)
        if self._count is None:
            if len(self._basis) > MOST_DIMENSIONS:
                raise Stopped(
                    f"there are 2^{len(self._basis)} solutions to compare; the limit is 2^{MOST_DIMENSIONS}"
                )
            self._weigh_all(_FIRST_LIST_LENGTH)
        assert self._count is not None
        return self._count

    def nth_lightest(self, number: int) -> int:
        """Return one of the lightest vectors, by its number from 0. They must have been counted."""
        if number >= len(self._listed):
            search_again = self._search_by_parts if self._is_counted_by_parts else self._weigh_all
            search_again(max(number + 1, _LIST_GROWTH * len(self._listed)))
        return self._listed[number]

    def _record_lightest(self, listed: list[int], count: int) -> None:
        """Record the final result: how many vectors are lightest, and some or all of them."""
        self._listed = listed
        self._count = count
        self.best = listed[0]
        self.lower_bound = self.best.bit_count()

    def _weigh_all(self, most_listed: int) -> None:
        """Weigh every vector of the coset."""
        self._budget.report(f"comparing 2^{len(self._basis)} solutions")
        signatures = signatures_of(self._basis, self._budget)
        lightest = self._min_weight_sums(signatures, len(self._basis), most_listed)
        vectors = [self._offset ^ sum_of(self._basis, selection) for selection in lightest.sums]
        self._record_lightest(vectors, lightest.count)

    def _min_weight_sums(self, signatures: dict[int, int], dimension: int, most_listed: int) -> MinWeightSums:
        """Find the sums of basis vectors that make the offset lightest on the cells in `signatures`."""
        offset_bits = [(self._offset >> index) & 1 for index in signatures]
        return min_weight_sums(
            list(signatures.values()), offset_bits, dimension, most_listed, terminator_for(self._budget)
        )

    def _search_by_parts(self, most_listed: int) -> None:
        """Improve the bounds with `lightest_by_parts`, and record the result if it finishes."""
        from gridproof.kinds.lightsout.by_parts import lightest_by_parts

        sublattices = self._find_sublattices()
        if not sublattices:
            return
        effort = min(2 ** len(self._basis) // _LEAST_GAIN_BY_PARTS, _MOST_EFFORT_BY_PARTS)
        steps = lightest_by_parts(self._offset, self._basis, sublattices, most_listed, self._budget, effort)
        for bound_on_unseen, weight, ties, lightest in steps:
            self.best = min([self.best, *lightest[:1]], key=int.bit_count)
            self.lower_bound = max(self.lower_bound, min(bound_on_unseen, weight))
            if bound_on_unseen > weight:
                self._record_lightest(lightest, ties)
                self._is_counted_by_parts = True

    def _bound_by_chunks(self) -> int:
        """Return a lower bound: cut the cells into chunks, and let each choose its own lightest sum.

        A chunk takes cells until its signatures would exceed the rank `_CHUNK_RANK`, so its sums are few.
        """
        bound = 0
        span = _Span()
        chunk: dict[int, int] = {}  # the signatures of its cells, as coordinates in `span`
        for index, signature in signatures_of(self._basis, self._budget).items():
            if span.rank == _CHUNK_RANK and signature not in span:
                bound += self._min_weight_sums(chunk, span.rank, most_listed=0).weight
                span = _Span()
                chunk = {}
            chunk[index] = span.add(signature)
        return bound + self._min_weight_sums(chunk, span.rank, most_listed=0).weight

    def _search_information_sets(self) -> None:
        """Run Brouwer and Zimmermann's method, which solves a lightly scrambled board of any nullity.

        An *information set* is d cells whose values determine the whole vector. Round w tries every vector
        that has w ones in some set. A vector that is still unseen has more than w ones in each of the
        disjoint sets, so the search is finished once the best vector weighs less than sets * (w + 1).
        """
        forms = list(self._systematic_forms())
        lightest_seen = {self.best}
        for ones in range(len(self._basis) + 1):
            if len(forms) * comb(len(self._basis), ones) > _MOST_TRIALS:
                return
            for offset, basis in forms:
                for summands in combinations(basis, ones):
                    self._budget.check()
                    vector = offset
                    for summand in summands:
                        vector ^= summand
                    if vector.bit_count() < self.best.bit_count():
                        self.best = vector
                        lightest_seen = {vector}
                    elif vector.bit_count() == self.best.bit_count():
                        lightest_seen.add(vector)
            bound_on_unseen = len(forms) * (ones + 1)
            if self.best.bit_count() < bound_on_unseen:
                self._record_lightest(sorted(lightest_seen), len(lightest_seen))
                return
            self.lower_bound = bound_on_unseen

    def _systematic_forms(self) -> Iterator[tuple[int, list[int]]]:
        """Yield an offset and a basis of this coset for each of several disjoint information sets.

        The offset is zero on the set, and each basis vector has a single one in it. They come from
        Gauss-Jordan elimination, with pivots among the cells that no earlier set has used.
        """
        offset = self._offset
        basis = self._basis
        used_cells = 0
        while True:
            for row in range(len(basis)):
                self._budget.check()
                vector = basis[row]
                unused_cells = vector & ~used_cells
                if not unused_cells:
                    return
                pivot = 1 << (unused_cells.bit_length() - 1)
                used_cells |= pivot
                basis = [other ^ vector if other & pivot else other for other in basis]
                basis[row] = vector
                if offset & pivot:
                    offset ^= vector
            yield offset, basis


class _Span:
    """The span of the vectors that have been added, with a basis in echelon form."""

    def __init__(self) -> None:
        self._basis: dict[int, tuple[int, int]] = {}  # by its highest bit: a vector, and its number

    @property
    def rank(self) -> int:
        return len(self._basis)

    def __contains__(self, vector: int) -> bool:
        remainder, _ = self._reduce(vector)
        return remainder == 0

    def add(self, vector: int) -> int:
        """Add a vector, and return its coordinates: bit i is set if basis vector i is among its summands."""
        remainder, coordinates = self._reduce(vector)
        if remainder:
            number = self.rank
            self._basis[remainder.bit_length()] = (remainder, number)
            coordinates |= 1 << number
        return coordinates

    def _reduce(self, vector: int) -> tuple[int, int]:
        """Return what is left of a vector after taking basis vectors away, and which ones those were."""
        coordinates = 0
        while entry := self._basis.get(vector.bit_length()):
            basis_vector, number = entry
            vector ^= basis_vector
            coordinates ^= 1 << number
        return vector, coordinates
