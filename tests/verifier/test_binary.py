"""Lights Out with two states: whatever the regions are, the verifier finds what brute force finds."""

import numpy as np
import pytest

from gridproof import CertificateError
from gridproof.verifier import binary


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(binary, "_BLOCK_BITS", 3)


def all_sums(start, vectors):
    """Return the set `start` plus each combination of the vectors, by the number of the combination."""
    sums = [frozenset(start)]
    for vector in vectors:
        sums += [earlier ^ set(vector) for earlier in sums]
    return sums


def random_basis(rng, buttons, dimensions):
    """Return independent vectors that together have every button."""
    while True:
        basis = [rng.sample(buttons, rng.randint(1, len(buttons))) for _ in range(dimensions)]
        if len(set(all_sums([], basis))) == 2**dimensions and set().union(*basis) == set(buttons):
            return basis


def test_every_combination_gets_its_weight(rng):
    buttons = list(range(1, 13))
    for dimensions in range(1, 8):
        start, basis = rng.sample(buttons, 5), random_basis(rng, buttons, dimensions)
        blocks = binary._weights(np.isin(buttons, start), np.array([np.isin(buttons, v) for v in basis]))
        assert [weight for _, weights in blocks for weight in weights] == list(
            map(len, all_sums(start, basis))
        )


def test_any_regions_give_the_true_count_and_expose_a_longer_solution(rng):
    buttons = list(range(1, 13))
    for _ in range(300):
        basis = random_basis(rng, buttons, rng.randint(1, 7))
        solutions = sorted(all_sums(rng.sample(buttons, 6), basis), key=len)
        solution = rng.choice(solutions[: rng.choice([1, 4])])
        weight = len(solution)

        shuffled, number = rng.sample(buttons, rng.randint(6, 12)), rng.randint(1, 4)
        bounds = [rng.randint(-1, 3) for _ in range(number - 1)]
        bounds.append(weight + 1 - sum(bounds))  # just enough
        regions = [binary.Region(frozenset(shuffled[n::number]), bounds[n]) for n in range(number)]
        one_too_few = [*regions[:-1], regions[-1]._replace(bound=bounds[-1] - 1)]

        assert outcome(solution, buttons, basis, one_too_few) == "basis"
        is_shortest = weight == len(solutions[0])
        expected = list(map(len, solutions)).count(weight) if is_shortest else "claim"
        assert outcome(solution, buttons, basis, regions) == outcome(solution, buttons, basis, []) == expected
        if not is_shortest:
            assert outcome(solution, buttons, basis, regions, needs_count=False) == "claim"


def outcome(solution, buttons, basis, regions, needs_count=True):
    """Return the number of ties, or the part that fails."""
    try:
        return binary.count_ties(tuple(solution), buttons, basis, regions, needs_count=needs_count)
    except CertificateError as error:
        return error.part
