"""A file is written as a draft and then put in place, so an interruption leaves no half of one."""

import os
import pkgutil
import signal
import subprocess
from subprocess import PIPE
from threading import Timer

import pytest
from processes import GRIDPROOF, press_ctrl_c, started, wait_until
from systems import needs_unix_files, needs_unix_signals, needs_windows

from gridproof.system.files import draft_of

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("step", ["pathlib.Path.mkdir", "os.replace", "shutil.rmtree"])
@pytest.mark.parametrize("has_run", [False, True])
def test_ctrl_c_at_any_step_leaves_no_draft_and_no_half_folder(monkeypatch, tmp_path, step, has_run):
    folder = tmp_path / "out"
    (folder / "whole").mkdir(parents=True)
    original = pkgutil.resolve_name(step)

    def interrupted(path, *arguments, **settings):
        if ".gridproof-" not in str(path):
            return original(path, *arguments, **settings)
        monkeypatch.setattr(step, original)
        if has_run:
            original(path, *arguments, **settings)
        raise KeyboardInterrupt

    def write():
        with draft_of(folder / "whole") as draft:
            os.mkdir(draft)
            for name in "a", "b":
                (draft / name).write_text(name)

    monkeypatch.setattr(step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        write()
    assert os.listdir(folder) == ["whole"]
    assert sorted(os.listdir(folder / "whole")) in ([], ["a", "b"])


def status_of_a_stopped_writer(folder, stop, **settings):
    """Call `stop` with a process that is in the middle of a file, and see that nothing is left of that."""
    folder.mkdir()
    command = [*GRIDPROOF, "convert", "Mudcraft(1)", folder / "big.cnf", "--steps", 10**6]
    with started(*command, stderr=PIPE, **settings) as run:
        wait_until(lambda: any(folder.glob("*/big.cnf")))
        stop(run)
        status = run.wait()
    assert not list(folder.iterdir())
    return status


def test_ctrl_c_leaves_no_draft(tmp_path):
    assert status_of_a_stopped_writer(tmp_path / "out", press_ctrl_c) == 130


@needs_unix_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(tmp_path, name):
    def heed_hangups():  # under nohup the command would inherit that they are ignored
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    number = signal.Signals[name]
    out = tmp_path / "out"
    assert (
        status_of_a_stopped_writer(out, lambda run: run.send_signal(number), preexec_fn=heed_hangups)
        == -number
    )


@needs_windows
def test_ctrl_break_leaves_no_draft(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(
        "gridproof.commands.convert.run_limited", lambda *_: signal.raise_signal(signal.SIGBREAK)
    )
    with pytest.raises(SystemExit, match="149"):
        cli("convert", "Mudcraft(1)", "out/a.json")
    assert not list((tmp_path / "out").iterdir())


def test_a_file_is_replaced_although_it_is_read_for_a_moment(saved):
    path = saved("old")
    with open(path, "rb") as reader, draft_of(path) as draft:
        draft.write_bytes(b"new")
        Timer(0.1, reader.close).start()
        # The draft is put in place before the `with` closes the reader.
    assert path.read_bytes() == b"new"


def test_the_null_device_can_be_written_to(cli):
    assert cli("convert", "Mudcraft(1)", os.devnull, "--to", "json").status == 0
    assert subprocess.call([*GRIDPROOF, "solve", "--help"], stdout=subprocess.DEVNULL) == 0


@needs_unix_files
def test_what_is_written_to_keeps_its_past(cli, saved):
    """A log keeps its earlier lines, and a file its permissions."""
    log = saved("hello\n", "log")
    command = [*GRIDPROOF, "convert", "Mudcraft(1)", "/dev/stdout", "--to", "jsonl"]
    with open(log, "a") as file:
        subprocess.check_call(command, stdout=file)
    assert log.read_text().startswith("hello\n{")

    private = saved("old", "private.json")
    private.chmod(0o600)
    cli("convert", "Mudcraft(1)", private)
    assert private.stat().st_mode & 0o777 == 0o600


def test_the_working_directory_keeps_its_identity(cli, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    assert cli("prove", "Mudcraft(10)", "--output", ".").status == 0
    assert cli("verify", ".").status == 0
