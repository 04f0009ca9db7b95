"""The loops that stand in for the kernel, against brute force. Small blocks make them split their work."""

import itertools
from math import inf

import pytest

from gridproof.kinds.lightsout import plain_loops

pytestmark = pytest.mark.without_kernel


def never_stop():
    pass


def test_the_lightest_sums(rng, monkeypatch):
    monkeypatch.setattr(plain_loops, "_BLOCK_BITS", 3)
    for _ in range(100):
        dimension = rng.randrange(8)
        signatures = [rng.getrandbits(dimension) for _ in range(rng.randrange(12))]
        offset = [rng.getrandbits(1) for _ in signatures]
        cells = list(zip(signatures, offset, strict=True))
        weights = [sum(((key & n).bit_count() + bit) % 2 for key, bit in cells) for n in range(2**dimension)]
        lightest = [n for n, weight in enumerate(weights) if weight == min(weights)]
        found = plain_loops.min_weight_sums(signatures, offset, dimension, 5, never_stop)
        assert found == (min(weights), len(lightest), lightest[:5])


@pytest.mark.parametrize("modulus", range(3, 11))
def test_the_lightest_vectors_of_a_coset(modulus, rng, monkeypatch):
    monkeypatch.setattr(plain_loops, "_BATCH_ENTRIES", 40)
    for _ in range(15):
        offset, *rows = ([rng.randrange(modulus) for _ in range(6)] for _ in range(4))
        cap = rng.choice([modulus, modulus // 2])
        coset = {
            tuple((x + a * p + b * q + c * r) % modulus for x, p, q, r in zip(offset, *rows, strict=True))
            for a, b, c in itertools.product(range(modulus), repeat=3)
        }
        allowed = [list(vector) for vector in sorted(coset) if max(vector) <= cap]
        least = min(map(sum, allowed), default=None)
        lightest = [vector for vector in allowed if sum(vector) == least]

        form = plain_loops.HowellForm(modulus, 6)
        for row in rows:
            form.add(bytes(row), never_stop)
        generators = [list(form.row_at(pivot)) for pivot in reversed(range(6)) if form.row_at(pivot)]
        search = plain_loops.CosetSearch(modulus, cap, offset, generators, never_stop)
        found = search.find_minimum(60, 1000, inf, never_stop)
        assert (found.is_complete, found.count, sorted(found.vectors)) == (True, len(lightest), lightest)
        assert search.find_minimum(found.weight, 2, inf, never_stop).vectors == found.vectors[:2]
        assert not search.find_minimum(60, 1000, 0, never_stop).is_complete
