"""The limits on one puzzle's search, and how work is stopped when it reaches them."""

import os
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from gridproof._kernel import Terminator, resident_bytes
from gridproof.core.result import Cause

if TYPE_CHECKING:
    from queue import Queue, SimpleQueue

T = TypeVar("T")

DEFAULT_MEMORY_LIMIT = 4096  # MB
_ALWAYS_LEFT = 0.1  # seconds


class Stopped(Exception):
    """A search ended early, so it proves nothing. The message says why."""

    def __init__(self, reason: str | None, cause: Cause | None = Cause.ENGINE) -> None:
        super().__init__(reason)
        self.cause = cause


class Postponed(Exception):
    """A search outlasted its caller's patience, and is to be started again elsewhere."""


def out_of_time(time_limit: float) -> Stopped:
    return Stopped(f"the time limit of {time_limit:g} s was reached", Cause.TIME)


def out_of_memory(memory_limit: float) -> Stopped:
    return Stopped(f"it needs more than the memory limit of {memory_limit:g} MB", Cause.MEMORY)


def as_stop(error: Stopped | MemoryError) -> Stopped:
    return error if isinstance(error, Stopped) else Stopped("the machine ran out of memory", Cause.MACHINE)


class Budget:
    """`memory_limit` is the MB by which the process may grow, and `cores` how many a search may use."""

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        cores: int = 1,
        *,
        patience: float | None = None,
        report: Callable[[str], None] | None = None,
    ) -> None:
        now = monotonic()
        self.cores = cores
        self.report = report or _ignore
        self.memory_limit = memory_limit or DEFAULT_MEMORY_LIMIT
        self._time_limit = time_limit or inf
        self._deadline = now + self._time_limit
        self._end_of_patience = now + (patience or inf)
        self._cancelled = False
        # Most puzzles are over before the first look at memory, which would cost more than they do.
        self._next_look = now + 0.002
        self._ceiling: float | None = None

    def check(self, bytes_wanted: int = 0) -> None:
        """Raise Stopped if a limit is reached, or would be with more memory. Every long loop calls this."""
        now = monotonic()
        if now > self._deadline:
            raise out_of_time(self._time_limit)
        if now > self._end_of_patience:
            raise Postponed
        if self._cancelled:
            raise Stopped("the search was no longer needed")
        if now > self._next_look or bytes_wanted:
            self._next_look = now + 0.01
            in_use = resident_bytes()
            self._ceiling = self._ceiling or in_use + self.memory_limit * 2**20
            if in_use + bytes_wanted > self._ceiling:
                raise out_of_memory(self.memory_limit)

    def charge(self, seconds: float) -> None:
        """Count earlier work against the time limit. Enough for an easy puzzle is always left."""
        self._deadline -= max(0, min(seconds, self._time_limit - _ALWAYS_LEFT))

    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def branch(self) -> "Budget":
        """A budget with the same limits that can be cancelled alone."""
        twin = Budget()
        twin.__dict__.update(self.__dict__)
        return twin

    def extended(self, seconds: float) -> "Budget":
        twin = self.branch()
        twin._deadline += seconds
        return twin

    def within(self, seconds: float) -> "Budget":
        twin = self.branch()
        twin._deadline = min(self._deadline, monotonic() + seconds)
        return twin

    def cancel(self) -> None:
        self._cancelled = True

    def terminator(self) -> Terminator:
        """Lets the kernel call `check`, and so Python's signal handlers too, while it works."""
        return Terminator(self.check)

    def wait_for(self, news: "Queue[Any] | SimpleQueue[Any]") -> Any:
        """The next item from another thread. If that is an exception, it is raised."""
        from queue import Empty

        while True:
            self.check()
            with suppress(Empty):
                item = news.get(timeout=0.02)
                if isinstance(item, BaseException):
                    raise item
                return item

    def supervise(self, work: Callable[[], T], interrupt: Callable[[], object]) -> T:
        """Run a library's solver in a second thread, while this one watches the limits and Ctrl-C.

        In the main thread python-sat would take over SIGINT, and can then call a satisfiable formula
        unsatisfiable. The result of interrupted work is never returned.
        """
        from threading import Event, Thread

        results: list[T] = []
        errors: list[BaseException] = []
        done = Event()

        def run() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            done.set()

        self.check()
        thread = Thread(target=run, daemon=True)
        try:
            thread.start()
            while not done.wait(0.02):
                self.check()
        finally:
            while thread.is_alive() and not done.is_set():
                interrupt()  # again and again, since CP-SAT misses one that comes before it starts
                done.wait(0.005)
        if errors:
            raise errors[0]
        return results[0]


def _ignore(progress: str) -> None:
    pass


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
