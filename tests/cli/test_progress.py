"""The progress line of a batch."""

import os

import samples
from processes import GRIDPROOF, started
from systems import needs_a_pseudo_terminal


@needs_a_pseudo_terminal
def test_progress_shows_on_a_terminal(collection, rng):
    reader, terminal = os.openpty()
    source = collection([samples.hopeless(rng)] * 30)
    with started(*GRIDPROOF, "check", source, "--time-limit", 0.2, "--jobs", 1, stderr=terminal):
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(reader, 1000)
    os.close(reader)
    assert all(part in shown for part in (b"[#", b"/s", b"undecided"))
