"""Reads and writes gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line.

    {"kind": "nonogram", "rows": [[2, 1], [], [3]], "columns": [[1], [1, 1], [1], [1, 1]]}

JSON from other programs has no "kind". It is searched for puzzles by `layouts/`, which is imported only then.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named
from gridproof.formats.input.document import (
    Document,
    NotAPuzzle,
    ParsedPuzzle,
    Reading,
    Readings,
    Unreadable,
    at_line,
)
from gridproof.formats.input.interruptions import ReadingStopped, attempt_within_limits
from gridproof.formats.input.json_values import check_json_size, values_in
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.utilities.wording import quoted

if TYPE_CHECKING:
    from gridproof.formats.layouts.nested import Record, RecordReader, SearchResults

NO_PUZZLE = 'it holds no puzzle: no "kind", no two lists of clues, and no matrix of 0 and 1'
# A key that shows the JSON to be meant as puzzles. A faulty file is then reported, and not skipped.
_PUZZLE_KEY = (
    r'"\s*(kind|meta|x-[^"]{0,99}|rows|cols|columns|(rows|cols)def|(row|col)patterns|board)\s*"\s*:'
    r'|"target"\s*:\s*\['  # "target": [
)
_START_OF_A_RESULT = r'\{"source": .*, "index": \w+, "name": .*, "kind":'
_LIST_SEPARATOR = ",\n"


def read(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a JSON or JSON Lines text. Both formats are read alike."""
    if re.match(_START_OF_A_RESULT, document.head):
        raise NotAPuzzle("it holds results, and not puzzles")
    values = values_in(document.lines())  # pairs of a line number and a JSON value, or the error in its place
    if re.search(_PUZZLE_KEY, document.head, re.IGNORECASE):
        return puzzles_in(values)

    # It may be any JSON at all, so its first value decides.
    line_number, first = next(values, (1, None))  # an empty text counts as null on line 1
    if not isinstance(first, ReadingStopped):  # a value that was not read to its end may yet be a puzzle
        if isinstance(first, PuzzleError):
            raise Unreadable(str(at_line(line_number, first)))
        if not find_puzzles(first):
            raise NotAPuzzle(NO_PUZZLE)
    return puzzles_in(chain([(line_number, first)], values))


def puzzles_in(values: Iterable[tuple[int, object]]) -> Readings:
    """Yield the puzzles of JSON values, each of which comes with its line number and must hold a puzzle."""
    for line_number, value in values:
        if isinstance(value, list) and any(map(_is_native, value)):
            for position, item in enumerate(value, 1):
                yield from _read_item(item, line_number, f"item {position}: ")
        elif value != []:  # an empty list is a collection of no puzzles, and not an error
            yield from _read_item(value, line_number, place="")


def _read_item(item: object, line_number: int, place: str) -> Readings:
    """Yield the puzzles of one value. An error gets the line number and `place` before its message."""
    outcome = attempt_within_limits(_puzzles_in_item, item)  # the readings, or the error
    readings = [outcome] if isinstance(outcome, PuzzleError) else outcome
    for reading in readings:
        # `at_line` would turn a ReadingStopped into a plain error, and so make the puzzle invalid.
        if isinstance(reading, PuzzleError) and not isinstance(reading, ReadingStopped):
            yield at_line(line_number, f"{place}{reading}")
        else:
            yield reading


def _puzzles_in_item(item: object) -> Sequence[Reading | ParsedPuzzle]:
    """Return the puzzles in another program's value, or else read the value as one native puzzle."""
    if isinstance(item, PuzzleError):
        return [item]
    if not _is_native(item):
        foreign_puzzles = find_puzzles(item)
        if foreign_puzzles:
            return foreign_puzzles
    return [puzzle_from(item)]


def find_puzzles(value: object, read_foreign: "RecordReader | None" = None) -> "SearchResults":
    """Search nested data for native puzzles, and for what `read_foreign` knows: by default, nonograms."""
    from gridproof.formats.layouts.nested import search
    from gridproof.formats.layouts.records import nonogram_in

    def read_record(record: "Record") -> ParsedPuzzle | None:
        # This is stricter than `_is_native`, because another program may use the keys "kind" and "colors"
        # with meanings of its own. So only a built-in kind, or rows with givens, marks a native puzzle.
        if record.get("kind") in BUILT_IN or record.keys() >= {"rows", "givens"}:
            return ParsedPuzzle(puzzle_from(record))
        parsed = (read_foreign or nonogram_in)(record)
        notes = {key: note for key, note in record.items() if key == "expect" or key.startswith("x-")}
        if parsed and notes:
            return parsed._replace(puzzle=parsed.puzzle.with_notes(notes))
        return parsed

    return search(value, read_record)


def _is_native(item: object) -> bool:
    """Tell whether a value is meant as a puzzle in our own format.

    Givens and colours count as a sign too, or they would be ignored in a record that lacks a "kind".
    """
    if not isinstance(item, dict):
        return False
    return "kind" in item or ("rows" in item and ("givens" in item or "colors" in item))


def write(puzzles: Iterable[Puzzle], format_name: str) -> Iterator[str]:
    """Yield puzzles as JSON Lines, or as one JSON value."""
    objects = (json.dumps(puzzle.data() | puzzle.notes) for puzzle in puzzles)
    if format_name == "jsonl":
        yield from (text + "\n" for text in objects)
    else:
        yield from _as_one_value(objects)


def _as_one_value(objects: Iterable[str]) -> Iterator[str]:
    """Yield one JSON object, or a list of several. A list is read whole, so it has one puzzle's limits."""
    items = []
    size = 0
    for item in objects:
        size += len(item) + len(_LIST_SEPARATOR)
        if size > MAX_PUZZLE_BYTES:
            raise PuzzleError("too many puzzles for one JSON list; write JSON Lines instead")
        items.append(item)
    if items:
        text = items[0] if len(items) == 1 else f"[{_LIST_SEPARATOR.join(items)}]"
        check_json_size(text)
        yield text + "\n"


def puzzle_from(data: object) -> Puzzle:
    """Build a puzzle of any kind from its JSON object."""
    if not isinstance(data, dict):
        raise PuzzleError(f"a puzzle is a JSON object, not {quoted(data)}")
    name = data.get("kind")
    if not isinstance(name, str):
        fault = f"not {quoted(name)}" if "kind" in data else "and is missing"
        raise PuzzleError(f'"kind" must be {" or ".join(map(json.dumps, BUILT_IN))}, {fault}')
    return kind_named(name.strip().lower()).model.from_data(data)
