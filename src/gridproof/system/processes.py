"""Worker processes that can be killed at any moment, and that never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import sleep

# Forking is quick, and spares a caller's script the `__main__` guard that spawning needs.
CAN_FORK = sys.platform == "linux"

_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_LONGEST_TIMER = 1e9  # seconds; the system refuses a timer that is much longer

_starting = Lock()  # a worker that another thread forks must not inherit this worker's end of a pipe


class WorkerProcess:
    """A child process that runs `main(pipe, *arguments)`. The other end of its pipe is `self.pipe`."""

    def __init__(self, main: Callable[..., None], *arguments: object, fork: bool) -> None:
        """Start the process. Without `fork` it is spawned, so `main` and `arguments` must be picklable."""
        context = multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
        with _starting:
            self.pipe, childs_end = context.Pipe()
            self._process = context.Process(
                target=_run_as_worker, args=[os.getpid(), main, childs_end, *arguments], daemon=True
            )
            # Until it has set its own signal handlers, a forked worker would run ours.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
            try:
                self._process.start()
            finally:
                childs_end.close()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def kill(self) -> "Exit":
        """End the process if it is still running, and say how it ended."""
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return Exit(self._process.exitcode or 0)


class Exit:
    """How a process ended."""

    def __init__(self, code: int) -> None:
        """`code` is the exit status, or the negative of the signal that ended the process."""
        self._code = code

    @property
    def was_an_error(self) -> bool:
        """Whether it exited with a status above 0. Being killed by a signal does not count."""
        return self._code > 0

    @property
    def was_by_its_timer(self) -> bool:
        """Whether it was ended by `set_kill_timer`."""
        return self._code == -signal.SIGALRM

    def __str__(self) -> str:
        if self._code >= 0:
            return f"ended with the status {self._code}"
        names = {known.value: known.name for known in signal.Signals}
        return f"was killed by signal {-self._code} ({names.get(-self._code, 'unnamed')})"


def set_kill_timer(seconds: float) -> None:
    """Have the system end this process after so many seconds, even inside a library. 0 stops the timer."""
    signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_TIMER))


def _run_as_worker(parent: int, main: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_IGN)  # a terminal sends these to all, and the parent deals with them
    for number in signal.SIGTERM, signal.SIGALRM:
        signal.signal(number, signal.SIG_DFL)  # a Python handler could not run inside a library
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    Thread(target=_exit_with_parent, args=[parent], daemon=True).start()
    main(pipe, *arguments)


def _exit_with_parent(parent: int) -> None:
    """End this process once the process with the ID `parent` has died, which gives it a new parent."""
    while os.getppid() == parent:
        sleep(0.1)
    os._exit(1)
