"""The checker of LRAT, on proofs by hand, and on random steps that brute force judges."""

import itertools

import pytest

from gridproof.verifier.lrat import fault_in_lrat

pytestmark = pytest.mark.without_kernel

FORMULA = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


@pytest.mark.parametrize(
    "proof",
    [
        ["5 1 0 1 2 0", "6 0 5 3 4 0"],
        ["c a comment", "", "4 d 0", "7 1 1 0 1 2 0", "7 d 1 2 0", "9 0 7 3 4 0"],
    ],
)
def test_a_refutation_is_accepted(proof):
    assert fault_in_lrat(FORMULA, proof) is None


@pytest.mark.parametrize(
    ("proof", "fault"),
    [
        ([], "ends before"),
        (["5 1 0 1 2 0"], "ends before"),
        (["5 0 0"], "does not follow"),
        (["5 0 1 2 3 4 0"], "does not follow"),  # the first hint is no unit
        (["5 1 0 1 0", "6 0 5 3 4 0"], "does not follow"),  # there is no conflict
        (["5 1 0 1 2 0", "6 0 3 5 4 0"], "does not follow"),
        (["5 3 0 0", "6 1 0 1 2 0", "7 0 6 3 4 0"], "does not follow"),  # a RAT step on a new variable
        (["5 1 0 1 2 -3 0", "6 0 5 3 4 0"], "malformed"),
        (["5 0 5 0"], "not there"),
        (["4 d 2 0", "5 1 0 1 2 0", "6 0 5 3 4 0"], "not there"),
        (["4 1 0 1 2 0", "6 0 4 3 4 0"], "higher number"),
        *(
            ([line], "malformed")
            for line in ["0", "5", "5 0", "5 1 0 1 2", "5 1 0 1 0 2 0", "5 x 0 0", "5 d"]
        ),
    ],
)
def test_anything_else_is_rejected(proof, fault):
    assert fault in fault_in_lrat(FORMULA, proof)


def test_an_accepted_lemma_holds_in_every_model(rng):
    literals = [1, 2, 3, -1, -2, -3]
    assignments = list(map(set, itertools.product([1, -1], [2, -2], [3, -3])))
    accepted = 0
    for _ in range(5000):
        formula = [rng.choices(literals, k=rng.randint(1, 3)) for _ in range(4)]
        lemma = rng.choices(literals, k=rng.randint(0, 2))
        hints = rng.choices(range(1, 5), k=rng.randint(0, 4))
        fault = fault_in_lrat(formula, [" ".join(map(str, [5, *lemma, 0, *hints, 0]))])
        if fault is None or "ends before" in fault:
            accepted += 1
            models = [true for true in assignments if all(map(true.intersection, formula))]
            assert all(model.intersection(lemma) for model in models)
    assert accepted > 200
