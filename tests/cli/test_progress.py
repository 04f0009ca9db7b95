"""The progress line of a batch."""

import os
import pty
import sys

import pytest
import samples
from processes import GRIDPROOF, started

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests look into /proc, and need fork")


def test_progress_shows_on_a_terminal(collection, rng):
    reader, terminal = pty.openpty()
    source = collection([samples.hopeless(rng)] * 30)
    with started(*GRIDPROOF, "check", source, "--time-limit", 0.2, "--jobs", 1, stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(reader, 1000)
    os.close(reader)
    assert all(part in shown for part in (b"[#", b"/s", b"undecided"))
