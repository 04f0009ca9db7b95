"""Starting, watching and interrupting processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

GRIDPROOF = [sys.executable, "-m", "gridproof"]


@contextmanager
def started(*command, **settings):
    """Start a process in a group of its own, and kill it when the block ends."""
    settings = {"stdout": subprocess.DEVNULL, "start_new_session": True, **settings}
    with subprocess.Popen(list(map(str, command)), **settings) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGKILL)


def children_of(pid):
    """Return the ids of a process's children."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has just ended
            children += map(int, listing.read_text().split())
    return children


def is_running(pid):
    """Tell whether a process exists and is not a zombie."""
    try:
        status = Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False
    state = status.rpartition(")")[2].split()[0]
    return state != "Z"


def wait_until(condition):
    """Wait until `condition()` is true. Fail after a minute or more, so that a broken test does not hang."""
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def spin(*ignored):
    """Work without end, and never look at a limit."""
    while True:
        pass


class NeverReturned(AssertionError):
    """The function given to `call_in_child` used up its processor time."""


def call_in_child(function, cpu_seconds=60):
    """Call a function in a forked process, and return its value.

    The system kills the process after `cpu_seconds` of processor time, even inside a C++ library. So work
    that never stops fails its test and does not hang it, and a busy machine makes no difference.
    """
    context = multiprocessing.get_context("fork")
    our_end, childs_end = context.Pipe(duplex=False)

    def call_and_reply():
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        childs_end.send(function())

    child = context.Process(target=call_and_reply)
    with our_end:
        with childs_end:
            child.start()
        with suppress(EOFError):  # the exit code says why there is no value
            value = our_end.recv()
    child.join()
    if child.exitcode == -signal.SIGPROF:
        raise NeverReturned(f"it was still at work after {cpu_seconds} s of processor time")
    assert child.exitcode == 0, f"the child ended with the exit code {child.exitcode}"
    return value


def is_stopped_by_ctrl_c(work, cpu_seconds):
    """Call `work`, send this process SIGINT after so much processor time, and tell whether that ended it."""
    time_to_interrupt = time.process_time() + cpu_seconds

    def interrupt():
        wait_until(lambda: time.process_time() > time_to_interrupt)
        os.kill(os.getpid(), signal.SIGINT)

    try:
        threading.Thread(target=interrupt, daemon=True).start()
        work()
    except KeyboardInterrupt:
        return True
    return False
