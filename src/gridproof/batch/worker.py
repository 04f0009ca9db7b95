"""What runs in a worker process."""

import ctypes
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic

from gridproof.batch.tasks import Chunk, Replies
from gridproof.system.processes import set_kill_timer
from gridproof.system.watchdog import GRACE_SECONDS

NOT_BEGUN = -1  # the parent sets this position as it sends a chunk

_LONGEST_TURN = 0.25  # seconds, after which the rest of a chunk goes back, for any worker to take
# A job is postponed after so many seconds if it holds up the outcomes before it. It then begins again alone.
_LONGEST_HOLD_UP = 5.0
_REPORT_BYTES = 200


class WorkerState(ctypes.Structure):
    """What a worker is doing. It is in shared memory, so it can be read while the worker is busy or dead."""

    _fields_ = (
        ("position", ctypes.c_int),  # of the running job in its chunk, or NOT_BEGUN
        ("began", ctypes.c_double),  # when that job began, by `monotonic`
        ("latest_report", ctypes.c_char * _REPORT_BYTES),
    )

    def report(self, detail: str) -> None:
        """Store what a search says of its progress, cut to fit with a closing NUL byte."""
        self.latest_report = detail.encode()[: _REPORT_BYTES - 1]


def serve(pipe: Connection, state: WorkerState, dumps: Callable[[object], bytes]) -> None:
    """Do each chunk that comes through the pipe, and send back the replies, pickled by `dumps`.

    Before the first chunk comes a list of pickled functions, which set the worker up.
    """
    sys.stdout = sys.stderr  # only the parent writes results
    with suppress(EOFError, ConnectionError):
        for step in pipe.recv():
            with suppress(Exception):  # a step that fails must spoil only the jobs that need it
                pickle.loads(step)()
        while True:
            pipe.send_bytes(dumps(_do_chunk(pipe.recv(), state)))


def _do_chunk(chunk: Chunk, state: WorkerState) -> Replies:
    """Do the chunk's jobs in order, and begin no more once `_LONGEST_TURN` has passed."""
    work, jobs = chunk
    replies: Replies = [None] * len(jobs)  # a job whose reply stays None is sent again
    end_of_turn = monotonic() + _LONGEST_TURN
    for position, job in enumerate(jobs):
        work.task.prepare(job.item)
        state.began = monotonic()
        state.position = position
        if work.limits.seconds:  # the timer ends even a library that the watchdog cannot interrupt
            set_kill_timer(work.limits.seconds + 2 * GRACE_SECONDS)
        postpone_after = _LONGEST_HOLD_UP if position > 0 else None
        replies[position] = work.do(job.item, postpone_after, state.report)
        set_kill_timer(0)  # stops the timer
        if monotonic() > end_of_turn:
            break
    return replies
