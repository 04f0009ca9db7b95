"""run.py shows a step of the set-up in one line, and its log only if it fails."""

import importlib.util
import sys

import pytest
from oracles import ROOT


@pytest.fixture
def run_py(tmp_path):
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.LOG = tmp_path / "build" / "set-up.log"
    return module


def test_a_step_that_succeeds_takes_one_line(run_py, capfd):
    run_py.run_step("Trying", [sys.executable, "-c", "print('chatter')"], "It broke.")
    out, err = capfd.readouterr()
    (line,) = (out + err).splitlines()
    assert line.startswith("Trying ... done")


def test_a_step_that_fails_shows_its_log(run_py, capfd):
    with pytest.raises(SystemExit, match="It broke"):
        run_py.run_step("Trying", [sys.executable, "-c", "raise SystemExit('the cause')"], "It broke.")
    assert "the cause" in capfd.readouterr().err
