import pytest

from gridproof import Nonogram, PuzzleError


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


@pytest.mark.parametrize("color", ["#ff0000", "#000000", "red", "rr", "##", "", ".", "g"])
def test_a_colour_must_be_a_declared_key(color):
    with pytest.raises(PuzzleError, match=f"column 1: the colour {color!r} is not declared"):
        Nonogram([[[1, "r"]]], [[[1, color]]], colors={"r": "#f00"})


def test_the_nonogram_checker_names_the_fault():
    puzzle = Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"])
    assert puzzle.fault_in(["#.", ".#"]) is None
    assert "row 1, column 1 is given" in puzzle.fault_in([".#", "#."])
    assert puzzle.fault_in(["#.", "#."]) == "column 1 shows 2, and its clue is 1"
    assert puzzle.fault_in(["#?", ".#"]).startswith("row 1 shows")
    assert puzzle.fault_in(["# ", " #"]).startswith("row 1 shows")
    assert "not 2 wide" in puzzle.fault_in(["#.", "#"])


@pytest.mark.parametrize(
    ("puzzle", "features"),
    [
        (Nonogram([[1]], [[1]]), []),
        (Nonogram.from_picture([[2]], givens=["r"]), ["colours", "givens"]),
        (Nonogram([["?"]], [[1]]), ["blotted blocks"]),
        (Nonogram([None], [[1]]), ["missing clues"]),
        (Nonogram([None], [["?"]]), ["blotted blocks", "missing clues"]),
    ],
)
def test_features(puzzle, features):
    assert puzzle.features() == features


def test_a_picture_with_an_unknown_cell_is_refused():
    with pytest.raises(PuzzleError):
        Nonogram.from_picture(["#?"])
