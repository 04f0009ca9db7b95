"""solve, check and count: their records, their options, and puzzles whose answers are known."""

import csv

import pytest
import samples
from oracles import DATA, ROOT

from gridproof import Nonogram, check, load, solve

TREE = "puzzles/mudcraft/christmas-tree.mud"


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


def test_start_max_and_all(cli):
    def record(*arguments):
        return cli(*arguments, "--json").records[0]

    assert record("solve", "Mudcraft()", "--start", TREE)["verdict"] == "none"
    assert record("solve", "Mudcraft(1, 10)", "--start", "Mudcraft(1)")["solutions"] == [[10, 10]]
    assert len(record("solve", TREE, "--max", "7")["solutions"]) == 7
    assert len(record("solve", TREE, "--all")["solutions"]) == 120
    assert record("count", TREE, "--max", "7")["at_least"] == "8"


def read_tsv(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def test_the_shipped_puzzles_have_their_listed_answers(cli):
    answers = read_tsv(ROOT / "puzzles" / "answers.tsv")
    counts = cli("count", "puzzles", "--json").records
    checks = cli("check", "puzzles", "--json").records
    for answer, counted, checked in zip(answers, counts, checks, strict=True):
        assert counted["source"] == f"puzzles/{answer['file']}"
        assert (checked["verdict"], counted["count"]) == (answer["verdict"], answer["count"])
        assert counted["clicks"] == (None if answer["clicks"] == "-" else int(answer["clicks"]))
        assert checked["line_solvable"] == {"-": None, "yes": True, "no": False}[answer["line_solvable"]]
        assert not checked["warnings"]


CASES = read_tsv(DATA / "cases" / "index.tsv")


@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_cases(cli, case, engine):
    arguments = [DATA / "cases" / case["file"], "--json", "--engine", engine]
    (checked,) = cli("check", *arguments).records
    (counted,) = cli("count", *arguments).records
    assert (checked["verdict"], counted["count"]) == (case["verdict"], case["count"] or None)
    assert bool(checked["line_solvable"]) == (case["line_solvable"] == "yes")
    deserves_warning = case["file"] in (
        "19-none-sums-differ.non",
        "21-goal-contradicts-clues.non",
        "26-columns-first.non",
    )
    assert bool(checked["warnings"]) == deserves_warning
    if case["solution"]:
        assert checked["solutions"] == [case["solution"].split("/")]


def test_an_answer_need_not_mark_its_blanks(rng):
    puzzle = samples.nonogram(rng, 6, 5, 0.5)
    (grid,) = solve(puzzle).solutions
    assert check(puzzle, answer=[row.replace(".", "?") for row in grid]).solutions == (grid,)
    one_cell_missing = [grid[0].replace("#", "?", 1), *grid[1:]]
    assert "2 of 11 lines are wrong or unfinished" in check(puzzle, answer=one_cell_missing).reason
    one_cell_too_many = [grid[0].replace(".", "#", 1), *grid[1:]]
    assert check(puzzle, answer=one_cell_too_many).reason.endswith("2 of 11 lines are wrong")


def test_the_score_is_the_same_in_every_image_and_grows_with_the_work(rng):
    for _ in range(60):
        rows = samples.picture(rng, 9, 7, 0.65, rng.choice(["#", "#r"]))
        images = [rows, rows[::-1], list(map("".join, zip(*rows, strict=True)))]
        results = [
            check(Nonogram.from_picture(image, colors=samples.PALETTE), grade=True) for image in images
        ]
        assert len({result.difficulty for result in results}) == 1
    (house,) = load(ROOT / "puzzles/nonograms/house.non")
    dense = samples.nonogram(rng, 30, 30, 0.85)
    puzzles = Nonogram.from_picture(["##", "##"]), house, dense, samples.dom(9)
    scores = [check(puzzle, grade=True).difficulty["score"] for puzzle in puzzles]
    assert scores == sorted(set(scores))
