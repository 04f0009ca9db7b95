"""Workers on a Dask cluster. Dask cannot stop a running task, so each thread keeps a killable child."""

import multiprocessing
import threading
from concurrent.futures import Future
from functools import partial
from importlib import metadata
from time import monotonic
from typing import Any

from gridproof.batch.dispatch import Answers
from gridproof.batch.jobs import BatchError, Job, unanswered
from gridproof.batch.pool import LocalPool
from gridproof.solvers.question import Question

_CONNECTING_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60

_own = threading.local()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BatchError("a cluster needs the extra 'cluster': pip install '.[cluster]'") from None
        self._address, self._version = address, metadata.version("gridproof")
        self._threads, self._next_look, self._last_seen = 0, 0.0, monotonic()
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BatchError(f"the scheduler at {address} cannot be reached: {error}") from None
        for name, theirs in self._client.run(metadata.version, "gridproof", on_error="return").items():
            if theirs != self._version:
                self.close()
                raise _mismatch(
                    f"the worker {name}", theirs if isinstance(theirs, str) else None, self._version
                )

    @property
    def capacity(self) -> int:
        """Workers may come and go, so this is looked up again every second."""
        if (now := monotonic()) > self._next_look:
            try:
                self._threads, self._next_look = sum(self._client.nthreads().values()), now + 1
            except Exception as error:
                raise BatchError(f"the scheduler at {self._address} was lost: {error!r}") from None
            if self._threads:
                self._last_seen = now
            elif now > self._last_seen + _SECONDS_WITHOUT_WORKERS:
                raise BatchError(f"the scheduler at {self._address} has no workers")
        return max(1, 3 * self._threads)

    def submit(self, chunk: list[Job], question: Question) -> Future[Answers]:
        answers: Future[Answers] = Future()
        # Bound with partial, or Dask would search the chunk's tuples for tasks of its own.
        task = self._client.submit(partial(answer_remotely, chunk, question, self._version), pure=False)
        task.add_done_callback(partial(_conclude, answers, chunk, question))
        return answers

    def latest_report(self) -> str:
        return ""

    def close(self) -> None:
        self._client.close()


def answer_remotely(chunk: list[Job], question: Question, version: str) -> Answers:
    if not hasattr(_own, "pool"):
        multiprocessing.current_process().daemon = False  # Dask's nanny sets it, which forbids children
        _own.version, _own.pool = metadata.version("gridproof"), LocalPool(1, fork=False)
    if _own.version != version:  # a worker that joined after the run began
        raise _mismatch("a worker", _own.version, version)
    answers: Answers = _own.pool.submit(chunk, question).result()
    return answers


def _conclude(answers: Future[Answers], chunk: list[Job], question: Question, task: Any) -> None:
    from distributed import KilledWorker

    try:
        answers.set_result(task.result())
    except KilledWorker:
        # Dask has tried several workers by now. The first job is blamed, and the rest go again.
        answers.set_result(
            [unanswered(chunk[0], question, "several workers died on it"), *[None] * len(chunk[1:])]
        )
    except BatchError as error:
        answers.set_exception(error)
    except BaseException as error:
        answers.set_exception(BatchError(f"the cluster failed: {error!r}"))


def _mismatch(who: str, theirs: str | None, ours: str) -> BatchError:
    return BatchError(
        f"{who} has {f'gridproof {theirs}' if theirs else 'no gridproof'}, and this is version {ours}"
    )
