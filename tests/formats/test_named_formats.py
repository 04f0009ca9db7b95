"""Each line of a named format is used, is a comment or a title, or is named in a message."""

from urllib.parse import quote

import pytest
from reading import load_one, load_with_warnings, read_one

from gridproof import load

PATTERN = "4x3:1/1.1/1/1.1/2.1//3"
FLIP = "3x2:d3a6665cb,70"
DZN = "X = 1; Y = 1;\n/* one\ncell */ maxlen = 1;\nrows = [|1|];\ncols = [|1|];\n"
OLSAK = ": rows\n1\n: columns\n1\n: end\n"
EDITOR_FILE = "pzprv3\nnonogram\n1\n1\n. 1\n1 .\n"


@pytest.mark.parametrize(
    ("above", "stray", "below"),
    [
        ("Title\n# a comment\n", "4x3 1/1.1/1/1.1/2.1//3\n", PATTERN),
        ("Title\n", "states 3\n", FLIP),
        ("Title\n\n", "more words\n", "https://puzz.link/p?nonogram/1/1/11"),
        ("Title\n", "1,2\n", "$1\n1\n1\n"),
        ("P1\n2 1\n1 0\n# a comment\n", "x 1\n", ""),
        (DZN, "given = [|0|]\n", ""),
        (OLSAK + "Free text\n", "1 2\n", ""),
        ("Title: Dot\n", "1\n", OLSAK),
        ("#d\n", "1 red\n", OLSAK),
        (EDITOR_FILE, "2 .\n", 'history:{\n"type": "pzpr"\n}\n'),
    ],
)
def test_an_unused_line_is_named(above, stray, below):
    puzzles, warnings = load_with_warnings((above + below).encode())
    assert not warnings
    with_stray, (warning,) = load_with_warnings((above + stray + below).encode())
    assert with_stray == puzzles
    assert warning.endswith(f"line {len(above.splitlines()) + 1}: {stray.strip()!r} was passed over")


def test_minizinc_data_with_surplus_clues_is_refused():
    assert "line 6: 'rows' is assigned a second time" in str(read_one(DZN + "rows = [|0|];"))
    assert "follows the numbers of 'rows'" in str(read_one(DZN.replace("[|1|]", "[|1|] ++ [|0|]")))


@pytest.mark.parametrize(("game", "game_id"), [("pattern", PATTERN), ("flip", FLIP)])
@pytest.mark.parametrize("unescaped", ["#:/,", "#/", "#", ""])
def test_a_game_id_may_be_in_its_web_address(game, game_id, unescaped):
    page = f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html"
    address = page + quote("#" + game_id, safe=unescaped)
    puzzle = load_one(game_id)
    assert list(load(address)) == [puzzle]
    assert list(load(f"Title\n{address}\n{game_id}\n".encode())) == [puzzle.replace(name="Title"), puzzle]
    assert "random seed" in str(read_one(page + "#5x5%23123"))


@pytest.mark.parametrize(
    "entry",
    [
        "grid =\n  .##.\n  ####\n  #..#\n",
        "grid = .##.\n\t####\n\t#..#",
        "grid =\n  . # # .\n  # # # #  # the brim\n  # . . #\n",
        "# ####\ngrid =  # a hat\n  .##. ; top\n  ## row 2\n  ####\n  ;#..#\n  #todo\n####\n  #..# #end\n",
        "  grid =\n    .##.\n    ####\n    #..#\n  # ----\n  name = Hat # of felt\n",
    ],
)
def test_the_rows_of_an_ini_picture_are_no_comments(entry):
    assert load_one("[puzzle]\n" + entry).goal == (".##.", "####", "#..#")


def test_code_in_python_data_is_named_by_its_line():
    error = read_one("rows = [[1]]\ncolumns = f(1)", "python")
    assert str(error) == "not valid python: line 2 holds more than lists, numbers and strings"


@pytest.mark.parametrize("levels", [32, 33])
def test_xml_may_have_32_levels(levels):
    text = "<puzzleset>" + "<a>" * (levels - 1) + "</a>" * (levels - 1) + "</puzzleset>"
    assert ("the limit is 32 levels" in str(read_one(text))) == (levels > 32)


@pytest.mark.parametrize("form", [": rows\n1\n{}\n1\n: columns\n2\n: end\n", "$1\n1\n{}\n1\n1\n0\n1\n"])
@pytest.mark.parametrize("comment", ["// note", "  # note"])
def test_a_comment_in_the_place_of_an_empty_clue_is_named(form, comment):
    puzzles, (warning,) = load_with_warnings(form.format(comment).encode())
    assert warning.startswith("line 3: a comment was taken for an empty clue")
    assert load_with_warnings(form.format(f"0 {comment}").encode()) == (puzzles, [])
