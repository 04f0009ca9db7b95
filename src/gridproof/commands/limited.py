"""Holding to the limits a command that has no `Result` in which to say `undecided`."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from gridproof.core.result import Undecided
from gridproof.system.budget import Budget
from gridproof.system.limits import Limits, Stopped, as_stop
from gridproof.system.watchdog import within_limits

T = TypeVar("T")


def run_limited(
    work: Callable[[Budget], T], limits: Limits, report: Callable[[str], None] | None = None
) -> T:
    """Call `work` with a new budget, and return its value. Raise Undecided if it is stopped."""
    try:
        return within_limits(partial(work, Budget(limits, report=report)), limits)
    except (Stopped, MemoryError) as error:
        stop = as_stop(error)
        raise Undecided(str(stop), cause=stop.cause) from None
