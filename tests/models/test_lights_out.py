import pytest

from gridproof import LightsOut


@pytest.mark.parametrize(
    ("pattern", "on_a_square", "on_a_torus"),
    [
        ("plus", {1, 2, 4}, {1, 2, 3, 4, 7}),
        ("neighbours", {2, 4}, {2, 3, 4, 7}),
        ("block", {1, 2, 4, 5}, set(range(1, 10))),
        ("diagonal", {1, 5}, {1, 5, 6, 8, 9}),
        ("lines", {1, 2, 3, 4, 7}, {1, 2, 3, 4, 7}),
    ],
)
def test_the_cells_that_a_click_in_the_corner_changes(pattern, on_a_square, on_a_torus):
    assert LightsOut(board="square:3x3", start=[], pattern=pattern).after([1]) == on_a_square
    assert LightsOut(board="torus:3x3", start=[], pattern=pattern).after([1]) == on_a_torus


@pytest.mark.parametrize("states", [2, 3, 4])
def test_a_scrambled_puzzle_is_solved_by_its_clicks(states):
    puzzle = LightsOut(board="square:3x3", start=[], states=states).scrambled([1, 5])
    assert puzzle.fault_in([5, 1]) is None
    assert puzzle.fault_in([1]) is not None


def test_a_witness_must_be_an_invariant_that_tells_the_start_from_the_target():
    puzzle = LightsOut(start=["10"])
    assert puzzle.fault_in_witness([1, 2]) is None
    assert "changes the sum" in puzzle.fault_in_witness([1])
    assert "need not change" in LightsOut(start=["11"]).fault_in_witness([1, 2])
