"""A stated layout reads what its words say, and otherwise names the line that does not fit."""

import re
from itertools import product

import pytest
from example_texts import COLUMNS, EXAMPLE, ROWS
from reading import as_clue_lines, clues_of, load_with_warnings, random_puzzles

from gridproof import LightsOut, PuzzleError, load
from gridproof.formats.sources import SourceReader
from gridproof.utilities.errors import UsageError


def entries(text, layout=None, format=None):
    return list(SourceReader(format, layout=layout).read_content(text.encode()))


def written(word, puzzle):
    """Return the lines that a word of a layout stands for."""
    name, *modifiers = word.split(":")
    if name in ("rows", "columns"):
        clues = [[block.length for block in clue] for clue in getattr(puzzle, name)]
        clues = [[len(clue), *clue] for clue in clues] if "counted" in modifiers else clues
        clues = clues[::-1] if "reversed" in modifiers else clues
        return "".join(" ".join(map(str, clue)) + "\n" for clue in clues)
    picture = "\n".join(puzzle.goal)
    lines = {"width": puzzle.width, "height": puzzle.height, "title": "12 cats", "skip": "7 7"}
    return f"{(lines | {'picture': picture, 'givens': picture.replace('.', '?')})[name]}\n"


@pytest.mark.parametrize(
    ("layout", "between"),
    [
        *product(
            [
                "title height width columns rows",
                "width columns:counted height rows:counted:reversed",
                "skip width skip height rows:reversed columns:reversed skip",
                "width height picture",
                "title height picture",
                "height width rows columns picture givens",
            ],
            ["", "\n", "# a comment\n", "====\n"],
        ),
        ("rows columns", "\n"),
        ("columns rows givens", "\n"),
        ("picture", "\n"),
    ],
)
def test_a_pack_is_read_as_its_words_say(layout, between):
    puzzles = list(random_puzzles(12))
    text = ""
    for puzzle, word in product(puzzles, layout.split()):
        # `title` and `skip` take the very next line, whatever it is.
        text += ("" if word in ("title", "skip") else between) + written(word, puzzle)
    found = entries(text, layout)
    assert [clues_of(entry.puzzle) for entry in found] == list(map(clues_of, puzzles))
    assert {(entry.layout, entry.warnings) for entry in found} == {(layout, ())}
    assert all(bool(entry.puzzle.givens) == ("givens" in layout) for entry in found)
    assert all(entry.puzzle.name == ("12 cats" if "title" in layout else None) for entry in found)


@pytest.mark.parametrize(
    ("puzzle", "layout", "format"),
    [
        (f"4 3\n{ROWS}{COLUMNS}", "width height rows columns", None),
        ("2 2 1101\n\n\n\n\n\n\n\n", "width height picture", None),
        ("2\n11\n01\n\n\n\n\n\n", "side picture", "lightsout"),
    ],
)
def test_a_pack_may_be_longer_than_any_one_puzzle(puzzle, layout, format):
    assert len(list(load((puzzle * 800).encode(), layout=layout, format=format))) == 800


@pytest.mark.parametrize(("word", "between"), list(product(["title", "skip"], ["", "\n"])))
def test_the_pictures_of_a_pack_may_stand_under_numbers(word, between):
    text = "".join(f"{number}\n1101\n0000\n0111\n{between}" for number in range(1, 12))
    assert [entry.puzzle.content() for entry in entries(text, f"{word} picture")] == [EXAMPLE.content()] * 11


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        (f"Columns\n{ROWS}Rows\n{COLUMNS}", "skip rows skip columns"),
        (f"height 4\nwidth 3\n{ROWS}{COLUMNS}", "width height rows columns"),
    ],
)
def test_a_layout_that_contradicts_the_words_of_the_file_gets_a_warning(text, layout):
    (entry,) = entries(text, layout)
    assert entry.puzzle.content() == EXAMPLE.content()
    assert entry.warnings


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        (f"Size: 4x3\n{ROWS}{COLUMNS}", "width height rows columns"),
        (f"width = 4\nheight = 3\nRows:\n{ROWS}Columns:\n{COLUMNS}", "width height rows columns"),
        (f"4 3 1\n{ROWS}{COLUMNS}", "width height skip rows columns"),
        (f"3 4\n\n2 1\n\n3\n\n{COLUMNS}", "height width rows columns"),
        ("R 2 1\nR\nR 3\nC 1\nC 1 1\nC 1\nC 1 1\n", "rows columns"),
        ("1: 2 1\n2: 0\n3: 3\n1: 1\n2: 1 1\n3: 1\n4: 1 1\n", "rows columns"),
        ("1 2 1\n2 0\n3 3\n\n1 1\n2 1 1\n3 1\n4 1 1\n", "rows columns"),
        ("rows = [[2, 1], [], [3]]\ncols = [\n  [1], [1, 1],\n  [1], [1, 1]\n]\n", "rows columns"),
        ("3 4\n2 1|0|3\n1|1 1|1|1 1\n", "height width rows columns"),
        (f"2 1 # the top\n0\n3 // the bottom\n---\n{COLUMNS}", "rows columns"),
        ("3\n4\n2\n2\n1\n0\n1\n3\n1 1 2 1 1 1 1 2 1 1\n", "height width rows:counted columns:counted"),
        ("4 3\n110100000111\n", "width height picture"),
        ("[1,1,0,1],\n[0,0,0,0],\n[0,1,1,1]\n", "picture"),
        ("3\n## #\n\n ###\n", "height picture"),
        (f"{ROWS}-\n{COLUMNS}", "rows columns"),
        ("##.# // the top\n.... # empty\n.###\n", "picture"),
        ("Cat\nby Anne\n## #\n\n ###\n", "title skip picture"),
    ],
)
def test_spellings_of_the_parts(text, layout):
    (entry,) = entries(text, layout)
    assert entry.puzzle.content() == EXAMPLE.content()


def test_a_line_that_is_skipped_may_stand_only_above_the_first_puzzle():
    found = entries("2\n" + f"4 3\n{ROWS}{COLUMNS}" * 2, "skip width height rows columns")
    assert [entry.puzzle.content() for entry in found] == [EXAMPLE.content()] * 2


@pytest.mark.parametrize(
    ("text", "layout", "cause"),
    [
        (f"Cat\n4 3\n{ROWS}{COLUMNS}", "width height rows columns", "line 1: expected the width"),
        (f"4 3 1\n{ROWS}{COLUMNS}", "width height rows columns", "line 1: expected nothing more"),
        (f"4 3\n\n{ROWS}\n1\n1 1\n1\n\n", "width height rows columns", "line 11: .*clue 4 of the 4 columns"),
        (f"4 3\n2 1\n3\n#\n{COLUMNS}", "width height rows columns", "line 4: .*clue 3 of the 3 rows"),
        ("[[1], [1]]\n[[2],\n", "rows columns", "line 3: expected the bracket"),
        ("3 1\n[[1], [1]]\n[[2]]\n", "height width rows columns", "line 2: expected 3 rows"),
        ("[[1], [1]]\n[[2]]\n3\n", "rows columns height", "line 3: expected 2 as the height"),
        ("\n1001\n1\n", "side picture", "line 2: the side .* limit"),
        (ROWS + COLUMNS, "rows columns", "line 8: .* columns, and found the end of the file"),
        ("2 1\n3 x\n\n1\n", "rows columns", "line 2: expected a clue of the rows"),
        ("Row 1: 1\nRow 3: 1\nColumn 1: 1 1\n", "rows columns", "line 2: expected the clue that comes after"),
        ("4 3\n##.#\n....\n", "width height picture", "line 4: expected row 3"),
        ("4 3\n##.#\n...\n.###\n", "width height picture", "line 3: expected a row of 4 cells"),
        (f"{ROWS}\n{COLUMNS}\n#??\n???\n???\n", "rows columns givens", "line 10: expected the givens"),
    ],
)
def test_a_misfit_names_its_line_and_gives_no_puzzle(text, layout, cause):
    (entry,) = entries(text, layout)
    assert isinstance(entry.puzzle, PuzzleError)
    assert re.match(cause, str(entry.puzzle))


def test_lines_left_over_cast_doubt_on_the_puzzle_before():
    puzzle, error = entries(f"4 3\n{ROWS}{COLUMNS}1\n", "width height rows columns")
    assert "line" in puzzle.warnings[0]
    assert isinstance(error.puzzle, PuzzleError)
    (error,) = entries(f"4 3\n1\n{ROWS}{COLUMNS}", "width height rows columns")
    assert isinstance(error.puzzle, PuzzleError)


@pytest.mark.parametrize(
    ("layout", "format"),
    [
        ("rows colums", None),
        ("", None),
        ("rows", None),
        ("rows rows columns", None),
        ("picture:counted", None),
        ("side width picture", None),
        ("rows columns", "lightsout"),
        ("rows columns", "json"),
    ],
)
def test_a_bad_layout_is_a_usage_error(layout, format):
    with pytest.raises(UsageError):
        SourceReader(format, layout=layout)


def test_a_board_of_lights_may_have_a_size_and_a_target():
    start, target = ["110", "010"], ["001", "000"]
    for size, layout in product(["3 2", "3\n2"], [None, "width height picture"]):
        found = entries(f"{size}\n110\n010\n" * 2, layout, "lightsout")
        assert [entry.puzzle for entry in found] == [LightsOut.from_picture(start)] * 2
    (entry,) = entries("states 3\n1,1,0\n0,1,0\n\n0,0,1\n0,0,0\n", "picture picture", "lightsout")
    assert entry.puzzle == LightsOut.from_picture(start, target=target, states=3)
    (entry,) = entries("3 3\n110\n010\n", format="lightsout")
    assert "expected row 3" in str(entry.puzzle)


@pytest.mark.parametrize(
    "text", ["2\n" + "3 3\n110\n010\n001\n" * 2, "3 3\n110\n010\n001\n\n110\n011\n001\n"]
)
def test_a_refusal_of_sized_boards_gives_their_layout(text):
    (entry,) = entries(text, format="lightsout")
    layout = re.search('--layout "(.*?)"', str(entry.puzzle))[1]
    first, *_ = load(text.encode(), layout=layout, format="lightsout")
    assert first.start == LightsOut.from_picture(["110", "010", "001"]).start


@pytest.mark.parametrize(
    "form",
    [
        "{w} {h}\n{rows}{columns}",
        "Cat\nby Anne\n\n{h}\n{rows}{columns}",
        "# a comment\n{rows}and now\n{columns}the end\n",
        "17 0.5\n{h} {w}\n{rows}{columns}",
        "9\n9\n9\n{h} {w}\n{rows}{columns}99\n",
    ],
)
def test_the_layout_in_a_warning_or_a_refusal_reads_the_file(form):
    for puzzle in random_puzzles(15):
        rows, columns = map(as_clue_lines, clues_of(puzzle))
        text = form.format(w=puzzle.width, h=puzzle.height, rows=rows, columns=columns)
        (entry,) = entries(text)
        message = str(entry.puzzle) if isinstance(entry.puzzle, PuzzleError) else entry.warnings[0]
        layout = re.search('--layout "(.*?)"', message)[1]
        (found,), warnings = load_with_warnings(text.encode(), layout=layout)
        assert (clues_of(found), warnings) == (clues_of(puzzle), [])
