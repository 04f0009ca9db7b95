"""The page, in a real browser."""

import json
import re

import pytest
import samples
from oracles import ROOT

from gridproof import check, load

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture
def page(tab, server):
    tab.goto(server.address)
    expect(tab.locator("#verdict")).to_contain_text("Unique")
    return tab


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def resize(page, width, height):
    for side, cells in ("#width", width), ("#height", height):
        page.fill(side, str(cells))
        page.press(side, "Tab")


def paste(page, text):
    page.fill("#pasted", text)
    press(page, "Open")


def exported(page, format):
    page.select_option("#format", format)
    with page.expect_download() as download:
        press(page, "Export")
    (puzzle,) = load(download.value.path())
    return puzzle


def test_draw_the_ambiguous_square_see_it_marked_repair_and_export_it(page):
    resize(page, 2, 2)
    page.click("#cell-0-0")
    page.click("#cell-1-1")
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
    assert (
        check(puzzle).verdict,
        sum(a != b for a, b in zip("".join(puzzle.goal), "#..#", strict=True)),
    ) == ("unique", 1)


def test_dragging_in_colour_undo_and_reload(page):
    press(page, "Ink r")
    page.drag_and_drop("#cell-1-0", "#cell-6-0")
    page.fill("#title", "<i>Line</i>")
    first_clue = page.locator("#grid tbody th").first
    expect(first_clue).to_have_text("6r")
    page.reload()
    expect(first_clue).to_have_text("6r")
    assert (exported(page, "webpbn XML").name, page.locator("i").count()) == ("<i>Line</i>", 0)
    press(page, "Undo")
    expect(first_clue).to_have_text("0")
    press(page, "Redo")
    expect(first_clue).to_have_text("6r")


def test_the_keyboard_on_a_small_screen(page):
    page.set_viewport_size({"width": 360, "height": 640})
    resize(page, 25, 25)
    page.focus("#grid")
    for key in "ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#grid tbody th").nth(1)).to_have_text("3")
    page.keyboard.press("Control+z")
    expect(page.locator("#grid tbody th").nth(1)).to_have_text("0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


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


def test_an_impossible_puzzle_gets_its_typo_mended(page):
    paste(page, "2x2:2/1/2/2")
    expect(page.locator("#verdict")).to_contain_text("Impossible: the rows total 4")
    press(page, "Preview repair")
    press(page, "Apply")
    expect(page.locator("#verdict")).to_contain_text("Unique")
    assert page.locator("#grid td[aria-label*=filled]").count() in (3, 4)


def test_a_late_answer_is_never_shown(page):
    held = []
    page.route("**/api/check", lambda route: held.append(route), times=1)
    paste(page, "#.\n.#")
    while not held:
        page.wait_for_timeout(10)
    page.click("#cell-1-0")
    expect(page.locator("#verdict")).to_contain_text("Unique")
    held[0].fulfill(json=check(samples.rooks(2), ambiguity=True).record())
    press(page, "Count")
    expect(page.locator("#message")).to_have_text("Exactly 1 solution.")
    expect(page.locator("#verdict")).to_contain_text("Unique")


def test_a_hopeless_puzzle_does_not_hold_up_another_tab(page, server, rng):
    other = page.context.new_page()
    other.goto(server.address)
    hopeless = samples.Nonogram.from_picture(samples.picture(rng, 100, 100, 0.47))
    paste(page, json.dumps(hopeless.data()))
    expect(page.locator("#width")).to_have_value("100")
    press(page, "Count")
    paste(other, "#.\n.#")
    expect(other.locator("#verdict")).to_contain_text("Ambiguous")
    expect(page.locator("#message")).to_have_text("Working…")


def test_solve_the_tree_by_its_hints(page):
    press(page, "Mudcraft")
    expect(page.locator("#minimum")).to_have_text(
        "Minimum: 6 clicks, proved. Exactly 120 shortest solutions."
    )
    for _ in range(6):
        press(page, "Hint")
        expect(page.locator("#message")).to_contain_text("Click cell")
        cell = re.search(r"\d+", page.inner_text("#message"))[0]
        page.locator(f"#board [aria-label^='cell {cell},']").click()
    page.reload()
    expect(page.locator("#progress")).to_have_text("Solved in 6 clicks, the fewest possible.")


def test_paint_lights_and_watch_them_go_out(page):
    press(page, "Lights Out")
    page.select_option("#shape", "square:3x3")
    press(page, "Paint the start")
    expect(page.locator("#board .cell")).to_have_count(9)
    page.locator("#board .cell").first.focus()
    for key in "Space", "ArrowDown", "Space", "ArrowUp", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(page.locator("#minimum")).to_contain_text("Minimum: 1 click, proved")
    press(page, "Watch a solution")
    expect(page.locator("#progress")).to_have_text("Solved in 1 click, the fewest possible.")
    assert exported(page, "gridproof JSON").start == {1, 2, 4}
