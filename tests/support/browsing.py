"""What a user does on the page, with a mouse or with a finger."""

import json

import pytest

from gridproof import load

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
on_a_phone = pytest.mark.parametrize("device", [PHONE], ids=["touch"])
on_both = pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "touch"])


def hit(target):
    if target.page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()


def press(page, name):
    hit(page.get_by_role("button", name=name, exact=True))


def hit_cells(page, *places):
    for x, y in places:
        hit(page.locator(f"#cell-{x}-{y}"))


def hit_board(page, *cells):
    for cell in cells:
        hit(page.locator(f"#board [aria-label^='cell {cell},']"))


def enter(page, field, text):
    page.fill(field, str(text))
    page.press(field, "Tab")


def resize(page, width, height):
    enter(page, "#width", width)
    enter(page, "#height", height)


def paste(page, puzzle):
    page.fill("#pasted", puzzle if isinstance(puzzle, str) else json.dumps(puzzle))
    press(page, "Open")


def opened(page, puzzle):
    paste(page, puzzle)
    expect(page.locator("#opened")).to_be_visible()


def says(page, where, words):
    expect(page.locator(where)).to_contain_text(words)


def downloaded(page, format):
    page.select_option("#format", format)
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path()


def exported(page, format="gridproof JSON"):
    (puzzle,) = load(downloaded(page, format))
    return puzzle


def row_clues(page):
    return [" ".join(clue.split()) for clue in page.locator("#grid tbody th").all_inner_texts()]


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers, hold=0):
    """Each finger goes from one point of the screen to another, after `hold` milliseconds."""
    session = page.context.new_cdp_session(page)
    began = page.evaluate("Date.now()") / 1000
    for step in range(9):
        points = [
            {"x": x0 + (x1 - x0) * step / 8, "y": y0 + (y1 - y0) * step / 8, "id": number}
            for number, ((x0, y0), (x1, y1)) in enumerate(fingers)
        ]
        # The times are given, so that a slow machine cannot turn a swipe into a hold.
        time = began + (step * 20 + hold * bool(step)) / 1000
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": points, "timestamp": time}
        session.send("Input.dispatchTouchEvent", event)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": time + 0.2})
