"""Holds any work to its limits, whether or not that work ever looks at them.

A search checks its own `Budget`, so that it can stop in good order and say what it knows. Work that goes on
past a limit is interrupted from a second thread, just as Ctrl-C would interrupt it.
"""

import os
import sys
from _thread import allocate_lock, get_ident, start_new_thread  # `threading` would slow every cold start
from collections.abc import Callable
from functools import cache
from math import inf
from time import monotonic, process_time, sleep
from types import FrameType
from typing import NamedTuple, TypeVar

from gridproof.system.budget import Budget
from gridproof.system.limits import DEFAULT_MEMORY_LIMIT, Limits, Stopped, out_of_memory, out_of_time
from gridproof.system.memory import resident_bytes

T = TypeVar("T")

# The watchdog allows a little more than the limits, so that work has the chance to stop by itself.
GRACE_SECONDS = 0.3
_GRACE_MEMORY_FACTOR = 1.1
_GRACE_MEGABYTES = 10

_DEFAULT_LIMITS = Limits().with_default_memory()
_SECONDS_BETWEEN_CHECKS = 0.02
_IDLE_SHARE = 0.05  # a process that uses less of a core than this is waiting, and not working


class Overrun(BaseException):
    """What the watchdog raises in the thread that it interrupts.

    It is not an Exception, so that no handler mistakes it for bad input, or goes on with half-done work.
    """

    @property
    def stop(self) -> Stopped:
        """The limit for which this thread was interrupted."""
        return _watchdog.last_interruption[get_ident()].stop


def within_limits(
    work: Callable[[], T], limits: Limits, budget: Budget | None = None, grace: float = GRACE_SECONDS
) -> T:
    """Call `work` and return its value. Raise Stopped soon after it passes a limit.

    If the work has a `budget` whose clock is running already, the budget says how much time is left.
    `grace` is how many seconds the work may run past the time limit, so that it can stop by itself.
    """
    if not limits.are_set:
        return work()
    if limits != _DEFAULT_LIMITS:  # beside a busy thread the watchdog would be slow to load what it needs
        _raiser()
    watch = _Watch(limits, grace)
    if budget:
        watch.deadline = monotonic() + max(0, budget.seconds_left()) + grace
    try:
        try:
            _watchdog.add(watch)
            return work()
        finally:
            with _watchdog.lock:
                _watchdog.watches.discard(watch)
    except Overrun as overrun:
        _watchdog.watches.discard(watch)  # the interruption may have come just before the `finally` did this
        stop = overrun.stop
    raise stop


def restart_limits() -> None:
    """Start this thread's limits afresh. They are for each puzzle, so call this between two puzzles."""
    with _watchdog.lock:
        for watch in _watchdog.watches_of_this_thread():
            watch.restart()


def require_room(bytes_wanted: int) -> None:
    """Raise Stopped if `bytes_wanted` more bytes would pass the memory limit.

    Call this before a library takes much memory in one call, since that call cannot be interrupted.
    """
    with _watchdog.lock:
        for watch in _watchdog.watches_of_this_thread():
            if watch.is_over_memory(resident_bytes(), bytes_wanted):
                raise out_of_memory(watch.megabytes)


class _Watch:
    """The limits of one call of `within_limits`."""

    def __init__(self, limits: Limits, grace: float) -> None:
        self.thread = get_ident()
        self.seconds = limits.seconds or inf
        self.megabytes = limits.megabytes or DEFAULT_MEMORY_LIMIT
        self._grace = grace
        self._has_memory_limit = limits.megabytes is not None
        self.restart()

    def restart(self) -> None:
        self.deadline = monotonic() + self.seconds + self._grace
        # Under the default limit the first check is soon enough to measure, which spares an easy puzzle.
        self.bytes_at_start = resident_bytes() if self._has_memory_limit else None

    def is_over_memory(self, bytes_in_use: int, bytes_wanted: int = 0) -> bool:
        if self.bytes_at_start is None:
            self.bytes_at_start = bytes_in_use
        growth = (bytes_in_use + bytes_wanted - self.bytes_at_start) / 2**20
        return growth > _GRACE_MEMORY_FACTOR * self.megabytes + _GRACE_MEGABYTES


class _Usage(NamedTuple):
    """What the process has used up to one moment."""

    time: float
    cpu_time: float
    bytes_in_use: int

    @classmethod
    def now(cls) -> "_Usage":
        bytes_in_use = resident_bytes()  # first, since a busy thread may then keep the GIL for a while
        return cls(monotonic(), process_time(), bytes_in_use)


class _Interruption(NamedTuple):
    time: float
    stop: Stopped


class _Watchdog:
    """The thread that checks the watches. It runs only while there are any."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lock = allocate_lock()
        self.watches: set[_Watch] = set()
        self.last_interruption: dict[int, _Interruption] = {}  # by thread
        self._is_running = False

    def add(self, watch: _Watch) -> None:
        with self.lock:
            self.watches.add(watch)
            if not self._is_running:
                start_new_thread(self._run, ())
                self._is_running = True

    def watches_of_this_thread(self) -> list[_Watch]:
        return [watch for watch in self.watches if watch.thread == get_ident()]

    def _run(self) -> None:
        after = _Usage.now()
        while True:
            sleep(_SECONDS_BETWEEN_CHECKS)
            with self.lock:
                if not self.watches:
                    self._is_running = False
                    return
                before, after = after, _Usage.now()  # under the lock, or it could be of an earlier puzzle
                for watch in self.watches:
                    self._check(watch, before, after)

    def _check(self, watch: _Watch, before: _Usage, after: _Usage) -> None:
        """Interrupt the watched thread if it is past a limit. Waiting and importing do not count as work."""
        if after.cpu_time - before.cpu_time < _IDLE_SHARE * _SECONDS_BETWEEN_CHECKS:
            watch.deadline += after.time - before.time  # it waits for its input, or for a pager
        elif _is_importing(sys._current_frames().get(watch.thread)):
            # A library is left broken if its import is interrupted.
            watch.deadline += after.time - before.time
            if watch.bytes_at_start:
                watch.bytes_at_start += after.bytes_in_use - before.bytes_in_use
        elif watch.is_over_memory(after.bytes_in_use):
            self._interrupt(watch.thread, out_of_memory(watch.megabytes), after.time)
        elif after.time > watch.deadline:
            self._interrupt(watch.thread, out_of_time(watch.seconds), after.time)

    def _interrupt(self, thread: int, stop: Stopped, now: float) -> None:
        last = self.last_interruption.get(thread)
        if last is None or now > last.time + GRACE_SECONDS:  # or else it is still cleaning up
            self.last_interruption[thread] = _Interruption(now, stop)
            _raiser()(thread, Overrun)


@cache
def _raiser() -> Callable[[int, type[BaseException]], int]:
    """Return Python's C function that raises an exception in a thread, when that next runs Python code."""
    import ctypes

    prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)
    return prototype(("PyThreadState_SetAsyncExc", ctypes.pythonapi))


def _is_importing(frame: FrameType | None) -> bool:
    """Tell whether the watched work is in an import. An import around `within_limits` does not count."""
    while frame and frame.f_code is not within_limits.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


_watchdog = _Watchdog()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_watchdog.reset)  # a forked child has no second thread
