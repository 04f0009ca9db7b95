import json
import random
from typing import NamedTuple

import pytest
from oracles import ROOT

from gridproof.cli import main
from gridproof.formats.native import data_of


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
    (tmp_path / "puzzles").symlink_to(ROOT / "puzzles")
    monkeypatch.chdir(tmp_path)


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
    return lambda puzzles: saved("".join(json.dumps(data_of(p)) + "\n" for p in puzzles), "puzzles.jsonl")
