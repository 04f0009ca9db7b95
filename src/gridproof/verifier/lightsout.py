"""The evidence for Lights Out: a parity witness, or a basis of the sets of clicks that change nothing."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.verifier import CertificateError, residues
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE, Folder, list_of

MOST_DIMENSIONS = 36  # of one part of a basis; going through that many sums takes some minutes
_BLOCK_BITS, _RADIX_BITS = 20, 5


def count_by_algebra(folder: Folder, claim: Claim) -> int:
    puzzle: Any = claim.puzzle
    algebra = folder.data(ALGEBRA_FILE, "basis" if claim.solutions else "argument")
    if not claim.solutions and (puzzle.states == 2 or "witness" in algebra):
        if fault := puzzle.fault_in_witness(list_of(int, algebra.get("witness"), "argument")):
            raise CertificateError("argument", f"the witness is wrong: {fault}")
        return 0
    if any(times >= puzzle.states for clicks in claim.solutions for times in Counter(clicks).values()):
        raise CertificateError(
            "solution", "it takes a cell round a full circle, which no shortest solution does"
        )
    basis = [list_of(int, vector, "basis") for vector in list_of(list, algebra.get("null_basis"), "basis")]
    if puzzle.states > 2:
        residues.require_every_idle_vector(puzzle, basis)
        if not claim.solutions:
            return _none_within_the_cap(
                puzzle, list_of(int, algebra.get("uncapped_solution"), "argument"), basis
            )
        return prod(_weighed_again(puzzle, claim.solutions[0], part) for part in _parts_of(basis))
    if fault := _fault_in_basis(puzzle, basis):
        raise CertificateError("basis", fault)
    return prod(_equally_light(claim.solutions[0], part) for part in _parts_of(basis))


def _weighed_again(puzzle: LightsOut, solution: Clicks, part: Sequence[Clicks]) -> int:
    buttons, ties = set[int]().union(*part), 0
    own = sum(button in buttons for button in solution)
    for weights in residues.weights_up_to(own, puzzle, solution, sorted(buttons), part):
        if weights.min() < own:
            raise CertificateError("claim", "there is a shorter solution")
        ties += len(weights)
    return ties


def _none_within_the_cap(puzzle: LightsOut, solution: Clicks, basis: Sequence[Clicks]) -> int:
    """On some part of the buttons, every solution must break the cap."""
    if puzzle.replace(max_clicks_per_cell=None).fault_in(solution) or not all(
        map(puzzle.may_click, solution)
    ):
        raise CertificateError("argument", "its uncapped solution is wrong")
    parts = [(set[int]().union(*part), part) for part in _parts_of(basis)]
    for buttons, part in [(set(puzzle.buttons).difference(*basis), []), *parts]:
        heaviest = sum(map(puzzle.most_clicks_on, buttons))
        if next(residues.weights_up_to(heaviest, puzzle, solution, sorted(buttons), part), None) is None:
            return 0
    raise CertificateError("claim", "there is a solution")


def _fault_in_basis(puzzle: LightsOut, basis: Sequence[Clicks]) -> str | None:
    """Two solutions differ by clicks that change nothing. `basis` must span all such sets of clicks."""
    idle = puzzle.replace(start=(), target=(), max_clicks_per_cell=1)
    for number, clicks in enumerate(basis, 1):
        if not all(map(puzzle.may_click, clicks)) or idle.fault_in(clicks):
            return f"vector {number} is not a set of allowed clicks that changes nothing"
    allowed = list(filter(puzzle.may_click, puzzle.buttons))
    nullity = len(allowed) - _rank([puzzle.effect(cell) for cell in allowed])
    if not len(basis) == _rank(basis) == nullity:
        return (
            f"it has {len(basis)} vectors of rank {_rank(basis)}, and the null space has dimension {nullity}"
        )
    return None


def _parts_of(basis: Sequence[Clicks]) -> list[list[Clicks]]:
    """The basis in parts that share no cell."""
    parts: list[tuple[set[int], list[Clicks]]] = []
    for vector in basis:
        joined = [part for part in parts if not part[0].isdisjoint(vector)]
        parts = [part for part in parts if part[0].isdisjoint(vector)]
        parts.append(
            (
                set(vector).union(*(cells for cells, _ in joined)),
                [vector, *(v for _, vs in joined for v in vs)],
            )
        )
    return [vectors for _, vectors in parts]


def _equally_light(solution: Clicks, part: Sequence[Clicks]) -> int:
    """How many sums of these vectors add as many clicks as they take away. None may take more away.

    A cell scores +1 if it is unclicked and -1 if it is clicked. The scores of all sums are the Hadamard
    transform of the cells' scores, each filed under the vectors that hold it. Floats are exact this small.
    """
    if len(part) > MOST_DIMENSIONS:
        raise CertificateError("basis", f"it has 2^{len(part)} sums, which are too many to go through")
    ties = 0
    holders: dict[int, int] = {}
    for number, vector in enumerate(part):
        for cell in vector:
            holders[cell] = holders.get(cell, 0) | 1 << number
    clicked, bits = set(solution), min(len(part), _BLOCK_BITS)
    scores = np.array([-1 if cell in clicked else 1 for cell in holders])
    keys = np.array(list(holders.values()), np.int64)
    for block in range(0, 1 << len(part), 1 << bits):
        table = np.zeros(1 << bits, np.float32)
        np.add.at(table, keys % (1 << bits), np.where(np.bitwise_count(keys & block) % 2, -scores, scores))
        for done in range(0, bits, _RADIX_BITS):
            indices = np.arange(1 << min(_RADIX_BITS, bits - done))
            hadamard = np.where(np.bitwise_count(indices[:, None] & indices) % 2, -1, 1).astype(np.float32)
            table = (table.reshape(len(indices), -1).T @ hadamard).ravel()
        if table.max() > scores.sum():
            raise CertificateError("claim", "there is a shorter solution")
        ties += int(np.count_nonzero(table == scores.sum()))
    return ties


def _rank(vectors: Sequence[Sequence[int]]) -> int:
    rows: dict[int, int] = {}
    for vector in vectors:
        row = sum(1 << cell for cell in set(vector))
        while row.bit_length() in rows:
            row ^= rows[row.bit_length()]
        if row:
            rows[row.bit_length()] = row
    return len(rows)
