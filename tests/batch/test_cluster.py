"""A real Dask scheduler and workers, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest
import samples
from oracles import ROOT
from processes import GRIDPROOF, children_of, started, wait_until

from gridproof import BatchError, check, run_batch
from gridproof.batch import cluster

distributed = pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def scheduler(folder):
    card = folder / "scheduler.json"
    with started(
        *DASK, "scheduler", *ON_LOOPBACK, "--port", 0, "--scheduler-file", card, stderr=subprocess.DEVNULL
    ) as process:
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        yield process, json.loads(card.read_text())["address"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with scheduler(tmp_path_factory.mktemp("dask")) as (_, address):
        yield address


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


def test_certificates_and_a_kind_of_ones_own_need_no_shared_files(address, tmp_path, cli, saved):
    program = (
        (ROOT / "examples" / "binairo" / "binairo.py").read_text()
        + f"""
from gridproof import prove, run_batch, verify
puzzles = [Binairo(["??"] * 2), Binairo(["????"] * 4)]
print(*(result.count for result in run_batch("count", puzzles, scheduler="{address}")))
"""
    )
    with worker(address, tmp_path / "a"):
        assert subprocess.check_output([sys.executable, saved(program, "own.py")], text=True) == "2 72\n"
        proving = [
            "prove",
            "puzzles",
            "--output",
            tmp_path / "out",
            "--scheduler",
            address,
            "--resume",
            "--json",
        ]
        assert [{record["engine"] for record in cli(*proving).records} for _ in range(2)] == [
            {"native"},
            {None},
        ]
        assert cli("verify", tmp_path / "out", "--against", "puzzles", "--scheduler", address).status == 0


def test_a_worker_of_another_version_is_refused(address, tmp_path, saved):
    saved("Name: gridproof\nVersion: 0.0.1\n", "old/gridproof-0.0.1.dist-info/METADATA")
    with (
        worker(address, tmp_path / "a", env=os.environ | {"PYTHONPATH": str(tmp_path / "old")}),
        pytest.raises(BatchError, match=r"has gridproof 0\.0\.1"),
    ):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_a_worker_of_another_commit_is_refused(address, tmp_path, saved):
    saved("import gridproof._kernel\ngridproof._kernel.SOURCE_HASH = 'other'\n", "other/sitecustomize.py")
    with (
        worker(address, tmp_path / "a", env=os.environ | {"PYTHONPATH": str(tmp_path / "other")}),
        pytest.raises(BatchError, match="same commit"),
    ):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def solving_children(host):
    return [pid for pid in children_of(host.pid) if b"spawn_main" in command_line(pid)]


def command_line(pid):
    with suppress(OSError), open(f"/proc/{pid}/cmdline", "rb") as file:
        return file.read()
    return b""


def test_neither_ctrl_c_nor_a_killed_child_blocks_the_next_run(address, tmp_path, collection, rng):
    command = [*GRIDPROOF, "check", collection([samples.hopeless(rng)]), "--scheduler", address]
    with worker(address, tmp_path / "a", "--no-nanny") as host:
        with started(*command, stderr=subprocess.DEVNULL) as run:
            wait_until(lambda: solving_children(host))
            run.send_signal(signal.SIGINT)
            assert run.wait() == 130
        wait_until(lambda: not solving_children(host))
        for _ in range(3):
            assert [r.verdict for r in run_batch("check", [samples.rooks(2)], scheduler=address)] == [
                "multiple"
            ]
            os.kill(*solving_children(host), signal.SIGKILL)


def test_a_lost_scheduler_is_one_line(tmp_path, collection, rng):
    with scheduler(tmp_path) as (process, address), ExitStack() as stack:
        options = [*ON_LOOPBACK, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
        host = stack.enter_context(started(*DASK, "worker", address, *options, stderr=subprocess.DEVNULL))
        command = [*GRIDPROOF, "check", collection([samples.hopeless(rng)] * 9), "--scheduler", address]
        run = stack.enter_context(started(*command, stderr=subprocess.PIPE, text=True))
        wait_until(lambda: solving_children(host))
        process.kill()
        assert run.communicate(timeout=120)[1] == f"gridproof: the scheduler at {address} was lost\n"
        assert run.returncode == 2


def test_a_scheduler_without_workers_is_an_error(address, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0.5)
    with pytest.raises(BatchError, match="no workers"):
        list(run_batch("check", [samples.rooks(2)], scheduler=address))


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch, saved):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        address, output = f"tcp://127.0.0.1:{deaf.getsockname()[1]}", saved("old results", "out.csv")
        run = cli("check", "Mudcraft(10)", "--scheduler", address, "--output", output, "--overwrite")
    assert (run.status, output.read_text()) == (2, "old results")
    assert "cannot be reached" in run.err


def test_a_missing_extra_is_named(address, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("check", "Mudcraft(10)", "--scheduler", address)
    assert (run.status, "extra 'cluster'" in run.err) == (2, True)
