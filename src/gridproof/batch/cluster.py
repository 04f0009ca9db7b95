"""Workers on a Dask cluster.

Dask cannot stop a task that is running. So each of its threads keeps a child process, which can be killed.
"""

import logging
import multiprocessing
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING

from gridproof.batch.build import build_id
from gridproof.batch.pool import LocalPool
from gridproof.batch.tasks import Chunk, Replies
from gridproof.system.limits import Cause, Stopped
from gridproof.utilities.errors import BatchError

if TYPE_CHECKING:
    from distributed import Future

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60  # after which the batch fails
_CHUNKS_FOR_A_THREAD = 3  # how many may be under way for each thread of the cluster
_DASK_LOGS = ("distributed", "distributed.client")

_this_thread = threading.local()  # on a Dask worker, it holds the thread's `pool`


class Cluster:
    """The workers of the scheduler at `address`. `dispatch.Workers` describes the methods."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BatchError("a cluster needs the extra 'cluster': pip install '.[cluster]'") from None
        self._address = address
        self._threads = 0
        self._time_to_recount = 0.0  # when, by `monotonic`, the threads are next counted
        self._last_had_workers = monotonic()
        self._under_way: dict[Future[Replies], Chunk] = {}
        self._finished: SimpleQueue[Future[Replies]] = SimpleQueue()
        # Dask logs a traceback for each error that it also raises, and those become a BatchError here.
        self._log_levels = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL + 1)
        try:
            self._client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            self._restore_logs()
            raise BatchError(f"the scheduler at {address} cannot be reached: {error}") from None
        try:
            with self._errors_as_batch_errors():
                for name, their_build in self._client.run(_build_reporter()).items():
                    _require_same_build(f"the worker {name}", their_build, build_id())
        except BaseException:
            self.close()
            raise

    @property
    def capacity(self) -> int:
        now = monotonic()
        if now > self._time_to_recount:  # workers may come and go
            self._time_to_recount = now + 1
            with self._errors_as_batch_errors():
                self._threads = sum(self._client.nthreads().values())
            if self._threads:
                self._last_had_workers = now
            elif now > self._last_had_workers + _SECONDS_WITHOUT_WORKERS:
                raise BatchError(f"the scheduler at {self._address} has no workers")
        return max(1, _CHUNKS_FOR_A_THREAD * self._threads)

    def submit(self, chunk: Chunk) -> None:
        with self._errors_as_batch_errors():
            # The chunk is bound with `partial`, or else Dask would search its tuples for tasks of its own.
            future = self._client.submit(partial(do_on_dask_worker, chunk, build_id()), pure=False)
            self._under_way[future] = chunk
            future.add_done_callback(self._finished.put)

    def collect(self, timeout: float) -> list[tuple[Chunk, Replies]]:
        from distributed import KilledWorker

        try:
            future = self._finished.get(timeout=timeout)
        except Empty:
            return []
        chunk = self._under_way.pop(future)
        with self._errors_as_batch_errors(), suppress(KilledWorker):
            return [(chunk, future.result())]
        # Dask has tried several workers by now. The chunk is sent again in halves, until one job is left.
        if len(chunk.jobs) > 1:
            return [(chunk, [None] * len(chunk.jobs))]  # None asks for a job to be sent again
        stop = Stopped("several workers died on it", Cause.WORKER)
        return [(chunk, [chunk.work.failed(chunk.jobs[0].item, stop)])]

    def latest_report(self) -> str:
        return ""  # a cluster does not send back reports of progress

    def close(self) -> None:
        with suppress(OSError):  # the scheduler may be gone
            self._client.close(timeout=2)  # the scheduler then cancels this client's tasks
        self._restore_logs()

    def _restore_logs(self) -> None:
        for log, level in self._log_levels.items():
            log.setLevel(level)

    @contextmanager
    def _errors_as_batch_errors(self) -> Iterator[None]:
        try:
            yield
        except BatchError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise BatchError(f"the scheduler at {self._address} was lost") from None
            raise BatchError(f"the cluster failed: {error!r}") from None


def do_on_dask_worker(chunk: Chunk, client_build: str) -> Replies:
    """Do a chunk in this thread's child process, and kill that process if Dask cancels the task."""
    from distributed import get_worker

    _require_same_build("a worker", build_id(), client_build)  # it may have joined after the run began
    if not hasattr(_this_thread, "pool"):
        multiprocessing.current_process().daemon = False  # Dask's nanny sets it, which forbids children
        _this_thread.pool = LocalPool(size=1, fork=False)
    pool: LocalPool = _this_thread.pool
    dask_worker = get_worker()
    dask_task = dask_worker.state.tasks.get(dask_worker.get_current_task())
    returned: list[tuple[Chunk, Replies]] = []
    try:
        pool.submit(chunk)
        while not returned and dask_task and dask_task.state != "cancelled":
            returned = pool.collect(timeout=0.1)
    finally:
        if not returned:
            pool.close()
            del _this_thread.pool
    if not returned:
        return [None] * len(chunk.jobs)  # the task was cancelled, so no job has a reply
    _, replies = returned[0]
    return replies


def _build_reporter() -> Callable[[], str | None]:
    """Return a function that tells which gridproof a worker has, or gives None if it has none.

    It is a local function, which Dask sends as its code. So it also runs where gridproof is older or missing.
    """

    def report_build() -> str | None:
        from importlib import import_module, metadata

        with suppress(ImportError):
            return str(import_module("gridproof.batch.build").build_id())
        with suppress(metadata.PackageNotFoundError):
            return metadata.version("gridproof")
        return None

    return report_build


def _require_same_build(who: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"gridproof {theirs}" if theirs else "no gridproof"
        raise BatchError(f"{who} has {has}, and this is {ours}; install the same commit everywhere")
