"""Inks that look the same get a warning."""

import pytest
from reading import load_with_warnings, save_with_warnings

from gridproof import Nonogram, check, load


def two_inks(first, second):
    colors = {key: color for key, color in zip("rb", (first, second), strict=True) if color}
    return Nonogram.from_picture(["r.", ".b" if second else ".#"], colors=colors)


@pytest.mark.parametrize(
    "colors", [("#ff0000", "#ff0000"), ("#F00", "#ff0000"), ("#000", None), ("#ffffff", "#ff0000")]
)
@pytest.mark.parametrize("format", [None, "json", "xml", "non", "g"])
def test_inks_of_one_colour_get_a_warning(colors, format):
    puzzle = two_inks(*colors)
    if format:
        (puzzle,) = load(save_with_warnings(puzzle, format)[0])
    result = check(puzzle)
    assert result.verdict == "unique"
    assert ["same colour" in warning for warning in result.warnings] == [True]


def test_different_or_unused_inks_get_no_warning():
    assert not check(two_inks("#ff0000", "#fe0000")).warnings
    assert not check(Nonogram.from_picture(["r"], colors={"r": "#000", "b": "#000"})).warnings


@pytest.mark.parametrize(
    "text",
    [
        '<puzzle><color name="white">00f</color><color name="blue" char="b">00f</color>'
        "<solution><image>|b.|</image></solution></puzzle>",
        '<puzzle><color name="black">00f</color><color name="blue" char="b">00f</color>'
        "<solution><image>|bX|</image></solution></puzzle>",
        "#d\n  0:   #0000ff\n  b:b  #0000ff\n: rows\n1b\n: columns\n1b\n: end\n",
    ],
)
def test_an_ink_in_the_colour_of_a_files_own_background_or_black(text):
    _, (warning,) = load_with_warnings(text.encode())
    assert "same colour, #0000ff" in warning
