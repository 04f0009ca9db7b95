"""What a puzzle is held to: the hardest grade of --require, and its own `expect`."""

import json

import pytest
import samples
from oracles import DATA

from gridproof import PuzzleError, check, load, solve

ROOKS = {"kind": "nonogram", "rows": [[1]] * 3, "columns": [[1]] * 3}
TREE = {"kind": "mudcraft", "target": [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]}
IMPOSSIBLE = {"kind": "lightsout", "start": ["10"]}


def test_require_fails_what_needs_guessing(cli):
    heart, anchor = "puzzles/nonograms/heart.non", "puzzles/nonograms/anchor.non"
    run = cli("check", heart, anchor, "--require", "line")
    assert run.status == 1
    assert "anchor.non (Anchor) falls short: its grade is probe" in run.out
    assert cli("check", heart, anchor, "--require", "probe").status == 0
    assert cli("check", json.dumps(ROOKS), "--require", "probe").status == 1
    assert check(samples.dom(6), require="probe").unmet == (
        "its grade is search, and the hardest allowed is probe",
    )


def test_one_solution_is_not_called_multiple():
    (puzzle,) = load(b'{"kind": "nonogram", "rows": [[1]], "columns": [[1]], "expect": {"verdict": "none"}}')
    assert solve(puzzle, expect=True).unmet == ("the verdict should be none, and there is a solution",)


def expecting(puzzle, **expect):
    """Return a puzzle's JSON text, with these expectations."""
    return json.dumps(puzzle | {"expect": expect})


@pytest.mark.parametrize("command", ["solve", "check", "count"])
@pytest.mark.parametrize(
    ("puzzle", "met", "missed"),
    [
        (ROOKS, {"verdict": "multiple"}, {"verdict": "unique"}),
        (ROOKS, {"verdict": "solved"}, {"verdict": "none"}),
        (ROOKS, {"count": "6"}, {"count": 5}),
        (ROOKS, {"count": 6, "verdict": "multiple"}, {"count": "7"}),
        (TREE, {"clicks": 6, "count": "120"}, {"clicks": 5}),
        (TREE, {"clicks": 6}, {"clicks": None}),
        (TREE | {"target": [1, 2, 4, 5]}, {"verdict": "unique"}, {"count": 0}),
        (IMPOSSIBLE, {"verdict": "none", "clicks": None, "count": "0"}, {"clicks": 1}),
        (IMPOSSIBLE, {"count": 0}, {"verdict": "solved"}),
    ],
)
def test_every_command_holds_a_puzzle_to_its_expectation(cli, command, puzzle, met, missed):
    assert cli(command, expecting(puzzle, **met), "--expect").status == 0
    run = cli(command, expecting(puzzle, **missed), "--expect", "--json")
    assert (run.status, len(run.records[0]["unmet"])) == (1, 1)


@pytest.mark.usefixtures("on_workers")
def test_the_reference_answers_are_expectations_also_on_workers(cli):
    run = cli("check", DATA / "states.jsonl", DATA / "blotted.jsonl", "--expect", "--json", "--jobs", 2)
    assert (run.status, [record["unmet"] for record in run.records]) == (0, [[]] * 48)


def test_without_an_expectation_a_puzzle_is_judged_as_usual(cli):
    assert cli("check", json.dumps(ROOKS), "--expect").status == 1
    assert cli("check", expecting(ROOKS, verdict="multiple")).status == 1
    assert cli("check", expecting(ROOKS, clicks=None), "--expect").status == 1
    assert cli("check", expecting(ROOKS, verdikt="multiple"), "--expect").status == 2
    run = cli("check", expecting(ROOKS, verdict="multiple", cuont=6), "--expect")
    assert run.status == 0
    assert "'cuont' is not checked" in run.err


def test_an_expectation_holds_without_a_kind_too(cli):
    level = {"rows": [[1]], "columns": [[1]], "expect": {"verdict": "multiple"}}
    assert cli("check", json.dumps(level), "--expect").status == 1


@pytest.mark.parametrize(
    "expect", [{"verdict": "ambiguous"}, {"count": -1}, {"count": "six"}, {"clicks": 3}, "unique"]
)
def test_an_expectation_that_makes_no_sense_is_invalid(cli, expect):
    text = json.dumps(ROOKS | {"expect": expect})
    assert cli("check", text, "--expect", "--json").records[0]["verdict"] == "invalid"
    with pytest.raises(PuzzleError, match="expect"):
        check(next(load(text)), expect=True)


def test_a_count_that_is_cut_off_meets_nothing(cli):
    many = {"kind": "nonogram", "rows": [[1]] * 30, "columns": [[1]] * 30}
    run = cli("check", expecting(many, count="9" * 40), "--expect", "--time-limit", 0.3, "--json")
    assert (run.status, run.records[0]["unmet"], run.records[0]["unfinished"]) == (3, None, "expect")


def test_a_resumed_result_is_held_to_todays_expectation(cli, saved, tmp_path):
    for expect, status in (
        ({"verdict": "multiple"}, 0),
        ({"verdict": "unique"}, 1),
        ({"count": 6}, 0),
        ({"count": 7}, 1),
    ):
        command = [
            "check",
            saved(expecting(ROOKS, **expect), "a.json"),
            "--output",
            tmp_path / "r.csv",
            "--resume",
        ]
        assert cli(*command, "--expect").status == status
    assert cli(*command, "--json").records[0]["unmet"] is None
