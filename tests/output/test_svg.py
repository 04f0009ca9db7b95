"""Prints as SVG, read back as XML."""

from collections import Counter
from io import BytesIO

import pytest
from defusedxml import ElementTree

from gridproof import Mudcraft, Nonogram, render

HOOK = Nonogram.from_picture(["rr.....", "#....#.", "......#"], colors={"r": "#f00"}, name="<b>&\x07")
HOOK_CLUE_BOXES = 9  # each clue of a coloured puzzle stands on a box of its colour


def svg_root(puzzle, **settings):
    file = BytesIO()
    render(puzzle, file, format="svg", **settings)
    return ElementTree.fromstring(file.getvalue())


def texts_in(root):
    return [element.text for element in root.findall("{*}text")]


def test_the_blank_puzzle_has_its_clues_and_a_heavy_rule_every_five_cells():
    root = svg_root(HOOK, show="puzzle")
    assert texts_in(root) == ["<b>& ", *"2111", *"11100011"]
    stroke_widths = Counter(line.get("stroke-width") for line in root.findall("{*}polyline"))
    assert stroke_widths == {"8": 3 + 2, "2": 5 + 2}  # vertical and horizontal
    assert len(root.findall("{*}polygon")) == HOOK_CLUE_BOXES  # so there is nothing of the picture


def test_the_solution_and_the_ambiguity():
    assert len(svg_root(HOOK, show="solution").findall("{*}polygon")) == HOOK_CLUE_BOXES + 4
    assert texts_in(svg_root(HOOK, show="ambiguity")).count("?") == 4


@pytest.mark.parametrize(
    ("sides", "is_on_the_left", "is_on_the_right"),
    [("left-above", True, False), ("right-below", False, True), ("all", True, True)],
)
def test_a_rows_clue_stands_on_the_chosen_sides(sides, is_on_the_left, is_on_the_right):
    texts = svg_root(Nonogram.from_picture(["##."]), clues=sides).findall("{*}text")
    row_clue_xs = [int(text.get("x")) for text in texts if text.text == "2"]
    column_clue_xs = [int(text.get("x")) for text in texts if text.text != "2"]
    assert (min(row_clue_xs) < min(column_clue_xs)) == is_on_the_left
    assert (max(row_clue_xs) > max(column_clue_xs)) == is_on_the_right


@pytest.mark.parametrize(
    ("second_ink", "symbols"),
    [
        pytest.param("#cc2222", 0, id="distinct"),
        pytest.param("#fffff0", 3, id="like the paper"),
        pytest.param("#3355dd", 6, id="like the first ink"),
    ],
)
def test_only_inks_that_look_alike_get_symbols(second_ink, symbols):
    puzzle = Nonogram.from_picture(["ab"], colors={"a": "#2244cc", "b": second_ink})
    boxes = 6  # two cells and four clues
    assert len(svg_root(puzzle, show="solution").findall("{*}polygon")) == boxes + symbols


def test_a_strip_has_a_board_for_each_click():
    root = svg_root(Mudcraft(10), show="solution")
    cells = root.findall("{*}polygon")
    assert len(cells) == 3 * 19
    assert {len(cell.get("points").split()) for cell in cells} == {6}
    assert [text for text in texts_in(root) if ":" in text] == ["1: cell 10", "2: cell 10"]


@pytest.mark.parametrize(
    ("name", "output", "options", "status"),
    [("impossible-corner.non", "a.svg", ["--solution"], 1), ("heart.non", "a.eps", [], 2)],
)
def test_nothing_is_written_if_nothing_can_be_drawn(cli, tmp_path, name, output, options, status):
    assert cli("render", f"puzzles/nonograms/{name}", tmp_path / output, *options).status == status
    assert not list(tmp_path.iterdir())
