"""Worker processes on this machine, any of which may die at any moment.

Each worker has a pipe of its own and shares no lock or queue, so its death cannot hold up another.
"""

import pickle
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.sharedctypes import RawValue
from time import monotonic

from gridproof.batch.tasks import Chunk, Replies, worker_set_up
from gridproof.batch.worker import NOT_BEGUN, WorkerState, serve
from gridproof.system.limits import SECONDS_TO_START_WORKERS, Cause, Stopped, out_of_time
from gridproof.system.processes import CAN_FORK, MOST_WORKERS, Exit, WorkerProcess
from gridproof.utilities.errors import BatchError

# A job whose worker dies is tried again, until its tries add up to 3 seconds. Each try counts as at most 1
# second, and as somewhat more than a worker's start. So a job gets 3 tries if they are long. If they are
# short, it gets 20 where workers are forked, and 4 elsewhere.
_SECONDS_OF_TRIES = 3
_SHORTEST_TRY = 1.5 * SECONDS_TO_START_WORKERS
_LONGEST_TRY = 1
_MOST_FALSE_STARTS = 500  # deaths in a row before any job was begun
_SECONDS_TO_EXIT = 1  # for a worker whose pipe has ended, so that its own status is learnt

_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


class _Worker:
    def __init__(self, dumps: Callable[[object], bytes], *, fork: bool) -> None:
        self.state = RawValue(WorkerState)
        self.chunk: Chunk | None = None  # the one that it is working on
        self.process = WorkerProcess(serve, self.state, dumps, fork=fork)
        with suppress(OSError):  # it is dead, which reading its pipe will show
            self.process.pipe.send([] if fork else _pickled_set_up(dumps))

    def begin(self, chunk: Chunk, pickled: bytes) -> None:
        self.chunk = chunk
        self.state.position = NOT_BEGUN
        with suppress(OSError):  # it is dead, which reading its pipe will show
            self.process.pipe.send_bytes(pickled)


def _pickled_set_up(dumps: Callable[[object], bytes]) -> list[bytes]:
    steps = []
    for step in list(worker_set_up.values()):
        with suppress(*_UNPICKLABLE):  # this must spoil only the jobs that need the step
            steps.append(dumps(step))
    return steps


class LocalPool:
    """Up to `size` workers, started as they are needed. `dispatch.Workers` describes the methods."""

    def __init__(self, size: int, *, fork: bool = CAN_FORK) -> None:
        """`fork` says whether the workers are forked or spawned."""
        self._size = min(size, MOST_WORKERS)
        self._fork = fork
        self._dumps: Callable[[object], bytes] = pickle.dumps
        if not fork:  # a class of the user's script or notebook must then be sent as its code
            import cloudpickle

            self._dumps = cloudpickle.dumps
        # Two chunks for each worker keep it busy. A lone worker gets one, so that it takes turns with this
        # process, and the two use one core in all.
        self.capacity = 2 * self._size if size > 1 else 1
        self._workers: list[_Worker] = []
        self._waiting: deque[tuple[Chunk, bytes]] = deque()  # each chunk with its pickle
        self._seconds_tried: defaultdict[int, float] = defaultdict(float)  # by a job's number
        self._false_starts = 0

    def submit(self, chunk: Chunk) -> None:
        try:
            self._waiting.append((chunk, self._dumps(chunk)))
        except _UNPICKLABLE as error:
            raise BatchError(f"a puzzle cannot be sent to a worker, so give jobs=1: {error}") from None
        self._hand_out()

    def collect(self, timeout: float) -> list[tuple[Chunk, Replies]]:
        returned = []
        ready_pipes = wait([worker.process.pipe for worker in self._workers], timeout)
        for worker in [worker for worker in self._workers if worker.process.pipe in ready_pipes]:
            chunk, worker.chunk = worker.chunk, None
            try:
                pickled = worker.process.pipe.recv_bytes()
            except (EOFError, OSError):
                self._workers.remove(worker)
                exit = worker.process.kill(_SECONDS_TO_EXIT)
                if chunk:
                    returned.append((chunk, self._replies_after_death(chunk, worker.state, exit)))
                continue
            assert chunk
            self._hand_out()  # the worker goes on while its replies are unpickled
            self._false_starts = 0
            returned.append((chunk, pickle.loads(pickled)))
        self._hand_out()
        return returned

    def latest_report(self) -> str:
        if not self._workers:
            return ""
        report: bytes = self._workers[0].state.latest_report
        return report.decode(errors="replace")

    def close(self) -> None:
        self._waiting.clear()
        while self._workers:
            self._workers.pop().process.kill()

    def _hand_out(self) -> None:
        """Give the waiting chunks to idle workers, and to new ones while there is room for them."""
        idle = [worker for worker in self._workers if worker.chunk is None]
        while self._waiting and (idle or len(self._workers) < self._size):
            if idle:
                idle.pop().begin(*self._waiting.popleft())
                continue
            try:
                worker = _Worker(self._dumps, fork=self._fork)
            except BrokenPipeError:  # it died as it was being spawned
                continue
            except OSError as error:
                raise BatchError(f"a worker cannot be started: {error.strerror}") from None
            self._workers.append(worker)
            idle.append(worker)

    def _replies_after_death(self, chunk: Chunk, state: WorkerState, exit: Exit) -> Replies:
        """Ask for the whole chunk to be sent again, except a job that has used up its time or its tries."""
        replies: Replies = [None] * len(chunk.jobs)
        if state.position == NOT_BEGUN:
            self._false_starts += 1
            if exit.was_an_error or self._false_starts > _MOST_FALSE_STARTS:
                advice = "" if self._fork else '; a script needs the guard `if __name__ == "__main__":`'
                raise BatchError(f"the workers cannot start: the last one {exit}{advice}")
            return replies
        self._false_starts = 0
        job = chunk.jobs[state.position]
        seconds = monotonic() - state.began
        time_limit = chunk.work.limits.seconds
        self._seconds_tried[job.number] += max(_SHORTEST_TRY, min(_LONGEST_TRY, seconds))
        if time_limit and seconds > time_limit and exit.was_by_its_timer:
            replies[state.position] = chunk.work.failed(job.item, out_of_time(time_limit), time_limit)
        elif self._seconds_tried[job.number] >= _SECONDS_OF_TRIES:
            replies[state.position] = chunk.work.failed(job.item, Stopped(f"its worker {exit}", Cause.WORKER))
        return replies
