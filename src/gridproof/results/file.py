"""A results file that survives any crash.

Records are appended the moment that they arrive. At the end, if they are out of order or some are superseded,
the file is replaced in one step by a tidy one.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from io import FileIO
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from gridproof.batch.tasks import Done, Job
from gridproof.core.question import Question
from gridproof.core.result import Result
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.results.index import Key, RecordIndex, Span
from gridproof.results.lines import Csv, JsonLines, result_on
from gridproof.results.resuming import as_asked, brought_up_to_date
from gridproof.system.files import draft_of, resolved
from gridproof.system.locks import lock_file
from gridproof.utilities.errors import BatchError
from gridproof.utilities.frozen_dict import FrozenDict

_LAYOUTS = {".jsonl": JsonLines, ".csv": Csv}
_SECONDS_BETWEEN_SYNCS = 1


class _NewRecord(NamedTuple):
    number: int  # of its job
    result: Result
    line: bytes


@contextmanager
def open_results(name: str, question: Question, *, resume: bool, overwrite: bool) -> Iterator["ResultsFile"]:
    """Lock and open a results file for a batch that asks `question`. Tidy it however the block ends."""
    layout = _LAYOUTS.get(Path(name).suffix.lower())
    if layout is None:
        raise BatchError(f"{name}: a results file must end in .jsonl or .csv")
    path = resolved(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with lock_file(path):
            if path.exists() and not (resume or overwrite):
                raise BatchError(f"{name} exists already; give --resume to go on with it, or --overwrite")
            with closing(ResultsFile(path, layout(), question, overwrite)) as results:
                if resume:
                    results.read_back()
                try:
                    yield results
                except BaseException:
                    with suppress(OSError, sqlite3.Error):  # the first error is the one to report
                        results.tidy()
                    raise
                with _as_batch_error(path):
                    results.tidy()
    except sqlite3.Error as error:
        raise BatchError(f"the temporary index for {name} cannot be written: {error}") from None


class ResultsFile:
    """An open results file, with an index of its records. `open_results` makes one.

    When resuming, call `read_back` first, and pass each job through `with_stored_result` before it is run.
    `add` takes the results as they arrive, and `tidy` comes last.
    """

    def __init__(self, path: Path, layout: JsonLines, question: Question, overwrite: bool) -> None:
        self._path = path
        self._layout = layout
        self._question = question
        self.index = RecordIndex()
        self._file = FileIO(path, "a+")
        self._size = 0  # in bytes, of the part of the file that is known to be good
        self._next_sync = 0.0  # the time, by `monotonic`, after which an append also calls fsync
        self._has_stored_records = False  # whether `read_back` has found records of an earlier run
        self._reused: set[int] = set()  # the numbers of the jobs under way whose stored result still stands
        # What is being appended, with the size of the file before it.
        self._unindexed: tuple[int, list[_NewRecord]] | None = None
        # Old results go only when there is a new one, so a run that cannot even start loses nothing.
        self._is_to_be_emptied = overwrite and path.is_file()

    def close(self) -> None:
        self._file.close()
        self.index.close()

    def read_back(self) -> None:
        """Index the stored records. A last line that is cut off is dropped, and other damage is an error."""
        if not self._path.is_file():  # a device or a pipe cannot be read back
            return
        stored_header = self._index_stored_lines()
        if self._size and stored_header != self._layout.header:  # an earlier release had fewer columns
            with _as_batch_error(self._path):
                self._replace(self._widened_records())
            self._index_stored_lines()
        self._has_stored_records = self._size > len(self._layout.header)

    def with_stored_result(self, job: Job[Entry, Result]) -> Job[Entry, Result]:
        """Return the job with its stored result as its known outcome, if that result still stands."""
        if not self._has_stored_records:
            return job
        entry = job.item
        its_id = puzzle_id(entry.puzzle) if isinstance(entry.puzzle, Puzzle) else None
        self.index.match(self._key_of(entry), its_id, job.number)
        stored = self._stored_result(entry)
        current = stored and brought_up_to_date(stored, entry, self._question)
        if current is None:
            return job
        if current != stored:
            self._store([self._new_record(job, current)])
        self._reused.add(job.number)
        return job._replace(known_outcome=as_asked(current, self._question))

    def add(self, arrived: list[Done[Entry, Result]]) -> list[Done[Entry, Result]]:
        """Append the results that are not in the file yet, and return `arrived`."""
        records = []
        for job, result in arrived:
            if job.number in self._reused:
                self._reused.remove(job.number)
            else:
                records.append(self._new_record(job, result))
        if records:
            self._store(records)
        return arrived

    def note_skipped(self, last: Done[Entry, Result], files: dict[str, str]) -> None:
        """Put the skipped files into the batch's last record, since they are known only at the end.

        `files` gives, by path, the reason why each input file was skipped.
        """
        result = self._stored_result(last.job.item) or last.outcome
        self._store([self._new_record(last.job, result.replace(skipped=FrozenDict(files)))])

    def tidy(self) -> None:
        """Leave one record for each `Key`: other batches' records first, then this batch's in order."""
        if self._unindexed:  # Ctrl-C came between writing some records and indexing them
            self._size, records = self._unindexed
            self._file.truncate(self._file.seek(self._size))
            self._store(records)
        if not self._path.is_file() or not self._size:
            return
        if self._is_tidy():
            os.fsync(self._file.fileno())
        else:
            self._replace(map(self._read, self.index.spans_in_order()))

    def _is_tidy(self) -> bool:
        """Tell whether the indexed records follow each other in order, with nothing between or after them."""
        end = len(self._layout.header)
        for start, length in self.index.spans_in_order():
            if start != end:
                return False
            end += length
        return end == self._size

    def _key_of(self, entry: Entry) -> Key:
        return Key.of(entry.source, entry.position, self._question.command, self._question.most)

    def _read(self, span: Span) -> bytes:
        start, length = span
        self._file.seek(start)
        return self._file.read(length)

    def _stored_line(self, entry: Entry) -> bytes:
        """Return the line of the entry's record when resuming. It is empty if there is no such record."""
        span = self.index.span_of(self._key_of(entry)) if self._has_stored_records else None
        return self._read(span) if span else b""

    def _stored_result(self, entry: Entry) -> Result | None:
        line = self._stored_line(entry)
        return Result.from_record(self._layout.record(line)) if line else None

    def _new_record(self, job: Job[Entry, Result], result: Result) -> _NewRecord:
        return _NewRecord(job.number, result, self._layout.line(result.record(), self._stored_line(job.item)))

    def _index_stored_lines(self) -> bytes:
        """Index each stored record, and return the stored header."""
        self._size, header = 0, b""
        with open(self._path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                where = f"{self._path}: line {number}"
                is_header = number == 1 and bool(self._layout.header)
                is_whole = line.endswith(b"\n")
                if not is_whole and self._could_be_cut_off(line, is_header):
                    self._file.truncate(self._size)
                    break
                if is_header:
                    header = line
                    if not self._layout.take_header(line):
                        raise BatchError(f"{where} is not the header of a gridproof results file")
                elif not is_whole:
                    raise BatchError(f"{where} is not a gridproof record")
                elif line.strip():
                    result = result_on(line, self._layout, where)
                    self.index.add(result, number=None, span=(self._size, len(line)))
                self._size += len(line)
        return header

    def _widened_records(self) -> Iterator[bytes]:
        with open(self._path, "rb") as lines:
            yield from map(self._layout.widened, filter(bytes.strip, islice(lines, 1, None)))

    def _could_be_cut_off(self, line: bytes, is_header: bool) -> bool:
        return self._layout.header.startswith(line) if is_header else self._layout.could_be_cut_off(line)

    def _replace(self, lines: Iterable[bytes]) -> None:
        """Replace the file in one step by one that has today's header and these lines."""
        with draft_of(self._path) as draft, open(draft, "wb") as file:
            file.write(self._layout.header)
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
            self._file.close()  # Windows cannot replace a file that is open
        self._file = FileIO(self._path, "a+")

    def _store(self, records: list[_NewRecord]) -> None:
        """Append records to the file, and index them."""
        if self._is_to_be_emptied:
            self._file.truncate(0)
            self._is_to_be_emptied = False
        self._unindexed = self._size, records
        header = b"" if self._size else self._layout.header
        start = self._size + len(header)
        self._append(header + b"".join(record.line for record in records))
        for number, result, line in records:
            self.index.add(result, number, (start, len(line)))
            start += len(line)
        self._unindexed = None

    def _append(self, data: bytes) -> None:
        with _as_batch_error(self._path):
            rest = memoryview(data)
            while rest:
                written = self._file.write(rest)
                rest = rest[written:]
            self._size += len(data)
            if monotonic() > self._next_sync and self._path.is_file():
                os.fsync(self._file.fileno())
                self._next_sync = monotonic() + _SECONDS_BETWEEN_SYNCS


@contextmanager
def _as_batch_error(path: Path) -> Iterator[None]:
    """Turn a failure to write into an error that names the file, and says how to go on."""
    try:
        yield
    except OSError as error:
        advice = "mend that, and go on with --resume"
        raise BatchError(f"{path} cannot be written: {error.strerror}; {advice}") from None
