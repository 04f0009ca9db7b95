"""Tables of clues or of cells."""

import pytest
from reading import as_clue_lines, block_lengths, clues_of, load_one, random_puzzles, read_one

from gridproof import PuzzleError, load


@pytest.mark.parametrize("on_the_right", [False, True])
@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize("filled_in", [False, True])
def test_clues_may_stand_on_any_side_of_the_grid(on_the_right, below, filled_in):
    def padded(clues, at_the_end):
        depth = max(map(len, clues))
        gaps = ([""] * (depth - len(clue)) for clue in clues)
        return [
            block_lengths(c) + gap if at_the_end else gap + block_lengths(c)
            for c, gap in zip(clues, gaps, strict=True)
        ]

    for puzzle in random_puzzles(60):
        beside = padded(puzzle.rows, on_the_right)
        cells = [["x" if cell == "#" and filled_in else "" for cell in row] for row in puzzle.goal]
        body = list(zip(beside, cells, strict=True))
        margin = [
            ([""] * len(beside[0]), list(row)) for row in zip(*padded(puzzle.columns, below), strict=True)
        ]
        lines = body + margin if below else margin + body
        text = "".join(";".join(grid + side if on_the_right else side + grid) + "\n" for side, grid in lines)
        read = load_one(text)
        assert (clues_of(read), read.goal) == (clues_of(puzzle), puzzle.goal if filled_in else None)


def test_a_table_in_which_most_clues_do_not_fit_is_refused():
    with pytest.raises(PuzzleError):
        load_one(
            "      3  1  2  2\n     -----------\n2 1 |           |\n3   |           |\n1 2 |           |\n"
        )


def test_a_typo_does_not_turn_a_table_round():
    puzzle = load_one(",,,2\n1,,,\n")
    assert (as_clue_lines(puzzle.rows), as_clue_lines(puzzle.columns)) == ("1\n", "\n\n2\n")


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("spelling", ["{:.0E}", "{:.18e}", "{:.1f}", "{:.4f}"])
def test_a_whole_number_in_a_table_may_be_written_as_a_float(spelling, delimiter):
    text = "".join(delimiter.join(map(spelling.format, row)) + "\n" for row in [[1, 0, 0], [1, 1, 0]])
    assert read_one(text).goal == ("#..", "##.")


def test_a_fraction_in_a_table_is_refused():
    with pytest.raises(PuzzleError, match="1E-01"):
        list(load(b"1E+00,0E+00\n1E-01,1E+00\n", format="csv"))


def test_a_table_of_ones_can_be_on_paper_or_a_picture():
    assert next(load(b",1,1\n1,,\n1,,\n")).rows == (((1, "#"),),) * 2
    assert next(load(b",,,1\n,,1,\n,1,,\n1,,,\n")).goal == ("...#", "..#.", ".#..", "#...")
