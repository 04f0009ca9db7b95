"""What runs in a worker process."""

import ctypes
import multiprocessing
import os
import signal
import sys
from multiprocessing.sharedctypes import RawArray
from threading import Thread
from time import monotonic

from gridproof.batch.dispatch import Answers
from gridproof.batch.jobs import Job, answer
from gridproof.solvers.engines import load_libraries
from gridproof.solvers.question import Question

_TURN = 0.25  # seconds, after which the rest of a chunk goes back for any worker to take
_PATIENCE = 5.0  # for one puzzle while finished results wait behind it; it is then begun again, alone
_GRACE = 0.3  # past the time limit, for a search to stop by itself and say what it knows
_PR_SET_PDEATHSIG = 1


class NoticeBoard:
    """Shared memory, which can still be read when a worker is dead or busy."""

    def __init__(self, slots: int) -> None:
        self.positions = RawArray(ctypes.c_int, slots)  # for each chunk under way, the job that is running
        self.report = RawArray(ctypes.c_char, 200)

    def post(self, text: str) -> None:
        self.report.value = text.encode()[:199]


_board: NoticeBoard


def start(board: NoticeBoard) -> None:
    global _board
    _board = board
    sys.stdout = sys.stderr  # a forked copy of the parent's buffer must never be flushed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    for number in signal.SIGTERM, signal.SIGALRM:
        signal.signal(number, signal.SIG_DFL)  # a Python handler could not run inside a library
    parent = multiprocessing.parent_process()
    assert parent
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent.pid:  # it died before that took effect
            os._exit(1)
    else:
        Thread(target=_follow, args=[parent], daemon=True).start()


def answer_chunk(chunk: list[Job], question: Question, slot: int) -> Answers:
    answers: Answers = [None] * len(chunk)
    began = monotonic()
    for position, job in enumerate(chunk):
        _board.positions[slot] = position
        load_libraries(getattr(job.puzzle, "kind", ""), question)  # not the puzzle's time or memory
        if question.time_limit:
            signal.setitimer(signal.ITIMER_REAL, min(question.time_limit + _GRACE, 1e9))  # SIGALRM kills us
        answers[position] = answer(job, question, _PATIENCE if position else None, _board.post)
        signal.setitimer(signal.ITIMER_REAL, 0)
        if monotonic() > began + _TURN:
            break
    return answers


def _follow(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)
