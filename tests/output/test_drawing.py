"""`render` for kinds from outside: the drawing, a solution, and the ambiguous cells."""

import json
from io import BytesIO
from xml.etree import ElementTree

import pytest
from kinds import Binairo, Sudoku

from gridproof import Kind, Puzzle, PuzzleError, check, render
from gridproof.encoders import Encoding

ODD_ROWS = [["<b>&", "", "12+"], [], ["é", "a\0b", "\ud800", "\u200b", "WWWWW"], "xy", [7, None]]


class Undrawn(Puzzle):
    kind = "undrawn"

    def __init__(self, answer, rows=None):
        self.answer = answer
        self.rows = rows

    def fault_in(self, answer):
        return None


class Drawn(Undrawn):
    kind = "drawn"

    def drawing(self):
        return self.rows


class OneAnswer(Encoding):
    cells = ()

    def __init__(self, puzzle):
        self.answer = puzzle.answer

    def decode(self, model):
        return self.answer


Kind(Undrawn, sat=OneAnswer)
Kind(Drawn, sat=OneAnswer)


def svg_of(puzzle, show="puzzle"):
    file = BytesIO()
    render(puzzle, file, format="svg", show=show)
    return ElementTree.fromstring(file.getvalue())


def texts_of(puzzle, show="puzzle"):
    """Return the row, the column and the text of all that is written in the cells of an untitled puzzle."""
    return sorted(
        ((int(text.get("y")) - 60) // 100, (int(text.get("x")) - 60) // 100, text.text)
        for text in svg_of(puzzle, show).iterfind("{*}text")
    )


def test_a_solution_of_the_drawing_s_shape_is_written_into_it():
    puzzle = Binairo(["?1", "??"])
    assert texts_of(puzzle) == [(0, 1, "1")]
    assert texts_of(puzzle, "solution") == [(0, 0, "0"), (0, 1, "1"), (1, 0, "1"), (1, 1, "0")]
    assert texts_of(Drawn([[1, 12]], [["13+", ""]]), "solution") == [(0, 0, "1"), (0, 0, "13+"), (0, 1, "12")]


def test_a_solution_of_another_shape_stands_beside_the_drawing():
    assert texts_of(Drawn(["a"], [["", "1"], ["2", ""]]), "solution") == [
        (0, 1, "1"),
        (0, 3, "a"),
        (1, 0, "2"),
    ]
    assert texts_of(Drawn([4, 5], [["x"]]), "solution") == [(0, 0, "x"), (0, 2, "4"), (0, 3, "5")]


def test_the_ambiguous_cells_are_marked():
    texts = texts_of(Sudoku([".2.4", ".4.2", "2143", "4321"]), "ambiguity")
    assert [(y, x) for y, x, text in texts if text == "?"] == [(0, 0), (0, 2), (1, 0), (1, 2)]


def test_heavy_lines_part_the_regions():
    def heavy_lines(puzzle):
        return len(svg_of(puzzle).findall("{*}polygon[@fill='#000000']"))

    assert (heavy_lines(Binairo(["????"] * 4)), heavy_lines(Sudoku(["...."] * 4))) == (16, 24)


def test_any_text_stays_text():
    texts = [text for _, _, text in texts_of(Drawn([], ODD_ROWS))]
    assert texts == ["<b>&", "12+", "é", "a b", "WWWWW", "x", "y", "7"]


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
@pytest.mark.parametrize("show", ["puzzle", "solution", "ambiguity"])
@pytest.mark.parametrize("puzzle", [Drawn([[[1, 2], None], "<"], ODD_ROWS), Drawn([], [])])
def test_odd_rows_are_written_in_every_format(puzzle, show, format):
    file = BytesIO()
    render(puzzle, file, format=format, show=show)
    assert format.encode() in file.getvalue()[:5].lower()


@pytest.mark.parametrize("name", ["out.png", "out.pdf"])
def test_a_letter_that_no_font_has_gets_a_warning(cli, tmp_path, name):
    run = cli(
        "render", json.dumps(Drawn([], [["\U00013000"]]).data()), tmp_path / name, "--json", "--solution"
    )
    assert [warning.startswith("in the drawing") for warning in run.records[0]["warnings"]] == [True]


def test_such_a_letter_in_a_booklet_s_answer_gets_a_warning(cli, tmp_path):
    run = cli("render", json.dumps(Drawn(["\U00013000"], [["1"]]).data()), tmp_path / "out.pdf", "--json")
    assert [warning.startswith("in the answer") for warning in run.records[0]["warnings"]] == [True]


@pytest.mark.parametrize("name", ["out.svg", "out.pdf"])
def test_a_kind_without_a_drawing_is_told_the_method(cli, tmp_path, name):
    grid, flat = (json.dumps(Undrawn(answer).data()) for answer in (["ab"], [1, 2]))
    for run in cli("render", grid, tmp_path / name), cli("render", flat, tmp_path / name, "--solution"):
        assert (run.status, "Undrawn.drawing()" in run.err, (tmp_path / name).exists()) == (2, True, False)
    assert cli("render", grid, tmp_path / name, "--solution").status == 0


@pytest.mark.parametrize("rows", [None, "ab", [1, 2]])
def test_a_drawing_that_is_not_rows_is_refused(rows):
    with pytest.raises(PuzzleError, match="must return rows"):
        svg_of(Drawn([], rows))


def test_the_prompt_and_a_notebook_show_the_drawing():
    assert str(Drawn([], [["12", ""], ["\x1b"]])) == "  12    .\n\\x1b"
    puzzle = Binairo(["?1", "??"])
    assert puzzle._repr_svg_().count("<text") == 1
    assert check(puzzle)._repr_html_().count("<text") == 4
