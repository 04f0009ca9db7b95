"""No edit of a nonogram is lost in silence, and the page speaks of it in its own words."""

import pytest
from browsing import (
    enter,
    expect,
    exported,
    hit_cells,
    opened,
    paste_clues,
    press,
    resize,
    row_clues,
    says,
    type_clue,
)

from gridproof import Nonogram, count

PICTURE = ("##.##", "#####", ".###.", ".#...")
INKS = {"r": "#cc2222", "b": "#2244cc"}


def test_escape_keeps_the_clue_that_was_typed(page):
    for text in "3 1", "3 x":
        press(page, "Type clues")
        page.keyboard.type(text)
        page.keyboard.press("Escape")
        assert row_clues(page)[0] == "3 1"
        expect(page.locator("#grid")).to_be_focused()
    says(page, "#message", "The clue of row 1 is unchanged")


def test_several_pasted_lines_are_several_clues(page):
    resize(page, 3, 3)
    for text in "1 1\r\n\r\n3\r\n1 1\r\n1\r\n1 1\r\n", "1 1\n0\n3\n\n1 1\n1\n1 1":
        paste_clues(page, text)
        says(page, "#message", "6 clues, from row 1 to column 3")
        assert exported(page).content() == Nonogram.from_picture(["#.#", "...", "###"]).content()
        press(page, "Undo")
    for text, cause in ("1\nx\n", "Line 2"), ("1\n" * 7, "7 clues"):
        paste_clues(page, text)
        says(page, "#message", cause)
        page.keyboard.press("Escape")
        assert row_clues(page) == ["0"] * 3


def test_a_blot_stays_on_its_block(page):
    opened(page, "##.#..\n######")
    type_clue(page, 0, "? 1")
    hit_cells(page, (5, 0))
    assert row_clues(page)[0] == "? 1 1"
    hit_cells(page, (4, 0))
    assert row_clues(page)[0] == "? 3"
    page.drag_and_drop("#cell-0-0", "#cell-3-0")
    assert row_clues(page)[0] == "2"
    says(page, "#message", "hidden length is gone from row 1")


def test_each_puzzle_of_a_pack_keeps_its_edits_and_the_label_follows(page, collection):
    page.set_input_files("#file", collection(Nonogram.from_picture(["#" * n, "." * n]) for n in (2, 3, 4)))
    says(page, "#which", "puzzle 1 of 3")
    hit_cells(page, (0, 1))
    page.fill("#title", "Mine")
    press(page, "Next puzzle")
    says(page, "#message", "Your edits to puzzle 1 are kept")
    press(page, "Previous puzzle")
    says(page, "#which", "puzzle 1 of 3, edited")
    assert (exported(page).name, exported(page).goal) == ("Mine", ("##", "#."))
    press(page, "Undo")
    expect(page.locator("#which")).to_have_text("puzzles.jsonl: puzzle 2 of 3")
    press(page, "Mudcraft")
    expect(page.locator("#which")).to_be_hidden()
    press(page, "Nonogram")
    press(page, "Next puzzle")
    says(page, "#which", "puzzle 3 of 3")
    press(page, "Clear")
    expect(page.locator("#which")).to_be_hidden()


@pytest.mark.needs_kernel
def test_the_picture_in_a_file_ranks_the_guesses_at_a_typo(page):
    right = Nonogram.from_picture(PICTURE)
    opened(page, right.replace(rows=[[2, 1], *right.rows[1:]]).data())
    press(page, "Find the typo")
    says(page, "#caption", "if row 1 was meant as 2 2")
    says(page, "#caption", "It fits your picture")
    press(page, "Apply")
    assert exported(page).goal == PICTURE


@pytest.mark.needs_kernel
def test_a_right_guess_keeps_the_drawing_among_several_solutions(page):
    for picture in ("#..", ".#."), (".#.", "#.."):
        opened(page, "\n".join(picture))
        type_clue(page, 0, "2")
        press(page, "Find the typo")
        press(page, "Apply")
        assert exported(page).goal == picture


def test_a_picture_that_is_put_aside_outlasts_a_change_of_size(page):
    for picture in ("#.", ".#"), (".#", "#."):
        opened(page, "\n".join(picture))
        type_clue(page, 0, "2")
        enter(page, "#width", 3)
        type_clue(page, 0, "1")
        assert exported(page).goal == tuple(row + "." for row in picture)


def test_an_ink_is_called_by_its_name(page):
    type_clue(page, 0, "2")
    says(page, "#verdict", "the rows total 2 cells, and the columns 0")
    type_clue(page, 0, "2b")
    says(page, "#verdict", "the rows total 2 cells in Blue, and")
    opened(page, Nonogram.from_picture(["rb"], colors=INKS).data())
    press(page, "Test-solve")
    press(page, "Blue")
    hit_cells(page, (0, 0))
    press(page, "Check my marks")
    says(page, "#message", "cannot be Blue")


def test_an_unused_ink_counts_only_if_a_file_says_so(page):
    resize(page, 1, 1)
    press(page, "Type clues")
    page.keyboard.type("-\n-\n")
    press(page, "Count")
    says(page, "#message", "Exactly 2 solutions")
    assert count(exported(page)).count == 2
    opened(page, Nonogram([None], [None], colors=INKS).data())
    press(page, "Count")
    says(page, "#message", "Exactly 3 solutions")


def test_a_clue_that_no_puzzle_can_have_is_not_called_undecided(page):
    type_clue(page, 0, "9" * 30)
    says(page, "#verdict", "Invalid: ")
