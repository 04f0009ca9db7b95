"""The page's nonograms, in a real browser."""

import json
from itertools import product

import pytest
import samples
from browsing import (
    centre,
    downloaded,
    enter,
    expect,
    exported,
    hit,
    hit_cells,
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
from oracles import DATA, ROOT

from gridproof import Nonogram, check, load
from gridproof.models.clues import spelled

(ANCHOR,) = load(ROOT / "puzzles" / "nonograms" / "anchor.non")
MISTYPED = ANCHOR.replace(columns=[*ANCHOR.columns[:4], [3, 2, 2], *ANCHOR.columns[5:]], goal=None)


@on_both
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
    assert (
        check(puzzle).verdict,
        sum(a != b for a, b in zip("".join(puzzle.goal), "#..#", strict=True)),
    ) == ("unique", 1)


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
    assert "--" not in page.inner_text("#message")


@on_both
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
    hit(page.get_by_title(f"If column 5 was meant as {spelled(ANCHOR.columns[4])},"))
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


@on_a_phone
def test_a_hint_is_panned_into_view(page):
    opened(page, Nonogram.from_picture(["#" + "." * 39] * 39 + ["#" * 40]).data())
    press(page, "Test-solve")
    press(page, "Hint")
    expect(page.locator(".hinted").first).to_be_in_viewport(ratio=0.9)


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
    assert page.evaluate(letter) == '"r"'


def test_shift_with_an_arrow_always_draws_from_its_first_cell(page):
    page.focus("#grid")
    for key in "Space", "Space", "Shift+ArrowRight", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight":
        page.keyboard.press(key)
    assert row_clues(page)[:2] == ["2", "3"]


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


def test_a_line_is_judged_as_by_brute_force(page, rng):
    cases = []
    for _ in range(300):
        clue = [[rng.choice([1, 1, 2, "?"]), rng.choice("#r")] for _ in range(rng.randrange(4))]
        marks = "".join(rng.choices("#r.????", k=rng.randint(1, 5)))
        line = Nonogram([clue], [None] * len(marks), colors={"r": "#cc2222"})
        holds = any(
            not line.fault_in(("".join(cells),))
            for cells in product(*(mark.replace("?", "#r.") for mark in marks))
        )
        cases.append((list(marks), clue, holds))
    judge = (
        "async (cases) => { const m = await import('./clues.js'); return cases.map((c) => m.canHold(...c)); }"
    )
    assert page.evaluate(judge, [list(case) for case in cases]) == [holds for *_, holds in cases]


@on_both
def test_the_grid_stays_still(page):
    place = "cell => [cell.getBoundingClientRect().x + scrollX, cell.getBoundingClientRect().y + scrollY]"
    before = page.locator("#cell-9-9").evaluate(place)
    for at in range(10):
        press(page, ["Red", "Blue"][at % 2])
        hit_cells(page, (at, 0), (0, 9 - at // 2 * 2), (at, at))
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
    store = "(items) => { sessionStorage.clear(); localStorage.clear(); Object.assign(localStorage, items); }"
    page.evaluate(store, json.loads(stored.read_text()))
    page.reload()
    expect(page.locator("#progress")).to_have_text("2 clicks so far.")
    press(page, "Nonogram")
    assert (exported(page).name, exported(page).goal) == ("Stored", ("#r.", "..."))
    press(page, "Redo")
    assert exported(page).goal == ("#r.", "..r")
    press(page, "Undo")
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
    hopeless = samples.Nonogram.from_picture(samples.picture(rng, 100, 100, 0.47))
    paste(page, json.dumps(hopeless.data()))
    expect(page.locator("#width")).to_have_value("100")
    press(page, "Count")
    paste(other, "#.\n.#")
    expect(other.locator("#verdict")).to_contain_text("Ambiguous")
    expect(page.locator("#message")).to_have_text("Working…")
