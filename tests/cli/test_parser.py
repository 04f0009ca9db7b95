"""The examples in each command's --help."""

import shlex
import subprocess

import pytest
from processes import GRIDPROOF

from gridproof.cli.parser import COMMANDS


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize("command", ["", *(name for name in COMMANDS if name != "serve")])
def test_help_has_examples_that_run(cli, command):
    text = subprocess.check_output([*GRIDPROOF, *command.split(), "--help"], text=True)
    examples = [shlex.split(line)[1:] for line in text.splitlines() if line.startswith("  gridproof ")]
    assert examples
    assert all(cli(*example).status in (0, 1) for example in examples)
