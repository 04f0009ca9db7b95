"""The search by parts, against listing the whole coset."""

import pytest

from gridproof import LightsOut
from gridproof.kinds.lightsout.by_parts import lightest_by_parts
from gridproof.kinds.lightsout.elimination import Elimination, sublattices
from gridproof.system.budget import Budget


def whole_coset(offset, basis):
    vectors = [offset]
    for basis_vector in basis:
        vectors += [vector ^ basis_vector for vector in vectors]
    return vectors


@pytest.mark.parametrize(
    "board", ["square:9x9", "square:19x19", "square:23x11", "square:16x16", "torus:12x10"]
)
def test_searching_by_parts_agrees_with_trying_every_sum(rng, board):
    solved = LightsOut(board=board, start=[])
    basis = Elimination(solved, Budget()).null_basis
    for _ in range(10):
        offset = rng.getrandbits(solved.board.size)
        if rng.random() < 0.5:  # make it lighter
            offset &= rng.getrandbits(solved.board.size)
        coset = whole_coset(offset, basis)
        least_weight = min(map(int.bit_count, coset))
        *unfinished, last = lightest_by_parts(offset, basis, sublattices(solved), Budget(), effort=2**60)
        assert all(progress.bound_on_unseen <= least_weight for progress in unfinished)
        assert last.bound_on_unseen > least_weight
        assert last.lightest_seen == {vector for vector in coset if vector.bit_count() == least_weight}
