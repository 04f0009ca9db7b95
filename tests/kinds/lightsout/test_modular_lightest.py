"""The search for the lightest vectors with more than two states, also when its effort runs out."""

import oracles
import pytest
import samples

from gridproof import solve
from gridproof.kinds.lightsout import modular_lightest


@pytest.mark.parametrize("effort", [3e6, 3])
def test_agrees_with_brute_force_however_often_the_search_starts_again(monkeypatch, rng, effort):
    monkeypatch.setattr(modular_lightest, "_QUICK_EFFORT", effort)
    monkeypatch.setattr(modular_lightest, "_FIRST_LIST_LENGTH", 1)
    for _ in range(400):
        puzzle = samples.small_lights_out(rng)
        assert sorted(solve(puzzle, all=True).solutions) == sorted(oracles.shortest_lights_out(puzzle))


def test_a_search_that_gives_up_has_true_bounds(monkeypatch, scrambled):
    puzzles = [scrambled(60, board="square:8x5", pattern="block", states=k) for k in (3, 4, 6) * 4]
    minima = [solve(puzzle).clicks for puzzle in puzzles]
    monkeypatch.setattr(modular_lightest, "_QUICK_EFFORT", 300)
    monkeypatch.setattr(modular_lightest, "_MOST_EFFORT_WITHOUT_TIME_LIMIT", 1000)
    results = list(map(solve, puzzles))
    assert "undecided" in {result.verdict for result in results}
    for result, minimum in zip(results, minima, strict=True):
        assert (result.clicks or result.lower_bound) <= minimum <= len(result.solutions[0])
