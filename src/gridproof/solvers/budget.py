"""The limits on one puzzle's search, and how work is stopped when it reaches them."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TypeVar

from gridproof._kernel import Pulse

T = TypeVar("T")


class Stopped(Exception):
    """A search ended early, so it proves nothing. The message says why."""


class Budget:
    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._deadline = monotonic() + (time_limit or inf)

    def check(self) -> None:
        """Raise Stopped if a limit has been reached. Every long loop calls this."""
        if monotonic() > self._deadline:
            raise Stopped(f"the time limit of {self._time_limit:g} s was reached")

    def pulse(self) -> Pulse:
        """The kernel's way to call `check`. Python's signal handlers get their turn at the same time."""
        return Pulse(self.check)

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
