"""Pictures with a mark for each cell."""

import numpy as np
import pytest
from reading import load_one, random_puzzles

from gridproof import LightsOut, Nonogram, PuzzleError, load
from gridproof.formats.sources import SourceReader


@pytest.mark.parametrize("format", [None, "picture"])
@pytest.mark.parametrize("cells", [("1", "0", " "), ("1", "0", ""), ("1", "0", ","), ("#", ".", "")])
def test_a_size_above_a_picture_is_no_row(format, cells):
    ink, paper, between = cells
    for puzzle in random_puzzles(30):
        rows = "".join(between.join(ink if c == "#" else paper for c in row) + "\n" for row in puzzle.goal)
        if len(set(rows) & {ink, paper}) == 2:
            for size in f"{puzzle.width} {puzzle.height}", f"{puzzle.height}x{puzzle.width}":
                assert load_one(f"{size}\n{rows}", format).goal == puzzle.goal


def test_a_first_row_that_is_as_wide_as_the_others_is_no_size():
    assert load_one("2,2\n1,0\n0,1\n", "picture").height == 3


@pytest.mark.parametrize("text", ["0,1,2,3\n1,0,1,1\n0,1,1,0\n1,1,1,0\n", "1 #..#\n2 .##.\n3 #.#.\n"])
def test_the_numbers_of_rows_and_columns_are_no_cells(saved, text):
    with pytest.raises(PuzzleError, match="numbered"):
        list(load(saved(text, "picture.csv")))


def test_pictures_of_numbers():
    hook = Nonogram.from_picture(["##", "#."])
    for picture in [[1, 1], [1, 0]], np.array([[1, 1], [1, 0]]), np.array([[1.0, 1], [1, 0]]) > 0:
        assert Nonogram.from_picture(picture) == hook
        assert LightsOut.from_picture(picture) == LightsOut(board="square:2x2", start=[1, 2, 3])
    assert Nonogram.from_picture([[1, 2]]).rows == (((1, "#"), (1, "r")),)
    for model, picture in (Nonogram, [[0, 255]]), (LightsOut, [[0, 2]]), (LightsOut, [[1], [1, 0]]):
        with pytest.raises(PuzzleError):
            model.from_picture(picture)


@pytest.mark.parametrize(
    ("text", "doubt"), [("##.\n.#.\n\n#.#\n###\n", "blank lines"), ("#x#\nx##\n", "taken for a colour")]
)
def test_what_was_assumed_about_a_picture_is_said(text, doubt):
    (entry,) = SourceReader().read_content(text.encode())
    assert doubt in entry.warnings[0]
