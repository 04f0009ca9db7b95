"""Batches on a real Dask scheduler and real workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import samples
from oracles import ROOT
from processes import (
    GRIDPROOF,
    descendants_of,
    kill,
    press_ctrl_c,
    spawned_by,
    started,
    wait_until,
)
from systems import needs_dask

from gridproof import BatchError, check, run_batch
from gridproof.batch import cluster

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
distributed = pytest.importorskip("distributed")
pytestmark = needs_dask


@contextmanager
def scheduler(folder):
    """Start a Dask scheduler, and yield its process and its address."""
    scheduler_file = folder / "scheduler.json"
    command = [*DASK, "scheduler", *ON_LOOPBACK, "--port", 0, "--scheduler-file", scheduler_file]
    with started(*command, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().rstrip().endswith("}"))
        yield process, json.loads(scheduler_file.read_text())["address"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """The address of a scheduler that has no workers until a test starts some."""
    with scheduler(tmp_path_factory.mktemp("dask")) as (_, address):
        yield address


@contextmanager
def worker(address, folder, nanny=False, **settings):
    """Start a Dask worker, and yield its process once it has joined. Kill it and its children at the end.

    A nanny is Dask's default: a further process, which runs the worker as a daemon. It doubles the start-up.
    """
    folder.mkdir(exist_ok=True)
    options = ["--nthreads", 1, "--local-directory", folder, "--nanny" if nanny else "--no-nanny"]
    command = [*DASK, "worker", address, *ON_LOOPBACK, *options]
    with distributed.Client(address, set_as_default=False) as client:
        workers_before = len(client.nthreads())
        with started(*command, cwd=folder, stderr=subprocess.DEVNULL, **settings) as process:
            try:
                wait_until(lambda: len(client.nthreads()) > workers_before)
                yield process
            finally:
                for pid in [process.pid, *descendants_of(process.pid)]:
                    kill(pid)
        wait_until(lambda: len(client.nthreads()) <= workers_before)


def test_a_killed_worker_loses_nothing_and_limits_hold(address, tmp_path, rng):
    puzzles = [samples.nonogram(rng, 18, 18, 0.42) for _ in range(300)]
    results = []
    with worker(address, tmp_path / "a", nanny=True), worker(address, tmp_path / "b") as victim:
        for result in run_batch("check", [*puzzles, samples.hopeless(rng)], scheduler=address, time_limit=2):
            results.append(result)
            if len(results) == 20:
                victim.kill()
    assert [result.solutions for result in results[:-1]] == [check(puzzle).solutions for puzzle in puzzles]
    assert results[-1].cause == "time"


def test_results_files_and_resuming(address, tmp_path, cli):
    output = tmp_path / "out.jsonl"
    command = ["count", "puzzles", "--output", output, "--scheduler", address, "--resume"]
    with worker(address, tmp_path / "a"):
        assert cli(*command).status == 1
        output.write_bytes(output.read_bytes()[:3000])
        assert cli(*command).status == 1
    cluster_counts = [json.loads(line)["count"] for line in output.read_text().splitlines()]
    assert cluster_counts == [record["count"] for record in cli("count", "puzzles", "--json").records]


@pytest.mark.needs_kernel
def test_certificates_and_a_kind_of_ones_own_need_no_shared_files(address, tmp_path, cli, saved):
    program = (ROOT / "examples" / "binairo" / "binairo.py").read_text()
    program += f"""
from gridproof import run_batch
puzzles = [Binairo(["??"] * 2), Binairo(["????"] * 4)]
print(*(result.count for result in run_batch("count", puzzles, scheduler="{address}")))
"""
    proving = ["prove", "puzzles", "--output", tmp_path / "out", "--scheduler", address, "--resume", "--json"]
    with worker(address, tmp_path / "a"):
        assert subprocess.check_output([sys.executable, saved(program, "own.py")], text=True) == "2 72\n"
        assert {record["engine"] for record in cli(*proving).records} == {"native"}
        assert {record["engine"] for record in cli(*proving).records} == {None}  # none is proved again
        assert cli("verify", tmp_path / "out", "--against", "puzzles", "--scheduler", address).status == 0


def environment_with(folder):
    """Return this process's environment, with a folder put first on Python's path."""
    folders = [str(folder)]
    if "PYTHONPATH" in os.environ:
        folders.append(os.environ["PYTHONPATH"])
    return os.environ | {"PYTHONPATH": os.pathsep.join(folders)}


def test_a_worker_of_another_version_is_refused(address, tmp_path, saved):
    saved("Name: gridproof\nVersion: 0.0.1\n", "old/gridproof-0.0.1.dist-info/METADATA")
    with (
        worker(address, tmp_path / "a", env=environment_with(tmp_path / "old")),
        pytest.raises(BatchError, match=r"has gridproof 0\.0\.1"),
    ):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


@pytest.mark.needs_kernel
def test_a_worker_of_another_commit_is_refused(address, tmp_path, saved):
    saved("import gridproof._kernel\ngridproof._kernel.SOURCE_HASH = 'other'\n", "other/sitecustomize.py")
    with (
        worker(address, tmp_path / "a", env=environment_with(tmp_path / "other")),
        pytest.raises(BatchError, match="same commit"),
    ):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_neither_ctrl_c_nor_a_killed_child_blocks_the_next_run(address, tmp_path, collection, rng):
    command = [*GRIDPROOF, "check", collection([samples.hopeless(rng)]), "--scheduler", address]
    with worker(address, tmp_path / "a") as dask_worker:
        with started(*command, stderr=subprocess.DEVNULL) as run:
            wait_until(lambda: spawned_by(dask_worker.pid))
            press_ctrl_c(run)
            assert run.wait() == 130
        wait_until(lambda: not spawned_by(dask_worker.pid))
        for _ in range(3):
            (result,) = run_batch("check", [samples.rooks(2)], scheduler=address)
            assert result.verdict == "multiple"
            (child,) = spawned_by(dask_worker.pid)
            kill(child)


def test_a_lost_scheduler_is_one_line(tmp_path, collection, rng):
    with scheduler(tmp_path) as (process, address), ExitStack() as stack:
        options = [*ON_LOOPBACK, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
        dask_worker = stack.enter_context(
            started(*DASK, "worker", address, *options, stderr=subprocess.DEVNULL)
        )
        command = [*GRIDPROOF, "check", collection([samples.hopeless(rng)] * 9), "--scheduler", address]
        run = stack.enter_context(started(*command, stderr=subprocess.PIPE, text=True))
        wait_until(lambda: spawned_by(dask_worker.pid))
        process.kill()
        assert run.communicate(timeout=120)[1] == f"gridproof: the scheduler at {address} was lost\n"
        assert run.returncode == 2


def test_a_scheduler_without_workers_is_an_error(address, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0.5)
    with pytest.raises(BatchError, match="no workers"):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch, saved):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as closed_port:  # ours, and not listening
        closed_port.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed_port.getsockname()[1]}"
        output = saved("old results", "out.csv")
        run = cli("check", "Mudcraft(10)", "--scheduler", address, "--output", output, "--overwrite")
    assert (run.status, output.read_text()) == (2, "old results")
    assert "cannot be reached" in run.err


def test_a_missing_extra_is_named(address, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("check", "Mudcraft(10)", "--scheduler", address)
    assert run.status == 2
    assert "extra 'cluster'" in run.err
