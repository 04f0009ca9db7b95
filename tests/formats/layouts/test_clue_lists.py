"""Two plain lists of clues are read as what was meant, or refused."""

import pytest
from example_texts import COLUMNS, EXAMPLE, ROWS
from reading import as_clue_lines, clues_of, load_one, random_puzzles

from gridproof import Nonogram, PuzzleError, load
from gridproof.formats.sources import SourceReader


def test_the_size_may_stand_either_way_round_and_the_order_is_said_to_be_assumed():
    for puzzle in random_puzzles():
        for size in f"{puzzle.width} {puzzle.height}", f"{puzzle.height} {puzzle.width}":
            for first, second in clues_of(puzzle), clues_of(puzzle)[::-1]:
                (entry,) = SourceReader().read_content(f"{size}\n{as_clue_lines(first + second)}".encode())
                assert clues_of(entry.puzzle) == (first, second)
                assert "columns-first" in entry.warnings[0]


def test_clues_that_look_like_a_size_stay_clues():
    picture = ["####", "###.", "#...", "##.."]  # its first clues, 4 and 3, are as many as the 7 that follow
    puzzle = Nonogram.from_picture([*picture, "#..."])
    assert clues_of(
        load_one(f"{as_clue_lines(puzzle.rows)}\n{as_clue_lines(puzzle.columns)}", "rows-first")
    ) == clues_of(puzzle)
    for puzzle in random_puzzles():
        text = f"{as_clue_lines(puzzle.rows)}\n{as_clue_lines(puzzle.columns)}"
        assert clues_of(load_one(text, "rows-first")) == clues_of(puzzle)


def test_one_list_is_not_divided_where_the_clues_would_not_fit():
    with pytest.raises(PuzzleError, match="one blank line"):
        load_one("9\n3\n6\n", "rows-first")


def test_look_alikes_of_nin():
    (reversed_size,) = load(f"3 4\n2 1\n0\n3\n{COLUMNS}".encode(), format="nin")
    assert "size reversed" in reversed_size.warnings()[0]
    for size in "3 4", "4 3":
        for text, format in (ROWS + COLUMNS, "rows-first"), (COLUMNS + ROWS, "columns-first"):
            assert next(load(f"{size}\n{text}".encode(), format=format)).content() == EXAMPLE.content()
