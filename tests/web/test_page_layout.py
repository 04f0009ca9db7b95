"""The page's layout on large and small screens, with a mouse, a keyboard and fingers."""

import pytest
from browsing import (
    centre,
    expect,
    hit_cells,
    is_cut_off,
    on_a_phone,
    on_both,
    opened,
    paste,
    press,
    resize,
    row_clues,
    says,
    swipe,
)

from gridproof import LightsOut, Nonogram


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


def test_shift_with_an_arrow_always_draws_from_its_first_cell(page):
    page.focus("#grid")
    for key in "Space", "Space", "Shift+ArrowRight", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight":
        page.keyboard.press(key)
    assert row_clues(page)[:2] == ["2", "3"]


@on_both
def test_the_grid_stays_still(page):
    place = "cell => [cell.getBoundingClientRect().x + scrollX, cell.getBoundingClientRect().y + scrollY]"
    before = page.locator("#cell-9-9").evaluate(place)
    for step in range(10):  # changing colours make the first row's and the first column's clues long
        press(page, ["Red", "Blue"][step % 2])
        hit_cells(page, (step, 0), (0, 9 - step // 2 * 2), (step, step))
    expect(page.locator("#verdict")).not_to_contain_text("Checking")
    assert page.locator("#cell-9-9").evaluate(place) == before


@on_a_phone
def test_a_finger_draws_pans_and_pinches(page):
    swipe(page, (centre(page, "#cell-1-0"), centre(page, "#cell-6-0")))
    expect(page.locator("#grid tbody th").first).to_have_text("6")
    resize(page, 60, 5)
    page.locator("#cell-0-0").scroll_into_view_if_needed()
    swipe(page, (centre(page, "#cell-1-1"), centre(page, "#cell-5-1")), hold=600)
    swipe(page, (centre(page, "#cell-12-2"), centre(page, "#cell-2-2")))
    expect(page.locator(".sheet")).not_to_have_js_property("scrollLeft", 0)
    y = centre(page, "#cell-12-3")[1]
    swipe(page, ((200, y), (150, y)), ((240, y), (300, y)))
    assert row_clues(page) == ["6", "5", "0", "0", "0"]


@on_a_phone
def test_the_grid_and_what_is_said_of_it_are_in_view(page):
    opened(page, "#.\n.#")
    press(page, "Flip between two")
    for part in "#grid", "#caption", "#verdict":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    paste(page, "not a puzzle")
    says(page, "#message", "known format")
    expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@on_a_phone
@pytest.mark.needs_kernel
def test_a_repair_comes_into_view(page):
    opened(page, "#.\n.#")
    press(page, "Preview repair")
    says(page, "#caption", "Repair 1")
    for part in "#grid", "#apply", "#caption":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@on_a_phone
def test_the_reason_for_impossible_is_whole(page):
    opened(page, Nonogram([[1, 1], [], []], [[1], [1], []]).data())
    says(page, "#verdict", "Impossible")
    assert not is_cut_off(page, "#verdict")
    opened(page, LightsOut(board="square:4x4", start=[1], states=3).data())
    says(page, "#minimum", "Impossible")
    assert not is_cut_off(page, "#minimum")


@on_a_phone
def test_no_tool_is_hidden_at_the_side(page):
    for kind in "Nonogram", "Lights Out":
        press(page, kind)
        assert not is_cut_off(page, ".strip:visible")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
