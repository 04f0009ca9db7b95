from itertools import product

import pytest

from gridproof import LightsOut
from gridproof.encoders import LightsOutModel


@pytest.mark.parametrize(("states", "cap"), [(2, None), (3, None), (4, 2)])
def test_the_model_has_each_solution_once(all_solutions, states, cap):
    solved = LightsOut(board="square:3x2", start=[], states=states, forbidden=[6], max_clicks_per_cell=cap)
    puzzle = solved.scrambled([1, 2, 5])
    candidates = [
        tuple(button for button, times in enumerate(counts, 1) for _ in range(times))
        for counts in product(range(states), repeat=6)
    ]
    expected = sorted(clicks for clicks in candidates if puzzle.fault_in(clicks) is None)
    assert (1, 2, 5) in expected
    assert all_solutions(LightsOutModel(puzzle)) == expected
