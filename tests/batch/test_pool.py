"""Worker processes: one that dies costs at most one puzzle, and none is left behind."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
import samples
from oracles import ROOT
from processes import GRIDPROOF, is_running, kill, started, wait_until, workers_of
from systems import ON_WINDOWS

from gridproof import check, run_batch
from gridproof.batch.tasks import worker_set_up
from gridproof.kinds.nonogram.native import NativeSearch
from gridproof.system.processes import CAN_FORK


@pytest.fixture
def easy(rng):
    """600 nonograms that take no time."""
    return [samples.nonogram(rng, 8, 8, 0.5) for _ in range(600)]


def sabotage(monkeypatch, failure):
    """Make the native engine call `failure` when it meets the puzzle that is named "bad"."""

    def patch(set_attribute):
        original = NativeSearch.solutions

        def solutions(search):
            if search.puzzle.name == "bad":
                failure()
            return original(search)

        set_attribute(NativeSearch, "solutions", solutions)

    patch(monkeypatch.setattr)  # for workers that are forked
    monkeypatch.setitem(worker_set_up, "sabotage", partial(patch, setattr))


@pytest.mark.usefixtures("on_workers")
@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        (lambda: kill(os.getpid()), "status 15" if ON_WINDOWS else "SIGKILL"),
        (lambda: os.kill(os.getpid(), signal.SIGTERM), "status 15" if ON_WINDOWS else "SIGTERM"),
        (lambda: os._exit(7), "status 7"),
        (lambda: time.sleep(600), "time limit of 0.5 s"),
        (lambda: sum(range(10**12)), "time limit of 0.5 s"),  # this keeps the GIL
        (lambda: 1 / 0, "division by zero"),
    ],
)
def test_one_puzzle_spoils_neither_its_chunk_nor_the_run(monkeypatch, easy, failure, reason):
    sabotage(monkeypatch, failure)
    easy[400] = easy[400].replace(name="bad")
    results = list(run_batch("check", easy, jobs=2, time_limit=0.5))
    assert [result.index for result in results] == list(range(1, 601))
    assert [result.index for result in results if result.verdict == "undecided"] == [401]
    assert reason in results[400].reason


@pytest.mark.usefixtures("on_workers")
def test_an_abandoned_batch_leaves_no_worker(rng):
    before = set(workers_of(os.getpid()))
    results = run_batch("check", [samples.hopeless(rng)] * 4, jobs=2, time_limit=0.3)
    next(results)
    assert set(workers_of(os.getpid())) - before
    results.close()
    assert not set(workers_of(os.getpid())) - before


def test_no_worker_outlives_a_killed_parent(collection, rng):
    with started(*GRIDPROOF, "check", collection([samples.hopeless(rng)] * 2), "--jobs", 2) as parent:
        wait_until(lambda: len(workers_of(parent.pid)) == 2)
        workers = workers_of(parent.pid)
        time.sleep(0.3)
        parent.kill()
    wait_until(lambda: not any(map(is_running, workers)))


def kill_a_child_of(pid):
    """Kill the first child of a process, if it has one. Return the set of the ids that were killed."""
    for child in workers_of(pid):
        if kill(child):
            return {child}
    return set()


def test_workers_may_be_killed_at_any_moment(collection, rng, tmp_path):
    puzzles = [samples.nonogram(rng, 10, 10, 0.5) for _ in range(100)]
    lines = collection(puzzles).read_bytes()
    output = tmp_path / "out.jsonl"
    rounds = 0
    killed = set()
    command = [*GRIDPROOF, "check", "-", "--format", "jsonl", "--jobs", 2, "--output", output]
    with started(*command, stdin=subprocess.PIPE) as run:
        while len(killed) < (200 if CAN_FORK else 20):
            run.stdin.write(lines)
            run.stdin.flush()
            rounds += 1
            for _ in range(5):
                time.sleep(rng.uniform(0, 0.02))
                killed |= kill_a_child_of(run.pid)
        run.stdin.close()
        assert run.wait(timeout=120) == 1
    verdicts = [json.loads(line)["verdict"] for line in output.read_text().splitlines()]
    assert verdicts == [check(puzzle).verdict for puzzle in puzzles] * rounds


SPAWNING_AT_ONCE = """
from functools import partial
from gridproof import Kind, run_batch
from gridproof.batch import pool, runner
pool.LocalPool = partial(pool.LocalPool, fork=False)
runner.SECONDS_TO_START_WORKERS = -1
"""


def test_kinds_of_ones_own_reach_spawned_workers(saved):
    """One model is in a program that no worker can import, as in a notebook. The other is in a module."""
    saved("from binairo import Binairo\nclass Plain(Binairo):\n    kind = 'plain'\n", "plain.py")
    program = f"""{SPAWNING_AT_ONCE}
import sys
sys.path += [{str(saved("").parent)!r}, {str(ROOT / "examples" / "binairo")!r}]
from binairo import Binairo
from plain import Plain
class Typed(Binairo):
    kind = "typed"
for model in Plain, Typed:
    Kind(model, sat=Binairo._kind.sat)
puzzles = [Plain(["??"] * 2), Typed(["????"] * 4)] * 2
print(*(result.count for result in run_batch("count", puzzles, jobs=2)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2 72 2 72\n"


def test_a_script_without_a_guard_is_told_so(saved):
    script = saved(f"{SPAWNING_AT_ONCE}list(run_batch('check', ['Mudcraft(10)'] * 4, jobs=2))", "script.py")
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert 'a script needs the guard `if __name__ == "__main__":`' in run.stderr
