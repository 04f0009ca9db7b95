"""The methods for large cosets over GF(2), against weighing every vector."""

import pytest

from gridproof import check, count, solve
from gridproof.kinds.lightsout import lightest


def test_the_route_for_large_null_spaces_is_exact_on_small_ones(
    monkeypatch, rng, all_on, small_binary_puzzle
):
    puzzles = [
        all_on(side).scrambled(rng.sample(range(1, side * side), clicks))
        for side in (9, 16, 19)
        for clicks in (3, 30, 70)
    ]
    puzzles += [small_binary_puzzle() for _ in range(100)]
    truths = [solve(puzzle, all=True) for puzzle in puzzles]
    monkeypatch.setattr(lightest, "_QUICK_DIMENSIONS", 0)
    monkeypatch.setattr(lightest, "_CHUNK_RANK", 5)
    for most_trials, most_dimensions in (10**6, 40), (100, 40), (100, 0):
        monkeypatch.setattr(lightest, "_MOST_TRIALS", most_trials)
        monkeypatch.setattr(lightest, "MOST_DIMENSIONS", most_dimensions)
        for puzzle, truth in zip(puzzles, truths, strict=True):
            result = solve(puzzle, all=True)
            if most_dimensions == 0 and result.verdict == "undecided":
                assert result.lower_bound <= truth.clicks <= len(result.solutions[0])
            else:
                assert sorted(result.solutions) == sorted(truth.solutions)


def test_the_route_by_parts_agrees_on_a_board_of_32_dimensions(monkeypatch, all_on):
    monkeypatch.setattr(lightest, "MOST_DIMENSIONS", 0)
    assert count(all_on(39)).clicks == 561  # OEIS A075464


@pytest.mark.needs_kernel
def test_a_huge_null_space_gives_bounds_unless_the_scramble_is_light(all_on):
    hard = solve(all_on(79))
    assert hard.verdict == "undecided"
    assert 0 < hard.lower_bound < len(hard.solutions[0])
    clicks = tuple(range(7, 6000, 150))
    easy = check(all_on(79).scrambled(clicks))
    assert (easy.verdict, easy.solutions) == ("unique", (clicks,))
