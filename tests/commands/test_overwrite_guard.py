"""No command writes over a puzzle that it was given, however the output's path is spelled."""

import json
import os
import pkgutil
from pathlib import Path

import pytest
import samples

import gridproof
from gridproof.system.files import draft_of

pytestmark = pytest.mark.usefixtures("scratch_folder")

SPELLINGS = [
    "{}",
    "./{}",
    "{}/",
    "{}/.",
    "missing/../{}",
    "missing/deeper/../../{}",
    "folder/../{}",
    "link-to-here/{}",
    "link-to-{}",
    "hard-link-to-{}",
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


def stored_puzzle(name):
    """Write an ambiguous puzzle, and the folders and links that SPELLINGS names. Returns the file's bytes."""
    gridproof.save(gridproof.Nonogram.from_picture(["#.", ".#"]), name)
    os.mkdir("folder")
    os.symlink(".", "link-to-here")
    os.symlink(name, f"link-to-{name}")
    os.link(name, f"hard-link-to-{name}")
    return Path(name).read_bytes()


@pytest.mark.parametrize(("name", "command"), COMMANDS)
def test_no_command_replaces_its_input(cli, name, command):
    before = stored_puzzle(name)
    cli("check", name, "--output", "results.csv")
    for spelling in SPELLINGS:
        status = cli(*command.format(spelling.format(name)).split()).status
        assert (spelling, status, Path(name).read_bytes()) == (spelling, 2, before)
    assert not os.path.exists("missing")


@pytest.mark.parametrize("function", FUNCTIONS)
def test_no_function_replaces_its_input(function):
    before = stored_puzzle("a.non")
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


def test_certificates_in_a_source_folder_are_not_read_as_puzzles(cli, monkeypatch, tmp_path):
    gridproof.save(samples.rooks(1), "work/a.non")
    gridproof.save(gridproof.MudcraftPuzzle(target=[10]), "work/b.json")
    monkeypatch.chdir(tmp_path / "work")
    assert cli("prove", ".", "--output", "proofs").status == 0
    run = cli("check", ".", "--json")
    assert (run.status, [record["source"] for record in run.records]) == (0, ["./a.non", "./b.json"])
    assert cli("verify", "proofs", "--against", ".").status == 0


@pytest.mark.parametrize("sources", [["g.txt.jsonl", "g.txt"], ["g.txt", "g.txt.jsonl"]])
def test_a_repaired_copy_that_needs_a_new_name_takes_a_free_one(cli, sources):
    Path("g.txt").write_text("#.\n.#\n")
    gridproof.save(samples.rooks(1), "g.txt.jsonl")
    assert cli("repair", *sources, "--givens", "--output", "out").status == 0
    assert Path("out/g.txt.jsonl").read_bytes() == Path("g.txt.jsonl").read_bytes()
    assert [record["verdict"] for record in cli("check", "out", "--json").records] == ["unique", "unique"]


@pytest.mark.parametrize("step", ["pathlib.Path.mkdir", "os.replace", "shutil.rmtree"])
@pytest.mark.parametrize("has_run", [False, True])
def test_ctrl_c_at_any_step_leaves_no_draft_and_no_half_folder(monkeypatch, tmp_path, step, has_run):
    (folder := tmp_path / "out").mkdir()
    (folder / "whole").mkdir()
    original = pkgutil.resolve_name(step)

    def interrupted(path, *arguments, **settings):
        if ".gridproof-" not in str(path):
            return original(path, *arguments, **settings)
        monkeypatch.setattr(step, original)
        if has_run:
            original(path, *arguments, **settings)
        raise KeyboardInterrupt

    def write():
        with draft_of(folder / "whole") as draft:
            os.mkdir(draft)
            for name in "a", "b":
                (draft / name).write_text(name)

    monkeypatch.setattr(step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        write()
    assert os.listdir(folder) == ["whole"]
    assert sorted(os.listdir(folder / "whole")) in ([], ["a", "b"])


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_a_report_says_that_its_results_file_is_cut_off(cli, name):
    cli("check", "Mudcraft(10)", "Mudcraft(1)", "--output", name)
    assert cli("report", name, "page.html").err == ""
    Path(name).write_bytes(Path(name).read_bytes()[:-20])
    run, warnings = cli("report", name, "page.html", "--json"), []
    assert sum(json.loads(run.out)["tally"].values()) == 1
    assert "cut off" in run.err
    assert "cut off" in Path("page.html").read_text()
    gridproof.report(name, "page.html", on_warning=warnings.append)
    assert len(warnings) == 1


def test_a_puzzle_with_a_typo_is_not_taken_for_a_forgotten_output(cli, saved):
    typo = saved("width 1\nheight 1\nrows\nx1\ncolumns\n1\n", "a.non")
    before = typo.read_bytes()
    assert (cli("check", "--junit", typo, "Mudcraft(1)").status, typo.read_bytes()) == (2, before)


def test_resuming_does_not_replace_a_puzzle_that_was_edited_inside_its_certificate(cli):
    cli("prove", "Mudcraft(10)", "--output", "c")
    assert cli("prove", "c/puzzle.json", "--output", "c", "--resume", "--count").status == 0
    Path("c/puzzle.json").write_text(edited := '{"kind": "mudcraft", "target": [1], "x-note": "mine"}')
    assert cli("prove", "c/puzzle.json", "--output", "c", "--resume").status == 2
    assert Path("c/puzzle.json").read_text() == edited
