"""Worker processes on this machine. If one dies, only the puzzle that it was on is lost."""

import multiprocessing
import signal
import sys
from concurrent.futures import Future
from functools import partial

from pebble import ProcessExpired, ProcessPool

from gridproof.batch import worker
from gridproof.batch.dispatch import Answers
from gridproof.batch.jobs import BatchError, Job, unanswered
from gridproof.solvers.budget import out_of_time
from gridproof.solvers.question import Question


class LocalPool:
    def __init__(self, workers: int, *, fork: bool = sys.platform == "linux") -> None:
        """Forking is quick, and spares a caller's script the `__main__` guard that spawning needs."""
        context = multiprocessing.get_context("fork" if fork else "spawn")
        # A second chunk for each keeps them busy. A lone worker takes turns with us: one core in all.
        self.capacity = 2 * workers if workers > 1 else 1
        self._free_slots = list(range(self.capacity))
        self._board = worker.NoticeBoard(self.capacity)
        self._pool = ProcessPool(workers, initializer=worker.start, initargs=[self._board], context=context)

    def submit(self, chunk: list[Job], question: Question) -> Future[Answers]:
        slot = self._free_slots.pop()
        self._board.positions[slot] = 0
        answers: Future[Answers] = Future()
        try:
            task = self._pool.schedule(worker.answer_chunk, [chunk, question, slot])
        except RuntimeError as error:
            raise BatchError(f"the pool of workers has broken down: {error}") from error
        task.add_done_callback(partial(self._conclude, answers, chunk, question, slot))
        return answers

    def latest_report(self) -> str:
        return self._board.report.value.decode(errors="replace")

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()

    def _conclude(
        self, answers: Future[Answers], chunk: list[Job], question: Question, slot: int, task: Future[Answers]
    ) -> None:
        position = self._board.positions[slot]
        self._free_slots.append(slot)
        try:
            answers.set_result(task.result())
        except (ProcessExpired, MemoryError) as death:
            code = getattr(death, "exitcode", None)
            overdue = code == -signal.SIGALRM and question.time_limit
            reason = str(out_of_time(overdue)) if overdue else _cause_of_death(code)
            results: Answers = [None] * len(chunk)
            results[position] = unanswered(chunk[position], question, reason, seconds=overdue or 0.0)
            answers.set_result(results)
        except BaseException as error:
            answers.set_exception(BatchError(f"the pool of workers has broken down: {error!r}"))


def _cause_of_death(code: int | None) -> str:
    if code is None:
        return "its worker ran out of memory"
    if code >= 0:
        return f"its worker ended with the status {code}"
    name = next((known.name for known in signal.Signals if known == -code), "unnamed")
    return f"its worker was killed by signal {-code} ({name})"
