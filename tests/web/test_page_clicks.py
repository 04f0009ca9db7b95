"""The page's click puzzles, in a real browser."""

import re

import pytest
from browsing import (
    choose_another_board,
    enter,
    expect,
    exported,
    hit_board,
    on_a_phone,
    on_both,
    opened,
    press,
    says,
)

from gridproof import LightsOut, MudcraftPuzzle, solve

TREE = [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]
LEVELS = {
    "tree": MudcraftPuzzle(target=TREE),
    "triangle": MudcraftPuzzle(board="triangle:4", target=[1, 2, 8], holes=[5], max_clicks_per_cell=1),
    "states": LightsOut(board="square:3x3", start=[], states=4, pattern="block", holes=[2]).scrambled(
        [1, 1, 9]
    ),
    "buttons": LightsOut(board="square:3x1", start=["012"], states=3, effects=[[1, 2], [1, 2, 3]]).scrambled(
        [1, 2]
    ),
}


def follow_a_hint(page):
    """Ask for a hint, and click the cell or the button that it names."""
    press(page, "Hint")
    says(page, "#message", "from here")
    what, number = re.search(r"Click (\w+) (\d+)", page.inner_text("#message")).groups()
    if what == "cell":
        hit_board(page, number)
    else:
        press(page, number)


@on_both
@pytest.mark.parametrize("name", LEVELS)
def test_a_level_is_solved_by_its_hints(page, name):
    opened(page, LEVELS[name].data())
    clicks = solve(LEVELS[name]).clicks
    says(page, "#minimum", f"Minimum: {clicks} clicks, proved.")
    for _ in range(clicks):
        follow_a_hint(page)
    page.reload()
    says(page, "#progress", f"Solved in {clicks} clicks, the fewest possible.")
    assert exported(page) == LEVELS[name]


def test_a_hint_keeps_to_the_cap(page):
    opened(page, LightsOut(board="square:4x4", start=[1, 2, 5], max_clicks_per_cell=1).data())
    says(page, "#minimum", "1 click")
    hit_board(page, 16)
    while "Solved" not in page.inner_text("#progress"):
        follow_a_hint(page)
        assert page.inner_text("#message") == ""


def test_a_hint_forgets_a_detour_that_was_undone(page):
    press(page, "Lights Out")
    says(page, "#minimum", "5 clicks")
    hit_board(page, 2)
    follow_a_hint(page)
    press(page, "Restart")
    press(page, "Hint")
    says(page, "#message", "it takes 5 clicks from here")


@on_a_phone
def test_a_rule_that_was_just_typed_is_exported(page):
    press(page, "Lights Out")
    page.fill("#cap", "0")
    assert exported(page).max_clicks_per_cell == 0


def test_paint_lights_and_watch_them_go_out(page):
    press(page, "Lights Out")
    page.select_option("#shape", "square:3x3")
    says(page, "#message", "Undo brings back the level")
    press(page, "Paint the start")
    expect(page.locator("#board .cell")).to_have_count(9)
    page.locator("#board .cell").first.focus()
    for key in "Space", "ArrowDown", "Space", "ArrowUp", "ArrowRight", "Space":
        page.keyboard.press(key)
    says(page, "#minimum", "Minimum: 1 click, proved")
    press(page, "Watch a solution")
    says(page, "#progress", "Solved in 1 click, the fewest possible.")
    expect(page.locator("#solution")).to_have_text("Clicks: 1")
    assert exported(page).start == {1, 2, 4}


@on_a_phone
def test_a_solution_is_stepped_through_and_taken_over(page):
    page.clock.install()
    press(page, "Mudcraft")
    says(page, "#minimum", "Minimum: 6 clicks, proved. Exactly 120 shortest solutions.")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for button in "Watch a solution", "Pause", "Step on", "Step on", "Step on", "Step back":
        press(page, button)
    page.clock.run_for(5000)
    says(page, "#progress", "2 clicks so far")
    for part in "#board", "#solution":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    hit_board(page, *page.inner_text("#solution").split()[3:])
    says(page, "#progress", "Solved in 6 clicks")


def test_the_rules_are_shown_and_edited_and_clear_drops_them(page):
    effects = [[cell] for cell in range(1, 10)]
    level = LightsOut(board="square:3x3", start=[1], effects=effects, forbidden=[1], max_clicks_per_cell=1)
    opened(page, level.replace(author="A stranger").data())
    says(page, "#minimum", "Impossible")
    expect(page.locator("#board .witness")).to_have_attribute(
        "aria-label", re.compile("cell 1, lit, may not")
    )
    assert (page.input_value("#cap"), page.input_value("#effects").split()) == ("1", list("123456789"))
    enter(page, "#effects", "1 2\n77")
    says(page, "#minimum", "77")
    press(page, "Undo")
    press(page, "Forbid cells")
    hit_board(page, 1)
    says(page, "#minimum", "Minimum: 1 click")
    press(page, "Undo")
    press(page, "Clear")
    assert exported(page).data() == LightsOut(board="square:3x3", start=[]).data()


def test_a_level_with_states_and_holes_is_made_on_the_page(page):
    press(page, "Lights Out")
    says(page, "#minimum", "Minimum")
    press(page, "Clear")
    enter(page, "#states", 3)
    says(page, "#rules", "3 states")
    press(page, "Paint the start")
    hit_board(page, 1, 1, 2, 3)
    press(page, "Make holes")
    hit_board(page, 3)
    rows = ["21000", *["00000"] * 4]
    assert exported(page) == LightsOut(start=rows, states=3, holes=[3])


def test_a_board_pasted_on_the_lights_out_tab_is_one(page):
    press(page, "Lights Out")
    opened(page, str([[1, 0] * 7] * 14))
    expect(page.locator("#board .on")).to_have_count(98)
    for board in "110\n100\n000", "[[1, 1, 0], [1, 0, 0], [0, 0, 0]]", '{"grid": ["110", "100", "000"]}':
        opened(page, board)
        assert exported(page) == LightsOut(board="square:3x3", start=[1, 2, 4])
    opened(page, "2x2:2/1/2/1")
    says(page, "#message", "another kind of puzzle")
    press(page, "Undo")
    expect(page.locator("#undo")).to_be_disabled()


def test_an_opened_level_is_ready_to_play(page):
    press(page, "Mudcraft")
    press(page, "Make holes")
    opened(page, LightsOut(board="square:3x3", start=[1, 2, 4]).data())
    hit_board(page, 1)
    says(page, "#progress", "Solved in 1 click")


def test_a_mistyped_board_changes_nothing_and_a_new_one_keeps_the_title(page):
    press(page, "Mudcraft")
    choose_another_board(page, "hex6")
    says(page, "#message", "not 'hex6'")
    assert (exported(page).target, page.input_value("#shape")) == (set(TREE), "hex:3")
    choose_another_board(page, "hex:6")
    expect(page.locator("#board .cell")).to_have_count(91)
    expect(page.locator("#title")).to_have_value("Christmas tree")


def test_arrow_keys_in_the_list_of_boards_wait_for_enter(page):
    press(page, "Mudcraft")
    page.press("#shape", "ArrowDown")
    says(page, "#message", "Press Enter")
    assert (exported(page).target, page.input_value("#shape")) == (set(TREE), "hex:3")
    for key in "ArrowUp", "Enter":
        page.press("#shape", key)
    expect(page.locator("#board .cell")).to_have_count(7)


def test_a_solution_stays_on_the_board_while_it_is_followed(page):
    level = LightsOut(board="square:3x3", start=[], states=3).scrambled([1, 1, 9])
    opened(page, level.data())
    press(page, "Watch a solution")
    press(page, "Restart")
    to_click = page.locator("#board .planned")
    expect(to_click).to_have_count(2)
    expect(to_click.locator(".times")).to_have_text(["2\N{MULTIPLICATION SIGN}", ""])
    hit_board(page, 9, 1)  # in another order than the solution's
    expect(to_click).to_have_attribute("aria-label", re.compile("cell 1,.* 1 click to go"))
    hit_board(page, 5)  # a slip, which two more clicks take back
    expect(to_click.last).to_have_attribute("aria-label", re.compile("cell 5,.* 2 clicks to go"))
    press(page, "Undo")
    hit_board(page, 1)
    says(page, "#progress", "Solved in 3 clicks")
    expect(to_click).to_have_count(0)


def test_where_order_matters_a_followed_solution_points_to_its_next_click(page):
    opened(page, MudcraftPuzzle(target=[]).scrambled([1, 19]).data())
    press(page, "Watch a solution")
    press(page, "Restart")
    hit_board(page, 10)
    says(page, "#solution", "You have left this solution")
    press(page, "Undo")
    for _ in range(2):
        page.click("#board .ringed")
    says(page, "#progress", "Solved in 2 clicks")


def test_making_a_hole_and_closing_the_playback_keep_the_focus(page):
    press(page, "Mudcraft")
    press(page, "Watch a solution")
    page.press("#end-watch", "Enter")
    expect(page.locator("#watch")).to_be_focused()
    press(page, "Make holes")
    first = page.locator("#board .cell").first
    first.press("Space")
    says(page, "#minimum", "Minimum")
    expect(first).to_be_focused()
    for key in "ArrowRight", "Space", "ArrowRight", "Space":
        page.keyboard.press(key)
    assert exported(page).holes == {1, 2, 3}


def test_up_undoes_down_on_hexagons(page):
    press(page, "Mudcraft")
    cells = page.locator("#board .cell")
    expect(cells).to_have_count(19)
    for at in range(16):  # all but the last row
        cells.nth(at).press("ArrowDown")
        expect(cells.nth(at)).not_to_be_focused()
        page.keyboard.press("ArrowUp")
        expect(cells.nth(at)).to_be_focused()


def test_the_focus_ring_does_not_hide_a_hint(page):
    opened(page, LightsOut(board="square:3x3", start=[1, 2, 4]).data())
    press(page, "Hint")
    ring = page.locator("#board .ringed circle").first
    colour = ring.evaluate("ring => getComputedStyle(ring).stroke")
    page.locator("#board .cell").nth(1).press("ArrowLeft")
    expect(page.locator("#board .ringed:focus-visible")).to_be_visible()
    expect(ring).to_have_css("stroke", colour)


def test_a_bad_rule_is_named_in_the_words_of_the_page(page):
    press(page, "Lights Out")
    enter(page, "#cap", -1)
    says(page, "#minimum", "Invalid: “Most clicks on a cell” cannot be negative")
    enter(page, "#cap", "")
    enter(page, "#effects", "1 x")
    says(page, "#minimum", "Invalid: ")
    press(page, "Undo")
    enter(page, "#states", 11)
    says(page, "#message", "from 2 to 10")
