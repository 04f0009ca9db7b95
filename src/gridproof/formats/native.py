"""gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named
from gridproof.formats.document import Document, Found, NotAPuzzle, Noted, Reading, at_line, attempt
from gridproof.formats.json_values import require_modest, values_in
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.models.wording import quoted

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
        first = list(islice(values, 1))
        if first and not isinstance(first[0][1], PuzzleError) and not puzzles_of(first[0][1]):
            raise NotAPuzzle(NO_PUZZLE)
        values = chain(first, values)
    return puzzles_in(values)


def puzzles_in(values: Iterable[tuple[int, object]]) -> Found:
    """The puzzles of JSON values, each of which comes with its line."""
    for number, value in values:
        for found in [value] if isinstance(value, PuzzleError) else puzzles_of(value, required=True):
            yield at_line(number, found) if isinstance(found, PuzzleError) else found


def puzzles_of(value: object, *, required: bool = False) -> Sequence[Reading | Noted]:
    """A value with "kind" is held to our own rules, and any other is searched for puzzles."""
    items = value if isinstance(value, list) else [value]
    if not any(map(_is_ours, items)):
        from gridproof.formats.records import nonogram_in, search

        if (found := search(value, nonogram_in)) or not required:
            return found
    if items is not value:
        return [attempt(puzzle_from, value)]
    return [
        PuzzleError(f"item {position}: {found}") if isinstance(found, PuzzleError) else found
        for position, item in enumerate(items, 1)
        for found in (
            puzzles_of(item, required=True) if isinstance(item, dict) else [attempt(puzzle_from, item)]
        )
    ]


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
