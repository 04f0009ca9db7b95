"""Simple versions of the kernel's inner loops for Lights Out, for an installation that has no kernel.

_kernel.pyi says what each class and function does. In place of a terminator, they take a budget's `check`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Check = Callable[[], None]

_BLOCK_BITS = 16  # 2^16 sums are weighed at a time
_BATCH_ENTRIES = 2**16  # roughly, in one batch of vectors of the coset search
_EFFORT_PER_BATCH = 10_000  # on top of its entries, for the calls of NumPy


class MinWeightSums(NamedTuple):
    weight: int
    count: int  # type: ignore[assignment]
    sums: list[int]


def min_weight_sums(
    signatures: Sequence[int], offset: Sequence[int], dimension: int, max_listed: int, check: Check
) -> MinWeightSums:
    """Weigh `offset` plus each sum of the basis, and return the lightest.

    Each block fixes the high bits of the sum's number, and goes through all the low bits.
    """
    signature_array = np.array(signatures, np.int64)
    offset_array = np.array(offset, np.int64)
    block_bits = min(dimension, _BLOCK_BITS)
    weight, count = len(signatures), 0
    sums: list[int] = []
    for high_bits in range(0, 2**dimension, 2**block_bits):
        bits = (offset_array + np.bitwise_count(signature_array & high_bits)) % 2
        weights = all_weights(signature_array % 2**block_bits, bits, block_bits, check)
        if weights.min() < weight:
            weight, count, sums = int(weights.min()), 0, []
        lightest = high_bits + np.flatnonzero(weights == weight)
        count += len(lightest)
        sums += lightest[: max_listed - len(sums)].tolist()
    return MinWeightSums(weight, count, sums)


def all_weights(signatures: ArrayLike, offset: ArrayLike, dimension: int, check: Check) -> np.ndarray:
    """Return the weight of `offset` plus each sum of the basis, by a Walsh-Hadamard transform.

    A vector's *score* is its zeros minus its ones. The transform gives

        score[n] = the sum over the cells of (-1)^(offset[cell] + parity(signature[cell] & n)).
    """
    signs = 1 - 2 * np.asarray(offset, np.int16)
    scores = np.zeros(2**dimension, np.int16)
    np.add.at(scores, np.asarray(signatures, np.int64), signs)
    return np.asarray((len(signs) - walsh_hadamard(scores, check)) // 2)


def walsh_hadamard(values: np.ndarray, check: Check = lambda: None) -> np.ndarray:
    """Return the array whose entry s is the sum over v of values[v], each negated if s & v has odd parity."""
    for _ in range(len(values).bit_length() - 1):
        check()
        even, odd = values[0::2], values[1::2]
        values = np.concatenate([even + odd, even - odd])
    return values


class Patterns:
    """Holds the weight of every pattern of one part, so that all of them count as listed."""

    def __init__(
        self,
        signatures: Sequence[int],
        offset: Sequence[int],
        images: Sequence[int],
        shared: int,
        max_listed: int,
        check: Check,
    ) -> None:
        self.weights = all_weights(signatures, offset, len(images), check)
        self._images = np.array(images, np.uint64)
        self._own_dimension = len(images) - shared
        self._by_weight: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def counts(self) -> list[int]:
        return list(np.bincount(self.weights).tolist())

    def of_weight(self, weight: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the shared bits, in rising order, and the images of the patterns of one weight."""
        if weight not in self._by_weight:
            numbers = np.flatnonzero(self.weights == weight)
            images = np.zeros(len(numbers), np.uint64)
            for bit, image in enumerate(self._images):
                images[(numbers >> bit) % 2 == 1] ^= image
            self._by_weight[weight] = numbers >> self._own_dimension, images
        return self._by_weight[weight]


def lightest_pairs(
    half: tuple[Patterns, Patterns],
    weights: tuple[int, int],
    other_half: tuple[Patterns, Patterns],
    min_weight: int,
    max_weight: int,
    max_listed: int,
    check: Check,
) -> MinWeightSums:
    """Pair each pattern of the shorter list with all those of the longer list that have its shared bits."""
    lists = [part.of_weight(weight) for part, weight in zip(half, weights, strict=True)]
    shorter, (longer_shared_bits, longer_images) = sorted(lists, key=lambda arrays: len(arrays[0]))
    third, fourth = other_half
    weight, count = max_weight, 0
    sums: list[int] = []
    for shared_bits, image in zip(*shorter, strict=True):
        check()
        start, end = longer_shared_bits.searchsorted([shared_bits, shared_bits + 1])
        images = longer_images[start:end] ^ image
        totals = third.weights[images & (2**32 - 1)] + fourth.weights[images >> 32]
        least = int(totals.min(where=totals >= min_weight, initial=weight))
        if least < weight:
            weight, count, sums = least, 0, []
        lightest = images[(totals == weight) & (totals >= min_weight)]
        count += len(lightest)
        sums += lightest[: max_listed - len(sums)].tolist()
    return MinWeightSums(weight, count, sums)


class HowellForm:
    """Keeps the span of some rows modulo k in Howell form. kernel/lightsout/howell.hpp gives the method."""

    def __init__(self, modulus: int, columns: int) -> None:
        self._modulus = modulus
        self._residues = bytes(byte % modulus for byte in range(256))  # a table for `bytes.translate`
        self._rows = [b""] * columns  # by pivot

    def add(self, row: bytes, check: Check) -> None:
        while row := row.rstrip(b"\0"):
            check()
            pivot = len(row) - 1
            stored = self._rows[pivot] or bytes(pivot) + bytes([self._modulus])
            # Euclid's algorithm on the last entries leaves their greatest common divisor in the stored row.
            while (row := self._subtract(row, row[pivot] // stored[pivot], stored))[pivot] != 0:
                row, stored = stored, row
            self._rows[pivot] = stored

    def reduce(self, row: bytes, first_column: int, check: Check) -> bytes:
        for pivot in reversed(range(first_column, len(row))):
            check()
            if row[pivot] == 0:
                continue
            stored = self._rows[pivot]
            if not stored or row[pivot] % stored[pivot] != 0:
                break
            row = self._subtract(row, row[pivot] // stored[pivot], stored)
        return row

    def row_at(self, pivot: int) -> bytes:
        return self._rows[pivot]

    def _subtract(self, row: bytes, multiple: int, other: bytes) -> bytes:
        """Return row - multiple * other. The modulus is at most 10, so no byte carries into the next."""
        total = int.from_bytes(row, "little") + (self._modulus - multiple) * int.from_bytes(other, "little")
        return total.to_bytes(len(row), "little").translate(self._residues)


class CosetSearchResult(NamedTuple):
    is_complete: bool
    weight: int
    count: int  # type: ignore[assignment]
    vectors: list[list[int]]


class CosetSearch:
    """Searches a coset modulo k by branch and bound. Depth d chooses the multiple of generator d.

    An entry is *final* once no remaining generator can change it, and the bound is the sum of those entries.
    """

    def __init__(
        self, modulus: int, max_entry: int, offset: list[int], generators: list[list[int]], check: Check
    ) -> None:
        self._modulus = modulus
        self._max_entry = max_entry
        self._offset = np.array(offset, np.uint8)
        self._multiples: list[np.ndarray] = []  # by depth, the generator's multiples that differ at its pivot
        self._is_final = [np.ones(len(offset), bool)]  # by depth, for each entry
        for generator in reversed(generators):
            check()
            padded = np.array(generator + [0] * (len(offset) - len(generator)), np.uint8)
            factors = np.arange(modulus // generator[-1], dtype=np.uint8)
            self._multiples.insert(0, np.outer(factors, padded))
            self._is_final.insert(0, self._is_final[0] & (padded == 0))

    def find_minimum(
        self, max_weight: int, max_listed: int, effort: float, check: Check
    ) -> CosetSearchResult:
        """Find the lightest vectors, always in the same order, so that a longer list extends a shorter."""
        weight, count = max_weight, 0
        vectors: list[list[int]] = []
        stack = [(0, self._offset[np.newaxis])]  # a depth, and a batch of vectors
        while stack and effort > 0:
            check()
            depth, batch = stack.pop()
            effort -= batch.size + _EFFORT_PER_BATCH
            final_entries = batch[:, self._is_final[depth]]
            bounds = final_entries.sum(axis=1)
            is_kept = (bounds <= weight) & (final_entries <= self._max_entry).all(axis=1)
            if not is_kept.any():
                continue
            if depth < len(self._multiples):
                stack += [(depth + 1, part) for part in reversed(self._branch(batch[is_kept], depth))]
                continue
            if bounds[is_kept].min() < weight:
                weight, count, vectors = int(bounds[is_kept].min()), 0, []
            lightest = batch[is_kept & (bounds == weight)]
            count += len(lightest)
            vectors += lightest[: max_listed - len(vectors)].tolist()
        return CosetSearchResult(not stack, weight, count, vectors)

    def _branch(self, batch: np.ndarray, depth: int) -> list[np.ndarray]:
        """Add each multiple of a generator to each vector, and return the sums in batches."""
        sums = (batch[:, np.newaxis] + self._multiples[depth]).reshape(-1, batch.shape[1]) % self._modulus
        return np.array_split(sums, min(len(sums), 1 + sums.size // _BATCH_ENTRIES))
