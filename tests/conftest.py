"""The fixtures that tests in any folder may use. Helpers that are not fixtures are in support/."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
from typing import NamedTuple

import pytest
from oracles import ROOT
from processes import GRIDPROOF, started
from systems import CAN_LINK

from gridproof.cli import main

pytest_plugins = ["kernel_marks"]

ALL_CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
FOLDERS_ABOUT_SEVERAL_CORES = ("batch", "cli", "commands", "project", "results", "system")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """In a parallel run, keep each test process on a core of its own, unless the test is about several.

    The solvers' threads and the browser's processes wake each other very often, and that takes several times
    as long across busy cores.
    """
    worker = os.environ.get("PYTEST_XDIST_WORKER")  # "gw0", "gw1" and so on
    if not (worker and ALL_CORES):
        return
    if item.path.parent.name in FOLDERS_ABOUT_SEVERAL_CORES or "on_workers" in item.fixturenames:
        os.sched_setaffinity(0, ALL_CORES)
    else:
        os.sched_setaffinity(0, [ALL_CORES[int(worker.removeprefix("gw")) % len(ALL_CORES)]])


@pytest.fixture(autouse=True)
def usual_ctrl_c():
    """Begin each test with Python's own handler of SIGINT.

    A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that. A test
    that runs CP-SAT by itself leaves the system's default behind, which ends the process at once.
    """
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def rng(request):
    """A random generator seeded by the test's name, so each test and parameter has its own fixed stream."""
    return random.Random(request.node.name)


class Run(NamedTuple):
    """The exit status, standard output and standard error of one command."""

    status: int
    out: str
    err: str

    @property
    def records(self):
        """The output of --json, parsed."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capfd, monkeypatch):
    """A function that runs the command line in this process, from the project's root, and returns a Run."""
    monkeypatch.chdir(ROOT)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Run(status, *capfd.readouterr())

    return run


@pytest.fixture
def scratch_folder(cli, monkeypatch, tmp_path):
    """Run commands in a fresh folder, which has the example puzzles and the docs."""
    for name in "puzzles", "docs":
        if CAN_LINK:
            (tmp_path / name).symlink_to(ROOT / name)
        else:
            shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_workers(monkeypatch):
    """Send even a short batch to workers. A negative time is up at once, even on a coarse clock."""
    monkeypatch.setattr("gridproof.batch.runner.SECONDS_TO_START_WORKERS", -1)


@pytest.fixture
def saved(tmp_path):
    """A function that writes text or bytes to a file, and returns its path."""

    def save(content, name="puzzle.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def collection(saved):
    """A function that writes puzzles to a JSON Lines file, always the same one, and returns its path."""

    def save(puzzles):
        lines = [json.dumps(puzzle.data()) + "\n" for puzzle in puzzles]
        return saved("".join(lines), "puzzles.jsonl")

    return save


@pytest.fixture(scope="session")
def server():
    """The process of a running `gridproof serve`, with its URL in the attribute `address`."""
    command = [*GRIDPROOF, "serve", "--port", 0, "--time-limit", 30]
    with started(*command, stdout=subprocess.PIPE, text=True) as process:
        process.address = re.search(r"http://\S+", process.stdout.readline())[0]
        yield process


@pytest.fixture(scope="module")
def browser():
    """A headless Chromium. It ends with each module, since Playwright occupies this thread's event loop."""
    # The headless shell comes first, since it opens a tab with much less work than the whole browser.
    usual_names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ["GRIDPROOF_BROWSER"]] if "GRIDPROOF_BROWSER" in os.environ else usual_names
    programs = [program for program in map(shutil.which, names) if program]
    if not programs:
        pytest.skip("no Chromium is on PATH or named in GRIDPROOF_BROWSER, so the pages are not tested")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        # Without a graphics card, Chromium would spend much of its time emulating one.
        switches = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=programs[0], args=switches)


@pytest.fixture
def device():
    """Settings for the browser. A test may override them."""
    return {}


@pytest.fixture
def tab(browser, device):
    """A fresh tab. Any error of a script, or any request to another host, fails the test."""
    script_errors = []
    urls = []
    with browser.new_context(**device) as context:
        context.on("weberror", lambda error: script_errors.append(error.error))
        context.on("request", lambda request: urls.append(request.url))
        yield context.new_page()
    assert script_errors == []
    assert [url for url in urls if re.match(r"https?://(?!127\.0\.0\.1:)", url)] == []


@pytest.fixture
def page(tab, server):
    """A tab that shows the page, once its first puzzle has been checked."""
    tab.goto(server.address)
    tab.wait_for_selector("#verdict[data-verdict=unique]")
    return tab
