"""Calling a function from asyncio in a process of its own, which can be killed at any moment.

Starting Python and importing gridproof would take longer than most calls. So each process is forked from a
fork server that has done the imports. Windows cannot fork, and there each is started one call ahead.
"""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from gridproof.system.limits import DEFAULT_MEMORY_LIMIT, Limits
from gridproof.system.processes import set_kill_timer

T = TypeVar("T")

# The function is to keep its limits by itself. The system ends it only this far past them.
_GRACE_SECONDS = 2
_GRACE_MEGABYTES = 1024


class Isolator:
    """Makes calls, each in a new process that has imported `modules`."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._processes = _Processes(modules)

    async def call(self, function: Callable[[], T], limits: Limits) -> T | None:
        """Return the function's value, or None if its process died. Cancelling this kills the process.

        The function and its value must be picklable. An exception in the function ends the process, and so
        gives None too. If `limits` has no memory limit, the default one applies.
        """
        try:
            value: T = await self._processes.call(function, limits)
        except (EOFError, OSError):
            return None
        return value


def _call_and_reply(function: Callable[[], object], limits: Limits, pipe: Connection) -> None:
    if limits.seconds:
        set_kill_timer(limits.seconds + _GRACE_SECONDS)
    _cap_memory(int(((limits.megabytes or DEFAULT_MEMORY_LIMIT) + _GRACE_MEGABYTES) * 2**20))
    value = function()
    with suppress(BrokenPipeError):
        pipe.send(value)


if sys.platform == "win32":
    from concurrent.futures import ThreadPoolExecutor
    from importlib import import_module

    from gridproof.system.processes import WorkerProcess
    from gridproof.system.windows import cap_memory as _cap_memory

    class _Processes:
        def __init__(self, modules: Sequence[str]) -> None:
            self._modules = modules
            self._next = self._start()

        def _start(self) -> WorkerProcess:
            return WorkerProcess(_await_a_call, self._modules, fork=False)

        async def call(self, function: Callable[[], object], limits: Limits) -> Any:
            process, self._next = self._next, self._start()

            def exchange() -> Any:
                process.pipe.send((function, limits))
                return process.pipe.recv()

            # The event loop cannot wait for such a pipe, so a thread does. Killing the process ends it.
            thread = ThreadPoolExecutor(max_workers=1)
            try:
                return await asyncio.wrap_future(thread.submit(exchange))
            finally:
                process.kill()
                thread.shutdown(wait=False)

    def _await_a_call(pipe: Connection, modules: Sequence[str]) -> None:
        for module in modules:
            import_module(module)
        try:
            function, limits = pipe.recv()
        except (EOFError, OSError):  # the parent has ended
            return
        _call_and_reply(function, limits, pipe)

else:
    import multiprocessing
    import resource
    import signal

    class _Processes:
        def __init__(self, modules: Sequence[str]) -> None:
            """The fork server starts at the first call. It also imports what gridproof has loaded here."""
            loaded = [name for name in sys.modules if name.startswith("gridproof.")]
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([*modules, *loaded])

        async def call(self, function: Callable[[], object], limits: Limits) -> Any:
            loop = asyncio.get_running_loop()
            has_replied = asyncio.Event()
            our_end, childs_end = self._context.Pipe(duplex=False)
            process = self._context.Process(target=_run, args=[function, limits, childs_end], daemon=True)
            with our_end:
                with childs_end:
                    process.start()
                loop.add_reader(our_end.fileno(), has_replied.set)
                try:
                    await has_replied.wait()
                    return our_end.recv()
                finally:
                    loop.remove_reader(our_end.fileno())
                    if process.is_alive():
                        process.kill()

    def _run(function: Callable[[], object], limits: Limits, pipe: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
        _call_and_reply(function, limits, pipe)

    def _cap_memory(most_bytes: int) -> None:
        with suppress(ValueError, OverflowError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
