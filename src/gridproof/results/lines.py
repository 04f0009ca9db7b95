"""A record as one line of JSON Lines or CSV, and back."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from gridproof.core.result import RECORD_VERSION, RESULT_COLUMNS, Result
from gridproof.formats.input.document import Document
from gridproof.utilities.errors import BatchError
from gridproof.utilities.spreadsheets import spreadsheet_text

Record = dict[str, Any]  # what `Result.record` gives


class JsonLines:
    """The lines of a `.jsonl` results file.

    This is also the base class of `Csv`, so the docstrings of its methods describe both layouts. JSON Lines
    has no header, which leaves some of the methods with nothing to do here.
    """

    header = b""  # the first line of a new file

    def take_header(self, line: bytes) -> bool:
        """Use the columns of a stored header from now on. Return False if the line is not such a header."""
        return False

    def line(self, record: Record, replacing: bytes = b"") -> bytes:
        """Write a record as a line. `replacing` is the stored line whose place it takes, if any.

        In CSV, the cells of any columns that the user has added are copied from that line.
        """
        return json.dumps(record).encode() + b"\n"

    def record(self, line: bytes) -> Record:
        """Read the record on a line."""
        record: Record = json.loads(line)
        return record

    def widened(self, line: bytes) -> bytes:
        """Return a stored line as it must be under `header`, with an empty cell for each new column."""
        return line

    def could_be_cut_off(self, line: bytes) -> bool:
        """Tell whether a last line without a line break can be the start of a record."""
        start = b'{"source": '  # how every record begins
        return start.startswith(line.rstrip(b"\0")[: len(start)])  # a crash may leave zeros


class Csv(JsonLines):
    """The lines of a `.csv` results file.

    Text that a spreadsheet would run or round gets a leading apostrophe. Other values are written as JSON.
    """

    _FIELDS = tuple(Result().record())
    _TEXT = frozenset(["source", "name", "kind", "verdict", "grade", "reason", "engine", "command"]).union(
        ["puzzle_id", "cause", "unfinished", "solver", "format", "layout", "author"]
    )
    _NEWEST_FIELDS = frozenset(["layout", "author"])  # one release added both
    _COUNTS = frozenset(["count", "at_least"])
    _EXACT_DIGITS = 15  # of a number in a spreadsheet

    def __init__(self) -> None:
        csv.field_size_limit(2**31 - 1)  # one cell holds all the solutions
        self._stored_columns: list[str] = []
        self._columns = list(self._FIELDS)
        self.header = _csv_line(self._columns)

    def take_header(self, line: bytes) -> bool:
        try:
            stored = _csv_cells(line)
        except (ValueError, csv.Error):
            return False
        if not RESULT_COLUMNS.issubset(stored) or len(set(stored)) < len(stored):
            return False
        # Columns go by name. Those that the file lacks are added, and those that its user has added are kept.
        stored = self._with_users_columns_renamed(stored)
        self._stored_columns = stored
        self._columns = stored + [field for field in self._FIELDS if field not in stored]
        self.header = _csv_line(self._columns)
        return True

    def _with_users_columns_renamed(self, stored: list[str]) -> list[str]:
        """Rename a column that a user has added under a name that a later release has given to a field.

        Otherwise the field would overwrite the user's cells.
        """
        if self._NEWEST_FIELDS.issubset(stored):
            return stored
        renamed = []
        for name in stored:
            if name in self._NEWEST_FIELDS:
                while name in stored:
                    name = f"own {name}"
            renamed.append(name)
        return renamed

    def line(self, record: Record, replacing: bytes = b"") -> bytes:
        users_cells = dict(zip(self._columns, _csv_cells(replacing), strict=False)) if replacing else {}
        cells = [
            self._cell(name, record[name]) if name in record else users_cells.get(name, "")
            for name in self._columns
        ]
        return _csv_line(cells)

    def record(self, line: bytes) -> Record:
        cells = _csv_cells(line)
        # A line from an earlier release has only the stored columns, until it has been widened.
        names = self._stored_columns if len(cells) == len(self._stored_columns) else self._columns
        return {
            name: self._value(name, cell)
            for name, cell in zip(names, cells, strict=True)
            if name in self._FIELDS
        }

    def widened(self, line: bytes) -> bytes:
        new_columns = len(self._columns) - len(self._stored_columns)
        return line.rstrip(b"\r\n") + b"," * new_columns + b"\n"

    def could_be_cut_off(self, line: bytes) -> bool:
        return True  # the header has shown that it is a results file

    def _cell(self, name: str, value: Any) -> str:
        """Write the value of a field as a cell."""
        if value is None:
            return ""
        if name in self._COUNTS:  # a record holds a count as a string of digits
            return f"'{value}" if len(value) > self._EXACT_DIGITS else str(value)
        if name in self._TEXT and value.isprintable():
            return spreadsheet_text(value)
        return json.dumps(value)  # this also keeps text with a line break on one line

    def _value(self, name: str, cell: str) -> object:
        """Read the value of a field from its cell."""
        # Counts stay strings of digits. A cell that starts with a double quote is text written as JSON.
        if (name in self._TEXT or name in self._COUNTS) and not cell.startswith('"'):
            return cell.removeprefix("'") or None
        if cell in ("TRUE", "FALSE"):  # as a spreadsheet saves them
            return cell == "TRUE"
        return json.loads(cell) if cell else None


def _csv_line(cells: list[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().encode()


def _csv_cells(line: bytes) -> list[str]:
    return next(csv.reader([line.decode("utf-8-sig")], strict=True), [])


def result_on(line: bytes, layout: JsonLines, where: str) -> Result:
    """Read the result on a line. If it holds no record, raise a BatchError that starts with `where`."""
    try:
        record = layout.record(line)
        if (record.get("version") or 1) > RECORD_VERSION:
            raise BatchError(f"{where} was written by a newer gridproof")
        if RESULT_COLUMNS.issubset(record):
            return Result.from_record(record)
    except (ValueError, TypeError, KeyError, AttributeError, ArithmeticError, RecursionError, csv.Error):
        pass
    raise BatchError(f"{where} is not a gridproof record")


def results_in(path: Path, on_warning: Callable[[str], None] = lambda warning: None) -> Iterator[Result]:
    """Read a results file, or saved `--json` output. A last line that is cut off gets a warning."""
    layout = JsonLines()
    with open(path, "rb") as stream:
        end = (0, "")  # a sentinel that follows the last line
        for (number, text), following in pairwise(chain(Document(stream).lines(), [end])):
            line = text.encode(errors="replace")
            if number == 1 and (table := Csv()).take_header(line):
                layout = table
            elif line.strip():
                try:
                    yield result_on(line, layout, f"{path}: line {number}")
                except BatchError:
                    is_cut_off = following == end and number > 1 and layout.could_be_cut_off(line)
                    if not is_cut_off:
                        raise
                    on_warning(f"{path} is cut off in line {number}, so some results are missing")
