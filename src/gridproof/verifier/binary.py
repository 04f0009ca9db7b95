"""The arithmetic for Lights Out with two states. lightsout.py has the argument, and defines the terms.

Going through all 2^d solutions is too slow for a large d. So the certificate may name disjoint *regions* of
buttons, each with a *bound*, such that the bounds add up to more than the claimed weight. A solution of that
weight or less then has fewer clicks than the bound in some region, or it would be too heavy. So for each
region, the verifier finds every *pattern* of clicks on it that is lighter than the bound, and goes through
just the solutions with those patterns. The regions are untrusted: they decide the time, and never the result.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridproof.models.click_rules import Position
from gridproof.models.lights_out_rules import LightsOutRules, changed
from gridproof.models.rules import Clicks
from gridproof.verifier import CertificateError

MOST_DIMENSIONS = 36  # going through the 2^36 combinations of so many vectors takes some minutes
_BLOCK_BITS = 18  # 2^18 combinations are weighed at a time


class Region(NamedTuple):
    """Some buttons. The solutions with fewer than `bound` clicks on them are gone through."""

    buttons: frozenset[int]
    bound: int


def require_null_basis(puzzle: LightsOutRules, basis: Sequence[Clicks]) -> None:
    """Require independent null vectors, as many as the nullity: (allowed buttons) - rank(A)."""
    # The cap of 1 refuses a repeated button, since the vectors are treated as sets from here on.
    homogeneous = changed(puzzle, start=Position(), target=Position(), max_clicks_per_cell=1)  # A v = 0
    for number, vector in enumerate(basis, 1):
        if not all(map(puzzle.may_click, vector)) or homogeneous.fault_in(vector):
            raise CertificateError(
                "basis", f"vector {number} is not a set of allowed clicks that changes nothing"
            )
    effects = [puzzle.effect(button) for button in puzzle.buttons if puzzle.may_click(button)]
    nullity = len(effects) - _rank(effects)
    rank = _rank(basis)
    if not len(basis) == rank == nullity:
        raise CertificateError(
            "basis", f"it has {len(basis)} vectors of rank {rank}, and the null space has dimension {nullity}"
        )


def _rank(vectors: Sequence[Sequence[int]]) -> int:
    """Return the rank of vectors that are given as their nonzero positions, by Gaussian elimination."""
    pivot_rows: dict[int, int] = {}  # bit sets, by their highest bit
    for vector in vectors:
        row = sum(1 << position for position in set(vector))
        while row.bit_length() in pivot_rows:
            row ^= pivot_rows[row.bit_length()]
        if row:
            pivot_rows[row.bit_length()] = row
    return len(pivot_rows)


def count_ties(
    solution: Clicks, buttons: list[int], basis: Sequence[Clicks], regions: list[Region], *, needs_count: bool
) -> int:
    """Count the combinations that keep the solution's weight. Raise CertificateError if one lowers it.

    Without `needs_count`, the result means nothing. `buttons` are those of the basis, and the regions must be
    disjoint. From here on, a vector is an array with a Boolean for each of `buttons`.
    """
    start = np.isin(buttons, solution)
    vectors = np.array([np.isin(buttons, vector) for vector in basis])
    weight = int(start.sum())
    if not regions:
        return sum(map(len, _ties(start, vectors, weight)))

    if sum(region.bound for region in regions) <= weight:
        raise CertificateError("basis", "the bounds of its regions do not add up to more than the solution")
    ties: set[bytes] = set()  # a solution may be light in several regions, and must be counted once
    for region in regions:
        inside = np.isin(buttons, list(region.buttons))
        visible, hidden = _split_basis(vectors, inside)
        for first, weights in _weights(start[inside], visible[:, inside]):
            for combination in first + np.flatnonzero(weights < region.bound):
                with_pattern = start ^ _sum_of(visible, int(combination))
                for block in _ties(with_pattern, hidden, weight):
                    if needs_count:
                        ties.update((with_pattern ^ _sum_of(hidden, tie)).tobytes() for tie in block)
    return len(ties)


def _split_basis(vectors: np.ndarray, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a basis of the same space in two sets of rows, the *visible* and the *hidden* vectors.

    The hidden ones are zero inside the region. So they change no pattern, and the visible ones make them all.
    """
    vectors = vectors.copy()
    for number, vector in enumerate(vectors):  # Gaussian elimination, with the pivots inside the region
        later = vectors[number + 1 :]
        pivots = np.flatnonzero(vector & inside)
        if len(pivots) > 0:
            later[later[:, pivots[0]]] ^= vector
    is_visible = (vectors & inside).any(axis=1)
    return vectors[is_visible], vectors[~is_visible]


def _sum_of(vectors: np.ndarray, combination: int) -> np.ndarray:
    """Add up the vectors whose numbers are the bits of `combination`."""
    is_chosen = (combination >> np.arange(len(vectors))) % 2 == 1
    return np.asarray(np.logical_xor.reduce(vectors[is_chosen], axis=0))


def _ties(start: np.ndarray, vectors: np.ndarray, weight: int) -> Iterator[np.ndarray]:
    """Yield, in blocks, the combinations that give `start` this weight. Raise CertificateError for less."""
    for first, weights in _weights(start, vectors):
        if weights.min() < weight:
            raise CertificateError("claim", "there is a shorter solution")
        yield first + np.flatnonzero(weights == weight)


def _weights(start: np.ndarray, vectors: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Yield the weight of `start` plus each combination, in blocks, each after its first combination.

    A combination u is a bit set of the vectors, and so is key(c), the vectors that have button c. Adding u
    toggles c exactly if |u & key(c)| is odd. So the buttons that are not clicked outnumber the others by

        F(u) = the sum over c of (-1)^start(c) * (-1)^|u & key(c)|

    and the weight is (buttons - F(u)) / 2. F is a Walsh-Hadamard transform. A puzzle has at most 10,000
    buttons, so 16 bits hold every number here.
    """
    dimensions = len(vectors)
    if dimensions > MOST_DIMENSIONS:
        raise CertificateError("basis", f"it has 2^{dimensions} sums, which are too many to go through")
    keys = (1 << np.arange(dimensions)) @ vectors

    # Each block fixes the high bits of u, and transforms over the low bits.
    low_bits = min(dimensions, _BLOCK_BITS)
    block_size = 1 << low_bits
    for first in range(0, 1 << dimensions, block_size):
        is_clicked = np.bitwise_count(keys & first) % 2 != start
        signs_by_key = np.zeros(block_size, np.int16)
        np.add.at(signs_by_key, keys % block_size, np.where(is_clicked, -1, 1).astype(np.int16))
        yield first, (len(start) - _walsh_hadamard(signs_by_key, low_bits)) >> 1


def _walsh_hadamard(values: np.ndarray, bits: int) -> np.ndarray:
    """Return, for each index u of the 2^bits values, the sum over i of values[i] * (-1)^|u & i|.

    The bits of the index are transformed one by one. NumPy is quick only on the high ones, so the high half
    is transformed and then exchanged with the low half, twice.
    """
    for high_bits in bits // 2, bits - bits // 2:
        for bit in range(high_bits):
            pairs = values.reshape(1 << bit, 2, -1)
            without_bit, with_bit = pairs[:, 0], pairs[:, 1]
            difference = without_bit - with_bit
            without_bit += with_bit
            with_bit[:] = difference
        values = values.reshape(1 << high_bits, -1).T.flatten()
    return values
