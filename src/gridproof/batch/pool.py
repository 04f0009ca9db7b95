"""Worker processes on this machine, any of which may die at any moment.

Each worker has a pipe of its own and shares no lock or queue, so its death cannot hold up another.
"""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.sharedctypes import RawValue
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from gridproof.batch import worker
from gridproof.batch.jobs import Answers, BatchError, Job, Returned, unanswered
from gridproof.core.budget import Stopped, out_of_time
from gridproof.core.question import Question
from gridproof.core.result import Cause

# A puzzle whose worker dies is tried again: 3 times in all if each try is long, and up to 20 times if short.
_MOST_BLAME, _BLAME_FOR_A_DEATH, _SECONDS_TO_FULL_BLAME = 3, 0.15, 1
_MOST_FALSE_STARTS = 500  # deaths in a row before any puzzle was begun

_starting = Lock()  # a worker that another thread forks must not inherit this one's end of its pipe


class _Task(NamedTuple):
    chunk: list[Job]
    message: bytes


class _Worker:
    def __init__(self, context: Any) -> None:
        self.state = RawValue(worker.WorkerState)
        self.task: _Task | None = None
        with _starting:
            self.pipe, theirs = context.Pipe()
            self._process = context.Process(
                target=worker.serve, args=[theirs, self.state, os.getpid()], daemon=True
            )
            # Until it has set its own handlers, a forked worker would run ours.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, worker.STOP_SIGNALS)
            try:
                self._process.start()
            finally:
                theirs.close()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def begin(self, task: _Task) -> None:
        self.task, self.state.position = task, worker.NOT_BEGUN
        with suppress(OSError):  # it is dead, which reading its pipe will show
            self.pipe.send_bytes(task.message)

    def end(self) -> int:
        """Its exit status, or the negative of the signal that ended it."""
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return int(self._process.exitcode or 0)


class LocalPool:
    def __init__(
        self,
        size: int,
        *,
        fork: bool = sys.platform == "linux",
        dumps: Callable[[object], bytes] = pickle.dumps,
    ) -> None:
        """Forking is quick, and spares a caller's script the `__main__` guard that spawning needs."""
        self._context = multiprocessing.get_context("fork" if fork else "spawn")
        self._size, self._dumps = size, dumps
        # A second chunk for each keeps them busy. A lone worker takes turns with us: one core in all.
        self.capacity = 2 * size if size > 1 else 1
        self._workers: dict[Connection, _Worker] = {}
        self._waiting: deque[_Task] = deque()
        self._blame: dict[int, float] = {}  # by a job's number
        self._false_starts = 0

    def submit(self, chunk: list[Job], question: Question) -> None:
        self._question = question
        try:
            self._waiting.append(_Task(chunk, self._dumps((chunk, question))))
        except (pickle.PicklingError, AttributeError) as error:
            raise BatchError(f"a puzzle cannot be sent to a worker, so give jobs=1: {error}") from None
        self._hand_out()

    def collect(self, timeout: float) -> list[Returned]:
        returned = []
        for pipe in wait(list(self._workers), timeout):
            assert isinstance(pipe, Connection)
            one = self._workers[pipe]
            task, one.task = one.task, None
            try:
                reply = pipe.recv_bytes()
            except (EOFError, OSError):
                status = self._workers.pop(pipe).end()
                returned += [(task.chunk, self._after_death(task.chunk, one.state, status))] if task else []
                continue
            assert task
            self._hand_out()
            self._false_starts = 0
            returned.append((task.chunk, pickle.loads(reply)))
        self._hand_out()
        return returned

    def latest_report(self) -> str:
        return "".join(one.state.progress.decode(errors="replace") for one in [*self._workers.values()][:1])

    def close(self) -> None:
        self._waiting.clear()
        while self._workers:
            self._workers.popitem()[1].end()

    def _hand_out(self) -> None:
        idle = [one for one in self._workers.values() if one.task is None]
        while self._waiting and (idle or len(self._workers) < self._size):
            try:
                one = idle.pop() if idle else _Worker(self._context)
            except BrokenPipeError:  # it died as it was being spawned
                continue
            except OSError as error:
                raise BatchError(f"a worker cannot be started: {error.strerror}") from None
            self._workers[one.pipe] = one
            one.begin(self._waiting.popleft())

    def _after_death(self, chunk: list[Job], state: worker.WorkerState, status: int) -> Answers:
        """The whole chunk is to be sent again, unless the puzzle that was running has had its chances."""
        answers: Answers = [None] * len(chunk)
        if state.position == worker.NOT_BEGUN:
            self._false_starts += 1
            if status > 0 or self._false_starts > _MOST_FALSE_STARTS:
                raise BatchError(f"the workers cannot start: the last one {_fate(status)}")
            return answers
        self._false_starts = 0
        job, seconds, limit = chunk[state.position], monotonic() - state.began, self._question.time_limit
        blame = max(_BLAME_FOR_A_DEATH, min(1, seconds / _SECONDS_TO_FULL_BLAME))
        self._blame[job.number] = self._blame.get(job.number, 0) + blame
        if limit and seconds > limit and status == -signal.SIGALRM:
            answers[state.position] = unanswered(job, self._question, out_of_time(limit), limit)
        elif self._blame[job.number] >= _MOST_BLAME:
            stop = Stopped(f"its worker {_fate(status)}", Cause.WORKER)
            answers[state.position] = unanswered(job, self._question, stop)
        return answers


def _fate(status: int) -> str:
    if status >= 0:
        return f"ended with the status {status}"
    name = next((known.name for known in signal.Signals if known == -status), "unnamed")
    return f"was killed by signal {-status} ({name})"
