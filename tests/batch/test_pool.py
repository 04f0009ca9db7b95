"""Worker processes: one that dies costs at most one puzzle, and none is left behind."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
import samples
from processes import GRIDPROOF, children_of, is_running, started, wait_until

from gridproof import check, run_batch
from gridproof.kinds.nonogram.native import NativeSearch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests look into /proc, and need fork")


@pytest.fixture
def easy(rng):
    """600 nonograms that take no time."""
    return [samples.nonogram(rng, 8, 8, 0.5) for _ in range(600)]


def sabotage(monkeypatch, failure):
    """Make the native engine call `failure` when it meets the puzzle that is named "bad"."""
    original = NativeSearch.solutions

    def solutions(search):
        if search.puzzle.name == "bad":
            failure()
        return original(search)

    monkeypatch.setattr(NativeSearch, "solutions", solutions)


@pytest.mark.usefixtures("on_workers")
@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "SIGKILL"),
        (lambda: os.kill(os.getpid(), signal.SIGTERM), "SIGTERM"),
        (lambda: os._exit(7), "status 7"),
        (lambda: time.sleep(600), "time limit of 0.5 s"),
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


def test_an_abandoned_batch_leaves_no_worker(rng):
    before = set(children_of(os.getpid()))
    results = run_batch("check", [samples.hopeless(rng)] * 4, jobs=2, time_limit=0.3)
    next(results)
    assert set(children_of(os.getpid())) - before
    results.close()
    assert not set(children_of(os.getpid())) - before


def test_no_worker_outlives_a_killed_parent(collection, rng):
    with started(*GRIDPROOF, "check", collection([samples.hopeless(rng)] * 2), "--jobs", 2) as parent:
        wait_until(lambda: len(children_of(parent.pid)) == 2)
        workers = children_of(parent.pid)
        time.sleep(0.3)
        parent.kill()
    wait_until(lambda: not any(map(is_running, workers)))


def kill_a_child_of(pid):
    """Kill the first child of a process, if it has one. Return the set of the ids that were killed."""
    for child in children_of(pid):
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)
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
        while len(killed) < 200:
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
