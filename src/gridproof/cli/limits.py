"""Holding a whole command to the limits, where it has only one puzzle."""

import json
from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

from gridproof.core.budget import DEFAULT_MEMORY_LIMIT, Stopped
from gridproof.core.result import Result, Undecided
from gridproof.core.watchdog import within_limits

T = TypeVar("T")

_GRACE = 0.6  # seconds; a search's own clock starts after the reading, and the search should stop first


def within_own_limits(work: Callable[[], T], options: Namespace) -> T:
    try:
        return within_limits(
            work, options.time_limit, options.memory_limit or DEFAULT_MEMORY_LIMIT, grace=_GRACE
        )
    except (Stopped, Undecided) as stop:
        if vars(options).get("json"):
            source = next(iter(vars(options).get("sources", ())), None)
            print(
                json.dumps(
                    Result(
                        source=source, command=options.command, reason=str(stop), cause=stop.cause
                    ).record()
                )
            )
        raise
