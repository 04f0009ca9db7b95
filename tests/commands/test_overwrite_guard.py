"""No command writes over a puzzle that it was given, however the output's path is spelled."""

import json
import os
from pathlib import Path

import pytest
import samples
from systems import CAN_LINK, needs_links

import gridproof
from gridproof import MudcraftPuzzle, load, render, repair, run_batch, save

pytestmark = pytest.mark.usefixtures("scratch_folder")

ONE_CELL = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n'
SPELLINGS = [
    "{}",
    "./{}",
    "{}/",
    "{}/.",
    "missing/../{}",
    "missing/deeper/../../{}",
    "folder/../{}",
    "hard-link-to-{}",
    *(["link-to-here/{}", "link-to-{}"] if CAN_LINK else []),
]
COMMANDS = [
    ("a.non", "repair a.non --output {} --to non"),
    ("a.non", "convert a.non {} --to non"),
    ("a.non", "render a.non {} --to svg"),
    ("a.non", "render a.non {} --to pdf"),
    ("a.non", "check a.non --junit {}"),
    ("a.non", "prove a.non --output {}"),
    ("a.non", "report results.csv {}"),
    ("a.png", "render a.png {} --to png"),
    ("a.png", "generate --from a.png --output {} --to png"),
    ("a.jsonl", "check a.jsonl --overwrite --output {}"),
    ("a.jsonl", "count a.jsonl --resume --output {}"),
    ("a.jsonl", "solve a.jsonl --resume --prune --output {}"),
]
FUNCTIONS = {
    "repair": lambda output: gridproof.repair("a.non", output=output),
    "render": lambda output: gridproof.render("a.non", output, format="pdf"),
    "run_batch": lambda output: list(gridproof.run_batch("check", ["a.non"], junit=output)),
    "report": lambda output: gridproof.report([], output),
}
ROOKS = {"kind": "nonogram", "rows": [[1]] * 3, "columns": [[1]] * 3}


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("all.jsonl", "convert d d/all.jsonl"),
        ("all.jsonl", "check d --output d/all.jsonl --overwrite"),
        ("all.jsonl", "check d --output d/all.jsonl --resume"),
        ("all.jsonl", "repair d --output d/all.jsonl"),
        pytest.param("all.jsonl", "convert d link.jsonl", marks=needs_links),
        ("h.png", "render d d/h.png"),
        ("h.png", "generate --from d/h.png --output d/h.png"),
    ],
)
def test_no_command_replaces_a_puzzle_that_it_reads(cli, tmp_path, name, command):
    path = tmp_path / "d" / name
    save(samples.rooks(1), path)
    if CAN_LINK:
        (tmp_path / "link.jsonl").symlink_to(path)
    before = path.read_bytes()
    run = cli(*command.split())
    assert (run.status, path.read_bytes()) == (2, before)
    assert "does not overwrite its input" in run.err


def test_the_start_map_is_an_input_too(cli):
    save(MudcraftPuzzle(target=[1]), "start.json")
    assert cli("convert", "Mudcraft(2)", "start.json", "--start", "start.json").status == 2


@pytest.mark.parametrize("command", ["check d --overwrite --output d/r.csv", "render d d/out.svg"])
def test_earlier_output_in_the_folder_may_be_replaced(cli, saved, command):
    saved(ONE_CELL, "d/one.json")
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]


def store_puzzle(name):
    """Write an ambiguous puzzle, and the folders and links that SPELLINGS names. Returns the file's bytes."""
    gridproof.save(gridproof.Nonogram.from_picture(["#.", ".#"]), name)
    os.mkdir("folder")
    if CAN_LINK:
        os.symlink(".", "link-to-here", target_is_directory=True)
        os.symlink(name, f"link-to-{name}")
    os.link(name, f"hard-link-to-{name}")
    return Path(name).read_bytes()


@pytest.mark.parametrize(("name", "command"), COMMANDS)
def test_no_command_replaces_its_input(cli, name, command):
    before = store_puzzle(name)
    cli("check", name, "--output", "results.csv")
    for spelling in SPELLINGS:
        status = cli(*command.format(spelling.format(name)).split()).status
        assert (spelling, status, Path(name).read_bytes()) == (spelling, 2, before)
    assert not os.path.exists("missing")


@pytest.mark.parametrize("function", FUNCTIONS)
def test_no_function_replaces_its_input(function):
    before = store_puzzle("a.non")
    for spelling in SPELLINGS:
        with pytest.raises(ValueError, match=r"a\.non"):
            FUNCTIONS[function](spelling.format("a.non"))
        assert Path("a.non").read_bytes() == before


def test_a_print_is_not_written_over_a_picture_puzzle(cli):
    for name, side in ("a.png", 2), ("b.png", 3):
        gridproof.save(samples.rooks(side), name)
    before = Path("b.png").read_bytes()
    assert (cli("render", "a.png", "b.png").status, Path("b.png").read_bytes()) == (2, before)


@pytest.mark.parametrize("options", [[], ["--solution"]])
@pytest.mark.parametrize("source", ["Mudcraft(10)", "puzzles/nonograms/heart.non", "one/cell.non"])
def test_a_print_may_be_written_over_an_earlier_print(cli, source, options):
    gridproof.save(samples.rooks(1), "one/cell.non")
    assert [cli("render", source, "one/print.png", *options).status for _ in range(2)] == [0, 0]


def test_a_puzzle_with_a_typo_is_not_taken_for_a_forgotten_output(cli, saved):
    typo = saved("width 1\nheight 1\nrows\nx1\ncolumns\n1\n", "a.non")
    before = typo.read_bytes()
    assert (cli("check", "--junit", typo, "Mudcraft(1)").status, typo.read_bytes()) == (2, before)


def test_no_report_or_print_takes_the_place_of_a_puzzle(cli, saved):
    first, second = (str(saved(json.dumps(ROOKS), f"c/{name}.json")) for name in "ab")
    assert cli("check", "--junit", first, second).status == 2
    assert cli("render", second, first, "--to", "pdf").status == 2
    for call in (
        lambda: list(run_batch("check", [second], junit=first)),
        lambda: render(first, first, format="pdf"),
        lambda: repair([first, second], output=first),
    ):
        with pytest.raises(ValueError, match=r"a\.json: "):
            call()
    assert next(load(first)) == next(load(second))


@pytest.mark.parametrize(
    "output", ["missing/../out", "missing/../out/", "missing/../site/a.non", "site/a.non/"]
)
@pytest.mark.parametrize("command", ["prove", "repair"])
def test_an_output_is_taken_however_it_is_spelled(cli, site, saved, tmp_path, command, output):
    saved("mine", "out/notes.txt")
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    assert cli(command, site / "maps.jsonl", site / "more", "--output", output).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before
