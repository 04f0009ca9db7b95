"""The time and memory that one puzzle may take, and the exceptions that end work early."""

import os
import sys
from dataclasses import dataclass
from enum import StrEnum
from math import inf

from gridproof.utilities.errors import UsageError

DEFAULT_MEMORY_LIMIT = 4096  # in megabytes, of 2^20 bytes each

SECONDS_TO_START_WORKERS = 0.1 if sys.platform == "linux" else 0.5  # roughly; only Linux forks them


@dataclass(frozen=True)
class Limits:
    """The limits that the user has set for each puzzle. None means that a limit is not set."""

    seconds: float | None = None
    megabytes: float | None = None  # by which the process may grow

    def __post_init__(self) -> None:
        for name, amount in ("time", self.seconds), ("memory", self.megabytes):
            if amount is not None and not 0 < amount < inf:
                raise UsageError(f"the {name} limit must be a number above 0, not {amount!r}")

    @property
    def are_set(self) -> bool:
        """Whether at least one of the two limits is set."""
        return self.seconds is not None or self.megabytes is not None

    def with_default_memory(self) -> "Limits":
        """Return these limits, with the default memory limit if none is set."""
        return Limits(self.seconds, self.megabytes or DEFAULT_MEMORY_LIMIT)


NO_LIMITS = Limits()


class Cause(StrEnum):
    """Why work was stopped, and so why a verdict is `undecided`."""

    TIME = "time"
    MEMORY = "memory"
    ENGINE = "engine"  # the engine cannot take the puzzle, or gave up
    WORKER = "worker"  # the worker process died
    MACHINE = "machine"  # the machine ran out of memory before the limit was reached
    FAULT = "fault"  # there is a bug in gridproof, or in a kind from another package

    def __repr__(self) -> str:
        return repr(self.value)


class Stopped(Exception):
    """A search ended early, so it proves nothing. The message says why.

    `cause` is None if no limit or engine is to blame, as when a puzzle to be generated cannot exist.
    """

    def __init__(self, reason: str | None, cause: Cause | None = Cause.ENGINE) -> None:
        super().__init__(reason)
        self.cause = cause


class Postponed(Exception):
    """A search took longer than its caller would wait, and is to be started again in another process."""


def out_of_time(seconds: float) -> Stopped:
    return Stopped(f"the time limit of {seconds:g} s was reached", Cause.TIME)


def out_of_memory(megabytes: float) -> Stopped:
    return Stopped(f"it needs more than the memory limit of {megabytes:g} MB", Cause.MEMORY)


def as_stop(error: Stopped | MemoryError) -> Stopped:
    """Treat a failed allocation like a limit that was reached."""
    if isinstance(error, MemoryError):
        return Stopped("the machine ran out of memory", Cause.MACHINE)
    return error


def usable_cores() -> int:
    """Return the number of cores that this process is allowed to run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
