"""Every format is known by its content. Each example is one 4x3 picture, so a transposition shows."""

import csv
import gzip
import json
import zipfile
from io import BytesIO

import openpyxl
import pytest
from example_texts import COLUMNS, EXAMPLE, PAPER, PICTURE, ROWS, SAVED, TEXTS, XML
from oracles import ROOT
from PIL import Image

from gridproof import Nonogram, PuzzleError, load, run_batch, solve
from gridproof.formats.input.document import NotAPuzzle
from gridproof.formats.sources import SourceReader

NUMBERS = ("mk", "nin", "cwd", "g")
TABLES = ("blocks", "paper", "csv")
SAMPLES = ROOT.parent / "shared" / "formats" / "samples"
CASES = [
    case | {"file": folder / case["file"]}
    for folder in (ROOT / "tests" / "data" / "reading", ROOT / "tests" / "data" / "layouts")
    for case in csv.DictReader(
        (folder / "index.tsv").read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
    )
]


# Each has a change to a text, and the beginnings of the names of the texts that must survive it.
HABITS = {
    "clean": (str, ("",)),
    "crlf": (lambda text: text.replace("\n", "\r\n"), ("",)),
    "cr": (lambda text: text.replace("\n", "\r"), ("",)),
    "cr cr lf": (lambda text: text.replace("\n", "\r\r\n"), ("",)),
    "no final newline": (lambda text: text.removesuffix("\n"), ("",)),
    "blank lines around": (lambda text: f"\n{text}\n\n", ("",)),
    "title": (lambda text: f"My 4 by 3 picture\n{text}", (*NUMBERS, *TABLES, "pattern", "url", "spaced")),
    "upper case": (str.upper, ("g ", "pattern", "url", "pzpr", "dzn", "json", *TABLES, "grid")),
    "trailing commas": (
        lambda text: text.replace("\n", ",\n"),
        ("mk", "nin", "cwd", "pattern", "blocks", "csv"),
    ),
    "trailing spaces": (
        lambda text: text.replace("\n", " \n"),
        (*TABLES, "mk", "nin", "cwd", "xml", "url", "pbm"),
    ),
    "semicolons": (lambda text: text.replace(",", ";"), TABLES),
    "tabs": (lambda text: text.replace(",", "\t"), TABLES),
    "tabs for spaces": (lambda text: text.replace(" ", "\t"), ("mk", "nin", "cwd", "spaced", "dzn")),
}


@pytest.mark.parametrize("habit", HABITS)
def test_every_format_however_it_was_typed(habit):
    change, kinds = HABITS[habit]
    for name, text in TEXTS.items():
        if name.startswith(kinds) and (name, habit) != ("g palette", "upper case"):
            (puzzle,) = load(change(text).encode())
            assert (name, puzzle.content(), puzzle.warnings()) == (name, EXAMPLE.content(), ())


@pytest.mark.parametrize("extension", ["txt", "nin", "mk", "csv", "non", "json", "png"])
def test_every_format_under_a_wrong_extension_and_in_utf_16(saved, extension):
    for name, text in TEXTS.items():
        (puzzle,) = load(saved(text.encode("utf-16"), f"puzzle.{extension}"))
        assert (name, puzzle.content()) == (name, EXAMPLE.content())


def example_png(mode, blank, filled):
    picture = Image.new(mode, (4, 3))
    picture.putdata([filled if cell == "#" else blank for cell in "".join(PICTURE)])
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def workbook_of_tables(*sheets):
    book = openpyxl.Workbook()
    for text in sheets:
        sheet = book.create_sheet()
        for y, row in enumerate(csv.reader(text.splitlines()), 2):
            for x, value in enumerate(row, 3):
                if value == "paint":
                    sheet.cell(y, x).fill = openpyxl.styles.PatternFill("solid", fgColor="FF222222")
                elif value:
                    sheet.cell(y, x, int(value) if value.isdigit() else value)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def test_binary_files():
    files = [
        example_png("1", 1, 0),
        example_png("RGB", (255, 255, 255), (30, 30, 40)),
        example_png("RGBA", (0, 0, 0, 0), (0, 0, 0, 255)),
        example_png("I;16", 65535, 300),
        b"P4 4 3\n\xd0\x00\x70" * 2,
        gzip.compress(XML.encode()),
        workbook_of_tables(
            "Some notes",
            PAPER,
            TEXTS["csv picture"],
            TEXTS["blocks top"],
            TEXTS["csv marks"].replace("x", "paint"),
        ),
    ]
    found = [puzzle.content() for file in files for puzzle in load(file)]
    assert found == [EXAMPLE.content()] * 11


@pytest.mark.parametrize(
    "text",
    [
        "#d\n r:r red\n t:/ black/orange\n:\n1r 1t\n1\n:\n1r\n1t 1\n:\n",
        '{"rows": [[["r", 1], ["t", 1]], [["!", 1]]], "cols": [[["r", 1]], [["t", 1], ["!", 1]]]}',
        '<puzzleset><puzzle defaultcolor="white"><color name="white" char=" ">fff</color>'
        '<color name="a" char="r">f00</color><color name="b" char="t">0f0</color>'
        "<solution><image>|rt|| X|</image></solution></puzzle></puzzleset>",
        "rt\n.#\n",
        "r,t\n,#\n",
    ],
)
def test_colours(text):
    (puzzle,) = load(text.encode())
    assert puzzle.rows + puzzle.columns == (
        ((1, "r"), (1, "t")),
        ((1, "#"),),
        ((1, "r"),),
        ((1, "t"), (1, "#")),
    )


def test_givens():
    (from_id,) = load("4x3:1/1.1/1/1.1/2.1//3,Adh")
    (from_json,) = load(TEXTS["json"].replace('"source": "me"', '"content": [1,0,0,0, -1,0,0,0, 0,0,0,0]'))
    assert from_id.givens == from_json.givens == ("#???", ".???", "????")


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (ROWS + COLUMNS, "rows-first"),
        (COLUMNS + ROWS, "columns-first"),
        ("2,1\n0,0\n3,0\n1,0\n1,1\n1,0\n1,1\n", "rows-first"),
        ("0,0,0,1,0,1\n0,0,1,1,1,1\n2,1,0,0,0,0\n0,0,0,0,0,0\n0,3,0,0,0,0\n", "clues"),
        ("2,2,,2\n,,,\n,2,2,2\n", "picture"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(text, format):
    with pytest.raises(PuzzleError, match=f"--format {format}"):
        list(load(text.encode()))
    assert [puzzle.content() for puzzle in load(text.encode(), format=format)] == [EXAMPLE.content()]


def archive(**parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


REFUSALS = [
    (XML.replace("<puzzle>", '<puzzle type="triddler">'), "line 4: .*triddler"),
    (XML.replace("</clues>\n</p", "\n</p"), "line 9: not valid XML"),
    ('<!DOCTYPE p [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><puzzleset>&b;</puzzleset>', "entity declarations"),
    ("<puzzleset>" + "<a>" * 100_000, "nested too deeply"),
    ("<puzzleset><puzzle><clues>" + "<line/>" * 100_000, "1,000 cells a side"),
    ("#t\n" + ":\n1\n" * 7, "triddler"),
    ("#d\n a:a white/black ><\n:\n1a\n:\n1a\n:\n", "line 2: .*trianogram"),
    (":\n1r\n:\n1r\n:\n", "line 2: the colour 'r' is not declared"),
    ("◢#\n##\n", "trianogram"),
    ("https://puzz.link/p?coral/1/1/11", "'coral'"),
    ("https://puzz.link/p?nonogram/99999/99999/1", "1,000 cells a side"),
    ("5x5#12345", "random seed"),
    (b"\n\xff\xfe\xff\xff", "known format"),
    ("4x3:1/1/1", "3 clues, and a 4x3 grid has 7"),
    ("1x1:1/1,z", "cover more cells"),
    ("99999x99999:1/1", "1,000 cells a side"),
    (SAVED.format("Mines", "9x9", "1"), "'Mines'"),
    ("99999 99999\n1\n1\n", "1,000 cells a side"),
    ("P1 99999 99999 1", "1,000 cells a side"),
    ("P1 2 2 10101", "5 pixels"),
    (b"P4 9 2\n\0\0", "ends before"),
    (TEXTS["dzn"].replace("Y = 3", "Y = 99999"), "1,000 cells a side"),
    (("#." * 1000 + "\n") * 2, "1,000 cells a side"),
    ("#.\n" * 100_000, "1,000 cells a side"),
    ("rows\n" + "1\n" * 100_000, "1,000 cells a side"),
    ("rows\n" + "1 " * 100_000 + "\ncolumns\n1\n", "1,000 cells a side"),
    ('{"rows": [' + "[]," * 5_000_000 + "]}", "1,000 cells a side"),
    ('{"rows": [[' + "1," * 2000 + '1]], "cols": [[1]]}', "1,000 cells a side"),
    ("rows\n1\ncolumns\n1\ngoal " + "1" * 1_000_001, "1,000 cells a side"),
    ("rows" + " " * 60_000 + "x", "known format"),
    (" " * 60_000 + "x", "known format|1,000 cells a side"),
    (example_png("1", 1, 0)[:16] + b"\0\1\0\0" * 2, "1,000 cells a side"),
    (example_png("1", 1, 0)[:45], "damaged"),
    (gzip.compress(XML.encode())[:-20], "damaged or cut off"),
    (archive(**{"xl/workbook.xml": " " * 2**22}), "workbook is too large"),
    (archive(**{"xl/workbook.xml": "<"}), "workbook is damaged"),
    (workbook_of_tables("1" + "\n" * 3000 + "1"), "1,000 cells a side"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(PuzzleError, match=cause):
        list(load(content if isinstance(content, bytes) else content.encode()))


def test_files_that_are_no_puzzles_are_skipped(cli, saved, tmp_path):
    Image.radial_gradient("L").save(tmp_path / "photo.png")
    others = {
        "README.md": "# Puzzles\n\nSome of mine:\n\n- cat\n- dog\n",
        "VERSION": "1.0\n",
        "scores.csv": "id,score\n1,20\n2,0\n",
        "index.tsv": "file\tverdict\na.non\tunique\n",
        "package.json": '{"name": "site"}',
        "pom.xml": "<project/>",
        "rules.mk": "all:\n\ttrue\n",
        "notes.zip": archive(notes="text"),
        "page.html": "<html><p>My puzzle page</p></html>",
        "blob": bytes(range(256)) * 4 + b"\n:\n1\n",
        "script.py": "draw(\n    rows,\n    colours,\n)\n",
    }
    for name, content in (others | {"a.txt": TEXTS["pbm"]}).items():
        saved(content, name)
    run = cli("solve", tmp_path, "--json")
    summary, *named = run.err.splitlines()
    assert (run.status, len(run.records), summary) == (
        0,
        1,
        "gridproof: skipped 12 files that held no puzzle",
    )
    assert [line.split(": ")[1] for line in named] == [
        (tmp_path / n).as_posix() for n in sorted([*others, "photo.png"])
    ]
    strict = cli("solve", tmp_path, "--json", "--strict")
    assert (strict.status, [record["verdict"] for record in strict.records].count("invalid")) == (2, 12)


@pytest.mark.skipif(not SAMPLES.exists(), reason="other people's sample files are not part of the project")
def test_real_samples_match_their_index():
    for row in csv.DictReader((SAMPLES / "index.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        first, *others = load(SAMPLES / row["file"])
        assert len(others) + 1 == int(row["puzzles"])
        if isinstance(first, Nonogram):
            clues = [" ".join(str(n) for n, _ in side[0]) or "0" for side in (first.rows, first.columns)]
            found = [row["file"], *map(str, (first.width, first.height, len(first.inks))), *clues]
            assert found == [
                row[k] for k in ("file", "width", "height", "colours", "first_row_clue", "first_column_clue")
            ]


def clue_lists_of(puzzle):
    return [puzzle.data()[side] for side in ("rows", "columns")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"].name)
def test_the_indexes_hold(case):
    reader = SourceReader(case["format"] or None, layout=case.get("layout") or None)
    entry, *others = reader.read(str(case["file"]))
    must_be = case["must_be"]
    if must_be == "named":
        assert isinstance(entry.puzzle, NotAPuzzle)
    elif must_be == "clicks":
        assert solve(entry.puzzle).clicks == int(case["rows"])
    elif isinstance(entry.puzzle, PuzzleError):
        assert "refused" in must_be
    elif not must_be.startswith("read"):
        assert "warned" in must_be
        assert entry.warnings
    else:
        meant = [json.loads(case[side]) for side in ("rows", "columns")]
        either_way = "either" in must_be
        assert clue_lists_of(entry.puzzle) in (meant, meant[::-1] if either_way else meant)
        assert not either_way or "taken for the rows" in entry.warnings[0]
        assert "warned" not in must_be or entry.warnings
        assert len(others) + 1 == int(case.get("puzzles", 1))


@pytest.mark.parametrize("extension", ["json", "xml", "g", "mk", "nin", "cwd", "sav", "url", "dzn", "pbm"])
def test_a_file_that_is_cut_off_is_not_skipped(saved, tmp_path, extension):
    text = TEXTS[extension].removeprefix("Title\n").replace("X = 4; Y = 3", "Y = 3; X = 4").encode()
    for size in range(len(text) // 2):
        saved(text[:size], f"{size}.{extension}")
    saved(gzip.compress(text)[:-9], f"packed.{extension}.gz")
    results = list(run_batch("check", tmp_path, jobs=1))
    assert [result.verdict for result in results] == ["invalid"] * (len(text) // 2 + 1)
