"""The lightest vectors of a coset whose cells fall into parts that each see only some of its dimensions.

A light vector is light in at least one part. So each part's patterns are tried from the lightest up, each
with all the vectors that show it. A vector that has not come up weighs at least as much as the parts' next
patterns together, and the search ends when that is more than the best. This is Brouwer and Zimmermann's
argument, with parts in place of information sets.
"""

from collections.abc import Iterator

import numpy as np

from gridproof import _kernel
from gridproof.kinds.lightsout.elimination import signatures_of, sum_of
from gridproof.system.budget import Budget

_MOST_PARTS = 16
_MOST_RANK, _BYTES_A_PATTERN = 24, 12  # a part's patterns are all held at once, in up to half the memory
_MOST_LISTED = 2**14


def lightest_by_parts(
    offset: int, basis: list[int], cells: list[int], budget: Budget, effort: int
) -> Iterator[tuple[int, set[int]]]:
    """Again and again: a bound on the vectors that have not come up, and the lightest of those that have.

    `cells` are disjoint sets. It gives up rather than try more sums than `effort`.
    """
    splits = [(part, *_split(basis, part)) for part in cells] if 1 < len(cells) <= _MOST_PARTS else []
    ranks = [len(seen) for _, seen, _ in splits]
    if (
        not splits
        or max(ranks) > _MOST_RANK
        or sum(_BYTES_A_PATTERN << rank for rank in ranks) > budget.memory_limit * 2**19
    ):
        return
    parts = [_Part(offset, *split, budget) for split in splits]
    lightest = {offset}
    while (bound := sum(part.next_weight for part in parts)) <= (best := min(map(int.bit_count, lightest))):
        yield bound, lightest
        budget.report(f"between {bound} and {best} clicks on the cells in doubt")
        part = min(parts, key=lambda part: part.next_effort)
        if (effort := effort - part.next_effort) < 0:
            return
        for weight, vectors in part.advance():
            if weight <= best:
                best, lightest = weight, {*vectors, *(lightest if weight == best else ())}
                if len(lightest) >= _MOST_LISTED:
                    return
    yield bound, lightest


class _Part:
    def __init__(self, offset: int, cells: int, seen: list[int], unseen: list[int], budget: Budget) -> None:
        self._offset, self._seen, self._unseen, self._budget = offset, seen, unseen, budget
        self._signatures = signatures_of(unseen, budget)
        self._varying = sum(1 << place for place in self._signatures)
        self._weights = _weights(offset & cells, [vector & cells for vector in seen], budget)
        patterns = np.bincount(self._weights)
        # The heaviest first. The first is a weight that no vector has, for when all have come up.
        self._levels = [(2**20, 2**99), *((int(w), int(patterns[w])) for w in np.flatnonzero(patterns)[::-1])]

    @property
    def next_weight(self) -> int:
        return self._levels[-1][0]

    @property
    def next_effort(self) -> int:
        """In sums. Setting up one pattern costs as much as a few million."""
        return self._levels[-1][1] * ((1 << len(self._unseen)) + 1000 * len(self._signatures))

    def advance(self) -> Iterator[tuple[int, list[int]]]:
        """For each pattern of the next weight, the lightest vectors that show it, after their weight."""
        signatures, terminator = list(self._signatures.values()), self._budget.terminator()
        for pattern in np.flatnonzero(self._weights == self._levels.pop()[0]):
            self._budget.check()
            vector = self._offset ^ sum_of(self._seen, int(pattern))
            bits = [vector >> place & 1 for place in self._signatures]
            found = _kernel.lightest_sums(signatures, bits, len(self._unseen), _MOST_LISTED, terminator)
            weight = found.weight + (vector & ~self._varying).bit_count()
            yield weight, [vector ^ sum_of(self._unseen, chosen) for chosen in found.sums]


def _split(basis: list[int], cells: int) -> tuple[list[int], list[int]]:
    """Another basis: vectors that are independent on `cells`, and vectors that are zero there."""
    seen: dict[int, int] = {}  # by the highest of its cells
    unseen = []
    for vector in basis:
        while (highest := (vector & cells).bit_length()) in seen:
            vector ^= seen[highest]
        if highest:
            seen[highest] = vector
        else:
            unseen.append(vector)
    return list(seen.values()), unseen


def _weights(offset: int, basis: list[int], budget: Budget) -> "np.typing.NDArray[np.int16]":
    """Of the offset plus each sum of the basis, by a Walsh-Hadamard transform."""
    signatures, scores = signatures_of(basis, budget), np.zeros(1 << len(basis), np.int16)
    for place, signature in signatures.items():
        scores[signature] += 1 - 2 * (offset >> place & 1)  # the cells that are off, less those that are on
    for bit in range(len(basis)):
        budget.check()
        low, high = scores.reshape(-1, 2, 1 << bit).swapaxes(0, 1)
        low[:], high[:] = low + high, low - high
    return np.asarray((scores[0] - scores) // 2 + offset.bit_count(), np.int16)
