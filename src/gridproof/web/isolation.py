"""Each request is answered in a process of its own, which can be killed at any moment."""

import asyncio
import json
import multiprocessing
import resource
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from gridproof.web.operations import answer

_GRACE = 2  # seconds past the time limit, after which the process kills itself
_SPARE_MB = 1024  # likewise past the memory limit

# A fork of a process that has everything loaded starts in milliseconds.
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [__name__, "gridproof.web.warm_up", *(m for m in sys.modules if m.startswith("gridproof."))]
)


async def isolated(name: str, body: bytes, limits: dict[str, float]) -> tuple[int, bytes]:
    """An HTTP status and JSON. Cancelling this kills the process."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    ours, theirs = _context.Pipe(duplex=False)
    process = _context.Process(target=_work, args=[theirs, name, body, limits], daemon=True)
    with ours:
        with theirs:
            process.start()
        loop.add_reader(ours.fileno(), ready.set)
        try:
            await ready.wait()
            reply: tuple[int, bytes] = ours.recv()
            return reply
        except (EOFError, OSError):
            return 503, json.dumps(
                {"error": f"it takes more than {limits['time_limit']:g} s, or too much memory"}
            ).encode()
        finally:
            loop.remove_reader(ours.fileno())
            if process.is_alive():
                process.kill()


def _work(pipe: Connection, name: str, body: bytes, limits: dict[str, float]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's business
    signal.setitimer(signal.ITIMER_REAL, min(limits["time_limit"] + _GRACE, 1e9))
    with suppress(ValueError, OverflowError):  # a lower limit is in force already
        resource.setrlimit(
            resource.RLIMIT_DATA, (most := int((limits["memory_limit"] + _SPARE_MB) * 2**20), most)
        )
    status, data = answer(name, body, limits)
    with suppress(BrokenPipeError):
        pipe.send((status, json.dumps(data).encode()))
