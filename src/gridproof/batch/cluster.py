"""Workers on a Dask cluster. Dask cannot stop a running task, so each thread keeps a killable child."""

import logging
import multiprocessing
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from gridproof.batch.build import build_id
from gridproof.batch.jobs import Answers, BatchError, Job, Returned, unanswered
from gridproof.batch.pool import LocalPool
from gridproof.core.budget import Stopped
from gridproof.core.question import Question
from gridproof.core.result import Cause

_CONNECTING_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_LOGS = ("distributed", "distributed.client")

_own = threading.local()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BatchError("a cluster needs the extra 'cluster': pip install '.[cluster]'") from None
        self._address = address
        self._threads, self._next_look, self._last_seen = 0, 0.0, monotonic()
        self._under_way: dict[Any, tuple[list[Job], Question]] = {}  # by Dask's future
        self._finished: SimpleQueue[Any] = SimpleQueue()
        # Dask logs a traceback for each trouble that it also raises, and that becomes a BatchError here.
        self._log_levels = {log: log.level for log in map(logging.getLogger, _LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL + 1)
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            self._restore_logs()
            raise BatchError(f"the scheduler at {address} cannot be reached: {error}") from None
        try:
            with self._talking():
                for name, theirs in self._client.run(_build_probe()).items():
                    _require_same_build(f"the worker {name}", theirs, build_id())
        except BaseException:
            self.close()
            raise

    @property
    def capacity(self) -> int:
        """Workers may come and go, so this is looked up again every second."""
        if (now := monotonic()) > self._next_look:
            with self._talking():
                self._threads, self._next_look = sum(self._client.nthreads().values()), now + 1
            if self._threads:
                self._last_seen = now
            elif now > self._last_seen + _SECONDS_WITHOUT_WORKERS:
                raise BatchError(f"the scheduler at {self._address} has no workers")
        return max(1, 3 * self._threads)

    def submit(self, chunk: list[Job], question: Question) -> None:
        with self._talking():
            # Bound with partial, or Dask would search the chunk's tuples for tasks of its own.
            task = self._client.submit(partial(answer_remotely, chunk, question, build_id()), pure=False)
            self._under_way[task] = chunk, question
            task.add_done_callback(self._finished.put)

    def collect(self, timeout: float) -> list[Returned]:
        from distributed import KilledWorker

        try:
            task = self._finished.get(timeout=timeout)
        except Empty:
            return []
        chunk, question = self._under_way.pop(task)
        with self._talking(), suppress(KilledWorker):
            return [(chunk, task.result())]
        # Dask has tried several workers by now. A chunk goes again in halves, until one job is to blame.
        if len(chunk) > 1:
            return [(chunk, [None] * len(chunk))]
        return [
            (chunk, [unanswered(chunk[0], question, Stopped("several workers died on it", Cause.WORKER))])
        ]

    def latest_report(self) -> str:
        return ""

    def close(self) -> None:
        """The scheduler then cancels this client's tasks."""
        with suppress(OSError):  # it may be gone
            self._client.close(timeout=2)
        self._restore_logs()

    def _restore_logs(self) -> None:
        for log, level in self._log_levels.items():
            log.setLevel(level)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except BatchError:
            raise
        except Exception as error:
            lost = self._client.status != "running" or isinstance(error, OSError)
            what = f"the scheduler at {self._address} was lost" if lost else f"the cluster failed: {error!r}"
            raise BatchError(what) from None


def answer_remotely(chunk: list[Job], question: Question, client_build: str) -> Answers:
    import cloudpickle
    from distributed import get_worker

    _require_same_build("a worker", build_id(), client_build)  # it may have joined after the run began
    if not hasattr(_own, "pool"):
        multiprocessing.current_process().daemon = False  # Dask's nanny sets it, which forbids children
        _own.pool = LocalPool(1, fork=False, dumps=cloudpickle.dumps)  # a kind may have come as its code
    host, returned = get_worker(), list[Returned]()
    task = host.state.tasks.get(host.get_current_task())
    try:
        _own.pool.submit(chunk, question)
        while not returned and task and task.state != "cancelled":
            returned = _own.pool.collect(0.1)
    finally:
        if not returned:
            _own.pool.close()
            del _own.pool
    return returned[0][1] if returned else [None] * len(chunk)


def _build_probe() -> Callable[[], str | None]:
    """A local function travels as its code, so it also runs where gridproof is older or missing."""

    def probe() -> str | None:
        from importlib import import_module, metadata

        with suppress(ImportError):
            return str(import_module("gridproof.batch.build").build_id())
        with suppress(metadata.PackageNotFoundError):
            return metadata.version("gridproof")
        return None

    return probe


def _require_same_build(who: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"gridproof {theirs}" if theirs else "no gridproof"
        raise BatchError(f"{who} has {has}, and this is {ours}; install the same commit everywhere")
