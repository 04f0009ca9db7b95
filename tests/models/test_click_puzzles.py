import pytest

from gridproof import MudcraftPuzzle, PuzzleError


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": "hex:0"}, "a board is"),
        ({"board": "hex:59"}, "10,000 cells"),
        ({"board": "square:999999999x999999999"}, "10,000 cells"),
        ({"board": [[2], []]}, "2 does not list 1"),
        ({"board": [[1]]}, "its own neighbour"),
        ({"board": [[3], [1]]}, "no cell 3"),
        ({"start": [20]}, "start: there is no cell 20"),
        ({"start": "12"}, "must be a list"),
        ({"max_clicks_per_cell": -1}, "negative"),
    ],
)
def test_bad_click_puzzles(arguments, cause):
    with pytest.raises(PuzzleError, match=cause):
        MudcraftPuzzle(target=[1], **arguments)


def test_the_click_checker_names_the_fault():
    puzzle = MudcraftPuzzle(target=[10])
    assert puzzle.fault_in([10, 10]) is None
    assert "cell 5 differs" in puzzle.fault_in([10])
    assert "no cell 0" in puzzle.fault_in([0])
    assert "may not be clicked" in puzzle.replace(forbidden=[10]).fault_in([10, 10])
    assert "the cap is 1" in puzzle.replace(max_clicks_per_cell=1).fault_in([10, 10])


def test_a_cell_with_d_neighbours_gets_at_most_d_plus_1_clicks():
    puzzle = MudcraftPuzzle(board="hex:2", target=[1], forbidden=[2])
    assert [puzzle.most_clicks_on(cell) for cell in (1, 2, 4)] == [4, 0, 7]
    assert puzzle.replace(max_clicks_per_cell=5).most_clicks() == 5 * 4 + 5


def test_no_connected_part_can_go_back_to_all_mud():
    puzzle = MudcraftPuzzle(board="square:3x1", start=[3], target=[1])
    assert puzzle.plain_impossibility() is None
    assert "holds cell 3" in puzzle.replace(holes=[2]).plain_impossibility()
