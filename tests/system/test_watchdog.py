"""Every command keeps its limits. Each gets work for many minutes here, and must give up on it."""

import json
import random
import shlex
import subprocess
import sys
import threading
import time

import pytest
import samples
from processes import GRIDPROOF

import gridproof
from gridproof import LightsOut, MudcraftPuzzle, Nonogram, Undecided
from gridproof.cli import convert
from gridproof.cli.parser import COMMANDS
from gridproof.kinds.mudcraft.native import NativeSearch
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import restart_limits, within_limits

ENDLESS = {
    "solve": "hard.json",
    "check": "hard.json --engine sat",
    "count": "map.json",
    "prove": "hard.json --output out",
    "verify": "certificate",
    "convert": "map.json out.cnf --steps 4000",
    "explain": "lights.json",
    "repair": "hard.json --exact --output out.non",
    "generate": "--size 1000 --grade search --output out.non",
    "census": "mudcraft --board square:6x5",
    "render": "hard.json out.png --solution",
    "report": "results.jsonl out.html",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("limits"), random.Random(1)
    gridproof.save(samples.hopeless(rng), folder / "hard.json")
    board = "square:100x100"
    gridproof.save(MudcraftPuzzle(board=board, target=samples.cells(rng, board)), folder / "map.json")
    gridproof.save(LightsOut(board="square:79x79", start=range(1, 79**2 + 1)), folder / "lights.json")
    record = gridproof.check(Nonogram.from_picture(samples.picture(rng, 5, 5, 0.9))).record()
    (folder / "results.jsonl").write_text((json.dumps(record) + "\n") * 100_000)
    gridproof.prove(LightsOut(board="square:39x39", start=[1, 2, 40]), folder / "certificate")
    return folder


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_every_command_ends_at_its_time_limit(folder, command):
    before = sorted(folder.iterdir())
    arguments = [*GRIDPROOF, command, *shlex.split(ENDLESS[command]), "--time-limit", "0.2"]
    run = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=120)
    assert run.returncode == 3
    assert "time limit of 0.2 s" in run.stdout + run.stderr
    assert sorted(folder.iterdir()) == before


def spin(*ignored):
    while True:
        pass


def test_a_search_that_is_cut_off_keeps_its_bounds(monkeypatch):
    def solutions(search):
        search.lower_bound, search.best = 1, (1, 1, 1)
        yield spin()

    monkeypatch.setattr(NativeSearch, "solutions", solutions)
    result = gridproof.solve(MudcraftPuzzle(target=[1, 2, 4, 5]), time_limit=0.1)
    assert (result.cause, result.lower_bound, result.solutions) == ("time", 1, ((1, 1, 1),))


def hoard(*ignored):
    kept = []
    while len(kept) < 2000:
        kept.append(b"x" * 2**20)
        sum(range(20_000))


@pytest.mark.parametrize(
    ("work", "option", "cause"), [(spin, "--time-limit=0.1", "time"), (hoard, "--memory-limit=20", "memory")]
)
def test_a_command_that_never_looks_at_its_limits_is_held_to_them(cli, monkeypatch, work, option, cause):
    monkeypatch.setattr(convert, "run", work)
    run = cli("convert", "Mudcraft(1)", "out.json", option)
    assert (run.status, f"{cause} limit" in run.err) == (3, True)


def test_json_output_says_that_a_command_was_cut_off(cli, monkeypatch):
    monkeypatch.setattr("gridproof.cli.explain.the_puzzle", spin)
    (record,) = cli("explain", "Mudcraft(1)", "--json", "--time-limit", 0.1).records
    assert (record["verdict"], record["cause"]) == ("undecided", "time")


def test_the_functions_keep_their_limits_in_any_thread(folder, tmp_path):
    caught = []

    def save():
        with pytest.raises(Undecided) as error:
            gridproof.save(
                gridproof.load(folder / "map.json"), tmp_path / "a.cnf", steps=4000, time_limit=0.1
            )
        caught.append(error.value)

    thread = threading.Thread(target=save)
    thread.start()
    thread.join()
    assert ("time limit" in str(caught[0]), list(tmp_path.iterdir())) == (True, [])


def test_a_formula_too_large_for_the_memory_limit_gives_way_to_line_logic(monkeypatch, tmp_path):
    monkeypatch.setattr("gridproof.core.sat_solver._BYTES_FOR_A_VARIABLE", 10**9)
    result = gridproof.prove(Nonogram.from_picture(["##", "#."]), tmp_path)
    assert (result.verdict, (tmp_path / "formula.cnf").exists()) == ("unique", False)
    assert gridproof.verify(tmp_path) == "the solution is unique"


def test_waiting_for_a_pipe_is_not_work():
    assert within_limits(lambda: time.sleep(1) or "done", Limits(0.1)) == "done"


def test_the_time_starts_afresh_for_each_puzzle():
    def work(renew):
        end = time.monotonic() + 1.5
        while time.monotonic() < end:
            renew()

    within_limits(lambda: work(restart_limits), Limits(0.5))
    with pytest.raises(Stopped):
        within_limits(lambda: work(int), Limits(0.1))


def test_an_import_is_never_interrupted(saved, monkeypatch):
    slow = "import time\nend = time.monotonic() + 0.7\nwhile time.monotonic() < end: pass\n"
    monkeypatch.syspath_prepend(saved(slow, "slow_library.py").parent)
    with pytest.raises(Stopped):
        within_limits(lambda: spin(__import__("slow_library")), Limits(0.01))
    assert sys.modules.pop("slow_library")


def test_too_many_steps_are_refused(cli, tmp_path):
    run = cli("convert", "Mudcraft(1)", tmp_path / "out.cnf", "--steps", 10**8)
    assert (run.status, "too many" in run.err) == (2, True)


@pytest.mark.parametrize("givens", [False, True])
def test_a_picture_with_nearly_everything_in_doubt_is_still_repaired(rng, monkeypatch, givens):
    monkeypatch.setattr("gridproof.kinds.nonogram.authoring.greedy._GREEDY_EFFORT", 1000)
    monkeypatch.setattr("gridproof.kinds.nonogram.authoring.greedy._DOUBLING_EFFORT", 10_000)
    picture = samples.picture(rng, 30, 30, 0.35, "#r")
    mended = gridproof.repair(
        Nonogram.from_picture(picture, colors=samples.PALETTE), givens=givens, grade="line"
    )
    assert gridproof.check(mended.puzzle, engine="sat").verdict == "unique"
    assert (mended.puzzle.goal == tuple(picture)) == givens


def test_a_caller_that_is_being_imported_is_held_to_its_limits(saved, monkeypatch):
    job = """
from gridproof.system.watchdog import Limits, within_limits
def spin():
    while True: pass
within_limits(spin, Limits(0.01))
"""
    monkeypatch.syspath_prepend(saved(job, "job.py").parent)
    with pytest.raises(Stopped):
        __import__("job")


def test_a_long_replay_is_cut_short(cli, monkeypatch):
    monkeypatch.setattr("gridproof.kinds.clicks.view._replay", spin)
    run = cli("solve", "Mudcraft(10)", "--replay", "--time-limit", 0.3)
    assert (run.status, "cut short" in run.err) == (3, True)


def test_an_image_too_large_for_the_memory_limit_is_never_made(tmp_path, monkeypatch):
    monkeypatch.setattr("PIL.Image.new", None)
    with pytest.raises(Undecided, match="memory limit"):
        gridproof.render(samples.rooks(100), tmp_path / "out.png", memory_limit=20)
