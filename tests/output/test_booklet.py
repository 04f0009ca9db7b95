"""PDF booklets, read back with another library."""

import re
from collections import Counter
from io import BytesIO

import pytest
import samples
from defusedxml import ElementTree
from oracles import ROOT
from pypdf import PdfReader

from gridproof import LightsOut, Mudcraft, Nonogram, load, render
from gridproof.output import lettering

NAMES = ("tulip.json", "house.non", "arrow.non", "kite.non", "anchor.non")
SOURCES = [f"puzzles/nonograms/{name}" for name in NAMES]


def pages_of(puzzles, **settings):
    results = render(puzzles, file := BytesIO(), format="pdf", **settings)
    return [page.extract_text() for page in PdfReader(file).pages], results


def test_titles_stand_with_the_answers_in_the_order_of_difficulty(cli, tmp_path):
    run = cli(
        "render",
        *SOURCES,
        tmp_path / "book.pdf",
        "--per-page",
        2,
        "--order",
        "difficulty",
        "--paper",
        "Letter",
    )
    *pages, answers = PdfReader(tmp_path / "book.pdf").pages
    assert (run.status, len(pages), list(answers.mediabox)) == (0, 3, [0, 0, 612, 792])
    assert re.findall(r"\d\. (\w+)", answers.extract_text()) == ["Arrow", "House", "Tulip", "Anchor", "Kite"]
    assert not any(re.search("[a-z]", page.extract_text()) or page.images for page in pages)
    assert run.err.count("\n") == run.err.count("kite.non (Kite): warning: puzzle 5 is not unique") == 1


@pytest.mark.parametrize(("sides", "times"), [("left-above", 1), ("right-below", 1), ("all", 2)])
def test_every_clue_is_printed_on_its_side(sides, times):
    (house,) = load(ROOT / SOURCES[1])
    (page, _), _ = pages_of(house, clues=sides)
    numbers = [str(block.length) for clue in house.rows + house.columns for block in clue]
    assert Counter(page.split()) == Counter(
        numbers * times + ["1", "1"]
    )  # and the numbers of puzzle and page
    render(Nonogram.from_picture(["##."]), file := BytesIO(), format="svg", clues=sides)
    texts = ElementTree.fromstring(file.getvalue()).findall("{*}text")
    row, columns = (
        [int(text.get("x")) for text in texts if (text.text == "2") == is_row] for is_row in (True, False)
    )
    assert (min(row) < min(columns), max(row) > max(columns)) == (
        sides != "right-below",
        sides != "left-above",
    )


def test_only_inks_that_look_alike_get_symbols():
    def polygons(other):
        puzzle = Nonogram.from_picture(["ab"], colors={"a": "#2244cc", "b": other})
        render(puzzle, file := BytesIO(), format="svg", show="solution")
        return file.getvalue().count(b"<polygon")

    assert [polygons(color) for color in ("#cc2222", "#fffff0", "#3355dd")] == [6, 6 + 3, 6 + 6]


def test_click_puzzles_have_their_par_and_their_answer():
    (*_, level, answers), results = pages_of(
        [Mudcraft(10), LightsOut(states=3, start=["11", "10"], name="Corner")]
    )
    assert "Lights Out, in 2 clicks\n3 states" in level
    assert "click 10, 10" in answers
    assert [result.warnings for result in results] == [(), ()]


def test_a_title_is_printed_or_there_is_a_warning(monkeypatch):
    def printed(title, **settings):
        pages, result = pages_of(Nonogram([[1]], [[1]], name=title), **settings)
        return title in pages[-1], len(result.warnings)

    other = lettering._of_the_system("DejaVuSans.ttf")
    monkeypatch.setattr(lettering, "_ON_MANY_SYSTEMS", ())
    assert [printed(title) for title in ("Größe (1) <b> \\", "Кошка")] == [(True, 0), (False, 1)]
    if other:
        assert printed("Кошка", font=other.fontName) == (True, 0)
        assert printed("שלום", font=other.fontName)[1] == 1
    with pytest.raises(ValueError, match="TrueType"):
        printed("a", font=str(ROOT / "README.md"))


def test_one_bad_puzzle_does_not_spoil_the_book(cli, collection, saved, tmp_path, rng):
    source = collection([samples.hopeless(rng), Nonogram([[1]], [[]]), Nonogram([[1]], [[1]])])
    run = cli(
        "render", source, saved('{"kind": ', "bad.json"), tmp_path / "book.pdf", "--time-limit", 1.5, "--json"
    )
    assert [(record["number"], record["verdict"]) for record in run.records] == [
        (1, "undecided"), (2, "none"), (3, "unique"), (None, "invalid"),
    ]  # fmt: skip
    assert (run.status, len(PdfReader(tmp_path / "book.pdf").pages)) == (3, 4)
    assert cli("render", source, tmp_path / "one.svg").status == 2
