"""Which stored results --resume keeps, and which puzzles it answers again."""

import json

import pytest
import samples
from results_files import both_layouts, indices, rows

from gridproof import LightsOut, Nonogram
from gridproof.kinds.lightsout import modular_lightest
from gridproof.results.lines import results_in
from gridproof.system.limits import out_of_time


@both_layouts
@pytest.mark.needs_kernel
def test_resume_goes_by_content_and_question(cli, collection, tmp_path, name):
    output = tmp_path / name
    cli("count", collection([samples.rooks(2), samples.rooks(3)]), "--output", output)
    before = rows(output)

    source = collection([samples.rooks(4), samples.rooks(3)])
    run = cli("count", source, "--output", output, "--resume", "--json")
    assert [record["count"] for record in run.records] == ["24", "6"]
    assert [row["count"] for row in rows(output)] == ["24", "6"]
    assert rows(output)[1] == before[1]

    cli("count", source, "--output", output, "--resume", "--cross-check")
    cli("check", source, "--output", output, "--resume")
    questions = [(row["command"], row["engine"]) for row in rows(output)]
    assert questions == [("count", "native+sat")] * 2 + [("check", "native")] * 2


@both_layouts
def test_undecided_is_tried_again_only_under_a_higher_limit(cli, collection, tmp_path, name):
    output = tmp_path / name
    command = ["count", collection([samples.rooks(12), samples.rooks(1)]), "--output", output]
    assert cli(*command, "--time-limit", 0.001).status == 3
    before = output.read_bytes()
    assert cli(*command, "--time-limit", 0.001, "--resume").status == 3
    assert output.read_bytes() == before
    assert cli(*command, "--resume").status == 0
    assert [row["count"] for row in rows(output)] == ["479001600", "1"]


def test_a_search_that_gave_up_is_tried_again_under_a_time_limit(cli, collection, tmp_path, monkeypatch):
    monkeypatch.setattr(modular_lightest, "_QUICK_EFFORT", 1)
    monkeypatch.setattr(modular_lightest, "_MOST_EFFORT_WITHOUT_TIME_LIMIT", 1)
    puzzle = LightsOut(board="square:5x5", states=3, start=[]).scrambled(range(1, 14))
    command = ["count", collection([puzzle]), "--output", tmp_path / "out.jsonl", "--resume", "--json"]
    assert cli(*command).records[0]["cause"] == "engine"
    assert cli(*command, "--time-limit", 60).status == 0


def without_times(records):
    return [record | {"seconds": None} for record in records]


@both_layouts
@pytest.mark.parametrize("goal", [["##", ".."], ["#.", ".#"], [".#", "#."]])
def test_a_resumed_run_shows_the_puzzle_as_it_is_today(cli, collection, tmp_path, name, goal):
    command = ["check", collection([samples.rooks(2).replace(name="old")]), "--json"]
    output = tmp_path / name
    cli(*command, "--output", output, "--ambiguity")
    collection([samples.rooks(2).replace(name="new", goal=goal)])
    resumed, fresh = cli(*command, "--output", output, "--resume"), cli(*command)
    assert (without_times(resumed.records), resumed.err) == (without_times(fresh.records), fresh.err)
    assert [row["name"] for row in rows(output)] == ["new"]


@both_layouts
@pytest.mark.parametrize(
    ("option", "step"),
    [
        ("--cross-check", "nonogram.library_engines.NonogramSatSearch.solutions"),
        ("--grade", "nonogram.grading.grade_and_difficulty"),
    ],
)
@pytest.mark.needs_kernel
def test_what_an_extra_left_undecided_is_decided_without_it(cli, monkeypatch, tmp_path, name, option, step):
    def stopped(*ignored):
        raise out_of_time(1)

    monkeypatch.setattr(f"gridproof.kinds.{step}", stopped)
    output = tmp_path / name
    command = ["check", "puzzles/nonograms/heart.non", "--output", output, "--resume"]
    assert cli(*command, option).status == 3
    before = output.read_bytes()
    assert (cli(*command, option).status, output.read_bytes()) == (3, before)
    assert cli(*command).status == 0


def test_another_engine_or_an_edited_solution_is_not_resumed(cli, tmp_path):
    output = tmp_path / "out.jsonl"
    command = ["check", "puzzles/nonograms/heart.non", "--output", output, "--resume", "--json"]
    (right,) = cli(*command).records
    assert cli(*command, "--engine", "sat").records[0]["engine"] == "sat"
    output.write_text(output.read_text().replace("##", "#."))
    assert cli(*command).records[0]["solutions"] == right["solutions"]


@both_layouts
def test_records_of_deleted_puzzles_are_named_and_can_be_pruned(cli, collection, tmp_path, name):
    output = tmp_path / name
    options = [collection([samples.rooks(1), samples.rooks(2)]), "--output", output, "--resume"]
    assert cli("count", *options).err + cli("check", *options).err == ""
    collection([samples.rooks(1)])
    assert "2 records" in cli("check", *options).err
    assert indices(output) == [1, 2, 2, 1]
    assert cli("check", *options, "--prune").err == ""
    assert [(row["command"], row["verdict"]) for row in rows(output)] == [
        ("count", "unique"),
        ("check", "unique"),
    ]
    assert cli("check", "Mudcraft(1)", "--prune").status == 2


def test_a_picture_added_to_an_undecided_puzzle_is_used(cli, collection, tmp_path, rng):
    puzzle = Nonogram.from_picture(samples.picture(rng, 100, 100, 0.47))
    options = ["--time-limit", 0.5, "--output", tmp_path / "out.jsonl", "--resume"]
    assert cli("solve", collection([puzzle.replace(goal=None)]), *options).status == 3
    assert cli("solve", collection([puzzle]), *options).status == 0


@both_layouts
@pytest.mark.parametrize("author", ["=1+1", "007", "null", '"A",\n</script>\x1b 猫'])
def test_a_new_author_reaches_the_stored_record_and_the_report_as_text(cli, saved, tmp_path, name, author):
    times = set()
    for credits in {}, {"author": author}:
        source = saved(json.dumps({"kind": "nonogram", "rows": [[1]], "columns": [[1]]} | credits), "a.json")
        cli("check", source, "--output", tmp_path / name, "--resume")
        (stored,) = results_in(tmp_path / name)
        assert stored.author == credits.get("author")
        times.add(stored.seconds)
    assert len(times) == 1
    assert ",=" not in (tmp_path / name).read_text("utf-8")
    cli("report", tmp_path / name, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "a.json, by " in page
    assert "</script>\\" not in page
