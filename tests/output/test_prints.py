from collections import Counter
from io import BytesIO

import pytest
from defusedxml import ElementTree
from PIL import Image

from gridproof import Mudcraft, Nonogram, render

HOOK = Nonogram.from_picture(["rr.....", "#....#.", "......#"], colors={"r": "#f00"}, name="<b>&\x07")


def parts(puzzle, show):
    render(puzzle, file := BytesIO(), show=show, format="svg")
    root = ElementTree.fromstring(file.getvalue())
    return lambda tag: root.findall(f"{{*}}{tag}")


def test_the_blank_puzzle_has_its_clues_and_a_heavy_rule_every_five_cells():
    found = parts(HOOK, "puzzle")
    assert [text.text for text in found("text")] == ["<b>& ", *"2111", *"11100011"]
    assert Counter(line.get("stroke-width") for line in found("polyline")) == {"8": 3 + 2, "2": 5 + 2}
    assert len(found("polygon")) == 9  # the clues' own colours, and nothing of the picture


def test_the_solution_and_the_ambiguity():
    assert len(parts(HOOK, "solution")("polygon")) == 9 + 4
    assert [text.text for text in parts(HOOK, "ambiguity")("text")].count("?") == 4


def test_a_strip_has_a_board_for_each_click():
    found = parts(Mudcraft(10), "solution")
    assert len(found("polygon")) == 3 * 19
    assert {len(shape.get("points").split()) for shape in found("polygon")} == {6}
    assert [text.text for text in found("text") if ":" in text.text] == ["1: cell 10", "2: cell 10"]


def test_a_png_shows_the_same(tmp_path):
    render(HOOK, tmp_path / "hook.png", show="solution")
    image = Image.open(tmp_path / "hook.png")
    corner = [round(60 * (0.6 + 2 + 0.5)), round(60 * (0.6 + 1.5 + 2 + 0.5))]
    assert [image.getpixel((corner[0] + dx, corner[1] + dy)) for dx, dy in [(0, 0), (0, 60), (0, 120)]] == [
        (255, 0, 0), (0, 0, 0), (255, 255, 255),
    ]  # fmt: skip
    assert round(image.info["dpi"][0]) == 300


@pytest.mark.parametrize(
    ("name", "options", "status"),
    [("impossible-corner.non", ["a.svg", "--solution"], 1), ("heart.non", ["a.eps"], 2)],
)
def test_nothing_is_written_if_nothing_can_be_drawn(cli, tmp_path, name, options, status):
    assert cli("render", f"puzzles/nonograms/{name}", tmp_path / options[0], *options[1:]).status == status
    assert not list(tmp_path.iterdir())
