"""PDF booklets, read back with another library."""

import re
from collections import Counter
from io import BytesIO

import pytest
import samples
from oracles import ROOT
from pypdf import PdfReader

from gridproof import LightsOut, Mudcraft, Nonogram, load, render
from gridproof.output import fonts

NAMES = ("tulip.json", "house.non", "arrow.non", "kite.non", "anchor.non")
SOURCES = [f"puzzles/nonograms/{name}" for name in NAMES]


def render_booklet(puzzles, **settings):
    """Return the text of each page, and what `render` returns."""
    file = BytesIO()
    results = render(puzzles, file, format="pdf", **settings)
    return [page.extract_text() for page in PdfReader(file).pages], results


def test_titles_stand_with_the_answers_in_the_order_of_difficulty(cli, tmp_path):
    options = ["--per-page", 2, "--order", "difficulty", "--paper", "Letter"]
    run = cli("render", *SOURCES, tmp_path / "book.pdf", *options)
    assert run.status == 0
    *puzzle_pages, answers = PdfReader(tmp_path / "book.pdf").pages
    assert len(puzzle_pages) == 3
    assert list(answers.mediabox) == [0, 0, 612, 792]
    assert re.findall(r"\d\. (\w+)", answers.extract_text()) == ["Arrow", "House", "Tulip", "Anchor", "Kite"]
    for page in puzzle_pages:
        assert not re.search("[a-z]", page.extract_text())
        assert not page.images
    (warning,) = run.err.splitlines()
    assert "kite.non (Kite): warning: puzzle 5 is not unique" in warning


@pytest.mark.parametrize(("sides", "times"), [("left-above", 1), ("right-below", 1), ("all", 2)])
def test_every_clue_is_printed_once_for_each_side(sides, times):
    (house,) = load(ROOT / "puzzles/nonograms/house.non")
    (puzzle_page, _), _ = render_booklet(house, clues=sides)
    clue_numbers = [str(block.length) for clue in house.rows + house.columns for block in clue]
    puzzle_and_page_numbers = ["1", "1"]
    assert Counter(puzzle_page.split()) == Counter(clue_numbers * times + puzzle_and_page_numbers)


def test_click_puzzles_have_their_par_and_their_answer():
    pages, results = render_booklet([Mudcraft(10), LightsOut(states=3, start=["11", "10"], name="Corner")])
    *_, lights_out_page, answers = pages
    assert "Lights Out, in 2 clicks\n3 states" in lights_out_page
    assert "click 10, 10" in answers
    assert [result.warnings for result in results] == [(), ()]


def print_title(title, **settings):
    """Return whether a title can be read among the answers, and the number of warnings."""
    pages, result = render_booklet(Nonogram([[1]], [[1]], name=title), **settings)
    return title in pages[-1], len(result.warnings)


def test_a_title_is_printed_or_there_is_a_warning(monkeypatch):
    monkeypatch.setattr(fonts, "_SYSTEM_FONTS", ())
    assert print_title("Größe (1) <b> \\") == (True, 0)
    assert print_title("Кошка") == (False, 1)


def test_a_users_font_adds_letters_but_cannot_set_them_from_the_right(monkeypatch):
    font = fonts._load_system_font("DejaVuSans.ttf")
    if font is None:
        pytest.skip("DejaVu Sans is not installed")
    monkeypatch.setattr(fonts, "_SYSTEM_FONTS", ())
    assert print_title("Кошка", font=font.fontName) == (True, 0)
    _, warnings = print_title("שלום", font=font.fontName)
    assert warnings == 1


def test_a_file_that_is_no_font_is_refused():
    with pytest.raises(ValueError, match="TrueType"):
        print_title("a", font=str(ROOT / "README.md"))


def test_one_bad_puzzle_does_not_spoil_the_book(cli, collection, saved, tmp_path, rng):
    source = collection([samples.hopeless(rng), Nonogram([[1]], [[]]), Nonogram([[1]], [[1]])])
    unreadable = saved('{"kind": ', "bad.json")
    run = cli("render", source, unreadable, tmp_path / "book.pdf", "--time-limit", 4, "--json")
    verdicts = [(record["number"], record["verdict"]) for record in run.records]
    assert verdicts == [(1, "undecided"), (2, "none"), (3, "unique"), (None, "invalid")]
    assert run.status == 3
    assert len(PdfReader(tmp_path / "book.pdf").pages) == 4
    assert cli("render", source, tmp_path / "one.svg").status == 2
