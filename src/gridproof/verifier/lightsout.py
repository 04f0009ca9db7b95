"""The evidence for Lights Out, which is linear algebra modulo k, the number of states.

Clicks commute, so a solution is a vector x of clicks per button with A x = b (mod k). Column j of A is the
effect of button j, and b is the change from the start to the target. The *weight* of x is its number of
clicks. A certificate writes a vector as a list of buttons, each as often as it is clicked. The *cap* is the
puzzle's `max_clicks_per_cell`, the most clicks that one button may get.

A *witness* w has w A = 0 and w b != 0, so it proves that there is no solution.

Otherwise the solutions are x + v, for the *null vectors* v, which have A v = 0. The certificate gives a basis
of the null vectors. The verifier checks that the basis spans them all, and weighs x + v for every combination
v of the basis. No x + v may be lighter than x, and those that are equally light are the count. Parts of the
basis that share no button add to the weight independently, so each is weighed alone, and their counts
multiply.

This file has the arithmetic for k = 2, and residues.py has it for larger k.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple, cast

import numpy as np

from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.verifier import CertificateError, residues
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE, Folder, list_of

MOST_DIMENSIONS = 36  # of one part of a basis; going through 2^36 combinations takes some minutes
_BLOCK_BITS = 20  # 2^20 combinations are weighed at a time
_RADIX_BITS = 5  # each pass of the transform multiplies by a Hadamard matrix with 2^5 rows


class _Part(NamedTuple):
    """Vectors of a basis that share no button with its other vectors."""

    buttons: set[int]
    vectors: list[Clicks]


def count_by_algebra(folder: Folder, claim: Claim) -> int:
    """Check that no solution is shorter than the claim's, and return the number of shortest ones."""
    puzzle = cast(LightsOut, claim.puzzle)
    if not claim.solutions:
        _require_no_solution(puzzle, folder.read_json(ALGEBRA_FILE, "argument"))
        return 0

    algebra = folder.read_json(ALGEBRA_FILE, "basis")
    for clicks in claim.solutions:
        if any(times >= puzzle.states for times in Counter(clicks).values()):
            raise CertificateError(
                "solution", "it takes a cell round a full circle, which no shortest solution does"
            )
    parts = _independent_parts(_checked_basis(puzzle, algebra))
    solution = claim.solutions[0]
    if puzzle.states == 2:
        return prod(_count_ties_modulo_2(solution, part.vectors) for part in parts)
    return prod(_count_ties_modulo_k(puzzle, solution, part) for part in parts)


def _require_no_solution(puzzle: LightsOut, algebra: dict[str, object]) -> None:
    """Check the witness. With more than two states, the cap on the clicks per cell may be the reason."""
    if puzzle.states == 2 or "witness" in algebra:
        witness = list_of(int, algebra.get("witness"), "argument")
        if fault := puzzle.fault_in_witness(witness):
            raise CertificateError("argument", f"the witness is wrong: {fault}")
    else:
        basis = _checked_basis(puzzle, algebra)
        uncapped_solution = list_of(int, algebra.get("uncapped_solution"), "argument")
        _require_every_solution_to_break_the_cap(puzzle, uncapped_solution, basis)


def _require_every_solution_to_break_the_cap(
    puzzle: LightsOut, uncapped_solution: Clicks, basis: Sequence[Clicks]
) -> None:
    """Raise CertificateError unless `uncapped_solution` plus any null vector breaks the cap.

    `uncapped_solution` must solve the puzzle without its cap. The parts of the basis are independent, so it
    is enough that one part breaks the cap in every combination, or that a button outside the basis does.
    """
    uncapped_puzzle = puzzle.replace(max_clicks_per_cell=None)
    if uncapped_puzzle.fault_in(uncapped_solution) or not all(map(puzzle.may_click, uncapped_solution)):
        raise CertificateError("argument", "its uncapped solution is wrong")
    same_in_every_solution = _Part(set(puzzle.buttons).difference(*basis), [])
    for buttons, vectors in [same_in_every_solution, *_independent_parts(basis)]:
        heaviest = sum(map(puzzle.most_clicks_on, buttons))  # so only the cap rules a combination out
        weights = residues.weights_up_to(heaviest, puzzle, uncapped_solution, sorted(buttons), vectors)
        if next(weights, None) is None:
            return
    raise CertificateError("claim", "there is a solution")


def _checked_basis(puzzle: LightsOut, algebra: dict[str, object]) -> list[Clicks]:
    """Return the certificate's basis. Raise CertificateError unless it is a basis of all null vectors."""
    basis = [list_of(int, vector, "basis") for vector in list_of(list, algebra.get("null_basis"), "basis")]
    if puzzle.states == 2:
        _require_null_basis_modulo_2(puzzle, basis)
    else:
        residues.require_null_basis(puzzle, basis)
    return basis


def _require_null_basis_modulo_2(puzzle: LightsOut, basis: Sequence[Clicks]) -> None:
    """Require independent null vectors, as many as the nullity: (allowed buttons) - rank(A)."""
    # The cap of 1 refuses a repeated button, since the vectors are treated as sets from here on.
    homogeneous = puzzle.replace(start=(), target=(), max_clicks_per_cell=1)  # A v = 0
    for number, vector in enumerate(basis, 1):
        if not all(map(puzzle.may_click, vector)) or homogeneous.fault_in(vector):
            raise CertificateError(
                "basis", f"vector {number} is not a set of allowed clicks that changes nothing"
            )
    effects = [puzzle.effect(button) for button in puzzle.buttons if puzzle.may_click(button)]
    nullity = len(effects) - _rank_modulo_2(effects)
    rank = _rank_modulo_2(basis)
    if not len(basis) == rank == nullity:
        raise CertificateError(
            "basis", f"it has {len(basis)} vectors of rank {rank}, and the null space has dimension {nullity}"
        )


def _rank_modulo_2(vectors: Sequence[Sequence[int]]) -> int:
    """Return the rank of vectors that are given as their nonzero positions, by Gaussian elimination."""
    pivot_rows: dict[int, int] = {}  # bit sets, by their highest bit
    for vector in vectors:
        row = sum(1 << position for position in set(vector))
        while row.bit_length() in pivot_rows:
            row ^= pivot_rows[row.bit_length()]
        if row:
            pivot_rows[row.bit_length()] = row
    return len(pivot_rows)


def _independent_parts(basis: Sequence[Clicks]) -> list[_Part]:
    """Split a basis into the smallest parts that share no button."""
    parts: list[_Part] = []
    for vector in basis:
        merged = _Part(set(vector), [vector])
        untouched = []
        for part in parts:
            if part.buttons.isdisjoint(vector):
                untouched.append(part)
            else:
                merged.buttons.update(part.buttons)
                merged.vectors.extend(part.vectors)
        parts = [*untouched, merged]
    return parts


def _count_ties_modulo_k(puzzle: LightsOut, solution: Clicks, part: _Part) -> int:
    """Count the combinations that keep the solution's weight. Raise CertificateError if one lowers it."""
    weight = sum(button in part.buttons for button in solution)
    ties = 0
    for weights in residues.weights_up_to(weight, puzzle, solution, sorted(part.buttons), part.vectors):
        if weights.min() < weight:
            raise CertificateError("claim", "there is a shorter solution")
        ties += len(weights)
    return ties


def _count_ties_modulo_2(solution: Clicks, vectors: Sequence[Clicks]) -> int:
    """Count the combinations that keep the solution's weight. Raise CertificateError if one lowers it.

    A combination u is a bit set of the vectors, and so is key(c), the vectors that have button c. Adding u to
    the solution toggles c exactly if |u & key(c)| is odd. That changes the weight by score(c), which is -1 if
    the solution clicks c and +1 if not. So the weight changes by (F(0) - F(u)) / 2 in all, where

        F(u) = the sum over c of score(c) * (-1)^|u & key(c)|

    F is a Walsh-Hadamard transform. Its values are integers so small that 32-bit floats hold them exactly.
    """
    dimensions = len(vectors)
    if dimensions > MOST_DIMENSIONS:
        raise CertificateError("basis", f"it has 2^{dimensions} sums, which are too many to go through")
    key_of: dict[int, int] = {}
    for number, vector in enumerate(vectors):
        for button in vector:
            key_of[button] = key_of.get(button, 0) | (1 << number)
    clicked = set(solution)
    keys = np.array(list(key_of.values()), np.int64)
    scores = np.array([-1 if button in clicked else 1 for button in key_of])
    at_zero = scores.sum()  # F(0)

    # Each block fixes the high bits of u, and transforms over the low bits.
    low_bits = min(dimensions, _BLOCK_BITS)
    block_size = 1 << low_bits
    ties = 0
    for high_part in range(0, 1 << dimensions, block_size):
        signed_scores = np.where(np.bitwise_count(keys & high_part) % 2, -scores, scores)
        scores_by_key = np.zeros(block_size, np.float32)
        np.add.at(scores_by_key, keys % block_size, signed_scores)
        transform = _walsh_hadamard(scores_by_key, low_bits)
        if transform.max() > at_zero:
            raise CertificateError("claim", "there is a shorter solution")
        ties += int(np.count_nonzero(transform == at_zero))
    return ties


def _walsh_hadamard(values: np.ndarray, bits: int) -> np.ndarray:
    """Return, for each index u of the 2^bits values, the sum over i of values[i] * (-1)^|u & i|.

    Each pass transforms the highest few bits of the index, and rotates them to the lowest place.
    """
    for bits_done in range(0, bits, _RADIX_BITS):
        indices = np.arange(1 << min(_RADIX_BITS, bits - bits_done))
        hadamard = np.where(np.bitwise_count(indices[:, None] & indices) % 2, -1, 1).astype(np.float32)
        values = (values.reshape(len(indices), -1).T @ hadamard).ravel()
    return values
