"""gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named
from gridproof.formats.input.document import (
    Document,
    Found,
    NotAPuzzle,
    ParsedPuzzle,
    Reading,
    Unreadable,
    at_line,
)
from gridproof.formats.input.interruptions import ReadingStopped, parse_one
from gridproof.formats.input.json_values import require_modest, values_in
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.utilities.wording import quoted

if TYPE_CHECKING:
    from gridproof.formats.layouts.nested import Record, Results

NO_PUZZLE = 'it holds no puzzle: no "kind", no two lists of clues, and no matrix of 0 and 1'
_TELLING_KEY = (
    r'"\s*(kind|meta|x-[^"]{0,99}|rows|cols|columns|(rows|cols)def|(row|col)patterns|board)\s*"\s*:'
    r'|"target"\s*:\s*\['
)


def read(document: Document, name: str) -> Found:
    if re.match(r'\{"source": .*, "index": \w+, "name": .*, "kind":', document.head):
        raise NotAPuzzle("it holds results, and not puzzles")
    values = values_in(document.lines())
    if not re.search(_TELLING_KEY, document.head, re.IGNORECASE):
        number, first = next(values, (1, None))
        if isinstance(first, ReadingStopped):
            return puzzles_in(chain([(number, first)], values))
        if isinstance(first, PuzzleError):
            raise Unreadable(str(at_line(number, first)))
        if not puzzles_of(first):
            raise NotAPuzzle(NO_PUZZLE)
        values = chain([(number, first)], values)
    return puzzles_in(values)


def puzzles_in(values: Iterable[tuple[int, object]]) -> Found:
    """The puzzles of JSON values, each of which comes with its line and must hold one."""
    for number, value in values:
        items = value if isinstance(value, list) and any(map(_is_ours, value)) else [value]
        for position, item in enumerate(items if value != [] else (), 1):
            where = f"item {position}: " if items is value else ""
            found = parse_one(_puzzles_in_item, item)
            for each in [found] if isinstance(found, PuzzleError) else found:
                is_faulty = isinstance(each, PuzzleError) and not isinstance(each, ReadingStopped)
                yield at_line(number, f"{where}{each}") if is_faulty else each


def _puzzles_in_item(item: object) -> Sequence[Reading | ParsedPuzzle]:
    if isinstance(item, PuzzleError):
        return [item]
    if not _is_ours(item) and (found := puzzles_of(item)):
        return found
    return [puzzle_from(item)]


def puzzles_of(
    value: object, puzzle_in: "Callable[[Record], ParsedPuzzle | None] | None" = None
) -> "Results":
    """Our own puzzles in `value`, and those that `puzzle_in` knows, which by default are nonograms."""
    from gridproof.formats.layouts.nested import search
    from gridproof.formats.layouts.records import nonogram_in

    def any_in(record: "Record") -> ParsedPuzzle | None:
        is_ours = record.get("kind") in BUILT_IN or record.keys() >= {"rows", "givens"}
        if is_ours:
            return ParsedPuzzle(puzzle_from(record))
        noted = (puzzle_in or nonogram_in)(record)
        notes = {key: note for key, note in record.items() if key == "expect" or key.startswith("x-")}
        return noted._replace(puzzle=noted.puzzle.with_notes(notes)) if noted and notes else noted

    return search(value, any_in)


def _is_ours(item: object) -> bool:
    """Givens and colours must not be passed over for want of a "kind"."""
    return isinstance(item, dict) and (
        "kind" in item or ("rows" in item and bool(item.keys() & {"givens", "colors"}))
    )


def write(puzzles: Iterable[Puzzle], name: str) -> Iterator[str]:
    """In `json`, several puzzles are a list. That is read whole, so it has one puzzle's limits."""
    lines, size = [], 0
    for line in (json.dumps(puzzle.data() | puzzle.notes) for puzzle in puzzles):
        if name == "jsonl":
            yield line + "\n"
        elif (size := size + len(line) + 2) > MAX_PUZZLE_BYTES:
            raise PuzzleError("too many puzzles for one JSON list; write JSON Lines instead")
        else:
            lines.append(line)
    if lines:
        require_modest(text := lines[0] if len(lines) == 1 else "[" + ",\n".join(lines) + "]")
        yield text + "\n"


def puzzle_from(data: object) -> Puzzle:
    if not isinstance(data, dict):
        raise PuzzleError(f"a puzzle is a JSON object, not {quoted(data)}")
    if not isinstance(name := data.get("kind"), str):
        found = f"not {quoted(name)}" if "kind" in data else "and is missing"
        raise PuzzleError(f'"kind" must be {" or ".join(map(json.dumps, BUILT_IN))}, {found}')
    return kind_named(name.strip().lower()).model.from_data(data)
