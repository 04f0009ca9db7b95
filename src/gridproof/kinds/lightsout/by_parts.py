"""The lightest vectors of a coset over GF(2), where the cells fall into parts on which it has a low rank.

A vector's *pattern* on a part is its bits on the cells of that part. The cells are cut into four parts, and
two parts make a *half*. The method suits a coset of dimension d if each part has only about 2^(d/2) patterns,
so that all of them can be weighed, and if the two patterns on a half nearly determine the vector.

A light vector is light on at least one half. So each half's pairs of patterns are tried from the lightest up,
and each pair's vector is weighed on the other half. A vector that is still unseen weighs at least as much as
the two halves' next pairs together, and the search ends when that is more than the best weight. This is
Brouwer and Zimmermann's argument, with the halves as information sets.

__init__.py defines coset, offset and weight, and elimination.py defines support and signature.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import inf
from typing import NamedTuple

from gridproof.core.kernel import terminator_for
from gridproof.kinds.lightsout.elimination import bit_indices, signatures_of, split_basis, sum_of
from gridproof.kinds.lightsout.inner_loops import MOST_PATTERN_BITS, Patterns, lightest_pairs
from gridproof.system.budget import Budget

_IMAGE_SHIFT = 32  # an image has one pattern number below this bit, and another from it upwards
_NO_WEIGHT = 2**20  # no vector is this heavy

# At first only the lightest of a part's patterns are listed. If more are needed, all are weighed again.
_FIRST_SHARE_LISTED = 1 / 256
_FEWEST_LISTED = 2**14
_LIST_GROWTH = 8
_BYTES_PER_PATTERN = 8
_SHARE_OF_MEMORY_PER_PART = 1 / 8

# Effort is counted in vectors that a Walsh-Hadamard transform would weigh in the same time.
_EFFORT_PER_PAIR = 4
_EFFORT_PER_LISTED_PATTERN = 32


class Progress(NamedTuple):
    """What the search knows after a step. It is finished if `bound_on_unseen` exceeds `weight`."""

    bound_on_unseen: int  # no vector that is still unseen weighs less
    weight: int  # the least among the vectors that have been seen, and at most the offset's
    ties: int  # how many of them have that weight
    lightest: list[int]  # the first few of those


class _Part(NamedTuple):
    """One part of a half, with a basis that gives all its patterns.

    Pattern number n is that of the offset plus the vectors of `basis` that the bits of n select. The `own`
    vectors of a half's two parts, with the `shared` ones, are a basis of the coset. So each vector of the
    coset is exactly one pair of pattern numbers that agree in their bits for the shared vectors.
    """

    cells: int
    own: list[int]  # these are zero on the other part of the half
    shared: list[int]  # the same for both parts

    @property
    def basis(self) -> list[int]:
        return self.own + self.shared


_Half = tuple[_Part, _Part]


def lightest_by_parts(
    offset: int, basis: list[int], sublattices: list[int], most_listed: int, budget: Budget, effort: int
) -> Iterator[Progress]:
    """Search the coset, and yield the progress after each step.

    Each cell must be in exactly one of `sublattices`. Which one decides the time, and never the result. The
    search gives up if they do not suit the method, or if it would take more than `effort`.
    """
    halves = _choose_halves(basis, _four_parts(offset, basis, sublattices))
    effort_left: float = effort - _effort_to_weigh(halves)
    if effort_left < 0 or any(len(part.basis) > MOST_PATTERN_BITS for half in halves for part in half):
        return
    searches = [_HalfSearch(offset, half, other_half, budget) for half, other_half in (halves, halves[::-1])]
    best = Progress(bound_on_unseen=0, weight=offset.bit_count(), ties=0, lightest=[])
    while True:
        best = best._replace(bound_on_unseen=sum(search.next_weight for search in searches))
        yield best
        if best.bound_on_unseen > best.weight:
            return
        budget.report(f"between {best.bound_on_unseen} and {best.weight} clicks on the cells in doubt")
        cheaper, other = sorted(searches, key=_HalfSearch.next_effort)
        effort_left -= cheaper.next_effort()
        if effort_left < 0:
            return
        best = cheaper.step(other, best, most_listed)


def _four_parts(offset: int, basis: list[int], sublattices: list[int]) -> list[int]:
    """Return the sublattices, without the cells that no vector has, and split or merged to make four."""
    support = offset
    for vector in basis:
        support |= vector
    parts = [cells & support for cells in sublattices if cells & support]
    while 0 < len(parts) < 4:
        parts.sort(key=int.bit_count)
        indices = list(bit_indices(parts[-1]))
        lower_cells = parts[-1] % (1 << indices[len(indices) // 2])
        parts[-1:] = lower_cells, parts[-1] ^ lower_cells
    return [sum(parts[first::4]) for first in range(4)]


def _choose_halves(basis: list[int], part_cells: list[int]) -> tuple[_Half, _Half]:
    """Pair off four parts, in whichever of the three ways leaves the fewest patterns to weigh."""
    a, b, c, d = part_cells
    choices = [
        (_make_half(basis, a, partner), _make_half(basis, *others))
        for partner, *others in [(b, c, d), (c, b, d), (d, b, c)]
    ]
    return min(choices, key=_effort_to_weigh)


def _effort_to_weigh(halves: tuple[_Half, _Half]) -> int:
    return sum(1 << len(part.basis) for half in halves for part in half)


def _make_half(basis: list[int], first_cells: int, second_cells: int) -> _Half:
    """Rearrange a basis to suit two parts."""
    on_first, off_first = split_basis(basis, first_cells)
    only_on_second, on_neither = split_basis(off_first, second_cells)
    on_second, only_on_first = split_basis(only_on_second + on_first, second_cells)
    shared = on_second[len(only_on_second) :]
    # A vector that is zero on both parts may belong to either. It gives each pattern there a second number.
    min(only_on_first, only_on_second, key=len).extend(on_neither)
    return _Part(first_cells, only_on_first, shared), _Part(second_cells, only_on_second, shared)


def _images(vectors: list[int], half: _Half) -> list[int]:
    """Return the *image* of each null vector: what it adds to the two pattern numbers of a half, by XOR.

    The images of the half's own basis are plain to see. Each is attached to its vector as low bits. Gaussian
    elimination then reduces the given vectors to zero, and leaves their images in those bits.
    """
    first, second = half
    image_of: dict[int, int] = defaultdict(int)
    for shift, part in (0, first), (_IMAGE_SHIFT, second):
        for number, vector in enumerate(part.basis):
            image_of[vector] |= 1 << (shift + number)
    width = 2 * _IMAGE_SHIFT
    known = [vector << width | image for vector, image in image_of.items()]
    _, images = split_basis(known + [vector << width for vector in vectors], cells=-1 << width)
    return images


def _null_vector(image: int, half: _Half) -> int:
    """Return the null vector that has an image."""
    first, second = half
    second_number, first_number = divmod(image, 1 << _IMAGE_SHIFT)
    return sum_of(first.basis, first_number) ^ sum_of(second.own, second_number % (1 << len(second.own)))


class _PatternList:
    """The lightest patterns of one part.

    `counts` has the number of patterns of each weight below `unlisted_weight`, and all of those are listed.
    """

    def __init__(self, offset: int, part: _Part, images: list[int], budget: Budget) -> None:
        self.total = 1 << len(part.basis)
        self._images = images
        self._shared = len(part.shared)
        self._budget = budget
        signatures = signatures_of([vector & part.cells for vector in part.basis], budget)
        self._signatures = [signatures.get(index, 0) for index in bit_indices(part.cells)]
        self._offset_bits = [(offset >> index) & 1 for index in bit_indices(part.cells)]
        self._room = int(_SHARE_OF_MEMORY_PER_PART * budget.memory_limit * 2**20 / _BYTES_PER_PATTERN)
        self._make_list(max(int(_FIRST_SHARE_LISTED * self.total), _FEWEST_LISTED))

    @property
    def can_grow(self) -> bool:
        return self._most_listed < self._room

    def grow(self) -> None:
        self._make_list(_LIST_GROWTH * self._most_listed)

    def _make_list(self, most_listed: int) -> None:
        self._most_listed = min(most_listed, self._room)
        self._budget.report(f"weighing 2^{len(self._images)} ways to click a part of the board")
        terminator = terminator_for(self._budget)
        self.patterns = Patterns(
            self._signatures, self._offset_bits, self._images, self._shared, self._most_listed, terminator
        )
        counts = self.patterns.counts()
        self.counts = {weight: count for weight, count in enumerate(counts) if count}
        self.unlisted_weight = len(counts) if sum(counts) < self.total else _NO_WEIGHT


class _HalfSearch:
    """Goes through the pairs of patterns on one half, by their total weight.

    Invariant: the pairs that have been tried are exactly those that weigh less than `next_weight`.
    """

    def __init__(self, offset: int, half: _Half, other_half: _Half, budget: Budget) -> None:
        self._offset = offset
        self._other_half = other_half
        self._budget = budget
        first, second = half
        self._shared = len(first.shared)
        # A pair's image is the XOR of its patterns' images, so only one of them may add the shared vectors.
        second_images = _images(second.own, other_half) + [0] * self._shared
        self._first = _PatternList(offset, first, _images(first.basis, other_half), budget)
        self._second = _PatternList(offset, second, second_images, budget)
        self.next_weight = 0
        self._plan()

    def _plan(self) -> None:
        """Group the untried pairs of weights by their total, and move `next_weight` to the least total.

        The first unlisted weight of a part stands for all its heavier patterns too. The search never passes
        a total that involves it, but lists more patterns and plans again.
        """
        self._untried: dict[int, list[tuple[int, int]]] = defaultdict(list)
        weights = [[*part.counts, part.unlisted_weight] for part in (self._first, self._second)]
        for first_weight, second_weight in product(*weights):
            if first_weight + second_weight >= self.next_weight:
                self._untried[first_weight + second_weight].append((first_weight, second_weight))
        self.next_weight = min(self._untried)

    def _list_that_is_too_short(self) -> _PatternList | None:
        for first_weight, second_weight in self._untried[self.next_weight]:
            if first_weight == self._first.unlisted_weight:
                return self._first
            if second_weight == self._second.unlisted_weight:
                return self._second
        return None

    def next_effort(self) -> float:
        """Estimate the effort of the next step."""
        if too_short := self._list_that_is_too_short():
            return too_short.total if too_short.can_grow else inf
        effort = 0
        for first_weight, second_weight in self._untried[self.next_weight]:
            firsts, seconds = self._first.counts[first_weight], self._second.counts[second_weight]
            effort += _EFFORT_PER_PAIR * (firsts * seconds >> self._shared)
            effort += _EFFORT_PER_LISTED_PATTERN * (firsts + seconds)
        return effort

    def step(self, other: "_HalfSearch", best: Progress, most_listed: int) -> Progress:
        """Try the pairs of the next weight, or list the patterns that they need. Return `best`, updated.

        A vector that weighs less than `other.next_weight` on the other half has been seen there. It is left
        out here, so that no vector is counted twice.
        """
        if too_short := self._list_that_is_too_short():
            too_short.grow()
            self._plan()
            return best
        terminator = terminator_for(self._budget)
        for first_weight, second_weight in self._untried.pop(self.next_weight):
            found = lightest_pairs(
                (self._first.patterns, self._second.patterns),
                (first_weight, second_weight),
                (other._first.patterns, other._second.patterns),
                other.next_weight,
                best.weight - self.next_weight,
                most_listed,
                terminator,
            )
            if found.count == 0:
                continue
            if self.next_weight + found.weight < best.weight:
                best = best._replace(weight=self.next_weight + found.weight, ties=0, lightest=[])
            images = found.sums[: most_listed - len(best.lightest)]
            vectors = [self._offset ^ _null_vector(image, self._other_half) for image in images]
            best = best._replace(ties=best.ties + found.count, lightest=best.lightest + vectors)
        self.next_weight = min(self._untried)
        return best
