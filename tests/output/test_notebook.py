"""What puzzles, maps and results show at the prompt and in Jupyter."""

import pickle

import samples
from defusedxml import ElementTree

from gridproof import LightsOut, Mudcraft, Nonogram, Puzzle, check, run_batch, solve


def test_print_gives_the_grid_and_the_clues():
    puzzle = Nonogram([[1, "?"], None], [[2], [], [1]], givens=["#??", "???"], name="\x1b[2J")
    assert str(puzzle).split("\n") == ["\\x1b[2J", "      2 0 1", "    +------", "1 ? | # ? ?", "    | ? ? ?"]
    lights_out = LightsOut(states=3, start=["12"])
    assert str(lights_out).split("\n") == ["3 states", "start     target", "1 2       0 0"]


def test_puzzles_and_maps_draw_themselves():
    for value, polygons in (Mudcraft(), 19), (LightsOut(start=["10"]), 4), (samples.rooks(2), 0):
        assert len(ElementTree.fromstring(value._repr_svg_()).findall("{*}polygon")) == polygons


class Bare(Puzzle):
    kind = "bare"


def test_a_kind_without_a_view_is_left_to_repr():
    puzzle = Bare()
    assert str(puzzle) == repr(puzzle)
    assert puzzle._repr_svg_() is None


def test_a_result_draws_each_solution_and_keeps_text_as_text():
    result = check(samples.rooks(2).replace(name="<script>"))
    html = result._repr_html_()
    first, second = ElementTree.fromstring(f"<div>{html}</div>").iterfind(".//{*}svg")
    assert ElementTree.tostring(first) != ElementTree.tostring(second)
    assert "<script>" not in html
    assert "<svg" in solve(Mudcraft(10))._repr_html_()
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_result_from_a_batch_shows_its_solution_as_text():
    (result,) = run_batch("solve", [Mudcraft(10)])
    assert "<pre>10, 10</pre>" in result._repr_html_()


def test_a_map_can_be_copied_and_all_mud_is_true():
    original = Mudcraft(1)
    assert original.copy().bos(2) == Mudcraft(1, 2)
    assert original == Mudcraft(1)
    assert bool(Mudcraft())
