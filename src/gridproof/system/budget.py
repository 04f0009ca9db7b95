"""What is left of one puzzle's limits. A search consults it, so that it can stop in good order."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from gridproof.system.limits import (
    DEFAULT_MEMORY_LIMIT,
    NO_LIMITS,
    Limits,
    Postponed,
    Stopped,
    out_of_memory,
    out_of_time,
)
from gridproof.system.memory import resident_bytes

if TYPE_CHECKING:
    from queue import Queue, SimpleQueue

    from gridproof._kernel import Terminator

T = TypeVar("T")

_SECONDS_ALWAYS_LEFT = 0.1
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.01
# Most puzzles are decided sooner than this, and measuring the memory would cost more than they do.
_SECONDS_TO_FIRST_MEMORY_CHECK = 0.002
_SECONDS_BETWEEN_CHECKS_WHILE_WAITING = 0.02


class Budget:
    """The time, memory and cores that the work on one puzzle may use. Its clock starts when it is made.

    `memory_limit` is in megabytes. It limits the growth of the process's resident memory since the budget's
    first memory check, and not the total.
    """

    def __init__(
        self,
        limits: Limits = NO_LIMITS,
        cores: int = 1,
        *,
        postpone_after: float | None = None,
        report: Callable[[str], None] | None = None,
    ) -> None:
        """After `postpone_after` seconds, `check` raises Postponed; with None or 0, it never does.

        A search tells `report` its progress.
        """
        now = monotonic()
        self.limits = limits
        self.cores = cores
        self.report = report or _ignore
        self.memory_limit = limits.megabytes or DEFAULT_MEMORY_LIMIT
        self._time_limit = limits.seconds or inf
        self._deadline = now + self._time_limit
        self._time_to_postpone = now + (postpone_after or inf)
        self._is_cancelled = False
        self._next_memory_check = now + _SECONDS_TO_FIRST_MEMORY_CHECK
        self._most_bytes: float | None = None  # set at the first memory check

    def check(self, bytes_wanted: int = 0) -> None:
        """Raise Stopped if a limit is reached, or would be by `bytes_wanted`. Every long loop calls this."""
        now = monotonic()
        if now > self._deadline:
            raise out_of_time(self._time_limit)
        if now > self._time_to_postpone:
            raise Postponed
        if self._is_cancelled:
            raise Stopped("the search was no longer needed")
        if now > self._next_memory_check or bytes_wanted:
            self._next_memory_check = now + _SECONDS_BETWEEN_MEMORY_CHECKS
            in_use = resident_bytes()
            if self._most_bytes is None:
                self._most_bytes = in_use + self.memory_limit * 2**20
            if in_use + bytes_wanted > self._most_bytes:
                raise out_of_memory(self.memory_limit)

    def charge(self, seconds: float) -> None:
        """Count earlier work against the time limit. Enough time for an easy puzzle is always left."""
        self._deadline -= max(0, min(seconds, self._time_limit - _SECONDS_ALWAYS_LEFT))

    def seconds_left(self) -> float:
        """Return the time to the deadline. It is infinite without a limit, and negative once that is past."""
        return self._deadline - monotonic()

    def branch(self) -> "Budget":
        """Return a copy that can be cancelled without cancelling this budget."""
        copy = Budget()
        vars(copy).update(vars(self))
        return copy

    def extended(self, seconds: float) -> "Budget":
        """Return a copy that has `seconds` more time."""
        copy = self.branch()
        copy._deadline += seconds
        return copy

    def within(self, seconds: float) -> "Budget":
        """Return a copy that runs out at most `seconds` from now."""
        copy = self.branch()
        copy._deadline = min(self._deadline, monotonic() + seconds)
        return copy

    def cancel(self) -> None:
        """Make the next `check` raise Stopped, in whichever thread it is called."""
        self._is_cancelled = True

    def terminator(self) -> "Terminator":
        """Return the callback through which the kernel calls `check`, and Python's signal handlers too."""
        return _terminator_class()(self.check)

    def wait_for(self, queue: "Queue[Any] | SimpleQueue[Any]") -> Any:
        """Return the next item that another thread puts in the queue. If it is an exception, raise it."""
        from queue import Empty

        while True:
            self.check()
            with suppress(Empty):
                item = queue.get(timeout=_SECONDS_BETWEEN_CHECKS_WHILE_WAITING)
                if isinstance(item, BaseException):
                    raise item
                return item

    def supervise(self, work: Callable[[], T], interrupt: Callable[[], object]) -> T:
        """Run a library's solver in a second thread, while this one watches the limits and Ctrl-C.

        Return what `work` returns. `interrupt` must make `work` end soon, and may be called many times.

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
            while not done.wait(_SECONDS_BETWEEN_CHECKS_WHILE_WAITING):
                self.check()
        finally:
            while thread.is_alive() and not done.is_set():
                interrupt()  # again and again, since CP-SAT misses an interrupt that comes before it starts
                done.wait(0.005)
        if errors:
            raise errors[0]
        return results[0]


@cache  # an `import` statement at each call would cost more than making the terminator
def _terminator_class() -> "type[Terminator]":
    """Load the kernel, which may be missing. Only the engines that run in it ask for a terminator."""
    from gridproof._kernel import Terminator

    return Terminator


def _ignore(progress: str) -> None:
    pass
