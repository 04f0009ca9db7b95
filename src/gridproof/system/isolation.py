"""Calling a function from asyncio in a process of its own, which can be killed at any moment."""

import asyncio
import multiprocessing
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from gridproof.system.limits import DEFAULT_MEMORY_LIMIT, Limits
from gridproof.system.processes import set_kill_timer

T = TypeVar("T")

# The function is to keep its limits by itself. The system ends it only this far past them.
_GRACE_SECONDS = 2
_GRACE_MEGABYTES = 1024

_context = multiprocessing.get_context("forkserver")


def preload(modules: list[str]) -> None:
    """Name the modules to import once for all calls, so that each call starts in milliseconds.

    This has an effect only before the first `call_isolated`, which starts the fork server.
    """
    _context.set_forkserver_preload([__name__, *modules])


async def call_isolated(function: Callable[[], T], limits: Limits) -> T | None:
    """Return the function's value, or None if its process died. Cancelling this kills the process.

    The function and its value must be picklable. An exception in the function ends the process, and so gives
    None too. If `limits` has no memory limit, the default one applies.
    """
    loop = asyncio.get_running_loop()
    has_replied = asyncio.Event()
    our_end, childs_end = _context.Pipe(duplex=False)
    process = _context.Process(target=_call_and_reply, args=[function, limits, childs_end], daemon=True)
    with our_end:
        with childs_end:
            process.start()
        loop.add_reader(our_end.fileno(), has_replied.set)
        try:
            await has_replied.wait()
            value: T = our_end.recv()
            return value
        except (EOFError, OSError):
            return None
        finally:
            loop.remove_reader(our_end.fileno())
            if process.is_alive():
                process.kill()


def _call_and_reply(function: Callable[[], object], limits: Limits, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
    if limits.seconds:
        set_kill_timer(limits.seconds + _GRACE_SECONDS)
    with suppress(ValueError, OverflowError):  # a lower limit is in force already
        most_bytes = int(((limits.megabytes or DEFAULT_MEMORY_LIMIT) + _GRACE_MEGABYTES) * 2**20)
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    value = function()
    with suppress(BrokenPipeError):
        pipe.send(value)
