"""A record as one line of JSON Lines or CSV, and back."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from gridproof.batch.jobs import BatchError
from gridproof.formats.document import Document
from gridproof.result import RECORD_VERSION, Result

Record = dict[str, Any]


class JsonLines:
    header = b""

    def line(self, record: Record) -> bytes:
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
    _TEXT = frozenset(
        ["source", "name", "kind", "verdict", "grade", "reason", "engine", "command", "puzzle_id"]
    )
    _COUNTS = frozenset(["count", "at_least"])
    _NOT_TAKEN_AS_TEXT = re.compile(r"\s*[-=+@'\"]|[-0-9.,:/%eE ]+$")
    _EXACT_DIGITS = 15

    header = ",".join(_FIELDS).encode() + b"\n"

    def __init__(self) -> None:
        csv.field_size_limit(2**31 - 1)  # one cell holds all the solutions

    def line(self, record: Record) -> bytes:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerow(
            self._cell(name, record[name]) for name in self._FIELDS
        )
        return text.getvalue().encode()

    def record(self, line: bytes) -> Record:
        cells = next(csv.reader([line.decode()], strict=True))
        return {name: self._value(name, cell) for name, cell in zip(self._FIELDS, cells, strict=True)}

    def could_be_torn(self, line: bytes) -> bool:
        return True  # the header has shown that the file is ours

    def _cell(self, name: str, value: Any) -> str:
        if value is None:
            return ""
        if name in self._COUNTS:
            return "'" * (len(value) > self._EXACT_DIGITS) + str(value)
        if name not in self._TEXT:
            return json.dumps(value)
        if not value.isprintable():  # as a JSON string it stays on one line, and can be read back
            return json.dumps(value)
        return "'" * bool(self._NOT_TAKEN_AS_TEXT.match(value)) + str(value)

    def _value(self, name: str, cell: str) -> Any:
        if (name in self._TEXT or name in self._COUNTS) and not cell.startswith('"'):
            return cell.removeprefix("'") or None
        return json.loads(cell) if cell else None


def result_on(line: bytes, layout: JsonLines, where: str) -> Result:
    try:
        record = layout.record(line)
        if record["version"] > RECORD_VERSION:
            raise BatchError(f"{where} was written by a newer gridproof")
        return Result.from_record(record)
    except (ValueError, TypeError, KeyError, ArithmeticError, RecursionError, csv.Error):
        raise BatchError(f"{where} is not a gridproof record") from None


def results_in(path: Path) -> Iterator[Result]:
    """Those of a results file, or of saved `--json` output. A torn last line is left out."""
    layout = JsonLines()
    with open(path, "rb") as stream:
        for (number, text), following in pairwise(chain(Document(stream).lines(), [(0, "")])):
            line = text.encode(errors="replace")
            if number == 1 and line + b"\n" == Csv.header:
                layout = Csv()
            elif line.strip():
                try:
                    yield result_on(line, layout, f"{path}: line {number}")
                except BatchError:
                    if following[0] or number == 1 or not layout.could_be_torn(line):
                        raise
