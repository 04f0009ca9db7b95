"""The page's tools for a nonogram's solver: explaining, hints and test-solving."""

from itertools import product

import pytest
from browsing import (
    expect,
    exported,
    hit,
    hit_cells,
    on_a_phone,
    on_both,
    opened,
    paste,
    press,
    row_clues,
    says,
)
from oracles import ROOT

from gridproof import Nonogram


@pytest.mark.needs_kernel
def test_open_a_file_and_step_through_it(page):
    page.set_input_files("#file", ROOT / "puzzles" / "nonograms" / "anchor.non")
    expect(page.locator("#verdict")).to_contain_text("Grade probe")
    press(page, "Explain")
    expect(page.locator("#caption")).to_contain_text("column 6 (1 9): the clue needs the whole line")
    expect(page.locator("#grid td.changed")).to_have_count(11)
    press(page, "Previous")
    expect(page.locator("#caption")).to_have_text("Solved.")
    expect(page.locator("#grid td.open")).to_have_count(0)
    paste(page, "not a puzzle")
    expect(page.locator("#message")).to_contain_text("known format")
    assert "--" not in page.inner_text("#message")


@on_a_phone
def test_a_hint_is_panned_into_view(page):
    opened(page, Nonogram.from_picture(["#" + "." * 39] * 39 + ["#" * 40]).data())
    press(page, "Test-solve")
    press(page, "Hint")
    expect(page.locator(".hinted").first).to_be_in_viewport(ratio=0.9)


@on_both
def test_test_solving_judges_by_the_clues(page):
    opened(page, "###\n...\n#..\n.#.")
    press(page, "Test-solve")
    press(page, "Hint")
    expect(page.locator("#grid td.hinted")).not_to_have_count(0)
    hit_cells(page, (0, 0), (2, 1))
    says(page, "#verdict", "The marks break row 2")
    press(page, "Check my marks")
    expect(page.locator("#cell-2-1")).to_have_text("!")
    press(page, "Restart")
    press(page, "\N{MULTIPLICATION SIGN} Cross")
    hit_cells(page, (2, 2))
    expect(page.locator("#cell-2-2")).to_have_text("\N{MULTIPLICATION SIGN}")
    press(page, "Black")
    hit_cells(page, (0, 0), (1, 0), (2, 0), (1, 2), (0, 3))  # not the picture that was drawn
    says(page, "#verdict", "Solved")
    assert exported(page).goal == ("###", "...", "#..", ".#.")


def test_undo_in_test_solving_takes_back_marks_and_never_strokes(page):
    hit_cells(page, (0, 0), (1, 0), (2, 0))
    press(page, "Undo")
    press(page, "Test-solve")
    hit_cells(page, (0, 0))
    for _ in range(3):
        page.keyboard.press("Control+z")
    assert row_clues(page)[0] == "2"
    says(page, "#verdict", "100 open cells")
    press(page, "Redo")
    hit_cells(page, (1, 0))
    says(page, "#verdict", "Solved")
    press(page, "Draw")
    press(page, "Redo")
    assert row_clues(page)[0] == "3"
    for _ in range(2):  # no mark is among the steps of the drawing
        press(page, "Undo")
    assert row_clues(page)[0] == "1"


def test_clear_in_test_solving_clears_only_the_marks(page):
    opened(page, "##\n#.")
    press(page, "Test-solve")
    hit_cells(page, (0, 0))
    press(page, "Clear")
    says(page, "#verdict", "4 open cells")
    assert exported(page).goal == ("##", "#.")
    press(page, "Undo")
    says(page, "#verdict", "3 open cells")


@on_both
def test_test_solving_offers_nothing_that_edits_the_puzzle(page):
    hit_cells(page, (0, 0))
    press(page, "Test-solve")
    hit(page.locator("#grid tbody th").first)
    for control in "#clue", "#type", "#width", "#new-ink", "#repair":
        expect(page.locator(control)).to_be_hidden()
    expect(page.locator("#inks button")).to_have_text(["Black", "\N{MULTIPLICATION SIGN} Cross", "Erase"])


def test_a_reload_keeps_the_solution_hidden_and_the_marks_undoable(page):
    opened(page, "##\n#.")
    press(page, "Test-solve")
    hit_cells(page, (0, 0))
    page.reload()
    says(page, "#verdict", "3 open cells")
    expect(page.locator("#grid td.open")).to_have_count(3)
    press(page, "Undo")
    says(page, "#verdict", "4 open cells")


def test_a_solved_puzzle_gets_no_hint(page):
    opened(page, "##\n#.")
    press(page, "Test-solve")
    hit_cells(page, (0, 0), (1, 0), (0, 1))
    press(page, "Hint")
    expect(page.locator("#message")).to_have_text("It is solved.")
    expect(page.locator(".hinted")).to_have_count(0)


def test_a_line_is_judged_as_by_brute_force(page, rng):
    cases = []
    expected = []
    for _ in range(300):
        clue = [[rng.choice([1, 1, 2, "?"]), rng.choice("#r")] for _ in range(rng.randrange(4))]
        marks = rng.choices("#r.????", k=rng.randint(1, 5))
        line = Nonogram([clue], [None] * len(marks), colors={"r": "#cc2222"})
        completions = product(*(mark.replace("?", "#r.") for mark in marks))
        cases.append([marks, clue])
        expected.append(any(not line.fault_in(("".join(cells),)) for cells in completions))
    judge = """async (cases) => {
        const clues = await import("./clues.js");
        return cases.map(([marks, clue]) => clues.canHold(marks, clue));
    }"""
    assert page.evaluate(judge, cases) == expected
