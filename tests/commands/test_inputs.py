"""Reading the sources: it is under the limits, and a puzzle that was not read to its end is undecided."""

import json
import os
import subprocess
from contextlib import suppress
from subprocess import PIPE

import pytest
from processes import GRIDPROOF, started
from systems import needs_links

import gridproof
from gridproof.formats import native

pytestmark = pytest.mark.usefixtures("scratch_folder")

SLOW = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]], "name": "slow"}\n'
QUICK = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n'
ONE_CELL = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n'


@pytest.fixture(autouse=True)
def slow_reader(monkeypatch):
    """Make the reading of SLOW endless."""
    puzzle_from = native.puzzle_from

    def read(record):
        while record.get("name") == "slow":
            pass
        return puzzle_from(record)

    monkeypatch.setattr(native, "puzzle_from", read)


@pytest.mark.parametrize(
    "command",
    [
        "check slow.json",
        "solve slow.json --to non",
        "count slow.json",
        "check slow.json --answer #",
        "check Mudcraft(1) --start slow.json",
        "convert slow.json out.non",
        "explain slow.json",
        "repair slow.json",
        "repair slow.json slow.json --output out",
        "render slow.json out.svg",
        "render slow.json out.pdf",
        "prove slow.json --output out",
    ],
)
def test_every_command_keeps_its_limit_while_it_reads(cli, saved, command):
    saved(SLOW, "slow.json")
    run = cli(*command.split(), "--time-limit", 0.05)
    assert run.status == 3
    assert "time limit" in run.out + run.err


def test_the_puzzles_after_one_that_could_not_be_read_in_time_are_still_answered(cli, saved):
    source = saved(QUICK + SLOW + QUICK, "three.jsonl")
    records = cli("check", source, "--json", "--time-limit", 0.3).records
    results = gridproof.run_batch("check", [source], time_limit=0.3, jobs=1)
    expected = [("unique", None), ("undecided", "time"), ("unique", None)]
    assert [(record["verdict"], record["cause"]) for record in records] == expected
    assert [(result.verdict, result.cause) for result in results] == expected


def test_resuming_tries_again_what_could_not_be_read_in_time(cli, saved, monkeypatch):
    source = saved(QUICK + SLOW, "two.jsonl")
    assert cli("check", source, "--output", "r.jsonl", "--time-limit", 0.2).status == 3
    monkeypatch.undo()
    results = source.parent / "r.jsonl"
    assert cli("check", source, "--output", results, "--resume").status == 0
    assert [json.loads(line)["verdict"] for line in results.read_text().splitlines()] == ["unique"] * 2


@pytest.mark.parametrize("command", ["check - --json", "solve - --to jsonl", "convert - - --to jsonl"])
def test_an_endless_input_is_given_up_when_nobody_reads_the_output(command):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdin": PIPE, "stdout": writer, "stderr": subprocess.DEVNULL, "bufsize": 0}
    with started(*GRIDPROOF, *command.split(), **streams) as run:
        os.close(writer)
        with suppress(OSError):  # the pipe is broken
            for _ in range(100_000):  # only keeps a broken test from hanging
                run.stdin.write(QUICK.encode() * 100)
        assert run.wait(timeout=60) == 3


def test_a_byte_that_cannot_be_decoded_in_a_pipe_gets_a_warning():
    lines = QUICK.encode() + QUICK.encode().replace(b"{", b'{"name": "Caf\xe9", ')
    command = [*GRIDPROOF, "check", "-", "--json", "--format", "jsonl"]
    records = map(json.loads, subprocess.check_output(command, input=lines).splitlines())
    assert [len(record["warnings"]) for record in records] == [0, 1]


@needs_links
def test_a_loop_of_links_is_one_invalid_record(cli, saved):
    folder = saved(ONE_CELL, "d/z.json").parent
    (folder / "loop").symlink_to("loop")
    assert [record["verdict"] for record in cli("check", folder, "--json").records] == ["invalid", "unique"]
