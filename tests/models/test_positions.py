import pytest

from gridproof import LightsOut, MudcraftPuzzle, PuzzleError
from gridproof.models.click_rules import Position
from gridproof.models.positions import as_position
from gridproof.models.written_boards import as_board

BOARD = as_board("square:2x2")


@pytest.mark.parametrize("written", [[1, 4], ["#.", ". #"], [[1, 0], [0, 1]]])
def test_each_way_of_writing_gives_the_same_position(written):
    assert as_position(iter(written), BOARD, 2, "start") == {1, 4}


def test_positions_with_the_same_cells_on_can_differ_in_their_states():
    position = as_position(["20", "01"], BOARD, 3, "start")
    assert [position.state_of(cell) for cell in BOARD.cells] == [2, 0, 0, 1]
    assert position == Position.of({1: 2, 2: 0, 4: 1})
    assert position != Position([1, 4])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["10"], "1 row"),
        (["10", "1"], "row 2 has 1 cell"),
        (["1O", "00"], "'O'"),
        (["02", "00"], "cell 2 is in state 2"),
        (["00", "~0"], "cell 3 is drawn as a hole"),
    ],
)
def test_bad_positions(written, cause):
    with pytest.raises(PuzzleError, match=cause):
        as_position(written, BOARD, 2, "start")


def test_all_is_every_cell_that_is_not_a_hole():
    puzzle = LightsOut(board=BOARD, start="all", holes=[2], states=3)
    assert puzzle == LightsOut(start=["10", "11"], holes=[2], states=3)
    assert LightsOut(start=["#.", ".."], target="all").target == {1, 2, 3, 4}
    forest = MudcraftPuzzle.from_data({"kind": "mudcraft", "target": "all", "holes": [1]})
    assert forest.data()["target"] == list(range(2, 20))
    with pytest.raises(PuzzleError, match='"board"'):
        LightsOut(start="all")
    with pytest.raises(PuzzleError, match='"all"'):
        LightsOut(board=BOARD, start="every")


def test_all_is_a_start_on_the_command_line(cli, tmp_path):
    dark = '{"kind": "lightsout", "board": "square:3x3", "start": []}'
    run = cli("solve", dark, "--start", "all", "--json", "--output", tmp_path / "results.jsonl")
    assert (run.records[0]["clicks"], run.err) == (5, "")
    assert "--start does nothing" in cli("solve", dark, "--start", "Mudcraft(1)").err
