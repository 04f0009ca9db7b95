"""PDF booklets, read back with another library."""

import re
from collections import Counter
from io import BytesIO
from itertools import product

import pytest
import samples
from kinds import Sudoku
from oracles import ROOT
from pypdf import PdfReader

from gridproof import LightsOut, Mudcraft, Nonogram, load, render
from gridproof.core.figure import MARGIN
from gridproof.core.kernel import HAS_KERNEL
from gridproof.kinds.nonogram.figure import draw_answer
from gridproof.models.lights_out_rules import PATTERNS
from gridproof.output import fonts
from gridproof.system.limits import out_of_time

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
        assert not re.search("Arrow|House|Tulip|Anchor|Kite", page.extract_text())
        assert not page.images
    (warning,) = run.err.splitlines()
    assert "kite.non (Kite): warning: puzzle 5 is not unique" in warning


@pytest.mark.parametrize(("sides", "times"), [("left-above", 1), ("right-below", 1), ("all", 2)])
def test_every_clue_is_printed_once_for_each_side(sides, times):
    (house,) = load(ROOT / "puzzles/nonograms/house.non")
    (puzzle_page, _), _ = render_booklet(house, clues=sides)
    clue_numbers = [str(block.length) for clue in house.rows + house.columns for block in clue]
    heading_and_page_number = ["1", "·", "Easy", "1"]
    assert Counter(puzzle_page.split()) == Counter(clue_numbers * times + heading_and_page_number)


def test_click_puzzles_have_their_par_and_their_answer():
    pages, results = render_booklet([Mudcraft(10), LightsOut(states=3, start=["11", "10"], name="Corner")])
    *_, lights_out_page, answers = pages
    assert "2 · Easy\nLights Out, in 2 clicks" in lights_out_page
    assert "from 0 to 2" in lights_out_page
    assert "click 10, 10" in answers
    assert [result.warnings for result in results] == [(), ()]


def test_a_title_gives_a_cover_the_rules_and_the_properties(cli, tmp_path):
    title = "Größe (und) <mehr> " * 5 + "Ende"
    sources = [SOURCES[0], "puzzles/mudcraft/wreath.mud"]
    assert cli("render", *sources, tmp_path / "book.pdf", "--title", title, "--paper", "A5").status == 0
    book = PdfReader(tmp_path / "book.pdf")
    cover, rules, *others = (page.extract_text() for page in book.pages)
    assert book.metadata.title == title
    assert [round(side / 72 * 25.4) for side in book.pages[0].mediabox] == [0, 0, 148, 210]
    assert cover.split() == [*title.split(), "2", "puzzles"]
    assert len(cover.splitlines()) > 3
    topics = ("Nonogram", "colours", "Mudcraft", "Lights Out", "?")
    assert [topic for topic in topics if topic in rules] == ["Nonogram", "colours", "Mudcraft"]
    assert len(others) == 3
    assert cli("render", SOURCES[0], tmp_path / "one.svg", "--title", title).status == 2


def test_an_own_kinds_rules_are_its_docstring_and_what_is_missing_is_a_warning(monkeypatch):
    puzzle = Sudoku(["1...", "..2.", ".3..", "...4"])
    warnings = []
    (_, rules, page, _), _ = render_booklet(puzzle, title="Digits", on_warning=warnings.append)
    assert ("every digit once" in " ".join(rules.split()), "Sudoku" in page, warnings) == (True, True, [])
    monkeypatch.setattr(Sudoku, "__doc__", None)
    pages, _ = render_booklet(puzzle, title="\ud800 \U0010fffd\U00013000", on_warning=warnings.append)
    assert (len(pages), len(warnings)) == (3, 2)


@pytest.mark.needs_kernel
def test_labels_rise_with_the_difficulty():
    puzzles = [
        *(LightsOut(start=["1" * cells], pattern="diagonal") for cells in (3, 4, 7, 11)),
        *load(ROOT / SOURCES[-1]),
    ]
    pages, _ = render_booklet(puzzles)
    labels = [re.search("· (.*)", page)[1] for page in pages[:-1]]
    assert labels == ["Easy", "Medium", "Hard", "Expert", "Easy, with trial and error"]


@pytest.mark.without_kernel
def test_a_puzzle_that_cannot_be_graded_only_loses_its_label(monkeypatch):
    def too_slow(*arguments):
        raise out_of_time(1)

    if HAS_KERNEL:
        monkeypatch.setattr("gridproof.kinds.nonogram.grading.grade_and_difficulty", too_slow)
    (page, _), result = render_booklet(Nonogram([[1]], [[1]]))
    assert (result.verdict, result.warnings, "·" in page) == ("unique", (), False)


def test_the_puzzles_of_a_page_have_one_cell_size():
    file = BytesIO()
    render(
        [Nonogram.from_picture(["#" * side] * side) for side in (3, 20, 3)], file, format="pdf", per_page=2
    )
    scales = [
        [operands[0] for operands, operator in page.get_contents().operations if operator == b"cm"][1:]
        for page in PdfReader(file).pages
    ]
    (small, large), (alone,), _ = scales
    assert small == large < alone


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ({"states": 3}, "from 0 to 2"),
        *(({"pattern": name}, "A click changes") for name in PATTERNS if name != "plus"),
        ({"board": "torus:3x3"}, "Opposite edges"),
        ({"board": [[2], [1]]}, "a line joins"),
        ({"holes": [5]}, "gap"),
        ({"forbidden": [2]}, "marked x"),
        ({"max_clicks_per_cell": 1}, "at most 1 click."),
        ({"effects": [[1], [2], [1, 3]], "forbidden": [2]}, "Button 1 changes 1. Button 3 changes 1, 3."),
    ],
)
def test_every_print_of_a_click_puzzle_states_its_unusual_rule(variant, words):
    usual = {"board": "square:3x3", "start": [1]}
    for keys, is_stated in (usual, False), (usual | variant, True):
        (page, _), _ = render_booklet(LightsOut(**keys))
        assert (words in " ".join(page.split())) == is_stated
        assert (words in " ".join(svg_lines(LightsOut(**keys)))) == is_stated


def svg_lines(puzzle):
    file = BytesIO()
    render(puzzle, file, format="svg")
    return re.findall("<text.*?>(.*)</text>", file.getvalue().decode())


@pytest.mark.parametrize("title", ["A rather long title " * 6, "猫" * 90])
def test_a_long_title_wraps_and_loses_nothing(title):
    lines = [line for line in svg_lines(samples.rooks(8).replace(name=title)) if line != "1"]
    assert len(lines) > 2
    assert "".join(lines).replace(" ", "") == title.replace(" ", "")


def test_in_an_answer_one_box_lies_across_each_edge_between_two_inked_cells(rng):
    picture = samples.picture(rng, 8, 8, 0.7, "#r")
    figure = draw_answer(Nonogram.from_picture(picture, colors=samples.PALETTE), picture)
    boxes = [(*part.points[0], *part.points[2]) for part in figure.parts if part.fill]

    def is_inside_a_box(x, y):
        return any(
            x0 + 0.1 < x + MARGIN < x1 - 0.1 and y0 + 0.1 < y + MARGIN < y1 - 0.1 for x0, y0, x1, y1 in boxes
        )

    for y, x in product(range(7), repeat=2):
        assert is_inside_a_box(x + 0.5, y + 1) == ("." not in picture[y][x] + picture[y + 1][x])
        assert is_inside_a_box(x + 1, y + 0.3) == ("." not in picture[y][x : x + 2])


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
