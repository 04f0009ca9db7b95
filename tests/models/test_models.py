import copy
import pickle

import pytest
from oracles import lines_by_clue

from gridproof import Mudcraft, MudcraftPuzzle, Nonogram, PuzzleError, Result, check, placements, solve
from gridproof.models.board import as_board


def test_the_tree_is_drawn():
    tree = Mudcraft().klik(2).klik(2).klik(17).klik(19).klik(18).klik(10)
    assert str(tree) == "  . # .\n . # # .\n. # # # .\n # # # #\n  . # ."
    assert list(tree) == [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]


def test_repr_is_rising_and_without_repeats():
    assert repr(Mudcraft(18, 2, 13, 2, 16)) == "Mudcraft(2, 13, 16, 18)"
    assert repr(Mudcraft()) == "Mudcraft()"


@pytest.mark.parametrize(
    ("names", "after"),
    [
        (("modder", "mud"), {2}),
        (("bos", "forest"), {1, 2}),
        (("omdraaien", "flip"), {2}),
        (("klik", "click"), {1, 4, 5}),
    ],
)
def test_methods_change_the_map_and_return_it(names, after):
    for name in names:
        game = Mudcraft(1, 2)
        assert getattr(game, name)(1) is game
        assert set(game) == after


def test_neighbours():
    game = Mudcraft()
    assert game.buren(1) == {2, 4, 5}
    assert game.buren(10) == {5, 6, 9, 11, 14, 15}
    assert game.neighbours(16) == {11, 12, 15, 19}


@pytest.mark.parametrize("cell", [0, 20, -1, 1.5, "2", True])
@pytest.mark.parametrize("method", ["__init__", "modder", "bos", "omdraaien", "klik", "buren"])
def test_a_cell_off_the_board_is_refused(method, cell):
    game = Mudcraft(3)
    with pytest.raises(ValueError, match="cell"):
        getattr(game, method)(cell)
    assert game == Mudcraft(3)


def test_a_copied_map_is_independent():
    game = Mudcraft(1)
    copy.copy(game).bos(2)
    assert game == Mudcraft(1)


def test_boards():
    assert [as_board(f"hex:{n}").size for n in range(1, 7)] == [1, 7, 19, 37, 61, 91]
    assert as_board("square:3x2").neighbour_lists == ((2, 4), (1, 3, 5), (2, 6), (1, 5), (2, 4, 6), (3, 5))
    assert as_board("torus:4x3").neighbours(1) == (2, 4, 5, 9)
    assert as_board("torus:2x1").neighbour_lists == ((2,), (1,))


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


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": []}, "at least one row"),
        ({"rows": [[1], [1, 0]]}, "row 2: .* at least 1"),
        ({"rows": [[1.0]]}, "whole number"),
        ({"rows": [[True]]}, "whole number"),
        ({"rows": [1]}, "must be a list"),
        ({"rows": [[10**5000]]}, "too large"),
        ({"rows": [[1]] * 1001}, "1,000 cells a side"),
        ({"columns": [[[1, "r"]]]}, "column 1: the colour 'r' is not declared"),
        ({"colors": {"?": "#fff"}}, "one character"),
        ({"colors": {"r": "red"}}, "must look like"),
        ({"colors": {chr(0x100 + n): "#123" for n in range(65)}}, "64 colours"),
        ({"givens": ["##"]}, "2 cells, not 1"),
        ({"givens": ["x"]}, "'x' is not one of"),
        ({"name": 3}, "must be text"),
    ],
)
def test_bad_nonograms(arguments, cause):
    with pytest.raises(PuzzleError, match=cause):
        Nonogram(**{"rows": [[1]], "columns": [[1]], **arguments})


def test_the_nonogram_checker_names_the_fault():
    puzzle = Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"])
    assert puzzle.fault_in(["#.", ".#"]) is None
    assert "row 1, column 1 is given" in puzzle.fault_in([".#", "#."])
    assert puzzle.fault_in(["#.", "#."]) == "column 1 shows 2, and its clue is 1"
    assert puzzle.fault_in(["#?", ".#"]).startswith("row 1 shows")
    assert puzzle.fault_in(["# ", " #"]).startswith("row 1 shows")
    assert "not 2 wide" in puzzle.fault_in(["#.", "#"])


def test_the_click_checker_names_the_fault():
    puzzle = MudcraftPuzzle(target=[10])
    assert puzzle.fault_in([10, 10]) is None
    assert "cell 5 differs" in puzzle.fault_in([10])
    assert "no cell 0" in puzzle.fault_in([0])
    assert "may not be clicked" in puzzle.replace(forbidden=[10]).fault_in([10, 10])
    assert "the cap is 1" in puzzle.replace(max_clicks_per_cell=1).fault_in([10, 10])


def test_placements_agree_with_listing_them():
    for clue, lines in lines_by_clue(7, ".#r").items():
        assert placements(clue, 7) == len(lines)
    assert placements([2, 4], 6) == 0
    assert placements([1] * 15, 60) == 511738760544


def test_puzzles_and_results_are_immutable_values():
    coloured = Nonogram.from_picture(["r#"], colors={"r": "#f00"})
    for value in coloured, MudcraftPuzzle(target=[1]), check(coloured):
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value
        assert hash(twin) == hash(value)
        assert value.replace(name="other") != value
        with pytest.raises(AttributeError):
            value.name = "other"
    with pytest.raises(TypeError):
        coloured.colors["g"] = "#0f0"


@pytest.mark.parametrize("color", ["#ff0000", "#000000", "red", "rr", "##", "", ".", "g"])
def test_a_colour_must_be_a_declared_key(color):
    with pytest.raises(PuzzleError, match=f"column 1: the colour {color!r} is not declared"):
        Nonogram([[[1, "r"]]], [[[1, color]]], colors={"r": "#f00"})


def test_a_huge_count_can_be_shown():
    assert "1" + "0" * 5000 in repr(Result(count=10**5000))


def test_a_start_is_no_option_of_a_question():
    with pytest.raises(TypeError, match=r"MudcraftPuzzle\(start="):
        solve(Mudcraft(1), start=[2])
