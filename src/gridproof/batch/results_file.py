"""A results file that survives any crash.

Records are appended the moment they arrive. At the end, if they are out of order or some are superseded,
the file is replaced atomically by a tidy one. An index on disk keeps memory flat.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import FileIO
from math import inf
from pathlib import Path
from time import monotonic

from gridproof.batch.jobs import BatchError, Done, Job
from gridproof.batch.locking import exclusive
from gridproof.batch.record_lines import Csv, JsonLines, result_on
from gridproof.formats.saving import draft_of
from gridproof.models.validation import PuzzleError
from gridproof.result import Result, Verdict, puzzle_id
from gridproof.solvers.budget import DEFAULT_MEMORY_LIMIT
from gridproof.solvers.question import Question

_LAYOUTS = {".jsonl": JsonLines, ".csv": Csv}
_SECONDS_BETWEEN_SYNCS = 1

_Fresh = tuple[int, Result, bytes]  # a job's number, its result, and that as a line


@contextmanager
def open_results(name: str, question: Question, *, resume: bool, overwrite: bool) -> Iterator["ResultsFile"]:
    layout, path = _LAYOUTS.get(Path(name).suffix.lower()), Path(name).resolve()
    if layout is None:
        raise BatchError(f"{name}: a results file must end in .jsonl or .csv")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with exclusive(path), closing(sqlite3.connect("")) as index:
            if path.exists() and not (resume or overwrite):
                raise BatchError(f"{name} exists already; give --resume to go on with it, or --overwrite")
            with FileIO(path, "w+" if overwrite else "a+") as file:
                results = ResultsFile(path, file, layout(), index, question)
                try:
                    yield results
                except BaseException:
                    with suppress(OSError, sqlite3.Error):  # the first trouble is the one to report
                        results.tidy()
                    raise
                with _naming(path):
                    results.tidy()
    except sqlite3.Error as error:
        raise BatchError(f"the temporary index for {name} cannot be written: {error}") from None


class ResultsFile:
    def __init__(
        self, path: Path, file: FileIO, layout: JsonLines, index: sqlite3.Connection, question: Question
    ) -> None:
        self._path, self._file, self._layout = path, file, layout
        self._index, self._question = index, question
        self._under_way: tuple[int, list[_Fresh]] | None = None  # with the size of the file before them
        self._size = 0
        self._next_sync = 0.0
        # `number` is the record's place in this batch; NULL if it belongs to another.
        index.execute(
            "CREATE TABLE records (key BLOB PRIMARY KEY, number INT, start INT, length INT) WITHOUT ROWID"
        )
        if path.is_file():
            self._read_back()
        self._resumes = self._size > len(layout.header)
        if self._size == 0:
            self._append(layout.header)

    def resumed(self, job: Job) -> Job:
        """The job, with its stored result if that still stands."""
        if not self._resumes:
            return job
        key = _key(job.source, job.position, self._question.command, self._question.most)
        place = self._index.execute("SELECT length, start FROM records WHERE key = ?", [key]).fetchone()
        if place is None:
            return job
        self._index.execute("UPDATE records SET number = ? WHERE key = ?", [job.number, key])
        stored = Result.from_record(self._layout.record(os.pread(self._file.fileno(), *place)))
        return job._replace(earlier=stored) if _still_stands(stored, job, self._question) else job

    def add(self, arrived: list[Done]) -> None:
        fresh = [
            (job.number, result, self._layout.line(result.record()))
            for job, result in arrived
            if not job.earlier
        ]
        self._store(fresh)

    def tidy(self) -> None:
        """Leave one record for each puzzle: those of other batches first, then this one's in input order."""
        if self._under_way:  # Ctrl-C came between writing some records and indexing them
            self._size, fresh = self._under_way
            self._file.truncate(self._file.seek(self._size))
            self._store(fresh)
        in_order = "SELECT length, start FROM records ORDER BY number, start"
        end = len(self._layout.header)
        for length, start in self._index.execute(in_order):
            end = end + length if start == end else -1
        if not self._path.is_file():
            return
        if end == self._size:
            os.fsync(self._file.fileno())
            return
        with draft_of(self._path) as draft, open(draft, "wb") as tidied:
            tidied.write(self._layout.header)
            tidied.writelines(
                os.pread(self._file.fileno(), *place) for place in self._index.execute(in_order)
            )
            tidied.flush()
            os.fsync(tidied.fileno())
            shutil.copymode(self._path, draft)

    def _store(self, fresh: list[_Fresh]) -> None:
        self._under_way = start, _ = self._size, fresh
        self._append(b"".join(line for _, _, line in fresh))
        for number, result, line in fresh:
            self._note(result, number, start, len(line))
            start += len(line)
        self._under_way = None

    def _note(self, result: Result, number: int | None, start: int, length: int) -> None:
        key = _key(result.source, result.index, result.command, result.limits.get("max"))
        self._index.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", [key, number, start, length]
        )

    def _append(self, data: bytes) -> None:
        with _naming(self._path):
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            self._size += len(data)
            if monotonic() > self._next_sync and self._path.is_file():
                os.fsync(self._file.fileno())
                self._next_sync = monotonic() + _SECONDS_BETWEEN_SYNCS

    def _read_back(self) -> None:
        """Index the stored records. A torn last line is dropped; anything else amiss stops the run."""
        header = self._layout.header
        with open(self._path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                is_header = number == 1 and bool(header)
                if not line.endswith(b"\n") and (
                    header.startswith(line) if is_header else self._layout.could_be_torn(line)
                ):
                    self._file.truncate(self._size)
                    return
                if is_header and line != header:
                    raise BatchError(f"{self._path}: line 1 is not the header of a gridproof results file")
                if not is_header and (line.strip() or not line.endswith(b"\n")):
                    self._note(self._stored(number, line), None, self._size, len(line))
                self._size += len(line)

    def _stored(self, number: int, line: bytes) -> Result:
        # Anything whole has a line end, and what could be torn has been dealt with.
        return result_on(line if line.endswith(b"\n") else b"", self._layout, f"{self._path}: line {number}")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BatchError(
            f"{path} cannot be written: {error.strerror}; mend that, and go on with --resume"
        ) from None


def _key(source: str | None, position: int | None, command: str | None, most: float | None) -> bytes:
    return ascii((os.path.normpath(str(source)), position, command, most)).encode()


def _lacks_something(stored: Result, question: Question) -> bool:
    solvable = stored.kind == "nonogram" and bool(stored.solutions)
    return (
        (question.cross_check and "+" not in (stored.engine or ""))
        or (question.grade and solvable and stored.verdict is Verdict.UNIQUE and not stored.grade)
        or (question.ambiguity and solvable and not stored.ambiguous)
    )


def _still_stands(stored: Result, job: Job, question: Question) -> bool:
    if isinstance(job.puzzle, PuzzleError):
        return stored.verdict is Verdict.INVALID and stored.reason == str(job.puzzle)
    if stored.puzzle_id != puzzle_id(job.puzzle):
        return False
    if stored.verdict is not Verdict.UNDECIDED:
        return not _lacks_something(stored, question)
    raised = (question.time_limit or inf) > (stored.limits.get("time_limit") or inf) or (
        question.memory_limit or DEFAULT_MEMORY_LIMIT
    ) > (stored.limits.get("memory_limit") or DEFAULT_MEMORY_LIMIT)
    same_engine = stored.engine in (None, "native" if question.engine == "auto" else question.engine)
    return "limit" in (stored.reason or "") and same_engine and not raised  # a death or a fault may not recur
