"""Frames, comments and other things around a puzzle's cells and clues do not change it unnoticed."""

import re

import pytest
from example_texts import COLUMNS, EXAMPLE, ROWS
from reading import load_with_warnings

from gridproof import PuzzleError, load


@pytest.mark.parametrize(
    "text",
    [
        "##.# // the top\n....\n.###\n",
        "1,1,0,1 # the top\n0,0,0,0\n0,1,1,1\n",
        "┌────┐\n│##.#│\n│....│\n│.###│\n└────┘\n",
        "│#│#│.│#│\n│.│.│.│.│\n│.│#│#│#│\n",
        "+-+-+-+-+\n|#|#| |#|\n+-+-+-+-+\n| | | | |\n+-+-+-+-+\n| |#|#|#|\n+-+-+-+-+\n",
        "|#|#| |#|\n\n| |#|#|#|\n",
        f"2 1 # the top\n0\n3\n\n{COLUMNS}",
        f"4 3\n2 1 // the top\n0\n3\n{COLUMNS}",
        "Row #1: 2 1\nRow #2: 0\nRow #3: 3\nCol #1: 1\nCol #2: 1 1\nCol #3: 1\nCol #4: 1 1\n",
    ],
)
def test_what_stands_around_the_puzzle_is_no_part_of_it(text):
    (puzzle,), _ = load_with_warnings(text.encode())
    assert (puzzle.content(), puzzle.name) == (EXAMPLE.content(), None)


@pytest.mark.parametrize("grid", ["#-\n--\n", "#_\n__\n", "#0\n#0\n", "# \n #\n"])
@pytest.mark.parametrize("layout", [None, "width height rows columns"])
def test_a_grid_that_looks_like_dividers_or_comments_is_named(grid, layout):
    _, warnings = load_with_warnings(f"2 2\n1\n1\n1\n1\n{grid}".encode(), layout=layout)
    assert any("lines 6 to 7" in warning for warning in warnings)


def test_a_comment_between_dividers_is_not_named():
    text = f"4 3\n{ROWS}{COLUMNS}-----\n# the end\n-----\n"
    assert load_with_warnings(text.encode(), layout="width height rows columns")[1] == []


def test_each_layout_of_an_ambiguous_file_is_listed():
    text = b"4\n3\n2\n3\n3\n3\n3\n4\n4\n"
    with pytest.raises(PuzzleError) as refusal:
        list(load(text))
    layouts = re.findall('--layout "(.*?)"', str(refusal.value))
    puzzles = [next(load(text, layout=layout)) for layout in layouts]
    assert puzzles[0].rows not in (puzzles[1].rows, puzzles[1].columns)


def test_a_second_size_that_may_be_a_clue_gets_a_warning():
    _, warnings = load_with_warnings(b"2\n3\n2\n\n2\n2\n1\n")
    assert any('--layout "width height rows columns"' in warning for warning in warnings)


def test_a_picture_that_lacks_a_row_is_refused_at_its_end():
    with pytest.raises(PuzzleError, match="line 5: expected row 4"):
        list(load(b"4 4\n##.#\n....\n.###\n"))


@pytest.mark.parametrize("row", ["rgby", "#rgb"])
def test_a_first_row_of_many_colours_is_not_dropped_unnoticed(row):
    text = f"{row}\n#..#\n.##.\n".encode()
    assert next(load(text, layout="picture")).height == 3
    assert any("line 1" in warning for warning in load_with_warnings(text)[1])


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("3,2,\n,,\nx,,x\n,x,\n", ("#.#", ".#.")),
        ("3,2,\n,,\nx,,x\n3,2,\n,,\nx,,x\n", ("...", "#.#")),
        ("3 2\n# #\n\n3 2\n# #\n\n", ("#.#", "...")),
    ],
)
def test_the_height_says_which_blank_lines_are_empty_rows(text, goal):
    assert {puzzle.goal for puzzle in load(text.encode(), layout="width height picture")} == {goal}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Row 1: none\nRow 2: 1\nRow 3: 2\nCol 1: 2\nCol 2: 1\n", 2),
        (f"rows\n{ROWS}columns\n{COLUMNS}#00#\n#000\n", 10),
    ],
)
def test_a_line_that_may_belong_to_the_puzzle_gets_a_warning(text, line):
    assert any(f"line {line}:" in warning for warning in load_with_warnings(text.encode())[1])
