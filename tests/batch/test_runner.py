"""A batch gives every puzzle's result in the order of its input, and ends cleanly."""

import json
import subprocess
import sys
import threading

import pytest
import samples
from processes import GRIDPROOF, press_ctrl_c, started, wait_until

from gridproof import Mudcraft, check, run_batch


@pytest.fixture
def easy(rng):
    """600 nonograms that take no time."""
    return [samples.nonogram(rng, 8, 8, 0.5) for _ in range(600)]


@pytest.mark.usefixtures("on_workers")
def test_workers_give_the_same_results_in_input_order(easy):
    results = list(run_batch("check", [*easy, "missing.non", Mudcraft(10)], jobs=3))
    assert [result.solutions for result in results[:-2]] == [check(puzzle).solutions for puzzle in easy]
    assert [result.verdict for result in results[-2:]] == ["invalid", "unique"]


@pytest.mark.parametrize("engine", [pytest.param("native", marks=pytest.mark.needs_kernel), "sat"])
def test_the_memory_limit_costs_one_puzzle(engine, collection, easy, rng):
    source = collection([easy[0], samples.nonogram(rng, 160, 160, 0.45), easy[1]])
    # This needs a fresh process. One that has freed memory can use that again without growing.
    program = f"""
import gridproof
results = gridproof.run_batch("check", [{str(source)!r}], jobs=1, engine={engine!r}, memory_limit=30)
for result in results:
    print(result.verdict == "undecided", result.cause, result.limits["memory_limit"])
"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert lines == ["False None 30", "True memory 30", "False None 30"]


def test_ctrl_c_keeps_what_finished_behind_a_slow_puzzle(collection, easy, rng, tmp_path):
    source = collection([samples.hopeless(rng), *easy])
    output = tmp_path / "out.jsonl"
    with started(*GRIDPROOF, "check", source, "--jobs", 2, "--output", output, stderr=subprocess.PIPE) as run:
        wait_until(lambda: output.exists() and output.read_bytes().count(b"\n") >= 590)
        press_ctrl_c(run)
        message = run.communicate(timeout=60)[1].decode()
    assert (run.returncode, message.count("\n")) == (130, 1)
    assert "--resume" in message
    indices = [json.loads(line)["index"] for line in output.read_text().splitlines()]
    assert indices == sorted(indices)
    assert len(indices) >= 590


@pytest.mark.usefixtures("on_workers")
def test_a_batch_outlives_the_thread_that_began_it(easy):
    verdicts = [check(puzzle).verdict for puzzle in easy] * 3
    results = run_batch("check", easy * 3, jobs=2)
    thread = threading.Thread(target=next, args=[results])
    thread.start()
    thread.join()
    assert [result.verdict for result in results] == verdicts[1:]
