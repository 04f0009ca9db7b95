"""Starting, watching and interrupting processes."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import cloudpickle
import psutil

GRIDPROOF = [sys.executable, "-m", "gridproof"]
_OUT_OF_PROCESSOR_TIME = 99 if sys.platform == "win32" else -signal.SIGPROF  # an exit code

# Windows sends Ctrl-C only within a console, so this program joins the console of the given process.
_PRESS_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def started(*command, **settings):
    """Start a process in a group or a console of its own, and kill it when the block ends."""
    if sys.platform == "win32":
        settings = {"creationflags": subprocess.CREATE_NO_WINDOW, **settings}
    settings = {"stdout": subprocess.DEVNULL, "start_new_session": True, **settings}
    with subprocess.Popen(list(map(str, command)), **settings) as process:
        try:
            yield process
        finally:
            process.kill()


def press_ctrl_c(process):
    """Interrupt a process from `started`, as a terminal does it: together with its workers."""
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)


def descendants_of(pid):
    """Return the ids of a process's children, of their children, and so on."""
    with suppress(psutil.NoSuchProcess):
        return [child.pid for child in psutil.Process(pid).children(recursive=True)]
    return []


def spawned_by(pid):
    """Return the ids of the processes that multiprocessing has spawned under a process."""
    spawned = []
    for child in descendants_of(pid):
        with suppress(psutil.Error, OSError):  # it is starting, or has just ended
            if "spawn_main" in " ".join(psutil.Process(child).cmdline()):
                spawned.append(child)
    return spawned


def workers_of(pid):
    """Return the ids of the workers of a process's batch. On Windows, a console is a child process too."""
    return descendants_of(pid) if sys.platform == "linux" else spawned_by(pid)


def is_running(pid):
    """Tell whether a process exists and is not a zombie."""
    with suppress(psutil.NoSuchProcess):
        return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def kill(pid):
    """Kill a process, and tell whether it was still there."""
    with suppress(psutil.Error):
        psutil.Process(pid).kill()
        return True
    return False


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
    """Call a function in another process, and return its value.

    The process is killed after `cpu_seconds` of processor time, even inside a C++ library. So work that never
    stops fails its test and does not hang it, and a busy machine makes no difference.
    """
    if sys.platform == "linux":
        context = multiprocessing.get_context("fork")
    else:
        context, function = multiprocessing.get_context("spawn"), cloudpickle.dumps(function)
    our_end, childs_end = context.Pipe(duplex=False)
    child = context.Process(target=_call_and_reply, args=[function, cpu_seconds, childs_end])
    with our_end:
        with childs_end:
            child.start()
        with suppress(EOFError, BrokenPipeError):  # the exit code says why there is no value
            value = our_end.recv()
    child.join()
    if child.exitcode == _OUT_OF_PROCESSOR_TIME:
        raise NeverReturned(f"it was still at work after {cpu_seconds} s of processor time")
    assert child.exitcode == 0, f"the child ended with the exit code {child.exitcode}"
    return value


def _call_and_reply(function, cpu_seconds, pipe):
    if isinstance(function, bytes):
        function = pickle.loads(function)
    if sys.platform == "win32":  # it has no timer of processor time
        threading.Thread(target=_exit_at, args=[time.process_time() + cpu_seconds], daemon=True).start()
    else:
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    pipe.send(function())


def _exit_at(processor_time):
    while time.process_time() < processor_time:
        time.sleep(0.1)
    os._exit(_OUT_OF_PROCESSOR_TIME)


def is_stopped_by_ctrl_c(work, cpu_seconds):
    """Call `work`, send this process SIGINT after so much processor time, and tell whether that ended it."""
    time_to_interrupt = time.process_time() + cpu_seconds

    def interrupt():
        wait_until(lambda: time.process_time() > time_to_interrupt)
        if sys.platform == "win32":  # there, Ctrl-C too calls the handler in a second thread
            signal.raise_signal(signal.SIGINT)
        else:
            os.kill(os.getpid(), signal.SIGINT)

    try:
        threading.Thread(target=interrupt, daemon=True).start()
        work()
    except KeyboardInterrupt:
        return True
    return False
