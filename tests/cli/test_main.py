import csv
import shlex
import subprocess
import sys

import pytest
from oracles import DATA, ROOT
from processes import GRIDPROOF

from gridproof.cli.parser import COMMANDS

HEART, AMBIGUOUS = "puzzles/nonograms/heart.non", "puzzles/nonograms/two-diagonals.non"
IMPOSSIBLE, TREE = "puzzles/nonograms/impossible-totals.non", "puzzles/mudcraft/christmas-tree.mud"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def test_the_record(cli):
    (record,) = cli("count", TREE, "--json", "--engine", "cpsat", "--time-limit", "60").records
    assert len(record.pop("solutions")) == 2
    assert record.pop("seconds") > 0
    assert len(record.pop("puzzle_id")) == 32
    assert record.pop("limits")["time_limit"] == 60
    assert {field: value for field, value in record.items() if value is not None} == {
        "source": TREE,
        "index": 1,
        "kind": "mudcraft",
        "verdict": "multiple",
        "clicks": 6,
        "count": "120",
        "warnings": [],
        "engine": "cpsat",
        "version": 1,
        "command": "count",
        "format": "mud",
    }


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", HEART], 0),
        (["solve", AMBIGUOUS], 0),
        (["count", AMBIGUOUS], 0),
        (["check", HEART, AMBIGUOUS], 1),
        (["solve", IMPOSSIBLE], 1),
        (["count", IMPOSSIBLE], 1),
        (["check", AMBIGUOUS, "missing.non"], 2),
        (["check"], 2),
        (["solve", HEART, "--max", "0"], 2),
        (["solve", HEART, "--time-limit", "nan"], 2),
        (["solve", TREE, "--start", HEART], 2),
        (["check", "missing.non", "#.", "--format", "lightsout", "--engine", "sat"], 3),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli(*arguments).status == status


def test_bad_input_gets_one_line_and_stops_nothing(cli):
    bad = DATA / "cases" / "25-invalid-negative-clue.non"
    run = cli("check", bad, "--json", HEART)
    assert run.err == f"gridproof: {bad}: line 5: a block's length must be at least 1, not -1\n"
    assert [record["verdict"] for record in run.records] == ["invalid", "unique"]


def test_two_solutions_stand_side_by_side(cli):
    assert sorted(cli("check", AMBIGUOUS).out.splitlines()[1:3]) == ["  #*.*    .*#*", "  .*#*    #*.*"]


def test_many_puzzles_get_a_line_each_and_a_summary(cli):
    *lines, summary = cli("check", HEART, AMBIGUOUS, IMPOSSIBLE).out.splitlines()
    assert [line.split(": ")[1] for line in lines[:3]] == ["unique", "multiple", "none"]
    assert lines[4:7] == [
        "Needing attention:",
        f"  {AMBIGUOUS} (Two diagonals) is ambiguous",
        f"  {IMPOSSIBLE} (Impossible totals) is impossible",
    ]
    assert "Slowest:" in lines
    assert summary.endswith("1 unique, 1 multiple, 1 none")


def test_start_max_and_all(cli):
    assert cli("solve", "Mudcraft()", "--start", TREE, "--json").records[0]["verdict"] == "none"
    assert cli("solve", "Mudcraft(1, 10)", "--start", "Mudcraft(1)", "--json").records[0]["solutions"] == [
        [10, 10]
    ]
    assert len(cli("solve", TREE, "--max", "7", "--json").records[0]["solutions"]) == 7
    assert len(cli("solve", TREE, "--all", "--json").records[0]["solutions"]) == 120
    assert cli("count", TREE, "--max", "7", "--json").records[0]["at_least"] == "8"


def test_a_title_cannot_steer_the_terminal(cli, saved):
    run = cli("check", saved('title "\x1b[2Jx\x07"\nrows\n1\ncolumns\n1\ngoal "0"\n'))
    assert "\\x1b[2Jx" in run.out
    assert "\x1b" not in run.out + run.err


def test_standard_input():
    done = subprocess.run([*GRIDPROOF, "check", "-"], input=(ROOT / HEART).read_bytes(), capture_output=True)
    assert done.stdout.startswith(b"- (Heart): unique")


def test_a_closed_pipe_is_no_error(saved):
    many = saved('{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n' * 5000)
    with subprocess.Popen(
        [*GRIDPROOF, "check", many], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_an_easy_puzzle_loads_no_solver_library():
    arguments = ["check", HEART, "--time-limit", "9"]
    program = f"import sys, gridproof.cli as c; c.main({arguments}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "gridproof._kernel" in loaded
    assert not {"pysat", "ortools", "numpy", "pebble", "multiprocessing"} & set(loaded)


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize("command", ["", *(name for name in COMMANDS if name != "serve")])
def test_help_has_examples_that_run(cli, command):
    text = subprocess.check_output([*GRIDPROOF, *command.split(), "--help"], text=True)
    examples = [shlex.split(line)[1:] for line in text.splitlines() if line.startswith("  gridproof ")]
    assert examples
    assert all(cli(*example).status in (0, 1) for example in examples)


def test_the_shipped_puzzles_have_their_listed_answers(cli):
    listed = {row["file"]: row for row in table(ROOT / "puzzles" / "answers.tsv")}
    counted, checked = (cli(command, "puzzles", "--json").records for command in ("count", "check"))
    assert [record["source"].removeprefix("puzzles/") for record in counted] == list(listed)
    for row, tally, verdict in zip(listed.values(), counted, checked, strict=True):
        assert (verdict["verdict"], tally["count"]) == (row["verdict"], row["count"])
        assert str(tally["clicks"]).replace("None", "-") == row["clicks"]
        assert {None: "-", True: "yes", False: "no"}[verdict["line_solvable"]] == row["line_solvable"]
        assert not verdict["warnings"]


CASES = table(DATA / "cases" / "index.tsv")


@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_cases(cli, case, engine):
    path = DATA / "cases" / case["file"]
    checked, counted = (cli(ask, path, "--json", "--engine", engine).records[0] for ask in ("check", "count"))
    assert (checked["verdict"], counted["count"]) == (case["verdict"], case["count"] or None)
    assert bool(checked["line_solvable"]) == (case["line_solvable"] == "yes")
    assert bool(checked["warnings"]) == case["file"].startswith(("19", "21"))
    if case["solution"]:
        assert checked["solutions"] == [case["solution"].split("/")]


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["solve", "2", "5", "6"], 2, "'Mudcraft(2, 5, 6)'"),
        (["check", "Mudcraft(10)", "--grade"], 0, "--grade does nothing for a Mudcraft"),
        (["solve", HEART, "--start", "Mudcraft(1)"], 0, "--start does nothing for a nonogram"),
        (["report", DATA / "version-1" / "results.csv", "r.xml"], 2, "name it .html"),
        (["check", '{"kind": "mudcraft", "target": [], "wishes": 1}'], 2, "the keys are target,"),
        (["check", '{"kind": "mudcraft", "target": [], "bord": 1}'], 2, 'did you mean "board"'),
    ],
)
def test_a_slip_gets_advice(cli, arguments, status, advice):
    run = cli(*arguments)
    assert (run.status, advice in run.err) == (status, True)
