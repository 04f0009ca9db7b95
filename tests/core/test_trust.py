"""A limit, a signal or a faulty engine must never turn into a verdict."""

import random
import signal
import subprocess
import sys
import time

import pytest
import samples

from gridproof import InternalFault, LightsOut, Mudcraft, MudcraftPuzzle, Nonogram, check, count, solve
from gridproof.core.question import SOLVERS
from gridproof.core.sat_search import SatSearch
from gridproof.kinds.nonogram.native import NativeSearch
from gridproof.system.limits import Stopped

DIAGONALS = ("#.", ".#"), (".#", "#.")
HOPELESS = {
    "nonogram": "samples.hopeless(rng)",
    "mudcraft": "MudcraftPuzzle(board='hex:30', target=samples.cells(rng, 'hex:30'))",
}
KINDS_AND_ENGINES = [
    ("nonogram", "native"),
    ("nonogram", "sat"),
    ("nonogram", "cpsat"),
    ("mudcraft", "native"),
    ("mudcraft", "cpsat"),
    ("mudcraft", "sat"),
]


def fake(monkeypatch, search, *grids, then=None):
    def solutions(self):
        yield from grids
        if then:
            raise then

    monkeypatch.setattr(search, "solutions", solutions)


@pytest.mark.parametrize("stop", [Stopped("enough"), MemoryError()])
@pytest.mark.parametrize("ask", [check, count])
def test_one_solution_and_then_a_stop_is_not_unique(monkeypatch, ask, stop):
    fake(monkeypatch, NativeSearch, DIAGONALS[0], then=stop)
    result = ask(samples.rooks(2))
    assert (result.verdict, result.count, result.at_least) == ("undecided", None, 1)
    assert result.solutions == DIAGONALS[:1]


@pytest.mark.parametrize(
    ("grids", "cause"), [([("##", "..")], "wrong solution"), ([DIAGONALS[0]] * 2, "same solution twice")]
)
def test_a_faulty_engine_is_caught(monkeypatch, grids, cause):
    fake(monkeypatch, NativeSearch, *grids)
    with pytest.raises(InternalFault, match=cause):
        check(samples.rooks(2))


def test_cross_check_catches_a_wrong_unique(monkeypatch, cli):
    assert check(samples.rooks(2), cross_check=True).engine == "native+sat"
    fake(monkeypatch, NativeSearch, DIAGONALS[0])
    with pytest.raises(InternalFault, match="native says unique, sat multiple"):
        check(samples.rooks(2), cross_check=True)
    run = cli("check", "puzzles/nonograms/two-diagonals.non", "Mudcraft(10)", "--cross-check", "--json")
    assert run.status == 4
    assert [record["verdict"] for record in run.records] == ["undecided", "unique"]


def test_an_unfinished_cross_check_is_undecided(monkeypatch):
    fake(monkeypatch, SatSearch, then=Stopped("out of time"))
    result = check(Nonogram([[1]], [[1]]), cross_check=True)
    assert (result.verdict, result.count) == ("undecided", None)


def test_sat_confirms_the_minimum_of_cpsat():
    result = solve(Mudcraft(1, 4, 5, 7, 8, 11), engine="cpsat", cross_check=True)
    assert (result.clicks, result.engine) == (6, "cpsat+sat")


def test_an_engine_says_what_it_cannot_take():
    result = check(LightsOut(board="square:2x2", start=[1]), engine="sat")
    assert (result.verdict, result.cause) == ("undecided", "engine")
    assert "cannot take a lightsout" in result.reason


@pytest.mark.parametrize(("kind", "engine"), KINDS_AND_ENGINES)
def test_a_time_limit_gives_undecided(kind, engine):
    scope = {"samples": samples, "rng": random.Random(1), "MudcraftPuzzle": MudcraftPuzzle}
    result = check(eval(HOPELESS[kind], scope), engine=engine, time_limit=0.5)
    assert (result.verdict, result.clicks, result.count) == ("undecided", None, None)
    assert "time limit" in result.reason
    assert (result.lower_bound is not None) == (kind == "mudcraft")


@pytest.mark.parametrize(("kind", "engine"), KINDS_AND_ENGINES)
def test_ctrl_c_stops_every_engine_and_leaves_it_sound(kind, engine):
    program = f"""
import random, samples
from gridproof import *
rng, easy = random.Random(1), samples.rooks(3) if {kind == "nonogram"} else Mudcraft(1, 10)
before, puzzle = count(easy, engine={engine!r}).count, {HOPELESS[kind]}
try:
    print("ready", flush=True)
    print(check(puzzle, engine={engine!r}).verdict)
except KeyboardInterrupt:
    print("interrupted", count(easy, engine={engine!r}).count == before)
"""
    folder = samples.__file__.removesuffix("samples.py")
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "interrupted True\n"
        finally:
            child.kill()


def test_every_solver_stops_at_a_limit_and_at_ctrl_c_and_stays_sound():
    program = """
import os, random, signal, threading, samples
from gridproof import *
from gridproof.core.question import SOLVERS
puzzle = samples.nonogram(random.Random(1), 48, 48, 0.42)
for solver in SOLVERS:
    assert check(puzzle, solver=solver, time_limit=0.8).cause == "time", solver
    threading.Timer(0.8, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        check(puzzle, solver=solver)
    except KeyboardInterrupt:
        print(count(samples.rooks(4), solver=solver).count)
"""
    folder = samples.__file__.removesuffix("samples.py")
    output = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True, timeout=600)
    assert output.split() == ["24"] * len(SOLVERS)


@pytest.mark.parametrize("solver", ["kissat404", "lingeling", "z3"])
def test_a_solver_that_cannot_be_stopped_is_refused(cli, solver):
    run = cli("check", "Mudcraft(10)", "--engine", "sat", "--solver", solver)
    assert (run.status, "can be stopped" in run.err) == (2, True)


@pytest.mark.parametrize(("most", "exact"), [(1, None), (2, None), (23, None), (24, 24), (25, 24)])
def test_count_with_a_cap(most, exact):
    result = count(samples.rooks(4), max=most)
    assert (result.verdict, result.count, result.at_least) == ("multiple", exact, None if exact else most + 1)


@pytest.mark.parametrize(
    "options", [{"max": 0}, {"engine": "z3"}, {"time_limit": 0}, {"max": 2, "all": True}]
)
def test_bad_options(options):
    with pytest.raises(ValueError, match=r"max|engine|time limit"):
        solve(samples.rooks(2), **options)
