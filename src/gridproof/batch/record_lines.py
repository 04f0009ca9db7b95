"""A record as one line of JSON Lines or CSV, and back."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from gridproof.batch.jobs import BatchError
from gridproof.core.result import RECORD_VERSION, RESULT_COLUMNS, Result
from gridproof.drawing.text import spreadsheet_text
from gridproof.formats.document import Document

Record = dict[str, Any]


class JsonLines:
    header = b""

    def take_header(self, line: bytes) -> bool:
        """Go by a stored header from now on. False if it is not the header of a results file."""
        return False

    def widened(self, line: bytes) -> bytes:
        """A stored line, as it must be under today's header."""
        return line

    def line(self, record: Record, replacing: bytes = b"") -> bytes:
        """`replacing` is the stored line whose place it takes."""
        return json.dumps(record).encode() + b"\n"

    def record(self, line: bytes) -> Record:
        record: Record = json.loads(line)
        return record

    def could_be_torn(self, line: bytes) -> bool:
        """Whether a last line without an end can be the start of one of ours. A crash may leave zeros."""
        return b'{"source": '.startswith(line.rstrip(b"\0")[:11])


class Csv(JsonLines):
    """Text that a spreadsheet would run or round gets a leading apostrophe. Other values are JSON."""

    _FIELDS = tuple(Result().record())
    _TEXT = frozenset(["source", "name", "kind", "verdict", "grade", "reason", "engine", "command"]).union(
        ["puzzle_id", "cause", "unfinished", "solver", "format"]
    )
    _COUNTS = frozenset(["count", "at_least"])
    _EXACT_DIGITS = 15

    def __init__(self) -> None:
        csv.field_size_limit(2**31 - 1)  # one cell holds all the solutions
        self._stored: list[str] = []
        self._columns = list(self._FIELDS)
        self.header = self._row(self._columns)

    def take_header(self, line: bytes) -> bool:
        """Columns go by name. Those that the file lacks are added, and those that are not ours are kept."""
        try:
            stored = self._cells(line)
        except (ValueError, csv.Error):
            return False
        if not RESULT_COLUMNS.issubset(stored) or len(set(stored)) < len(stored):
            return False
        self._stored, self._columns = stored, list(dict.fromkeys([*stored, *self._FIELDS]))
        self.header = self._row(self._columns)
        return True

    def widened(self, line: bytes) -> bytes:
        return line.rstrip(b"\r\n") + b"," * (len(self._columns) - len(self._stored)) + b"\n"

    def line(self, record: Record, replacing: bytes = b"") -> bytes:
        own = (
            dict(zip(self._columns, self._cells(replacing), strict=False)) if replacing else {}
        )  # the user's cells
        return self._row(
            [
                self._cell(name, record[name]) if name in record else own.get(name, "")
                for name in self._columns
            ]
        )

    def record(self, line: bytes) -> Record:
        cells = self._cells(line)
        names = self._stored if len(cells) == len(self._stored) else self._columns
        return {
            name: self._value(name, cell)
            for name, cell in zip(names, cells, strict=True)
            if name in self._FIELDS
        }

    def could_be_torn(self, line: bytes) -> bool:
        return True  # the header has shown that the file is ours

    @staticmethod
    def _row(cells: list[str]) -> bytes:
        csv.writer(text := io.StringIO(), lineterminator="\n").writerow(cells)
        return text.getvalue().encode()

    @staticmethod
    def _cells(line: bytes) -> list[str]:
        return next(csv.reader([line.decode("utf-8-sig")], strict=True), [])

    def _cell(self, name: str, value: Any) -> str:
        if value is None:
            return ""
        if name in self._COUNTS:
            return "'" * (len(value) > self._EXACT_DIGITS) + str(value)
        if name not in self._TEXT:
            return json.dumps(value)
        if not value.isprintable():  # as a JSON string it stays on one line, and can be read back
            return json.dumps(value)
        return spreadsheet_text(value)

    def _value(self, name: str, cell: str) -> Any:
        if (name in self._TEXT or name in self._COUNTS) and not cell.startswith('"'):
            return cell.removeprefix("'") or None
        return json.loads(cell.lower() if cell in ("TRUE", "FALSE") else cell) if cell else None


def result_on(line: bytes, layout: JsonLines, where: str) -> Result:
    try:
        record = layout.record(line)
        if (record.get("version") or 1) > RECORD_VERSION:
            raise BatchError(f"{where} was written by a newer gridproof")
        if not RESULT_COLUMNS.issubset(record):
            raise KeyError
        return Result.from_record(record)
    except (ValueError, TypeError, KeyError, AttributeError, ArithmeticError, RecursionError, csv.Error):
        raise BatchError(f"{where} is not a gridproof record") from None


def results_in(path: Path, on_warning: Callable[[str], None] = lambda warning: None) -> Iterator[Result]:
    """Read a results file, or saved `--json` output. A last line that is cut off gets a warning."""
    layout = JsonLines()
    with open(path, "rb") as stream:
        for (number, text), following in pairwise(chain(Document(stream).lines(), [(0, "")])):
            line = text.encode(errors="replace")
            if number == 1 and (table := Csv()).take_header(line):
                layout = table
            elif line.strip():
                try:
                    yield result_on(line, layout, f"{path}: line {number}")
                except BatchError:
                    if following[0] or number == 1 or not layout.could_be_torn(line):
                        raise
                    on_warning(f"{path} is cut off in line {number}, so some results are missing")
