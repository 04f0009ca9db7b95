"""Writing packs of levels."""

import csv
import json
from io import StringIO

import pytest
from reading import save_with_warnings

from gridproof import LightsOut, Nonogram, PuzzleError, check, load

AWKWARD = [
    *(f"a{char}b" for char in "\0\1\t\n\v\f\r\x1a\x1b\x1c\x7f\x85\x9b\xa0\u2028\ud800\udce9\ufeff\uffff"),
    *("a\r\nb", " a  b ", "\0", "\n", '"', "&#10;", "a\n====\nrows\n1", "a\n: rows", "]]><x>"),
    *("maxlen = 3;", "<puzzle>", "$1", "x" * 30_000),
]


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:20]))
def test_a_level_is_one_row_of_its_table(text):
    content, warnings = save_with_warnings(LightsOut(board="square:1x1", start=[1], name=text), "levels-csv")
    (row,) = csv.DictReader(StringIO(content.decode(), newline=""))
    assert len(content.decode().splitlines()) == 2
    assert row["par"] == "1"
    assert bool(warnings) == (row["name"].removeprefix("'") != text)


def test_a_nonogram_has_its_clues_and_its_solution_as_a_matrix():
    hook = Nonogram([[2], [1], []], [[2], [1]], name="hook")
    colored = Nonogram.from_picture([[1, 0, 3]])
    revealed = Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"])
    puzzles = [hook, colored, revealed]
    content, warnings = save_with_warnings(puzzles, "levels")
    levels = json.loads(content)
    assert (levels[0]["rows"], levels[0]["columns"], list(warnings)) == ([[2], [1], []], [[2], [1]], [])
    matrices = [level["x-solution"] for level in levels]
    assert matrices == [[[1, 1], [1, 0], [0, 0]], [[1, 0, 3]], [[1, 0], [0, 1]]]
    assert levels[1]["x-inks"] == {"#": 1, "b": 3}
    assert list(load(content)) == puzzles
    for puzzle, level in zip(puzzles, levels, strict=True):
        assert check(puzzle, answer=level["x-solution"]).verdict != "wrong"
        assert level["expect"] == {"verdict": "unique"}


def test_each_ink_has_its_own_number():
    puzzle = Nonogram.from_picture(["xz.r7"], colors=dict.fromkeys("xzr7", "#123456"))
    (level,) = json.loads(save_with_warnings(puzzle, "levels")[0])
    assert level["x-solution"] == [[level["x-inks"].get(key, 0) for key in "xz.r7"]]
    assert len(set(level["x-solution"][0])) == 5


def test_a_nonogram_that_is_not_unique_is_not_passed_off_as_a_level():
    for picture in [[1, 0], [0, 1]], [[0, 1], [1, 0]]:
        content, warnings = save_with_warnings(Nonogram.from_picture(picture), "levels")
        (level,) = json.loads(content)
        assert (level["x-solution"], len(warnings), "expect" in level) == (picture, 1, False)
    with pytest.raises(PuzzleError, match="puzzle 2 has none"):
        save_with_warnings([Nonogram([[1]], [[1]]), Nonogram([[1]], [[]])], "levels")


@pytest.mark.parametrize(
    ("rules", "named"), [({"board": [[2], [1]]}, "neighbour lists"), ({"forbidden": [2]}, "forbidden")]
)
def test_a_table_names_what_it_cannot_hold(rules, named):
    puzzle = LightsOut(**{"board": "square:2x1", "start": [1, 2]} | rules)
    with pytest.raises(PuzzleError, match=f"{named} of level 1"):
        save_with_warnings(puzzle, "levels-csv")
