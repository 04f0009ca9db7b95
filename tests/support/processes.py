"""Starting and watching processes."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

GRIDPROOF = [sys.executable, "-m", "gridproof"]


@contextmanager
def started(*command, **settings):
    """A process in a group of its own, which is killed at the end."""
    settings = {"stdout": subprocess.DEVNULL, "start_new_session": True, **settings}
    with subprocess.Popen(list(map(str, command)), **settings) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGKILL)


def children_of(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, listing.read_text().split())
    return found


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def wait_until(condition):
    """The minute only keeps a broken test from hanging."""
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")
