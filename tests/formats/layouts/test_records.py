"""Puzzles in the records of other programs."""

import json

import pytest
from reading import load_with_warnings

from gridproof import PuzzleError, load


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"rows": [[1]], "cols": [[1]], "rowColors": [[2]], "colColors": [[2]]}', "may all hold clues"),
        ('{"rows": [[1]], "cols": [[1]], "width": 2}', '"width" is 2'),
        ('{"x": [1, 2, 3], "y": [3, 2, 1]}', "holds no puzzle"),
        ('{"width": -1, "data": [0, 1, 1, 0]}', "holds no puzzle"),
        ('{"name": "settings", "data": [0, 1, 1, 0]}', "holds no puzzle"),
        ("rows: [100, 200]\ncolumns: [50, 50, 80]\n", "known format"),
        ("kind: Pod\nports: [80]\n", "known format"),
        ('{"grid": [[0, 1], [2, 1]]}', "holds no puzzle"),
        ("[[[0, 1], [1, 1]], [[0, 1], [2, 1]]]", "'item 2' holds no puzzle"),
        ("rows: [[1]]\ncols: [[1]]\nrows: [[2]]\n", "known format"),
        ("rows = __import__('os').getcwd()\ncols = [[1]]\n", "known format"),
        ("rows: !!python/object/apply:os.getcwd []\ncols: [[1]]\n", "known format"),
        ("Across\n1\n\n1\nDown\n1 1\n", "known format"),
    ],
)
def test_what_could_be_another_puzzle_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        list(load(text.encode()))


def test_cells_that_may_be_given_are_not_passed_over_in_silence():
    for text in '{"rows": [[1]], "cols": [[1]], "prefilled": [[0]]}', "rows\n1\ncolumns\n1\ninitial\n.\n1\n":
        _, warnings = load_with_warnings(text.encode())
        assert "may give cells" in warnings[0]


def test_a_collection_by_titles_loses_none():
    hook, titles = {"rows": [[2], [1]], "cols": [[2], [1]]}, ["Cat", "Keyboard", "Ruler", "Mask", "color"]
    for puzzle in hook, [[1, 1], [1, 0]]:
        named = dict.fromkeys(titles if puzzle is hook else titles[:-1], puzzle)
        found = load(json.dumps({"author": "Ann", "puzzles": named}))
        assert [(puzzle.name, puzzle.author) for puzzle in found] == [(title, "Ann") for title in named]
    with pytest.raises(PuzzleError, match="'Dog' holds no puzzle"):
        list(load(json.dumps({"Cat": hook, "Dog": {"rows": [[1]], "colums": [[1]]}})))
