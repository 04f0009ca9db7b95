"""The lightest vectors of a coset over GF(2), where the cells fall into parts on which it has a low rank.

A vector's *pattern* on a part is its bits on the cells of that part. A low rank means that a part has few
patterns, and a light vector has a light pattern on at least one part. So each part's patterns are tried from
the lightest up, each with all the vectors that have it. A vector that is still unseen weighs at least as much
as the parts' next patterns together, and the search ends when that is more than the best weight. This is
Brouwer and Zimmermann's argument, with parts in place of information sets.

__init__.py defines coset, offset and weight, and elimination.py defines support and signature.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridproof.core.kernel import terminator_for
from gridproof.kinds.lightsout.elimination import signatures_of, sum_of
from gridproof.kinds.lightsout.inner_loops import min_weight_sums
from gridproof.kinds.lightsout.plain_loops import walsh_hadamard
from gridproof.system.budget import Budget

_MOST_PARTS = 16
_MOST_LISTED = 2**14  # vectors of the least weight

# The weights of all the patterns are held at once.
_MOST_RANK = 24  # of the basis on one part, which has 2^rank patterns
_BYTES_PER_PATTERN = 12
_SHARE_OF_MEMORY = 0.5

# Setting up one pattern costs as much, for each cell, as weighing this many vectors.
_SETUP_EFFORT_PER_CELL = 1000


class Progress(NamedTuple):
    """What the search knows after a step. It is finished if the bound exceeds the weight of those seen."""

    bound_on_unseen: int  # no vector that is still unseen weighs less
    lightest_seen: set[int]


class _SplitBasis(NamedTuple):
    """A basis that is arranged to suit one part."""

    cells: int  # of the part
    visible: list[int]  # these are independent on the part, so each sum of them gives another pattern
    hidden: list[int]  # these are zero on the part, so they change no pattern


class _Level(NamedTuple):
    """The patterns of one weight on a part."""

    weight: int
    patterns: int  # how many there are


# It means "no patterns are left": no vector is this heavy, and no search can afford this many patterns.
_PAST_THE_LAST_LEVEL = _Level(weight=2**20, patterns=2**99)


def lightest_by_parts(
    offset: int, basis: list[int], part_cells: list[int], budget: Budget, effort: int
) -> Iterator[Progress]:
    """Search the coset, and yield the progress after each step. `part_cells` are disjoint sets of cells.

    It gives up if the parts do not suit the method, if it would take more than `effort`, or if too many
    vectors are lightest. Effort is counted in vectors weighed.
    """
    splits = _usable_splits(basis, part_cells, budget)
    if splits is None:
        return
    parts = [_Part(offset, split, budget) for split in splits]
    lightest_seen = {offset}
    best_weight = offset.bit_count()
    while True:
        bound_on_unseen = sum(part.next_weight for part in parts)
        yield Progress(bound_on_unseen, lightest_seen)
        if bound_on_unseen > best_weight:
            return
        budget.report(f"between {bound_on_unseen} and {best_weight} clicks on the cells in doubt")
        cheapest = min(parts, key=lambda part: part.next_effort)
        effort -= cheapest.next_effort
        if effort < 0:
            return
        for weight, vectors in cheapest.try_next_level():
            if weight < best_weight:
                best_weight = weight
                lightest_seen = set(vectors)
            elif weight == best_weight:
                lightest_seen = {*vectors, *lightest_seen}
            if len(lightest_seen) >= _MOST_LISTED:
                return


def bounds_for_proof(
    lightest: int, basis: list[int], part_cells: list[int], budget: Budget, effort: int
) -> list[int] | None:
    """Choose a bound for each part, with which a checker can confirm that a vector is lightest.

    The bounds add up to more than the vector's weight. Return None if the parts do not suit the method, or if
    the patterns below the bounds have more than `effort` vectors.
    """
    splits = _usable_splits(basis, part_cells, budget)
    if splits is None:
        return None
    parts = [_Part(lightest, split, budget) for split in splits]
    while sum(part.next_weight for part in parts) <= lightest.bit_count():
        cheapest = min(parts, key=lambda part: part.next_effort)
        effort -= cheapest.next_effort
        if effort < 0:
            return None
        cheapest.skip_next_level()
    return [part.next_weight for part in parts]


class _Part:
    """Goes through the patterns on one part, a level at a time.

    Pattern number n is that of the offset plus the visible vectors that the bits of n select.
    """

    def __init__(self, offset: int, split: _SplitBasis, budget: Budget) -> None:
        self._offset = offset
        self._split = split
        self._budget = budget
        self._hidden_signatures = signatures_of(split.hidden, budget)
        self._hidden_support = sum(1 << index for index in self._hidden_signatures)
        visible_on_part = [vector & split.cells for vector in split.visible]
        self._pattern_weights = _all_weights(offset & split.cells, visible_on_part, budget)
        histogram = np.bincount(self._pattern_weights)
        levels = [_Level(int(weight), int(histogram[weight])) for weight in np.flatnonzero(histogram)]
        self._levels_left = [_PAST_THE_LAST_LEVEL, *reversed(levels)]  # the lightest is last

    @property
    def next_weight(self) -> int:
        """The weight of the lightest patterns that have not been tried."""
        return self._levels_left[-1].weight

    @property
    def next_effort(self) -> int:
        """The effort that it takes to try them."""
        vectors_per_pattern = 1 << len(self._split.hidden)
        setup_effort = _SETUP_EFFORT_PER_CELL * len(self._hidden_signatures)
        return self._levels_left[-1].patterns * (vectors_per_pattern + setup_effort)

    def skip_next_level(self) -> None:
        """Go past the patterns of the next weight, without trying them."""
        self._levels_left.pop()

    def try_next_level(self) -> Iterator[tuple[int, list[int]]]:
        """For each pattern of the next weight, yield the weight and the list of its lightest vectors."""
        level = self._levels_left.pop()
        hidden = self._split.hidden
        signatures = list(self._hidden_signatures.values())
        terminator = terminator_for(self._budget)
        for pattern_number in np.flatnonzero(self._pattern_weights == level.weight):
            self._budget.check()
            vector = self._offset ^ sum_of(self._split.visible, int(pattern_number))
            bits = [(vector >> index) & 1 for index in self._hidden_signatures]
            lightest = min_weight_sums(signatures, bits, len(hidden), _MOST_LISTED, terminator)
            fixed_weight = (vector & ~self._hidden_support).bit_count()
            vectors = [vector ^ sum_of(hidden, selection) for selection in lightest.sums]
            yield lightest.weight + fixed_weight, vectors


def _usable_splits(basis: list[int], part_cells: list[int], budget: Budget) -> list[_SplitBasis] | None:
    """Arrange the basis for each part. Return None if the parts are too few, too many or too large."""
    if not 1 < len(part_cells) <= _MOST_PARTS:
        return None
    splits = [_split_basis(basis, cells) for cells in part_cells]
    return splits if _patterns_fit_in_memory(splits, budget) else None


def _split_basis(basis: list[int], cells: int) -> _SplitBasis:
    """Rearrange a basis by Gaussian elimination, with its pivots among `cells`."""
    visible: dict[int, int] = {}  # by pivot, which is the vector's highest cell in the part
    hidden = []
    for vector in basis:
        pivot = (vector & cells).bit_length()
        while pivot in visible:
            vector ^= visible[pivot]
            pivot = (vector & cells).bit_length()
        if vector & cells:
            visible[pivot] = vector
        else:
            hidden.append(vector)
    return _SplitBasis(cells, list(visible.values()), hidden)


def _patterns_fit_in_memory(splits: list[_SplitBasis], budget: Budget) -> bool:
    ranks = [len(split.visible) for split in splits]
    if max(ranks) > _MOST_RANK:
        return False
    needed = sum(_BYTES_PER_PATTERN << rank for rank in ranks)
    return needed <= _SHARE_OF_MEMORY * budget.memory_limit * 2**20


def _all_weights(offset: int, basis: list[int], budget: Budget) -> "np.typing.NDArray[np.int16]":
    """Return the weight of `offset ^ sum_of(basis, n)` for every n, by a Walsh-Hadamard transform.

    A vector's *score* is its zeros minus its ones, over the support of the basis. The transform gives

        score[n] = the sum over those cells of (-1)^(offset[cell] + parity(signature[cell] & n)).

    Each further 1 bit lowers the score by 2, so weight[n] = weight[0] + (score[0] - score[n]) / 2.
    """
    scores = np.zeros(2 ** len(basis), np.int16)
    for index, signature in signatures_of(basis, budget).items():
        scores[signature] += -1 if (offset >> index) & 1 else 1
    walsh_hadamard(scores, budget.check)
    return np.asarray(offset.bit_count() + (scores[0] - scores) // 2, np.int16)
