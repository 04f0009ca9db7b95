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
    """Tap an element on a touch screen, and click it elsewhere."""
    if target.page.evaluate("navigator.maxTouchPoints"):
        target.tap()
    else:
        target.click()


def press(page, name):
    """Hit the button of this name."""
    hit(page.get_by_role("button", name=name, exact=True))


def hit_cells(page, *places):
    """Hit a nonogram's cells, each given as (x, y) from 0."""
    for x, y in places:
        hit(page.locator(f"#cell-{x}-{y}"))


def hit_board(page, *cells):
    """Hit a click puzzle's cells, each given by its number."""
    for cell in cells:
        hit(page.locator(f"#board [aria-label^='cell {cell},']"))


def enter(page, field, text):
    """Type into a field and leave it, so that the page takes the value."""
    page.fill(field, str(text))
    page.press(field, "Tab")


def resize(page, width, height):
    enter(page, "#width", width)
    enter(page, "#height", height)


def paste(page, puzzle):
    """Paste a puzzle's text or JSON data, and press Open."""
    page.fill("#pasted", puzzle if isinstance(puzzle, str) else json.dumps(puzzle))
    press(page, "Open")


def opened(page, puzzle):
    """Paste a puzzle, and wait until the page has opened it."""
    paste(page, puzzle)
    expect(page.locator("#opened")).to_be_visible()


def says(page, where, words):
    """Assert that the element with the selector `where` comes to contain these words."""
    expect(page.locator(where)).to_contain_text(words)


def downloaded(page, format):
    """Export the puzzle in a format, and return the path of the download."""
    page.select_option("#format", format)
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path()


def exported(page, format="gridproof JSON"):
    """Export the puzzle, and return it as gridproof reads it back."""
    (puzzle,) = load(downloaded(page, format))
    return puzzle


def row_clues(page):
    """Return the clue of each row, as the page shows it."""
    return [" ".join(clue.split()) for clue in page.locator("#grid tbody th").all_inner_texts()]


def centre(page, selector):
    """Return the point of the screen that is in the middle of an element."""
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers, hold=0):
    """Move each finger from one point of the screen to another, after holding it for `hold` milliseconds."""
    session = page.context.new_cdp_session(page)
    steps = 8

    def points_at(step):
        return [
            {"x": x0 + (x1 - x0) * step / steps, "y": y0 + (y1 - y0) * step / steps, "id": number}
            for number, ((x0, y0), (x1, y1)) in enumerate(fingers)
        ]

    # The times are given, so that a slow machine cannot turn a swipe into a hold.
    def touch(kind, points, milliseconds):
        event = {"type": kind, "touchPoints": points, "timestamp": milliseconds / 1000}
        session.send("Input.dispatchTouchEvent", event)

    now = page.evaluate("Date.now()")
    touch("touchStart", points_at(0), now)
    now += hold
    for step in range(1, steps + 1):
        now += 20
        touch("touchMove", points_at(step), now)
    touch("touchEnd", [], now + 200)


def type_clue(page, line, text):
    """Type the clue of one line, counted from 0 with the rows first, and close the box."""
    hit(page.locator("#grid tbody th").first)
    page.keyboard.type("\n" * line + text + "\n")
    page.keyboard.press("Escape")


def paste_clues(page, text):
    """Copy text to the clipboard, and paste it into the box of the first clue."""
    page.fill("#pasted", text)
    for key in "ControlOrMeta+a", "ControlOrMeta+c":
        page.press("#pasted", key)
    press(page, "Type clues")
    page.keyboard.press("ControlOrMeta+v")


def choose_another_board(page, name):
    """Choose the last entry in the list of boards, and answer its question with a board's name."""
    page.once("dialog", lambda dialog: dialog.accept(name))
    page.select_option("#shape", "another…")


def is_cut_off(page, selector):
    """Tell whether any of these elements must be scrolled to show all that it holds."""
    overflows = "box => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight"
    return any(box.evaluate(overflows) for box in page.locator(selector).all())
