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

from gridproof.cli import main

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def rng(request):
    """Seeded by the test's name, so each test and each parameter has its own fixed stream."""
    return random.Random(request.node.name)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs the command line in this process, from the project's root."""
    monkeypatch.chdir(ROOT)

    def run(*arguments):
        return Run(main([str(argument) for argument in arguments]), *capfd.readouterr())

    return run


@pytest.fixture
def scratch_folder(cli, monkeypatch, tmp_path):
    """Runs commands in an empty folder, with the example puzzles at hand."""
    for name in "puzzles", "docs":
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def server():
    """A running `gridproof serve`: its process, with its `address`."""
    with started(
        *GRIDPROOF, "serve", "--port", 0, "--time-limit", 30, stdout=subprocess.PIPE, text=True
    ) as process:
        process.address = re.search(r"http://\S+", process.stdout.readline())[0]
        yield process


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("GRIDPROOF_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("no Chromium is on PATH or named in GRIDPROOF_BROWSER, so the pages are not tested")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def device():
    """Settings for the browser. A test may override it."""
    return {}


@pytest.fixture
def tab(browser, device):
    """A fresh tab. Any error of a script, or any request to another host, fails the test."""
    troubles = []
    with browser.new_context(**device) as context:
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on(
            "request", lambda r: re.match(r"https?://(?!127\.0\.0\.1:)", r.url) and troubles.append(r.url)
        )
        yield context.new_page()
    assert troubles == []


@pytest.fixture
def page(tab, server):
    tab.goto(server.address)
    tab.wait_for_selector("#verdict[data-verdict=unique]")
    return tab


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(content, name="puzzle.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def collection(saved):
    """Writes puzzles to a JSON Lines file, and gives its path."""
    return lambda puzzles: saved("".join(json.dumps(p.data()) + "\n" for p in puzzles), "puzzles.jsonl")
