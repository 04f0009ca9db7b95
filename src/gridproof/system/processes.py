"""Worker processes that can be killed at any moment, and that never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import sleep
from typing import Any, cast

# Forking is quick, and spares a caller's script the `__main__` guard that spawning needs.
CAN_FORK = sys.platform == "linux"

MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # Windows can wait for only so many pipes

_starting = Lock()  # a worker that another thread forks must not inherit this worker's end of a pipe


class WorkerProcess:
    """A child process that runs `main(pipe, *arguments)`. The other end of its pipe is `self.pipe`."""

    def __init__(self, main: Callable[..., None], *arguments: object, fork: bool) -> None:
        """Start the process. Without `fork` it is spawned, so `main` and `arguments` must be picklable."""
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        with _starting:
            our_end, childs_end = context.Pipe()
            self.pipe = cast(Connection, our_end)
            self._process = context.Process(
                target=_run_as_worker,
                args=[os.getpid(), main, _for_the_child(childs_end), *arguments],
                daemon=True,
            )
            with _shielding_a_new_process(), childs_end:
                self._process.start()

    def kill(self, after_seconds: float = 0) -> "Exit":
        """End the process, unless it ends by itself within so many seconds, and say how it ended."""
        self._process.join(after_seconds)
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
        """Whether it gave up by itself. Being killed does not count."""
        if sys.platform == "win32":  # a killed process has a status too, and Python's own for an error is 1
            return self._code == 1
        return self._code > 0

    @property
    def was_by_its_timer(self) -> bool:
        """Whether it ended as `set_kill_timer` ends it."""
        return self._code == _CODE_OF_THE_TIMER

    def __str__(self) -> str:
        if self._code >= 2**31:  # Windows' codes for crashes are known in hexadecimal
            return f"ended with the status {self._code:#x}"
        if self._code >= 0:
            return f"ended with the status {self._code}"
        names = {known.value: known.name for known in signal.Signals}
        return f"was killed by signal {-self._code} ({names.get(-self._code, 'unnamed')})"


def _run_as_worker(parent: int, main: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    _leave_signals_to_the_parent()
    Thread(target=_exit_with_parent, args=[parent], daemon=True).start()
    main(pipe, *arguments)


def _exit_with_parent(parent: int) -> None:
    """End this process once the process with the ID `parent` has died."""
    if sys.platform == "win32":
        cast(multiprocessing.Process, multiprocessing.parent_process()).join()
    else:
        while os.getppid() == parent:  # an orphan gets a new parent
            sleep(0.1)
    os._exit(1)


if sys.platform == "win32":
    import faulthandler
    from functools import cache
    from multiprocessing.connection import PipeConnection
    from multiprocessing.context import get_spawning_popen

    from gridproof.system.windows import ignoring_ctrl_c as _shielding_a_new_process

    _CODE_OF_THE_TIMER = 1
    _LONGEST_TIMER = 4e6  # seconds; Windows counts milliseconds in 32 bits

    def set_kill_timer(seconds: float) -> None:
        """End this process after so many seconds, even inside a library. 0 stops the timer."""
        if 0 < seconds < _LONGEST_TIMER:  # this timer is a thread in C, which does not need the GIL
            faulthandler.dump_traceback_later(seconds, file=_nowhere(), exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()

    @cache
    def _nowhere() -> int:
        return os.open(os.devnull, os.O_WRONLY)

    class _HandedOver:
        """A pipe's end that is put into the child as that is spawned.

        Left to itself, multiprocessing keeps a copy open until the child fetches it. If the child died before
        that, its pipe would never end.
        """

        def __init__(self, end: PipeConnection) -> None:
            self._end = end

        def __reduce__(self) -> tuple[Any, ...]:
            child: Any = get_spawning_popen()
            return PipeConnection, (child.duplicate_for_child(self._end.fileno()),)

    def _for_the_child(end: PipeConnection) -> object:
        return _HandedOver(end)

    def _leave_signals_to_the_parent() -> None:
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)  # Ctrl-C is ignored already

else:
    _CODE_OF_THE_TIMER = -signal.SIGALRM
    _LONGEST_TIMER = 1e9  # seconds; the system refuses a timer that is much longer
    _STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}

    def set_kill_timer(seconds: float) -> None:
        """End this process after so many seconds, even inside a library. 0 stops the timer."""
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_TIMER))

    def _for_the_child(end: Connection) -> object:
        return end

    @contextmanager
    def _shielding_a_new_process() -> Iterator[None]:
        """Block the signals. Until it has set its own handlers, a forked worker would run ours."""
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _leave_signals_to_the_parent() -> None:
        for number in signal.SIGINT, signal.SIGHUP:  # a terminal sends these to all
            signal.signal(number, signal.SIG_IGN)
        for number in signal.SIGTERM, signal.SIGALRM:  # a Python handler could not run inside a library
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
