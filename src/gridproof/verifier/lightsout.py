"""The evidence for Lights Out: a parity witness, or a basis of the sets of clicks that change nothing."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from gridproof.models.click_puzzles import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.verifier import CertificateError
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE, Folder, list_of

MOST_DIMENSIONS = 36  # of one part of a basis; going through that many sums takes some minutes
_BLOCK_BITS, _RADIX_BITS = 20, 5


def count_by_algebra(folder: Folder, claim: Claim) -> int:
    puzzle: Any = claim.puzzle
    if not claim.solutions:
        witness = list_of(int, folder.data(ALGEBRA_FILE, "argument").get("witness"), "argument")
        if fault := puzzle.fault_in_witness(witness):
            raise CertificateError("argument", f"the witness is wrong: {fault}")
        return 0
    if any(len(set(clicks)) < len(clicks) for clicks in claim.solutions):
        raise CertificateError("solution", "it clicks a cell twice, which no shortest solution does")
    vectors = list_of(list, folder.data(ALGEBRA_FILE, "basis").get("null_basis"), "basis")
    basis = [list_of(int, vector, "basis") for vector in vectors]
    if fault := _fault_in_basis(puzzle, basis):
        raise CertificateError("basis", fault)
    return prod(_equally_light(claim.solutions[0], part) for part in _parts_of(basis))


def _fault_in_basis(puzzle: LightsOut, basis: Sequence[Clicks]) -> str | None:
    """Two solutions differ by clicks that change nothing. `basis` must span all such sets of clicks."""
    idle = puzzle.replace(start=(), target=(), max_clicks_per_cell=1)
    for number, clicks in enumerate(basis, 1):
        if not all(map(puzzle.may_click, clicks)) or idle.fault_in(clicks):
            return f"vector {number} is not a set of allowed clicks that changes nothing"
    allowed = list(filter(puzzle.may_click, puzzle.board.cells))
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
