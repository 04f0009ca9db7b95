"""Telling the page how to read a file, and seeing how it did, in a real browser."""

from browsing import expect, hit, on_both, opened, paste, press, row_clues, says

TITLED = "Corner\n2 3\n2\n1\n1\n1\n3\n"
LAYOUT = "title height width columns rows:reversed"
SQUARE = "2\n1\n\n1\n2\n"  # either list may be the rows


def test_a_typed_layout_is_used_and_shown_and_does_not_stick(page):
    page.fill("#layout", LAYOUT)
    opened(page, TITLED)
    says(page, "#message", f"Read as a 3x2 nonogram ({LAYOUT}).")
    assert row_clues(page) == ["3", "1"]
    opened(page, "##\n#.\n##\n")
    says(page, "#message", "Read as a 2x3 nonogram picture.")
    assert page.input_value("#layout") == ""


def test_a_reload_leaves_no_text_that_open_would_ignore(page):
    opened(page, SQUARE)
    page.reload()
    says(page, "#verdict", "Unique")
    assert page.input_value("#pasted") == ""


def test_an_unknown_word_is_named(page):
    page.fill("#layout", "rows colums")
    paste(page, TITLED)
    says(page, "#message", "'colums' is no word of a layout")
    page.fill("#layout", LAYOUT)
    page.press("#layout", "Enter")
    expect(page.locator("#title")).to_have_value("Corner")


@on_both
def test_a_suggestion_is_applied_with_one_click(page):
    opened(page, SQUARE)
    says(page, "#message", "“Layout: rows columns”")
    assert "--" not in page.inner_text("#message")
    hit(page.get_by_role("button", name="Layout: rows columns"))
    expect(page.locator("#suggestions")).to_be_hidden()
    assert page.input_value("#layout") == "rows columns"
    assert row_clues(page) == ["2", "1"]
    opened(page, SQUARE)
    hit(page.get_by_role("button", name="Read it as: columns-first"))
    says(page, "#message", "Read as a 2x2 nonogram (columns rows).")
    assert row_clues(page) == ["1", "2"]


def test_on_the_lights_out_tab_a_picture_is_a_board_and_clues_are_not(page):
    press(page, "Lights Out")
    opened(page, "1,1,0\n1,0,0\n")
    says(page, "#message", "Read as a 3x2 Lights Out board.")
    page.fill("#pasted", "Level one\n110\n100\n000\n")
    page.fill("#layout", "title picture")
    press(page, "Open")
    says(page, "#message", "Read as a 3x3 Lights Out board.")
    page.fill("#pasted", TITLED)
    page.fill("#layout", LAYOUT)
    press(page, "Open")
    says(page, "#message", "Read as a 3x2 nonogram")
