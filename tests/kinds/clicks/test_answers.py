"""The forms in which a player may give an answer or a position. Nonograms share the matrices."""

import json

import numpy as np
import pytest
import samples

from gridproof import LightsOut, Mudcraft, MudcraftPuzzle, Nonogram, check, explain, solve
from gridproof.system.limits import NO_LIMITS
from gridproof.web import operations

DIAGONALS = '{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]], "goal": ["#.", ".#"]}'


@pytest.mark.parametrize(
    "text",
    [
        ".#\n#.\n",
        "My try\n0 1\n1 0\n",
        "$1\n0\t1\n1\t0\n",
        "x#\n#x",
        ",X\nX,\n",
        " #\n#",
        '[".#", "#."]',
        "P1 2 2 0110",
    ],
)
def test_an_answer_is_judged_by_the_rules_and_not_by_the_stored_picture(cli, saved, text):
    run = cli("check", DIAGONALS, "--answer", saved(text), "--json")
    (record,) = run.records
    assert (run.status, record["verdict"], record["solutions"]) == (0, "solved", [[".#", "#."]])


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("#./#.", "column 1 shows 2"), ("#./.?", "row 2, column 2 is not decided"), ("#../.#.", "not 2 wide")],
)
def test_a_wrong_answer_gets_its_first_fault(cli, answer, reason):
    run = cli("check", DIAGONALS, "--answer", answer)
    assert run.status == 1
    assert reason in run.out


def test_a_stored_picture_that_does_not_fit_is_no_answer():
    puzzle = samples.rooks(2).replace(goal=["##", ".."])
    result = check(puzzle, answer=puzzle.goal)
    assert result.verdict == "wrong"
    assert "row 1 shows 2" in result.warnings[0]


def test_a_record_or_a_picture_will_do_as_an_answer(cli, saved, tmp_path):
    duck = "puzzles/nonograms/duck.json"
    cli("convert", duck, tmp_path / "duck.png")
    for answer in saved(cli("solve", duck, "--json").out), tmp_path / "duck.png":
        assert cli("check", duck, "--answer", answer).status == 0


def test_a_list_of_clicks_is_judged_and_compared_with_the_minimum(cli, saved):
    assert "fewest clicks are 2" in cli("check", "Mudcraft(10)", "--answer", saved("click 10, 10\n")).out
    assert check(Mudcraft(10), answer=[10] * 4).warnings == ("the answer takes 4 clicks, and 2 will do",)
    assert cli("check", "Mudcraft(10)", "--answer", "10").status == 1
    assert cli("check", "Mudcraft(10)", "--answer", saved("ten")).status == 2


LEVELS = [
    LightsOut(board=board, states=states, start=(), **rules).scrambled([1, 2, 2, 2, 4])
    for states in (2, 3, 10)
    for board, rules in [
        ("square:2x2", {}),
        ("square:5x1", {}),
        ("square:1x5", {}),
        ("torus:4x3", {"holes": [3]}),
        ("hex:2", {}),
        ("triangle:3", {}),
        ([[2], [1, 3], [2, 4], [3]], {}),
    ]
]


@pytest.mark.parametrize("puzzle", [*LEVELS, MudcraftPuzzle(start=[2], target=[2, 10])], ids=repr)
def test_a_level_s_matrix_is_a_position_everywhere(cli, saved, tmp_path, puzzle):
    cli("convert", json.dumps(puzzle.data()), tmp_path / "pack.json", "--to", "levels")
    (level,) = json.loads((tmp_path / "pack.json").read_text())
    matrix = level["start"]
    other = puzzle.replace(start=[1])
    assert puzzle.replace(start=tuple(map(tuple, matrix)), target=level["target"]) == puzzle
    steps = json.loads(json.dumps(explain(puzzle, hint=True).record()["steps"]))
    for progress in json.dumps(matrix), saved(json.dumps(matrix, indent=1)):
        run = cli("explain", json.dumps(other.data()), "--hint", "--from", progress, "--json")
        assert run.records[0]["steps"] == steps
    assert explain(other, progress=matrix, hint=True).steps == explain(puzzle, hint=True).steps
    request = json.dumps({"puzzle": other.data(), "progress": matrix, "hint": True})
    assert json.loads(operations.answer("explain", request, NO_LIMITS).body)["steps"] == steps
    assert cli("check", tmp_path / "pack.json", "--answer", tmp_path / "pack.json").status == 0


@pytest.mark.parametrize("puzzle", LEVELS, ids=repr)
def test_a_matrix_says_how_often_each_light_is_clicked(cli, puzzle):
    clicks = solve(puzzle).solutions[0]
    digits = "".join(str(clicks.count(cell)) for cell in puzzle.board.cells)
    matrix = [list(map(int, row)) for row in puzzle.board.split_rows(digits)]
    run = cli("check", json.dumps(puzzle.data()), "--answer", json.dumps(matrix), "--json")
    assert run.records[0]["solutions"] == [sorted(clicks)]
    assert check(puzzle, answer=matrix).verdict == "solved"
    assert check(puzzle, answer=[[0] * len(row) for row in matrix]).verdict == "wrong"


SQUARE = '{"kind": "lightsout", "board": "square:2x2", "start": [1]}'


@pytest.mark.parametrize("board", ["[[1,1],[1,1]]", "1,1/1,1", "11|11", '["11", "11"]', "[[1],[2],[3],[4]]"])
def test_a_board_that_is_all_lit_is_not_a_list_of_cell_1(cli, board):
    (record,) = cli("explain", SQUARE, "--hint", "--from", board, "--json").records
    assert record["steps"][0]["before"] == "####"


@pytest.mark.parametrize(
    "answer", ["11/10", "1 1/1 0", "11|10", "[[true, true], [true, false]]", "[[1],[2],[3]]"]
)
def test_ways_to_write_the_same_clicks(cli, answer):
    assert cli("check", SQUARE, "--answer", answer, "--json").records[0]["solutions"] == [[1, 2, 3]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", SQUARE, "--from", "[1,1,1,1]"], "cells that are on, and this one looks like the state"),
        (["explain", SQUARE, "--from", "[[1,1,1],[1,1,1]]"], "row 1 has 3 cells"),
        (["explain", SQUARE, "--from", "[[1,2],[2,1]]"], "state 2"),
        (["explain", SQUARE, "--from", "[[1,1],[1,1],]"], "JSON matrix"),
        (["check", SQUARE, "--answer", "1 1/1 1"], "[1, 2, 3, 4], and as a list of cells [1, 1, 1, 1]"),
        (
            ["check", SQUARE.replace("2x2", "1x2"), "--answer", "[[1],[1]]"],
            "[1, 2], and as a list of cells [1, 1]",
        ),
        (["check", "Mudcraft(10)", "--answer", "[[1,0],[1,0]]"], "order"),
        (["check", DIAGONALS, "--answer", "[[2,0],[0,2]]"], "no colour"),
        (["check", DIAGONALS, "--answer", '{"solutions": []}'], "no solution"),
    ],
)
def test_what_is_in_doubt_is_refused(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize("matrix", [[[1, 1], [0, 1]], [[1, 2], [0, 3]]])
def test_a_nonogram_takes_the_matrix_that_it_was_made_from(cli, matrix):
    puzzle = Nonogram.from_picture(matrix)
    assert check(puzzle, answer=matrix).solutions == (puzzle.goal,)
    assert check(puzzle, answer=np.array(matrix)).solutions == (puzzle.goal,)
    assert check(puzzle, answer=matrix[::-1]).verdict == "wrong"
    assert cli("check", json.dumps(puzzle.data()), "--answer", json.dumps(matrix)).status == 0
    progress = [matrix[0], [1, None]]
    assert explain(puzzle, progress=progress).mistake == (2, 1)
    run = cli("explain", json.dumps(puzzle.data()), "--from", json.dumps(progress), "--json")
    assert run.records[0]["mistake"] == [2, 1]


def test_start_takes_a_matrix(cli, saved):
    matrix = "[[0,1,0],[0,0,0,0],[0,0,0,0,0],[0,0,0,0],[0,0,0]]"
    for start in matrix, saved(matrix):
        (record,) = cli("solve", "Mudcraft(10)", "--start", start, "--json").records
        assert record["puzzle_id"] == solve(MudcraftPuzzle(start=[2], target=[10])).puzzle_id
    assert "a start of its own" in cli("solve", SQUARE, "--start", "[[1,1],[1,1]]").err


def test_a_stored_picture_and_givens_may_be_matrices():
    puzzle = Nonogram([[1], [1]], [[1], [1]], goal=[[1, 0], [0, 1]], givens=[[1, None], [None, None]])
    assert (puzzle.stored_solution(), puzzle.givens) == (("#.", ".#"), ("#?", "??"))


def test_a_position_keeps_its_states_as_progress():
    puzzle = LightsOut(states=3, start=["22", "20"])
    assert explain(puzzle, progress=puzzle.start, hint=True).steps[0].before == "2220"
