"""A results file that survives any crash.

Records are appended the moment they arrive. At the end, if they are out of order or some are superseded,
the file is replaced atomically by a tidy one. An index on disk keeps memory flat.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from io import FileIO
from itertools import islice
from pathlib import Path
from time import monotonic

from gridproof.batch.jobs import BatchError, Done, Job
from gridproof.batch.locking import exclusive
from gridproof.batch.record_lines import Csv, JsonLines, result_on
from gridproof.batch.resuming import as_asked, brought_up_to_date
from gridproof.core.question import Question
from gridproof.core.result import Result
from gridproof.models.frozen import FrozenDict
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.writing.drafts import draft_of, resolved

_LAYOUTS = {".jsonl": JsonLines, ".csv": Csv}
_SECONDS_BETWEEN_SYNCS = 1

_Fresh = tuple[int, Result, bytes]  # a job's number, its result, and that as a line


@contextmanager
def open_results(name: str, question: Question, *, resume: bool, overwrite: bool) -> Iterator["ResultsFile"]:
    layout, path = _LAYOUTS.get(Path(name).suffix.lower()), resolved(name)
    if layout is None:
        raise BatchError(f"{name}: a results file must end in .jsonl or .csv")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with exclusive(path), closing(sqlite3.connect("")) as index:
            if path.exists() and not (resume or overwrite):
                raise BatchError(f"{name} exists already; give --resume to go on with it, or --overwrite")
            with closing(ResultsFile(path, layout(), index, question, overwrite)) as results:
                if resume:
                    results.read_back()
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
        self, path: Path, layout: JsonLines, index: sqlite3.Connection, question: Question, overwrite: bool
    ) -> None:
        self._path, self._file, self._layout = path, FileIO(path, "a+"), layout
        self._index, self._question = index, question
        self._under_way: tuple[int, list[_Fresh]] | None = None  # with the size of the file before them
        self._size = 0
        self._next_sync = 0.0
        self._resumes = False
        # Old results go only when there is a new one, so a run that cannot even start loses nothing.
        self._holds_old_results = overwrite and path.is_file()
        # `number` is the record's place in this batch, or NULL. A stray's puzzle is not in this batch.
        index.execute(
            "CREATE TABLE records (place, question, puzzle_id, number, start, length, is_stray,"
            " PRIMARY KEY (place, question)) WITHOUT ROWID"
        )

    def close(self) -> None:
        self._file.close()

    def resumed(self, job: Job) -> Job:
        """The job, with its stored result if that still stands."""
        if not self._resumes:
            return job
        place, question = _key(job.source, job.position, self._question.command, self._question.most)
        self._index.execute(
            "UPDATE records SET is_stray = 0, number = CASE question WHEN :question THEN :number END"
            " WHERE place = :place AND (question = :question OR puzzle_id IS :id)",
            {"place": place, "question": question, "number": job.number, "id": _id_of(job.puzzle)},
        )
        if not (line := self._stored_line(job)):
            return job
        stored = Result.from_record(self._layout.record(line))
        if (current := brought_up_to_date(stored, job, self._question)) is None:
            return job
        if current != stored:
            self.add([(job, current)])
        return job._replace(earlier=as_asked(current, self._question))

    def strays(self) -> int:
        """Once every job has been seen: how many records are about puzzles that are not among them."""
        return int(self._index.execute("SELECT count(*) FROM records WHERE is_stray").fetchone()[0])

    def prune(self) -> None:
        self._index.execute("DELETE FROM records WHERE is_stray")

    def add(self, arrived: list[Done]) -> None:
        fresh = [
            (job.number, result, self._layout.line(result.record(), self._stored_line(job)))
            for job, result in arrived
            if not job.earlier
        ]
        if fresh:
            self._store(fresh)

    def note_skipped(self, job: Job, result: Result, files: dict[str, str]) -> None:
        """They are known only at the end, so the batch's last record tells of them."""
        stored = Result.from_record(self._layout.record(line)) if (line := self._stored_line(job)) else result
        self.add([(job._replace(earlier=None), stored.replace(skipped=FrozenDict(files)))])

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
        if not self._path.is_file() or not self._size:
            return
        if end == self._size:
            os.fsync(self._file.fileno())
            return
        self._replace(os.pread(self._file.fileno(), *span) for span in self._index.execute(in_order))

    def read_back(self) -> None:
        """Index the stored records. A torn last line is dropped; anything else amiss stops the run."""
        if not self._path.is_file():
            return
        header = self._index_lines()
        if self._size and header != self._layout.header:  # an earlier release wrote it, with fewer columns
            with _naming(self._path), open(self._path, "rb") as lines:
                self._replace(map(self._layout.widened, filter(bytes.strip, islice(lines, 1, None))))
            self._index_lines()
        self._resumes = self._size > len(self._layout.header)

    def _stored_line(self, job: Job) -> bytes:
        if not self._resumes:
            return b""
        key = _key(job.source, job.position, self._question.command, self._question.most)
        span = self._index.execute("SELECT length, start FROM records WHERE place = ? AND question = ?", key)
        return b"".join(os.pread(self._file.fileno(), length, start) for length, start in span)

    def _index_lines(self) -> bytes:
        """Returns the stored header."""
        self._size, header = 0, b""
        with open(self._path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                is_header, is_whole = number == 1 and bool(self._layout.header), line.endswith(b"\n")
                if not is_whole and (
                    self._layout.header.startswith(line) if is_header else self._layout.could_be_torn(line)
                ):
                    self._file.truncate(self._size)
                    break
                if is_header and not self._layout.take_header(header := line):
                    raise BatchError(f"{self._path}: line 1 is not the header of a gridproof results file")
                if not is_header and (line.strip() or not is_whole):
                    stored = result_on(
                        line if is_whole else b"", self._layout, f"{self._path}: line {number}"
                    )
                    self._note(stored, None, self._size, len(line))
                self._size += len(line)
        return header

    def _replace(self, lines: Iterable[bytes]) -> None:
        with draft_of(self._path) as draft, open(draft, "wb") as file:
            file.write(self._layout.header)
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        self._file.close()
        self._file = FileIO(self._path, "a+")

    def _store(self, fresh: list[_Fresh]) -> None:
        if self._holds_old_results:
            self._file.truncate(0)
            self._holds_old_results = False
        self._under_way = self._size, fresh
        header = b"" if self._size else self._layout.header
        start = self._size + len(header)
        self._append(header + b"".join(line for _, _, line in fresh))
        for number, result, line in fresh:
            self._note(result, number, start, len(line))
            start += len(line)
        self._under_way = None

    def _note(self, result: Result, number: int | None, start: int, length: int) -> None:
        key = _key(result.source, result.index, result.command, result.limits.get("max"))
        self._index.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
            [*key, result.puzzle_id, number, start, length, number is None],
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


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BatchError(
            f"{path} cannot be written: {error.strerror}; mend that, and go on with --resume"
        ) from None


def _key(
    source: str | None, position: int | None, command: str | None, most: float | None
) -> tuple[str, str]:
    """Where a puzzle is, and what was asked about it."""
    return ascii((os.path.normpath(str(source)), position)), ascii((command, most))


def _id_of(puzzle: object) -> str | None:
    return puzzle_id(puzzle) if isinstance(puzzle, Puzzle) else None
