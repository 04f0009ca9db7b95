"""Drawing, opening, repairing and exporting a nonogram on the page, in a real browser."""

import json

import pytest
import samples
from browsing import (
    downloaded,
    enter,
    expect,
    exported,
    hit,
    hit_cells,
    on_both,
    opened,
    press,
    resize,
    row_clues,
    says,
)
from oracles import ROOT

from gridproof import Nonogram, check, load
from gridproof.models.clues import format_clue

(ANCHOR,) = load(ROOT / "puzzles" / "nonograms" / "anchor.non")
MISTYPED = ANCHOR.replace(columns=[*ANCHOR.columns[:4], [3, 2, 2], *ANCHOR.columns[5:]], goal=None)


@on_both
@pytest.mark.needs_kernel
def test_draw_the_ambiguous_square_see_it_marked_repair_and_export_it(page):
    resize(page, 2, 2)
    hit_cells(page, (0, 0), (1, 1))
    expect(page.locator("#verdict")).to_contain_text("Ambiguous: the solutions differ in 4 cells")
    expect(page.locator("#grid td")).to_have_text(["?"] * 4)
    press(page, "Count")
    expect(page.locator("#message")).to_have_text("Exactly 2 solutions.")
    corners = set()
    for number in 1, 2:
        press(page, "Flip between two")
        expect(page.locator("#caption")).to_contain_text(f"Solution {number} of 2")
        corners.add(page.get_attribute("#cell-0-0", "aria-label").split(", ")[2])
    assert corners == {"filled", "blank"}
    press(page, "Preview repair")
    expect(page.locator("#caption")).to_contain_text("1 changed cell, marked *; proved smallest")
    press(page, "Apply")
    expect(page.locator("#verdict")).to_contain_text("Unique. Grade line")
    puzzle = exported(page, ".non")
    changed_cells = sum(a != b for a, b in zip("".join(puzzle.goal), "#..#", strict=True))
    assert (check(puzzle).verdict, changed_cells) == ("unique", 1)


def test_dragging_in_colour_undo_and_reload(page):
    press(page, "Red")
    page.drag_and_drop("#cell-1-0", "#cell-6-0")
    page.fill("#title", "<i>Line</i>")
    first_clue = page.locator("#grid tbody th").first
    expect(first_clue).to_have_text("6")
    page.reload()
    expect(first_clue).to_have_text("6")
    assert (exported(page, "webpbn XML").name, page.locator("i").count()) == ("<i>Line</i>", 0)
    press(page, "Undo")
    expect(first_clue).to_have_text("0")
    expect(page.locator("#title")).to_have_value("<i>Line</i>")
    press(page, "Redo")
    expect(first_clue).to_have_text("6")


@on_both
@pytest.mark.needs_kernel
def test_every_guess_at_a_typo_is_shown_as_a_guess(page):
    opened(page, MISTYPED.data())
    says(page, "#verdict", "Impossible")
    clues = row_clues(page)
    hit_cells(page, (0, 0))
    says(page, "#message", "no picture to draw on")
    assert row_clues(page) == clues
    press(page, "Find the typo")
    says(page, "#caption", "Guess 1 of")
    assert page.locator("#choices canvas").count() > 1
    hit(page.get_by_title(f"If column 5 was meant as {format_clue(ANCHOR.columns[4])},"))
    press(page, "Apply")
    says(page, "#verdict", "Unique, if column 5 was meant as")
    assert exported(page).columns == ANCHOR.columns


@on_both
def test_clues_are_typed_in_place(page):
    resize(page, 3, 2)
    hit(page.locator("#grid tbody th").first)
    page.keyboard.type("1 x\n")
    says(page, "#message", "“x” is not a block")
    page.fill("#clue", "")
    page.keyboard.type("1, 1r\n?\n2\n-\n1r\n")
    expect(page.locator("#clue")).to_be_hidden()
    says(page, "#verdict", "Ambiguous")
    assert (
        exported(page).content()
        == Nonogram([[1, [1, "r"]], ["?"]], [[2], None, [[1, "r"]]], colors={"r": "#cc2222"}).content()
    )
    hit_cells(page, (2, 1))
    assert row_clues(page)[0] == "1 1"


def test_a_clue_that_is_only_looked_at_stays_as_it_is(page):
    opened(
        page, {"kind": "nonogram", "rows": [[[1, "2"]]], "columns": [[[1, "2"]]], "colors": {"2": "#ff0000"}}
    )
    press(page, "Type clues")
    page.keyboard.type("\n\n")
    assert exported(page).goal == ("2",)


def test_a_picture_comes_back_with_its_clues_and_the_solution_shown_is_exported(page):
    for picture in ("#.", ".#"), (".#", "#."):
        opened(page, "\n".join(picture))
        press(page, "Type clues")
        page.keyboard.type("2\n")
        page.keyboard.press("ArrowUp")
        page.keyboard.type("1\n")
        hit_cells(page, (1, 0))  # which only closes the box
        assert exported(page).goal == picture
    goals = set()
    for _ in range(2):
        press(page, "Flip between two")
        goals.add(exported(page).goal)
    assert len(goals) == 2


@pytest.mark.needs_kernel
def test_a_view_is_not_drawn_on_and_a_preview_is_what_is_exported(page):
    opened(page, "#.\n.#")
    press(page, "Explain")
    says(page, "#caption", "uessing")
    hit_cells(page, (1, 0))
    says(page, "#message", "only a view")
    assert exported(page).goal == ("#.", ".#")
    press(page, "Preview repair")
    says(page, "#caption", "Repair 1")
    assert check(exported(page)).verdict == "unique"
    assert downloaded(page, "Print: puzzle and answer (PDF)").read_bytes().startswith(b"%PDF")
    assert downloaded(page, "Print: solution (PNG)").read_bytes().startswith(b"\x89PNG")


def test_clear_drops_the_credits(page):
    opened(page, ANCHOR.replace(author="A stranger", copyright="Theirs").data())
    expect(page.locator("#author")).to_have_value("A stranger")
    press(page, "Clear")
    page.fill("#copyright", "Mine")
    puzzle = exported(page)
    assert (puzzle.name, puzzle.author, puzzle.copyright, puzzle.width) == (None, None, "Mine", ANCHOR.width)
    press(page, "Undo")
    expect(page.locator("#copyright")).to_have_value("Theirs")
    press(page, "Start afresh")
    assert row_clues(page) == ["0"] * 10


def test_nothing_sticks_from_one_file_to_the_next(page, saved):
    two = saved("".join(json.dumps(samples.rooks(n).data()) + "\n" for n in (2, 3)), "two.jsonl")
    page.set_input_files("#file", two)
    says(page, "#message", "puzzle 1 of 2")
    press(page, "Next puzzle")
    expect(page.locator("#width")).to_have_value("3")
    page.select_option("#reading", "picture")
    press(page, "Open")
    page.set_input_files("#file", two)
    expect(page.locator("#width")).to_have_value("2")
    assert page.input_value("#reading") == ""
    assert page.input_value("#file") == ""  # so that a browser reports the same file again


def test_stepping_the_size_loses_nothing_and_fill_keeps_to_its_area(page):
    opened(page, Nonogram.from_picture(["..#.", "..#.", "###r"], colors={"r": "#cc2222"}).data())
    enter(page, "#width", 2)
    says(page, "#message", "cut off")
    page.fill("#title", "In between")
    enter(page, "#width", 4)
    press(page, "Fill")
    press(page, "Red")
    hit_cells(page, (0, 0))
    assert exported(page).goal == ("rr#.", "rr#.", "###r")
    letter = "getComputedStyle(document.getElementById('cell-0-0'), '::after').content"
    assert page.evaluate(letter) == "none"
    page.check("#letters")
    assert page.evaluate(letter) in ('"r"', "attr(data-key)")  # Firefox does not fill the letter in here
