"""The backstop that holds any work to its limits, whether or not that work ever looks at them.

A search watches its own `Budget`, so that it can stop in good order and say what it knows. Work that goes on
past a limit is interrupted from a second thread, just as Ctrl-C would interrupt it.
"""

import os
import sys
from _thread import allocate_lock, get_ident, start_new_thread  # `threading` would slow every cold start
from collections.abc import Callable
from math import inf
from time import monotonic, process_time, sleep
from types import FrameType
from typing import TypeVar

from gridproof._kernel import raise_in_thread, resident_bytes
from gridproof.core.budget import (
    DEFAULT_MEMORY_LIMIT,
    Budget,
    Stopped,
    out_of_memory,
    out_of_time,
)

T = TypeVar("T")

GRACE = 0.3  # seconds past a limit, in which work can still stop by itself
_SPARE_SHARE, _SPARE_MB = 0.1, 10  # likewise for memory
_TICK = 0.02


class Overrun(BaseException):
    """It is no Exception, so that no handler mistakes it for bad input, or goes on with half-done work."""

    @property
    def stop(self) -> Stopped:
        """The limit for which this thread was interrupted."""
        return _watchdog.interruptions[get_ident()][1]


class _Watch:
    def __init__(self, time_limit: float | None, memory_limit: float | None, grace: float) -> None:
        self.thread, self._grace = get_ident(), grace
        self._time_limit, self._memory_limit = time_limit or inf, memory_limit or DEFAULT_MEMORY_LIMIT
        self._is_tight = memory_limit is not None
        self.renew()

    def renew(self) -> None:
        self.deadline = monotonic() + self._time_limit + self._grace
        # Under the default limit the first tick is soon enough, and that spares a cheap puzzle the cost.
        self.bytes_before = resident_bytes() if self._is_tight else None

    def breach(self, now: float, in_use: int, wanted: int = 0) -> Stopped | None:
        self.bytes_before = self.bytes_before or in_use
        if (in_use + wanted - self.bytes_before) / 2**20 > (
            1 + _SPARE_SHARE
        ) * self._memory_limit + _SPARE_MB:
            return out_of_memory(self._memory_limit)
        return out_of_time(self._time_limit) if now > self.deadline else None


class _Watchdog:
    """Its thread runs only while there is something to watch."""

    def __init__(self) -> None:
        self.lock = allocate_lock()
        self.watches: set[_Watch] = set()
        self.interruptions: dict[int, tuple[float, Stopped]] = {}  # by thread: when the last was, and why
        self._is_awake = False

    def add(self, watch: _Watch) -> None:
        with self.lock:
            self.watches.add(watch)
            if not self._is_awake:
                start_new_thread(self._patrol, ())
                self._is_awake = True

    def _patrol(self) -> None:
        now, worked, in_use = monotonic(), process_time(), resident_bytes()
        while True:
            before, worked_before, in_use_before = now, worked, in_use
            sleep(_TICK)
            now, worked, in_use = monotonic(), process_time(), resident_bytes()
            with self.lock:
                if not self.watches:
                    self._is_awake = False
                    return
                for watch in self.watches:
                    if worked - worked_before < _TICK / 20:  # it waits for its input, or for a pager
                        watch.deadline += now - before
                    elif not _is_importing(sys._current_frames().get(watch.thread)):
                        self._enforce(watch, now, in_use)
                    else:  # loading a library is not the work, and the library breaks if that is interrupted
                        watch.deadline += now - before
                        if watch.bytes_before:
                            watch.bytes_before += in_use - in_use_before

    def _enforce(self, watch: _Watch, now: float, in_use: int) -> None:
        last, _ = self.interruptions.get(watch.thread, (-inf, None))
        if now > last + GRACE and (stop := watch.breach(now, in_use)):
            self.interruptions[watch.thread] = now, stop
            raise_in_thread(watch.thread, Overrun)


_watchdog = _Watchdog()
os.register_at_fork(after_in_child=lambda: _Watchdog.__init__(_watchdog))  # a child has no second thread


def within_limits(
    work: Callable[[], T],
    time_limit: float | None,
    memory_limit: float | None,
    budget: Budget | None = None,
    grace: float = GRACE,
) -> T:
    """What `work` returns. Raises Stopped soon after it passes a limit.

    If it has a `budget` whose clock is running already, that says how much of the time is left.
    """
    if time_limit is None and memory_limit is None:
        return work()
    watch = _Watch(time_limit, memory_limit, grace)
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
        _watchdog.watches.discard(watch)  # the interruption may have come just before that was done
        stop = overrun.stop
    raise stop


def next_puzzle() -> None:
    """Limits are for each puzzle, so work on many calls this between them."""
    with _watchdog.lock:
        for watch in _watchdog.watches:
            if watch.thread == get_ident():
                watch.renew()


def require_room(bytes_wanted: int) -> None:
    """Call this before a library takes much memory in one call, which cannot be interrupted."""
    with _watchdog.lock:
        for watch in _watchdog.watches:
            if watch.thread == get_ident() and (stop := watch.breach(0, resident_bytes(), bytes_wanted)):
                raise stop


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the watched work is in an import. Its caller may be in one too, and that does not count."""
    while frame and frame.f_code is not within_limits.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
