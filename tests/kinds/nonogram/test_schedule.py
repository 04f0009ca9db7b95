"""The native search on puzzles that are hard enough for its methods to take turns."""

import pytest
import samples

from gridproof import check, solve


@pytest.mark.needs_kernel
def test_large_random_pictures_are_decided(rng):
    for puzzle in samples.nonogram(rng, 30, 30, 0.35, "#rg"), samples.nonogram(rng, 30, 30, 0.43):
        assert check(puzzle).verdict == "multiple"


@pytest.mark.needs_kernel
def test_long_searches_agree_with_sat(rng):
    # These take thousands of conflicts, so restarts and the forgetting of clauses take part.
    verdicts = set()
    for _ in range(25):
        puzzle = samples.with_rows_swapped(rng, samples.nonogram(rng, 22, 22, 0.38))
        verdicts.add(check(puzzle, cross_check=True).verdict)
    assert verdicts >= {"none", "multiple"}


def test_one_core_repeats_itself_exactly(rng):
    for _ in range(5):
        puzzle = samples.nonogram(rng, 25, 25, 0.38)
        assert solve(puzzle, max=3).solutions == solve(puzzle, max=3).solutions


def test_a_race_obeys_the_time_limit(rng):
    assert check(samples.hopeless(rng), jobs=2, time_limit=0.3).verdict == "undecided"
