"""What runs in a worker process."""

import ctypes
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Thread
from time import monotonic, sleep

from gridproof.batch.jobs import Answers, Job, answer
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.watchdog import GRACE
from gridproof.models.puzzle import Puzzle

NOT_BEGUN = -1
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}

_LIBRARIES = {"sat": "pysat.solvers", "cpsat": "gridproof.core.cpsat_solver"}
_TURN = 0.25  # seconds, after which the rest of a chunk goes back for any worker to take
_PATIENCE = 5.0  # for one puzzle while finished results wait behind it; it is then begun again, alone


class WorkerState(ctypes.Structure):
    """It is in shared memory, so it can still be read when the worker is busy or dead."""

    _fields_ = (
        ("position", ctypes.c_int),  # of the running job in its chunk
        ("began", ctypes.c_double),
        ("progress", ctypes.c_char * 200),
    )

    def report(self, text: str) -> None:
        self.progress = text.encode()[:199]


def serve(pipe: Connection, state: WorkerState, parent: int) -> None:
    """Answer each chunk that comes through the pipe."""
    sys.stdout = sys.stderr  # only the parent writes results
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_IGN)  # a terminal sends these to all, and the parent deals with them
    for number in signal.SIGTERM, signal.SIGALRM:
        signal.signal(number, signal.SIG_DFL)  # a Python handler could not run inside a library
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    Thread(target=_end_with, args=[parent], daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            chunk, question = pipe.recv()
            pipe.send(_answers(chunk, question, state))


def _answers(chunk: list[Job], question: Question, state: WorkerState) -> Answers:
    answers: Answers = [None] * len(chunk)
    began = monotonic()
    for position, job in enumerate(chunk):
        _load_libraries(job, question)
        state.began, state.position = monotonic(), position
        if question.time_limit:  # SIGALRM ends even a library that the watchdog cannot interrupt
            signal.setitimer(signal.ITIMER_REAL, min(question.time_limit + 2 * GRACE, 1e9))
        answers[position] = answer(job, question, _PATIENCE if position else None, state.report)
        signal.setitimer(signal.ITIMER_REAL, 0)
        if monotonic() > began + _TURN:
            break
    return answers


def _load_libraries(job: Job, question: Question) -> None:
    """Import now what the engines would import while the puzzle's clock runs."""
    if not isinstance(job.puzzle, Puzzle):
        return
    kind = kind_of(job.puzzle)
    first = kind.first_engine(question.engine)
    engines = {first, kind.second_opinion(first) if question.cross_check else None}
    for engine in kind.engines:
        if engine in engines and engine in _LIBRARIES:
            import_module(_LIBRARIES[engine])


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        sleep(0.1)
    os._exit(1)
