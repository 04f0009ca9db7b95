"""Pipes, signals and slips of the hand cost no file, and change no exit status."""

import json
import os
import signal
import subprocess
from subprocess import PIPE

import pytest
import samples
from processes import GRIDPROOF, started, wait_until

from gridproof import MudcraftPuzzle, load, save

pytestmark = pytest.mark.usefixtures("scratch_folder")
ONE_CELL = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}\n'
AMBIGUOUS = '{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}\n'


def unread(*arguments, unbuffered=""):
    """The exit status of a command whose output and errors nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        return subprocess.call([*GRIDPROOF, *map(str, arguments)], stdout=pipe, stderr=pipe, env=environment)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_lowers_no_status_and_stops_no_file(saved, tmp_path, unbuffered):
    many = saved(ONE_CELL * 2000 + AMBIGUOUS, "many.jsonl")
    assert unread("check", many, unbuffered=unbuffered) == 1
    assert unread("check", many, "--json", "--output", "r.jsonl", unbuffered=unbuffered) == 1
    assert len((tmp_path / "r.jsonl").read_text().splitlines()) == 2001
    assert unread("generate", "--output", "p.non", unbuffered=unbuffered) == 0
    assert unread("repair", AMBIGUOUS, "--output", "q.non", unbuffered=unbuffered) == 0
    assert len([*load("p.non"), *load("q.non")]) == 2
    assert unread("verify", tmp_path, unbuffered=unbuffered) == 1
    assert unread("check", "missing.non", unbuffered=unbuffered) == 2


def test_generate_stops_when_nobody_takes_its_puzzles():
    assert unread("generate", "--count", 10**9) == 0


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("all.jsonl", "convert d d/all.jsonl"),
        ("all.jsonl", "check d --output d/all.jsonl --overwrite"),
        ("all.jsonl", "check d --output d/all.jsonl --resume"),
        ("all.jsonl", "repair d --output d/all.jsonl"),
        ("all.jsonl", "convert d link.jsonl"),
        ("h.png", "render d d/h.png"),
        ("h.png", "generate --from d/h.png --output d/h.png"),
    ],
)
def test_no_command_replaces_a_puzzle_that_it_reads(cli, tmp_path, name, command):
    save(samples.rooks(1), path := tmp_path / "d" / name)
    (tmp_path / "link.jsonl").symlink_to(path)
    before, run = path.read_bytes(), cli(*command.split())
    assert (run.status, path.read_bytes()) == (2, before)
    assert "does not overwrite its input" in run.err


def test_the_start_map_is_an_input_too(cli):
    save(MudcraftPuzzle(target=[1]), "start.json")
    assert cli("convert", "Mudcraft(2)", "start.json", "--start", "start.json").status == 2


@pytest.mark.parametrize("command", ["check d --overwrite --output d/r.csv", "render d d/out.svg"])
def test_earlier_output_in_the_folder_may_be_replaced(cli, saved, command):
    saved(ONE_CELL, "d/one.json")
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("how", [["--overwrite"], ["--resume", "--prune"]])
@pytest.mark.parametrize("sources", [["nosuch"], ["Mudcraft(1)", "nosuch"], ["empty"]])
def test_a_mistyped_source_leaves_the_old_results(cli, tmp_path, sources, how):
    (tmp_path / "empty").mkdir()
    cli("check", "Mudcraft(10)", "--output", output := tmp_path / "r.csv")
    before, run = output.read_bytes(), cli("check", *sources, "--output", output, *how)
    assert (run.status, output.read_bytes()) == (2, before)
    assert sources[-1] in run.err


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_no_draft(tmp_path, number):
    (folder := tmp_path / "out").mkdir()
    command = [*GRIDPROOF, "convert", "Mudcraft(1)", folder / "big.cnf", "--steps", 10**6]
    with started(
        *command, stderr=PIPE, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as run:
        wait_until(lambda: any(folder.glob("*/big.cnf")))
        run.send_signal(number)
        assert run.wait() == (130 if number == signal.SIGINT else -number)
    assert not list(folder.iterdir())


def test_a_loop_of_links_is_one_invalid_record(cli, saved):
    folder = saved(ONE_CELL, "d/z.json").parent
    (folder / "loop").symlink_to("loop")
    assert [record["verdict"] for record in cli("check", folder, "--json").records] == ["invalid", "unique"]


@pytest.mark.parametrize("options", [["--jobs", 1], ["--jobs", 2], ["--engine", "sat", "--time-limit", 60]])
def test_a_program_can_write_one_puzzle_and_read_its_record(options):
    talk = [
        ("[]\n", "invalid"),
        (ONE_CELL, "unique"),
        ('{"kind": \n', "invalid"),
        (AMBIGUOUS + "\n", "multiple"),
    ]
    command = [*GRIDPROOF, "check", "-", "--json", "--format", "jsonl", *options]
    with started(*command, stdin=PIPE, stdout=PIPE, stderr=subprocess.DEVNULL, text=True, bufsize=1) as run:
        for lines, verdict in [*talk, *talk[1::2], (ONE_CELL * 5, "unique")]:
            run.stdin.write(lines)
            for _ in lines.strip().split("\n"):
                assert json.loads(run.stdout.readline())["verdict"] == verdict
        run.stdin.close()
        assert (run.stdout.read(), run.wait()) == ("", 2)


def test_a_source_that_is_no_puzzle_leaves_the_old_results(cli, saved, tmp_path):
    cli("check", "Mudcraft(10)", "--output", output := tmp_path / "r.csv")
    before = output.read_bytes()
    assert (
        cli("check", saved("Some words, and more.\n", "README"), "--output", output, "--overwrite").status
        == 2
    )
    command = [*GRIDPROOF, "check", "-", "--output", output, "--resume", "--prune"]
    assert subprocess.run(command, input=b"", capture_output=True).returncode == 2
    assert output.read_bytes() == before


def test_what_is_written_to_keeps_its_past(cli, saved, tmp_path, monkeypatch):
    with open(log := saved("hello\n", "log"), "a") as file:
        subprocess.check_call(
            [*GRIDPROOF, "convert", "Mudcraft(1)", "/dev/stdout", "--to", "jsonl"], stdout=file
        )
    assert log.read_text().startswith("hello\n{")
    (private := saved("old", "private.json")).chmod(0o600)
    cli("convert", "Mudcraft(1)", private)
    assert private.stat().st_mode & 0o777 == 0o600
    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    assert [cli("prove", "Mudcraft(10)", "--output", ".").status, cli("verify", ".").status] == [0, 0]


def test_closed_streams_stop_nothing(tmp_path):
    command = [*GRIDPROOF, "check", AMBIGUOUS, "--output", "r.jsonl"]
    assert subprocess.call(command, preexec_fn=lambda: os.closerange(1, 3)) == 1
    assert json.loads((tmp_path / "r.jsonl").read_text())["verdict"] == "multiple"
