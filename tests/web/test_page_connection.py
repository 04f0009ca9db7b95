"""The page when the server is slow or away, and what it keeps in the browser."""

import json

import pytest
import samples
from browsing import (
    expect,
    exported,
    hit_cells,
    paste,
    press,
    says,
)
from oracles import DATA

from gridproof import Nonogram, check


def stored_by(version):
    """Return the items that the page kept in the browser in this version of its format."""
    return json.loads((DATA / f"version-{version}" / "browser.json").read_text())


def reload_with(page, shared, own=None):
    """Reload the page with these items in the storage that all tabs share, and in that of this tab."""
    page.evaluate("sessionStorage.clear(); localStorage.clear()")
    page.evaluate("items => { Object.assign(localStorage, items); }", shared)
    page.evaluate("items => { Object.assign(sessionStorage, items); }", own or {})
    page.reload()


def test_the_page_goes_on_when_the_server_is_back(page):
    page.context.set_offline(True)
    hit_cells(page, (0, 0))
    says(page, "#verdict", "does not answer")
    page.context.set_offline(False)
    says(page, "#verdict", "Unique")


@pytest.mark.parametrize(
    "stored", sorted(DATA.glob("version-*/browser.json")), ids=lambda path: path.parent.name
)
def test_what_a_release_stored_in_the_browser_opens(page, stored):
    reload_with(page, json.loads(stored.read_text()))
    expect(page.locator("#progress")).to_have_text("2 clicks so far.")
    press(page, "Nonogram")
    assert (exported(page).name, exported(page).goal) == ("Stored", ("#r.", "..."))
    press(page, "Redo")
    assert exported(page).goal == ("#r.", "..r")
    press(page, "Undo")
    press(page, "Undo")
    assert exported(page).goal == ("#..", "...")


def test_stored_marks_open_with_their_undo(page):
    reload_with(page, stored_by(3))
    press(page, "Nonogram")
    press(page, "Test-solve")
    says(page, "#verdict", "5 open cells")
    press(page, "Undo")
    says(page, "#verdict", "6 open cells")


def test_the_marks_of_version_2_get_an_undo_of_their_own_in_the_tab_that_made_them(page):
    history = json.loads(stored_by(2)["gridproof.2.nonogram"])
    drawn = history["now"]
    first, second, third = (drawn | {"marks": ["???", row]} for row in (".??", "..?", "..."))
    history = {"past": [*history["past"], drawn, first], "now": second, "future": [third]}
    reload_with(page, stored_by(3), own={"gridproof.2.nonogram": json.dumps(history)})
    press(page, "Nonogram")
    press(page, "Test-solve")
    for button, open_cells in ("Redo", 3), ("Undo", 4), ("Undo", 5), ("Undo", 6):
        press(page, button)
        says(page, "#verdict", f"{open_cells} open cells")
    press(page, "Draw")
    press(page, "Undo")
    assert exported(page).goal == ("#..", "...")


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
    hopeless = Nonogram.from_picture(samples.picture(rng, 100, 100, 0.47))
    paste(page, json.dumps(hopeless.data()))
    expect(page.locator("#width")).to_have_value("100")
    press(page, "Count")
    paste(other, "#.\n.#")
    expect(other.locator("#verdict")).to_contain_text("Ambiguous")
    expect(page.locator("#message")).to_have_text("Working…")
