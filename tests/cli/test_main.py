"""The command line as a whole: exit statuses, errors and advice, and what it loads at start."""

import subprocess
import sys

import pytest
from oracles import DATA, ROOT

HEART = "puzzles/nonograms/heart.non"
AMBIGUOUS = "puzzles/nonograms/two-diagonals.non"
IMPOSSIBLE = "puzzles/nonograms/impossible-totals.non"
TREE = "puzzles/mudcraft/christmas-tree.mud"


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
        (["check", "missing.non", TREE, "--engine", "sat", "--time-limit", "1e-9"], 3),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli(*arguments).status == status


def test_bad_input_gets_one_line_and_stops_nothing(cli):
    bad = (DATA / "cases" / "25-invalid-negative-clue.non").as_posix()
    run = cli("check", bad, "--json", HEART)
    assert run.err == f"gridproof: {bad}: line 5: a block's length must be at least 1, not -1\n"
    assert [record["verdict"] for record in run.records] == ["invalid", "unique"]


@pytest.mark.needs_kernel
def test_an_easy_puzzle_loads_no_solver_library():
    arguments = ["check", HEART, "--time-limit", "9"]
    program = f"import sys, gridproof.cli as c; c.main({arguments}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "gridproof._kernel" in loaded
    assert not {"pysat", "ortools", "numpy", "pebble", "multiprocessing"} & set(loaded)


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
    assert run.status == status
    assert advice in run.err
