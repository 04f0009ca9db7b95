"""A real Dask scheduler and workers, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
import samples
from processes import started, wait_until

from gridproof import BatchError, check, run_batch
from gridproof.batch import cluster

distributed = pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    card = tmp_path_factory.mktemp("dask") / "scheduler.json"
    with started(
        *DASK, "scheduler", *ON_LOOPBACK, "--port", 0, "--scheduler-file", card, stderr=subprocess.DEVNULL
    ):
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        yield json.loads(card.read_text())["address"]


@contextmanager
def worker(address, folder, *options, **settings):
    folder.mkdir(exist_ok=True)
    command = [*DASK, "worker", address, *ON_LOOPBACK, "--nthreads", 1, "--local-directory", folder, *options]
    with distributed.Client(address, set_as_default=False) as client:
        before = len(client.nthreads())
        with started(*command, cwd=folder, stderr=subprocess.DEVNULL, **settings) as process:
            try:
                wait_until(lambda: len(client.nthreads()) > before)
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        wait_until(lambda: len(client.nthreads()) <= before)


def test_a_killed_worker_loses_nothing_and_limits_hold(address, tmp_path, rng):
    puzzles = [samples.nonogram(rng, 20, 20, 0.42) for _ in range(300)]
    results = []
    with worker(address, tmp_path / "a"), worker(address, tmp_path / "b", "--no-nanny") as victim:
        for result in run_batch("check", [*puzzles, samples.hopeless(rng)], scheduler=address, time_limit=2):
            results.append(result)
            if len(results) == 20:
                victim.kill()
    assert [result.solutions for result in results[:-1]] == [check(puzzle).solutions for puzzle in puzzles]
    assert "time limit" in results[-1].reason


def test_results_files_and_resuming(address, tmp_path, cli):
    command = [
        "count",
        "puzzles",
        "--output",
        output := tmp_path / "out.jsonl",
        "--scheduler",
        address,
        "--resume",
    ]
    with worker(address, tmp_path / "a"):
        assert cli(*command).status == 1
        output.write_bytes(output.read_bytes()[:3000])
        assert cli(*command).status == 1
    here = cli("count", "puzzles", "--json").records
    assert [json.loads(line)["count"] for line in output.read_text().splitlines()] == [
        r["count"] for r in here
    ]


def test_a_worker_of_another_version_is_refused(address, tmp_path, saved):
    saved("Name: gridproof\nVersion: 0.0.1\n", "old/gridproof-0.0.1.dist-info/METADATA")
    with (
        worker(address, tmp_path / "a", env=os.environ | {"PYTHONPATH": str(tmp_path / "old")}),
        pytest.raises(BatchError, match=r"has gridproof 0\.0\.1"),
    ):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_a_scheduler_without_workers_is_an_error(address, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0.5)
    with pytest.raises(BatchError, match="no workers"):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECTING_SECONDS", 0.5)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        run = cli("check", "Mudcraft(10)", "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert run.status == 2
    assert "cannot be reached" in run.err


def test_a_missing_extra_is_named(address, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("check", "Mudcraft(10)", "--scheduler", address)
    assert (run.status, "extra 'cluster'" in run.err) == (2, True)
