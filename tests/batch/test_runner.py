"""Workers, limits and clusters, with real processes."""

import json
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest
import samples
from processes import GRIDPROOF, children_of, is_running, started, wait_until

from gridproof import Mudcraft, check, run_batch
from gridproof.batch import ordering, runner
from gridproof.batch.tasks import Done, Job
from gridproof.kinds.nonogram.native import NativeSearch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests look into /proc, and need fork")


@pytest.fixture
def easy(rng):
    return [samples.nonogram(rng, 8, 8, 0.5) for _ in range(600)]


@pytest.fixture
def pooled(monkeypatch):
    """Everything goes to workers. They are forked, so they see what a test has patched."""
    monkeypatch.setattr(runner, "_SECONDS_TO_START_WORKERS", 1e-9)


def sabotaged(monkeypatch, deed):
    original = NativeSearch.solutions

    def solutions(search):
        if search.puzzle.name == "bad":
            deed()
        return original(search)

    monkeypatch.setattr(NativeSearch, "solutions", solutions)


@pytest.mark.usefixtures("pooled")
def test_workers_give_the_same_results_in_input_order(easy):
    results = list(run_batch("check", [*easy, "missing.non", Mudcraft(10)], jobs=3))
    assert [result.solutions for result in results[:-2]] == [check(puzzle).solutions for puzzle in easy]
    assert [result.verdict for result in results[-2:]] == ["invalid", "unique"]


@pytest.mark.usefixtures("pooled")
@pytest.mark.parametrize(
    ("deed", "reason"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "SIGKILL"),
        (lambda: os.kill(os.getpid(), signal.SIGTERM), "SIGTERM"),
        (lambda: os._exit(7), "status 7"),
        (lambda: time.sleep(600), "time limit of 0.5 s"),
        (lambda: 1 / 0, "internal fault: division by zero"),
    ],
)
def test_one_puzzle_spoils_neither_its_chunk_nor_the_run(monkeypatch, easy, deed, reason):
    sabotaged(monkeypatch, deed)
    easy[400] = easy[400].replace(name="bad")
    results = list(run_batch("check", easy, jobs=2, time_limit=0.5))
    assert [result.index for result in results] == list(range(1, 601))
    assert [result.index for result in results if result.verdict == "undecided"] == [401]
    assert reason in results[400].reason


@pytest.mark.parametrize("engine", ["native", "sat"])
def test_the_memory_limit_costs_one_puzzle(engine, easy, rng):
    big = samples.nonogram(rng, 160, 160, 0.45)
    results = list(run_batch("check", [easy[0], big, easy[1]], jobs=1, engine=engine, memory_limit=30))
    assert [result.verdict == "undecided" for result in results] == [False, True, False]
    assert "memory limit of 30 MB" in results[1].reason


def test_results_that_wait_go_to_disk_and_come_back_in_order(monkeypatch, rng):
    monkeypatch.setattr(ordering, "_MOST_IN_MEMORY", 5)
    sorter, arrived = ordering.Sorter(), [Done(Job(n, None), f"result {n}") for n in range(200)]
    released = [done for one in rng.sample(arrived, 200) for done in sorter.in_order([one])]
    assert released == arrived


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


def test_ctrl_c_keeps_what_finished_behind_a_slow_puzzle(collection, easy, rng, tmp_path):
    source, output = collection([samples.hopeless(rng), *easy]), tmp_path / "out.jsonl"
    with started(*GRIDPROOF, "check", source, "--jobs", 2, "--output", output, stderr=subprocess.PIPE) as run:
        wait_until(lambda: output.exists() and output.read_bytes().count(b"\n") >= 590)
        os.killpg(run.pid, signal.SIGINT)  # as a terminal does it: to the workers too
        message = run.communicate(timeout=60)[1].decode()
    assert (run.returncode, message.count("\n")) == (130, 1)
    assert "--resume" in message
    indices = [json.loads(line)["index"] for line in output.read_text().splitlines()]
    assert indices == sorted(indices)
    assert len(indices) >= 590


def test_progress_shows_on_a_terminal(collection, rng):
    reader, terminal = pty.openpty()
    source = collection([samples.hopeless(rng)] * 30)
    with started(*GRIDPROOF, "check", source, "--time-limit", 0.2, "--jobs", 1, stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(reader, 1000)
    os.close(reader)
    assert all(part in shown for part in (b"[#", b"/s", b"undecided"))


def test_workers_may_be_killed_at_any_moment(collection, rng, tmp_path):
    puzzles = [samples.nonogram(rng, 10, 10, 0.5) for _ in range(300)]
    lines, output, sent, killed = collection(puzzles).read_bytes(), tmp_path / "out.jsonl", 0, set()
    command = [*GRIDPROOF, "check", "-", "--format", "jsonl", "--jobs", 2, "--output", output]
    with started(*command, stdin=subprocess.PIPE, bufsize=0) as run:
        while len(killed) < 200:
            sent += run.stdin.write(lines) // len(lines)
            for _ in range(5):
                time.sleep(rng.uniform(0, 0.02))
                for worker in children_of(run.pid)[:1]:
                    with suppress(ProcessLookupError):
                        os.kill(worker, signal.SIGKILL)
                        killed.add(worker)
        run.stdin.close()
        assert run.wait(timeout=120) == 1
    verdicts = [json.loads(line)["verdict"] for line in output.read_text().splitlines()]
    assert verdicts == [check(puzzle).verdict for puzzle in puzzles] * sent


@pytest.mark.usefixtures("pooled")
def test_a_batch_outlives_the_thread_that_began_it(easy):
    results = run_batch("check", easy * 3, jobs=2)
    thread = threading.Thread(target=next, args=[results])
    thread.start()
    thread.join()
    assert [result.verdict for result in results] == [check(puzzle).verdict for puzzle in easy * 3][1:]
