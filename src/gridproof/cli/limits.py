"""Holding a whole subcommand to the limits, where it has only one puzzle."""

import json
from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

from gridproof.core.result import Result, Undecided
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import within_limits

T = TypeVar("T")

# A subcommand may run this long past the time limit. A search's own clock starts only after the puzzle has
# been read, and the search should have the chance to stop by itself.
_GRACE_SECONDS = 0.6


def limits_of(options: Namespace) -> Limits:
    """Return the limits that `--time-limit` and `--memory-limit` give."""
    return Limits(options.time_limit, options.memory_limit)


def within_own_limits(work: Callable[[], T], options: Namespace) -> T:
    """Call `work` under the command line's limits. If it is stopped, `--json` still gets a record."""
    try:
        return within_limits(work, limits_of(options).with_default_memory(), grace=_GRACE_SECONDS)
    except (Stopped, Undecided) as stop:
        if options.json:
            source = options.sources[0] if options.sources else None
            result = Result(source=source, command=options.command, reason=str(stop), cause=stop.cause)
            print(json.dumps(result.record()))
        raise
