import csv
import itertools
import json
import resource
import subprocess

import pytest
import samples
from processes import GRIDPROOF, started, wait_until

from gridproof import LightsOut, Mudcraft, Nonogram, Result, check, count
from gridproof.results.index import RecordIndex
from gridproof.results.lines import Csv, JsonLines
from gridproof.system.limits import out_of_time

both_layouts = pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def indices(path):
    return [int(row["index"]) for row in rows(path)]


@pytest.mark.parametrize("layout", [JsonLines(), Csv()], ids=["jsonl", "csv"])
def test_a_record_comes_back_whole(layout):
    results = [count(Mudcraft(1, 2)), check(LightsOut(board="square:2x1", start=[1])), Result(count=10**5000)]
    results += [
        results[0].replace(name=name) for name in ["=1+1", "'x", '"x"', "a,b\nc\u2028", "007", "é\udc80"]
    ]
    for result in results:
        line = layout.line(result.record())
        assert line.count(b"\n") == 1
        assert Result.from_record(layout.record(line)) == result


def test_csv_keeps_text_as_text(cli, collection, tmp_path):
    names = ["=1+1", " @x", "-3", "1/2", "Plain 7", "\t=1"]
    blocks = ["".join("?" if x // 2 == y // 2 else "." for x in range(130)) for y in range(130)]
    puzzles = [
        *(samples.rooks(3).replace(name=name) for name in names),
        samples.rooks(130).replace(givens=blocks),
    ]
    cli("count", collection(puzzles), "--output", output := tmp_path / "out.csv")
    assert [row["name"] for row in rows(output)] == ["'=1+1", "' @x", "'-3", "'1/2", "Plain 7", '"\\t=1"', ""]
    assert [row["count"] for row in rows(output)[-2:]] == ["6", f"'{2**65}"]


@both_layouts
def test_a_file_cut_off_anywhere_is_resumed(cli, collection, tmp_path, name, rng):
    source, output = collection([samples.rooks(2)] * 5), tmp_path / name
    assert cli("check", source, "--output", output).status == 1
    whole = output.read_bytes()
    for size in [0, 3, len(whole) - 1, len(whole), *rng.sample(range(len(whole)), 20)]:
        output.write_bytes(whole[:size])
        assert cli("check", source, "--output", output, "--resume").status == 1
        assert indices(output) == [1, 2, 3, 4, 5]
        assert output.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, size) + 1])


@both_layouts
def test_resume_goes_by_content_and_question(cli, collection, tmp_path, name):
    output = tmp_path / name
    cli("count", collection([samples.rooks(2), samples.rooks(3)]), "--output", output)
    before = rows(output)
    source = collection([samples.rooks(4), samples.rooks(3)])
    assert [r["count"] for r in cli("count", source, "--output", output, "--resume", "--json").records] == [
        "24",
        "6",
    ]
    assert [row["count"] for row in rows(output)] == ["24", "6"]
    assert rows(output)[1] == before[1]
    cli("count", source, "--output", output, "--resume", "--cross-check")
    cli("check", source, "--output", output, "--resume")
    assert [(row["command"], row["engine"]) for row in rows(output)] == [("count", "native+sat")] * 2 + [
        ("check", "native")
    ] * 2


@both_layouts
def test_undecided_is_tried_again_only_under_a_higher_limit(cli, collection, tmp_path, name):
    command = [
        "count",
        collection([samples.rooks(12), samples.rooks(1)]),
        "--output",
        output := tmp_path / name,
    ]
    assert cli(*command, "--time-limit", 0.001).status == 3
    before = output.read_bytes()
    assert cli(*command, "--time-limit", 0.001, "--resume").status == 3
    assert output.read_bytes() == before
    assert cli(*command, "--resume").status == 0
    assert [row["count"] for row in rows(output)] == ["479001600", "1"]


@both_layouts
@pytest.mark.parametrize("content", ["my notes", "my notes\n", '{"kind": "nonogram"}\n'])
def test_another_file_is_never_harmed(cli, saved, name, content):
    output = saved(content, name)
    for options in [], ["--resume"]:
        assert cli("check", "Mudcraft(10)", "--output", output, *options).status == 2
        assert output.read_text() == content
    assert cli("check", "Mudcraft(10)", "--output", output, "--overwrite").status == 0
    assert indices(output) == [1]


def test_the_input_cannot_be_the_output(cli, collection):
    source = collection([samples.rooks(2)])
    before = source.read_bytes()
    assert cli("check", source, "--output", source, "--overwrite").status == 2
    assert source.read_bytes() == before


def test_results_in_the_folder_are_not_taken_for_puzzles(cli, collection, tmp_path):
    collection([samples.rooks(1)] * 3)
    for name in "z.jsonl", "zz.jsonl":
        assert cli("check", tmp_path, "--output", tmp_path / name).status == 0
        assert indices(tmp_path / name) == [1, 2, 3]


def test_two_runs_cannot_share_a_file(cli, collection, tmp_path, rng):
    command = ["check", collection([samples.hopeless(rng)]), "--output", output := tmp_path / "out.jsonl"]
    with started(*GRIDPROOF, *command):
        wait_until(output.exists)
        run = cli(*command, "--resume")
    assert run.status == 2
    assert "another run" in run.err


@both_layouts
def test_any_number_of_kills_leaves_one_record_for_each_puzzle(cli, collection, tmp_path, name, rng):
    source, output = collection([samples.nonogram(rng, 15, 15, 0.4) for _ in range(1500)]), tmp_path / name
    command = ["check", source, "--output", output, "--resume", "--jobs", 2]
    for lines in 200, 600, 1000:
        with started(*GRIDPROOF, *command):
            wait_until(lambda lines=lines: output.exists() and output.read_bytes().count(b"\n") > lines)
    assert cli(*command).status == 1
    assert indices(output) == list(range(1, 1501))


def test_a_full_disk_is_a_clear_error(cli, collection, tmp_path):
    command = [
        "check",
        str(collection([samples.rooks(1)] * 50)),
        "--output",
        str(output := tmp_path / "out.jsonl"),
    ]
    run = subprocess.run(
        [*GRIDPROOF, *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "out.jsonl cannot be written: File too large" in run.stderr
    assert cli(*command, "--resume").status == 0
    assert indices(output) == list(range(1, 51))


@both_layouts
def test_ctrl_c_between_writing_and_indexing_loses_nothing(cli, collection, tmp_path, name, monkeypatch):
    note, calls = RecordIndex.add, itertools.count(1)

    def interrupted_once(*arguments):
        if next(calls) == 3:
            raise KeyboardInterrupt
        note(*arguments)

    monkeypatch.setattr(RecordIndex, "add", interrupted_once)
    run = cli("check", collection([samples.rooks(1)] * 5), "--output", output := tmp_path / name)
    assert (run.status, indices(output)) == (130, [1, 2, 3])


def without_times(records):
    return [record | {"seconds": None} for record in records]


@both_layouts
@pytest.mark.parametrize("goal", [["##", ".."], ["#.", ".#"], [".#", "#."]])
def test_a_resumed_run_shows_the_puzzle_as_it_is_today(cli, collection, tmp_path, name, goal):
    command = ["check", collection([samples.rooks(2).replace(name="old")]), "--json"]
    cli(*command, "--output", output := tmp_path / name, "--ambiguity")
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
def test_what_an_extra_left_undecided_is_decided_without_it(cli, monkeypatch, tmp_path, name, option, step):
    def stopped(*ignored):
        raise out_of_time(1)

    monkeypatch.setattr(f"gridproof.kinds.{step}", stopped)
    command = ["check", "puzzles/nonograms/heart.non", "--output", output := tmp_path / name, "--resume"]
    assert cli(*command, option).status == 3
    before = output.read_bytes()
    assert (cli(*command, option).status, output.read_bytes()) == (3, before)
    assert cli(*command).status == 0


def test_a_record_of_the_first_release_gets_its_cause():
    reason = "native says unique, but no second engine confirmed it: the time limit of 1 s was reached"
    result = Result.from_record({"verdict": "undecided", "reason": reason})
    assert (result.cause, result.unfinished) == ("time", "cross_check")


def test_another_engine_or_an_edited_solution_is_not_resumed(cli, tmp_path):
    output = tmp_path / "out.jsonl"
    command = ["check", "puzzles/nonograms/heart.non", "--output", output, "--resume", "--json"]
    (right,) = cli(*command).records
    assert cli(*command, "--engine", "sat").records[0]["engine"] == "sat"
    output.write_text(output.read_text().replace("##", "#."))
    assert cli(*command).records[0]["solutions"] == right["solutions"]


@both_layouts
def test_records_of_deleted_puzzles_are_named_and_can_be_pruned(cli, collection, tmp_path, name):
    options = [
        collection([samples.rooks(1), samples.rooks(2)]),
        "--output",
        output := tmp_path / name,
        "--resume",
    ]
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


def test_csv_columns_are_read_by_name(cli, collection, tmp_path):
    command = [
        "check",
        collection([samples.rooks(2)] * 2),
        "--output",
        output := tmp_path / "out.csv",
        "--resume",
    ]
    cli(*command)
    first, second = rows(output)
    columns = ["notes", *(name for name in reversed(first) if name not in ("witness", "cause"))]
    with open(output, "w", newline="", encoding="utf-8-sig") as file:
        table = csv.DictWriter(file, columns, extrasaction="ignore")
        table.writeheader()
        table.writerow(first | {"notes": "mine, all mine", "line_solvable": "FALSE"})
    assert cli("report", output, tmp_path / "report.html").status == 0
    assert cli(*command).status == 1
    assert rows(output)[0] == first | {"notes": "mine, all mine", "line_solvable": "FALSE"}
    assert without_times(rows(output)[1:]) == without_times([second | {"notes": ""}])


def test_a_row_that_is_answered_again_keeps_the_users_columns(cli, tmp_path):
    command = ["check", "puzzles/nonograms/heart.non", "--output", output := tmp_path / "out.csv", "--resume"]
    cli(*command)
    header, row = output.read_text().splitlines()
    output.write_text(f"{header},notes\n{row},mine\n")
    cli(*command, "--grade")
    assert [(row["grade"], row["notes"]) for row in rows(output)] == [("line", "mine")]


def test_a_picture_added_to_an_undecided_puzzle_is_used(cli, collection, tmp_path, rng):
    puzzle = Nonogram.from_picture(samples.picture(rng, 100, 100, 0.47))
    options = ["--time-limit", 0.5, "--output", tmp_path / "out.jsonl", "--resume"]
    assert cli("solve", collection([puzzle.replace(goal=None)]), *options).status == 3
    assert cli("solve", collection([puzzle]), *options).status == 0
