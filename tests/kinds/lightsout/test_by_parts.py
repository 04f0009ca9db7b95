"""The search by parts, against listing the whole coset."""

import pytest

from gridproof import LightsOut
from gridproof.kinds.lightsout import by_parts
from gridproof.kinds.lightsout.by_parts import lightest_by_parts
from gridproof.kinds.lightsout.elimination import Elimination, split_basis, sublattices
from gridproof.kinds.lightsout.lightest import Coset
from gridproof.system.budget import Budget

pytestmark = pytest.mark.without_kernel


@pytest.fixture(autouse=True)
def short_lists(monkeypatch):
    """Make the lists of patterns so short that they must grow."""
    monkeypatch.setattr(by_parts, "_FEWEST_LISTED", 1)
    monkeypatch.setattr(by_parts, "_LIST_GROWTH", 3)


def lightest_of(offset, basis):
    vectors = [offset]
    for basis_vector in basis:
        vectors += [vector ^ basis_vector for vector in vectors]
    least_weight = min(map(int.bit_count, vectors))
    return sorted(vector for vector in vectors if vector.bit_count() == least_weight)


def search(offset, basis, parts, most_listed=2**20, effort=2**60):
    return list(lightest_by_parts(offset, basis, parts, most_listed, Budget(), effort))


def assert_exact(offset, basis, parts):
    lightest = lightest_of(offset, basis)
    least_weight = lightest[0].bit_count()
    *unfinished, last = search(offset, basis, parts)
    assert all(step.bound_on_unseen <= step.weight for step in unfinished)
    assert all(step.bound_on_unseen <= least_weight or step.weight == least_weight for step in unfinished)
    assert last.bound_on_unseen > last.weight == least_weight
    assert (last.ties, sorted(last.lightest)) == (len(lightest), lightest)
    shorter = search(offset, basis, parts, most_listed=2)[-1]
    assert (shorter.ties, shorter.lightest) == (last.ties, last.lightest[:2])


@pytest.mark.parametrize(
    "rules",
    [
        {"board": "square:9x9"},
        {"board": "square:19x19"},
        {"board": "square:19x19", "forbidden": [1, 50, 200]},
        {"board": "square:23x11"},
        {"board": "torus:12x10"},
        {"board": "torus:12x9"},
        {"board": "square:7x7", "pattern": "lines"},
        {"board": "square:9x7", "pattern": "lines", "holes": [5], "forbidden": [20]},
        {"board": "square:9x8", "pattern": "lines"},
        {"board": "square:8x8", "pattern": "block"},
        {"board": "square:10x10", "pattern": "neighbours"},
    ],
    ids=str,
)
def test_boards_agree_with_trying_every_sum(rng, rules):
    solved = LightsOut(start=[], **rules)
    basis = Elimination(solved, Budget()).null_basis
    assert basis
    for _ in range(4):
        offset = rng.getrandbits(solved.board.size)
        if rng.random() < 0.5:  # make it lighter
            offset &= rng.getrandbits(solved.board.size)
        assert_exact(offset, basis, sublattices(solved))


def test_any_code_and_any_parts_agree_with_trying_every_sum(rng):
    for _ in range(150):
        cells = rng.choice([1, 3, 8, 14, 30])
        parts = [0] * rng.randint(1, 6)
        for index in range(cells):
            parts[rng.randrange(len(parts))] |= 1 << index
        # A vector that keeps to some of the parts is zero on the others, and perhaps on a whole half.
        vectors = [
            rng.getrandbits(cells) & sum(rng.sample(parts, rng.randint(1, len(parts))))
            for _ in range(rng.randrange(11))
        ]
        basis, _ = split_basis(vectors, cells=2**cells - 1)
        assert_exact(rng.getrandbits(cells), basis, parts)


@pytest.mark.needs_kernel
def test_parts_with_more_patterns_than_the_table_of_bounds_agree_with_weighing_all(rng):
    cells = 1200
    basis = [rng.getrandbits(cells) for _ in range(22)]
    offset = rng.getrandbits(cells)
    truth = Coset(offset, basis, Budget(), find_sublattices=list)
    last = search(offset, basis, [2**cells - 1])[-1]
    assert last.ties == truth.count_lightest()
    assert last.weight == truth.lower_bound


@pytest.mark.parametrize("shortage", ["effort", pytest.param("memory", marks=pytest.mark.needs_kernel)])
def test_it_gives_up_with_true_bounds(rng, monkeypatch, shortage):
    solved = LightsOut(board="square:7x7", pattern="lines", start=[])
    basis = Elimination(solved, Budget()).null_basis
    outcomes = set()
    for supply in range(16):
        effort = 600 << supply if shortage == "effort" else 2**60
        if shortage == "memory":  # leave room for supply^2 patterns
            bytes_per_part = by_parts._SHARE_OF_MEMORY_PER_PART * Budget().memory_limit * 2**20
            monkeypatch.setattr(by_parts, "_BYTES_PER_PATTERN", bytes_per_part / (supply**2 + 0.5))
        offset = rng.getrandbits(49)
        lightest = lightest_of(offset, basis)
        last = search(offset, basis, sublattices(solved), effort=effort)[-1]
        assert min(last.bound_on_unseen, last.weight) <= lightest[0].bit_count() <= last.weight
        is_finished = last.bound_on_unseen > last.weight
        assert not is_finished or sorted(last.lightest) == lightest
        outcomes.add(is_finished)
    assert outcomes == {False, True}
