"""A file is written as a draft and then put in place, so an interruption leaves no half of one."""

import os
import pkgutil
import signal
import subprocess
from subprocess import PIPE

import pytest
from processes import GRIDPROOF, started, wait_until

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


@pytest.mark.parametrize(
    ("signal_number", "status"),
    [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP), (signal.SIGINT, 130)],
)
def test_a_signal_leaves_no_draft(tmp_path, signal_number, status):
    def heed_hangups():  # under nohup the command would inherit that they are ignored
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    folder = tmp_path / "out"
    folder.mkdir()
    command = [*GRIDPROOF, "convert", "Mudcraft(1)", folder / "big.cnf", "--steps", 10**6]
    with started(*command, stderr=PIPE, preexec_fn=heed_hangups) as run:
        wait_until(lambda: any(folder.glob("*/big.cnf")))
        run.send_signal(signal_number)
        assert run.wait() == status
    assert not list(folder.iterdir())


def test_what_is_written_to_keeps_its_past(cli, saved, tmp_path, monkeypatch):
    """A log keeps its earlier lines, a file its permissions, and the working directory its identity."""
    log = saved("hello\n", "log")
    command = [*GRIDPROOF, "convert", "Mudcraft(1)", "/dev/stdout", "--to", "jsonl"]
    with open(log, "a") as file:
        subprocess.check_call(command, stdout=file)
    assert log.read_text().startswith("hello\n{")

    private = saved("old", "private.json")
    private.chmod(0o600)
    cli("convert", "Mudcraft(1)", private)
    assert private.stat().st_mode & 0o777 == 0o600

    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    assert cli("prove", "Mudcraft(10)", "--output", ".").status == 0
    assert cli("verify", ".").status == 0
