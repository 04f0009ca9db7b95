"""Keeping a collection healthy: --require, --expect, --junit and --duplicates."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest
import samples
import yaml
from oracles import DATA, ROOT

from gridproof import (
    LightsOut,
    MudcraftPuzzle,
    Nonogram,
    PuzzleError,
    check,
    load,
    render,
    repair,
    run_batch,
    solve,
)
from gridproof.models.board import as_board

ROOKS = {"kind": "nonogram", "rows": [[1]] * 3, "columns": [[1]] * 3}
TREE = {"kind": "mudcraft", "target": [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]}
IMPOSSIBLE = {"kind": "lightsout", "start": ["10"]}


def expecting(puzzle, **expect):
    return json.dumps(puzzle | {"expect": expect})


def test_require_fails_what_needs_guessing(cli):
    heart, anchor = "puzzles/nonograms/heart.non", "puzzles/nonograms/anchor.non"
    run = cli("check", heart, anchor, "--require", "line")
    assert (run.status, "anchor.non (Anchor) falls short: its grade is probe" in run.out) == (1, True)
    assert cli("check", heart, anchor, "--require", "probe").status == 0
    assert cli("check", json.dumps(ROOKS), "--require", "probe").status == 1
    assert check(samples.dom(6), require="probe").unmet == (
        "its grade is search, and the hardest allowed is probe",
    )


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


def test_the_reference_answers_are_expectations_also_on_workers(cli, monkeypatch):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    run = cli("check", DATA / "states.jsonl", DATA / "blotted.jsonl", "--expect", "--json", "--jobs", 2)
    assert (run.status, [record["unmet"] for record in run.records]) == (0, [[]] * 48)


def test_without_an_expectation_a_puzzle_is_judged_as_usual(cli):
    assert cli("check", json.dumps(ROOKS), "--expect").status == 1
    assert cli("check", expecting(ROOKS, verdict="multiple")).status == 1
    assert cli("check", expecting(ROOKS, clicks=None), "--expect").status == 1
    assert cli("check", expecting(ROOKS, verdikt="multiple"), "--expect").status == 2
    run = cli("check", expecting(ROOKS, verdict="multiple", cuont=6), "--expect")
    assert (run.status, "'cuont' is not checked" in run.err) == (0, True)


def test_an_expectation_holds_without_a_kind_too(cli):
    level = {"rows": [[1]], "columns": [[1]], "expect": {"verdict": "multiple"}}
    assert cli("check", json.dumps(level), "--expect").status == 1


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


def test_junit_has_a_case_for_each_puzzle_and_keeps_text_as_text(cli, saved):
    title = '<b> & "x" ]]> \x07 \ud800 猫'
    folder = saved(json.dumps(ROOKS | {"name": title}), "d/a<1>.json").parent
    saved(expecting(ROOKS, verdict="multiple"), "d/b.json")
    saved('{"kind": ', "d/c.json")
    for _ in "first", "with the file among the sources":
        assert cli("check", folder, "--expect", "--strict", "--junit", folder / "junit.xml").status == 2
    suite = ElementTree.parse(folder / "junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [["failure"], [], ["error"]]
    assert suite[0].get("name").endswith('a<1>.json (<b> & "x" ]]> \\x07 \\ud800 猫)')
    assert cli("check", folder, "--junit", folder / "b.json").status == 2
    list(run_batch("count", [samples.rooks(2)], junit=folder / "own.xml"))
    assert ElementTree.parse(folder / "own.xml").getroot().get("tests") == "1"


def firsts(puzzles):
    results = run_batch("check", puzzles, duplicates=True, jobs=1)
    return [(result.duplicate_of or {"index": result.index})["index"] for result in results]


def test_duplicates_are_exactly_the_images_and_recolourings(rng):
    def variants(rows):
        for _ in range(4):
            for image in (rows := tuple(map("".join, zip(*rows[::-1], strict=True)))), rows[::-1]:
                for inks in "#rg", "#gr", "r#g", "rg#", "g#r", "gr#":
                    puzzle = Nonogram.from_picture(
                        [row.translate(str.maketrans("#rg", inks)) for row in image], colors=samples.PALETTE
                    )
                    yield puzzle.rows, puzzle.columns

    pictures = [samples.picture(rng, *rng.choice([(2, 3), (3, 2)]), 0.6, "#rg") for _ in range(200)]
    forms = [min(variants(picture)) for picture in pictures]
    puzzles = [Nonogram.from_picture(picture, colors=samples.PALETTE) for picture in pictures]
    assert firsts(puzzles) == [forms.index(form) + 1 for form in forms]
    assert firsts(
        [
            samples.rooks(3).replace(givens=[a, b, "???"])
            for a, b in [("#??", "???"), ("??#", "???"), ("???", "#??")]
        ]
    ) == [1, 1, 3]


@pytest.mark.parametrize(
    ("board", "kinds"), [("hex:3", 4), ("triangle:4", 3), ("square:4x4", 3), ("square:4x3", 4)]
)
def test_the_cells_of_a_board_fall_into_their_orbits(board, kinds):
    assert (
        len(set(firsts([MudcraftPuzzle(board=board, target=[cell]) for cell in as_board(board).cells])))
        == kinds
    )


def test_levels_with_other_rules_are_no_duplicates(cli, collection):
    level = LightsOut(start=["110", "000"])
    others = [
        {"start": ["00", "01", "01"], "board": "square:2x3"},
        {"states": 3},
        {"pattern": "block"},
        {"holes": [6]},
    ]
    puzzles = [level, *(level.replace(**change) for change in others)]
    assert firsts(puzzles) == [1, 1, 3, 4, 5]
    assert re.search(
        r"Duplicates:\n  .* #2 is the same as \S+\n\n", cli("check", collection(puzzles), "--duplicates").out
    )


def test_a_long_list_of_troubles_says_where_the_rest_is(cli, collection, tmp_path):
    source = collection([samples.rooks(2)] * 23)
    assert "and 3 more; each has its line above" in cli("check", source).out
    assert f"all are in {tmp_path / 'r.jsonl'}" in cli("check", source, "--output", tmp_path / "r.jsonl").out


def test_an_answer_need_not_mark_its_blanks(rng):
    puzzle = samples.nonogram(rng, 6, 5, 0.5)
    (grid,) = solve(puzzle).solutions
    assert check(puzzle, answer=[row.replace(".", "?") for row in grid]).solutions == (grid,)
    assert (
        "2 of 11 lines are wrong or unfinished"
        in check(puzzle, answer=[grid[0].replace("#", "?", 1), *grid[1:]]).reason
    )
    assert check(puzzle, answer=[grid[0].replace(".", "#", 1), *grid[1:]]).reason.endswith(
        "2 of 11 lines are wrong"
    )


def test_the_score_is_the_same_in_every_image_and_grows_with_the_work(rng):
    for _ in range(60):
        rows = samples.picture(rng, 9, 7, 0.65, rng.choice(["#", "#r"]))
        images = [rows, rows[::-1], list(map("".join, zip(*rows, strict=True)))]
        results = [
            check(Nonogram.from_picture(image, colors=samples.PALETTE), grade=True) for image in images
        ]
        assert len({result.difficulty for result in results}) == 1
    house, dense = next(load(ROOT / "puzzles/nonograms/house.non")), samples.nonogram(rng, 30, 30, 0.85)
    puzzles = Nonogram.from_picture(["##", "##"]), house, dense, samples.dom(9)
    scores = [check(puzzle, grade=True).difficulty["score"] for puzzle in puzzles]
    assert scores == sorted(set(scores))


def test_the_hook_and_the_workflow_in_the_docs_run(cli, scratch_folder):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert re.search(hook["files"], "puzzles/nonograms/kite.non")
    assert [
        cli(*shlex.split(hook["entry"])[1:], f"puzzles/nonograms/{name}.non").status
        for name in ("heart", "kite")
    ] == [0, 1]
    workflow = yaml.safe_load(
        re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/collections.md").read_text(), re.DOTALL)[-1]
    )
    (command,) = (
        step["run"]
        for step in workflow["jobs"]["check"]["steps"]
        if step.get("run", "").startswith("gridproof")
    )
    assert cli(*shlex.split(command)[1:]).status == 1  # some of the examples are ambiguous on purpose
    assert int(ElementTree.parse("junit.xml").getroot().get("tests")) > 30
