"""Every command and function that reads sources takes a layout, and says how it read them."""

import json
from pathlib import Path

import pytest

import gridproof
from gridproof import Nonogram
from gridproof.results.lines import results_in

pytestmark = pytest.mark.usefixtures("scratch_folder", "levels")

# No guess would read the rows from the bottom, so only the stated layout gives this puzzle.
LAYOUT = "title height width columns rows:reversed"
TEXT = "Corner\n2 3\n2\n1\n1\n1\n3\n"
CORNER = Nonogram.from_picture(["###", "#.."])
READ_AS = f"; read as a 3x2 nonogram ({LAYOUT})"
COMMANDS = [
    "solve a.txt",
    "check a.txt",
    "count a.txt",
    "explain a.txt",
    "repair a.txt",
    "prove a.txt --output out",
    "verify out --against a.txt",
    "convert a.txt out.json",
    "render a.txt out.svg",
]


@pytest.fixture
def levels(saved):
    saved(TEXT, "a.txt")
    saved(TEXT * 2, "pack/two.txt")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("layout", ["rows colums", "", "rows"])
def test_a_bad_layout_is_a_usage_error_before_any_work(cli, command, layout):
    run = cli(*command.split(), "--layout", layout)
    assert (run.status, run.out) == (2, "")
    assert "layout" in run.err
    assert list(Path().glob("out*")) == []


@pytest.mark.parametrize(
    "command",
    [
        "solve a.txt",
        "count a.txt",
        "check pack",
        "check a.txt --answer ###/#..",
        "repair a.txt",
        "repair pack",
        "prove a.txt --output out",
    ],
)
def test_the_line_ends_with_the_layout(cli, command):
    run = cli(*command.split(), "--layout", LAYOUT)
    assert run.status == 0
    assert run.out.splitlines()[0].endswith(READ_AS)


@pytest.mark.parametrize(
    ("text", "options", "ending"),
    [
        ("###\n#..\n", [], "; read as a 3x2 nonogram picture"),
        ("1,1,1\n1,0,0\n", ["--format", "picture"], "; read as a 3x2 nonogram picture"),
        (",2,1,1\n3,,,\n1,,,\n", [], "; read as a 3x2 nonogram"),
        ("########\n#.......\n", [], "; read as an 8x2 nonogram picture"),
        ("###\n#..\n", ["--format", "lightsout"], "; read as a 3x2 Lights Out board"),
        (json.dumps(CORNER.data()), [], "line logic solves it"),
    ],
)
def test_the_line_says_what_a_file_was_taken_for(cli, saved, text, options, ending):
    assert cli("check", saved(text), *options).out.splitlines()[0].endswith(ending)


@pytest.mark.parametrize(
    "command",
    ["solve a.txt", "check a.txt --answer ###/#..", "prove a.txt --output out", "check pack --jobs 2"],
)
def test_the_record_has_the_layout(cli, on_workers, command):
    records = cli(*command.split(), "--layout", LAYOUT, "--json").records
    assert {(record["name"], record["layout"]) for record in records} == {("Corner", LAYOUT)}


def test_a_record_without_a_layout_has_null(cli):
    assert cli("check", "puzzles/nonograms/heart.non", "--json").records[0]["layout"] is None


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_results_keep_the_layout_and_resume(cli, name):
    command = ["check", "pack", "--layout", LAYOUT, "--output", name, "--json"]
    first = cli(*command).records
    assert cli(*command, "--resume", "--prune").records == first
    assert [result.layout for result in results_in(Path(name))] == [LAYOUT] * 2
    assert cli(*command, "--overwrite").status == 0
    cli("report", name, "report.html")
    assert LAYOUT in Path("report.html").read_text("utf-8")


def test_convert_and_verify_read_by_the_layout(cli):
    cli("convert", "a.txt", "a.json", "--layout", LAYOUT)
    assert next(gridproof.load("a.json")).rows == CORNER.rows
    gridproof.prove(CORNER, "proof")
    assert cli("verify", "proof", "--against", "a.txt", "--layout", LAYOUT).status == 0
    assert cli("verify", "proof", "--against", "a.txt").status != 0


def test_the_functions_read_by_the_layout():
    solutions = [(CORNER.goal,)] * 2
    assert next(gridproof.load(TEXT.encode(), layout=LAYOUT)).rows == CORNER.rows
    assert [result.solutions for result in gridproof.run_batch("solve", "pack", layout=LAYOUT)] == solutions
    assert [result.solutions for result in gridproof.prove("pack", "proofs", layout=LAYOUT)] == solutions
    assert [result.solutions for result in gridproof.render("pack", "book.pdf", layout=LAYOUT)] == solutions
    assert gridproof.repair("a.txt", layout=LAYOUT)[0].puzzle.rows == CORNER.rows
    assert gridproof.verify("proofs", against="pack", layout=LAYOUT)


@pytest.mark.parametrize(
    "command",
    [
        "convert pack pack/odd.txt --to json",
        "check --junit pack/odd.txt a.txt",
        "render a.txt pack/odd.txt --to pdf",
    ],
)
def test_a_puzzle_that_only_the_layout_finds_is_not_overwritten(cli, saved, command):
    text = "Corner\n2 3\n17 4 99\n2\n1\n1\nsheet 4 of 9\n1\n3\nthat is all\n"
    path = saved(text, "pack/odd.txt")
    saved(text, "a.txt")
    assert "odd.txt: skipped" in cli("check", "pack").err
    run = cli(*command.split(), "--layout", "title height width skip columns skip rows skip")
    assert run.status == 2
    assert "does not overwrite its input" in run.err or "is not written over it" in run.err
    assert path.read_text("utf-8") == text
