"""A closed pipe costs no file and changes no exit status, and an open one is answered line by line."""

import json
import os
import subprocess
import sys
from subprocess import PIPE

import pytest
from oracles import ROOT
from processes import GRIDPROOF, started
from systems import ON_WINDOWS

from gridproof import load

pytestmark = pytest.mark.usefixtures("scratch_folder")

ONE_CELL = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n'
AMBIGUOUS = '{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}\n'
HEART = "puzzles/nonograms/heart.non"


def status_without_reader(*arguments, unbuffered=""):
    """Run a command whose output and errors go to a closed pipe, and return its exit status."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        return subprocess.call([*GRIDPROOF, *map(str, arguments)], stdout=pipe, stderr=pipe, env=environment)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.needs_kernel
def test_a_closed_pipe_lowers_no_status_and_stops_no_file(saved, tmp_path, unbuffered):
    many = saved(ONE_CELL * 2000 + AMBIGUOUS, "many.jsonl")
    assert status_without_reader("check", many, unbuffered=unbuffered) == 1
    assert status_without_reader("check", many, "--json", "--output", "r.jsonl", unbuffered=unbuffered) == 1
    assert len((tmp_path / "r.jsonl").read_text().splitlines()) == 2001
    assert status_without_reader("generate", "--output", "p.non", unbuffered=unbuffered) == 0
    assert status_without_reader("repair", AMBIGUOUS, "--output", "q.non", unbuffered=unbuffered) == 0
    assert len([*load("p.non"), *load("q.non")]) == 2
    assert status_without_reader("verify", tmp_path, unbuffered=unbuffered) == 1
    assert status_without_reader("check", "missing.non", unbuffered=unbuffered) == 2


@pytest.mark.needs_kernel
def test_generate_stops_when_nobody_takes_its_puzzles():
    assert status_without_reader("generate", "--count", 10**9) == 0


@pytest.mark.parametrize("options", [["--jobs", 1], ["--jobs", 2], ["--engine", "sat", "--time-limit", 60]])
def test_a_program_can_write_one_puzzle_and_read_its_record(options):
    exchanges = [
        ("[]\n", "invalid"),
        (ONE_CELL, "unique"),
        ('{"kind": \n', "invalid"),
        (AMBIGUOUS + "\n", "multiple"),
    ]
    command = [*GRIDPROOF, "check", "-", "--json", "--format", "jsonl", *options]
    with started(*command, stdin=PIPE, stdout=PIPE, stderr=subprocess.DEVNULL, text=True, bufsize=1) as run:
        for lines, verdict in [*exchanges, *exchanges[1::2], (ONE_CELL * 5, "unique")]:
            run.stdin.write(lines)
            for _ in lines.strip().split("\n"):
                assert json.loads(run.stdout.readline())["verdict"] == verdict
        run.stdin.close()
        assert (run.stdout.read(), run.wait()) == ("", 2)


def test_closed_streams_stop_nothing(tmp_path):
    command = [*GRIDPROOF, "check", AMBIGUOUS, "--output", "r.jsonl"]
    if ON_WINDOWS:  # pythonw has no console, and so no streams
        command[0] = os.path.join(os.path.dirname(sys.executable), "pythonw.exe")
        assert subprocess.call(command) == 1
    else:
        assert subprocess.call(command, preexec_fn=lambda: os.closerange(1, 3)) == 1
    assert json.loads((tmp_path / "r.jsonl").read_text())["verdict"] == "multiple"


def test_a_closed_pipe_is_no_error(saved):
    many = saved('{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n' * 5000)
    with subprocess.Popen(
        [*GRIDPROOF, "check", many], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_standard_input():
    done = subprocess.run([*GRIDPROOF, "check", "-"], input=(ROOT / HEART).read_bytes(), capture_output=True)
    assert done.stdout.startswith(b"- (Heart): unique")


def test_redirected_output_is_utf_8_with_line_feeds(saved, tmp_path):
    puzzle = saved(ONE_CELL.replace("{", '{"name": "Żółw 亀", '), "a.json")
    command = [*GRIDPROOF, "check", puzzle.name]
    with open(tmp_path / "log", "wb") as log:
        subprocess.check_call(command, stdout=log)
    for output in subprocess.check_output(command), (tmp_path / "log").read_bytes():
        assert output.startswith("a.json (Żółw 亀): unique".encode())
        assert b"\r" not in output
