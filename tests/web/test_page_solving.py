"""The page's tools for a nonogram's solver: explaining, hints and test-solving."""

from itertools import product

import pytest
from browsing import (
    expect,
    exported,
    hit_cells,
    on_a_phone,
    on_both,
    opened,
    paste,
    press,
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
