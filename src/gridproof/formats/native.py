"""gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line."""

import json
import re
from collections.abc import Iterable, Iterator

from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named
from gridproof.formats.document import Document, NotAPuzzle, Reading, at_line
from gridproof.formats.json_values import require_modest, values_in
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.models.wording import quoted

_TELLING_KEY = (
    r'"\s*(kind|meta|x-[^"]{0,99}|rows|cols|columns|(rows|cols)def|(row|col)patterns|board)\s*"\s*:'
    r'|"target"\s*:\s*\['
)


def read(document: Document) -> Iterator[Reading]:
    if re.match(r'\{"source": .*, "index": \w+, "name": .*, "kind":', document.head):
        raise NotAPuzzle("it holds results, and not puzzles")
    if not re.search(_TELLING_KEY, document.head, re.IGNORECASE):
        raise NotAPuzzle('it is not JSON with "kind", or with "rows" and "columns"')
    return puzzles_in(values_in(document.lines()))


read_lines = read


def puzzles_in(values: Iterable[tuple[int, object]]) -> Iterator[Reading]:
    """The puzzles of JSON values, each of which comes with its line."""
    for number, value in values:
        for position, item in enumerate(value if isinstance(value, list) else [value], 1):
            try:
                yield at_line(number, item) if isinstance(item, PuzzleError) else puzzle_from(item)
            except PuzzleError as error:
                yield at_line(number, f"item {position}: {error}" if isinstance(value, list) else error)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    """One puzzle is an object, and several are a list. That is read whole, so it has one puzzle's limits."""
    lines, size = [], 0
    for line in write_lines(puzzles):
        lines.append(line.rstrip())
        if (size := size + len(line) + 1) > MAX_PUZZLE_BYTES:
            raise PuzzleError("too many puzzles for one JSON list; write JSON Lines instead")
    require_modest(text := lines[0] if len(lines) == 1 else "[" + ",\n".join(lines) + "]")
    yield text + "\n"


def write_lines(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    return (json.dumps(puzzle.data()) + "\n" for puzzle in puzzles)


def puzzle_from(data: object) -> Puzzle:
    if not isinstance(data, dict):
        raise PuzzleError(f"a puzzle is a JSON object, not {quoted(data)}")
    if "kind" not in data and data.keys().isdisjoint(("givens", "colors")):
        from gridproof.formats import foreign_json

        if puzzle := foreign_json.puzzle_from(data):
            return puzzle
    if not isinstance(name := data.get("kind"), str):
        found = f"not {quoted(name)}" if "kind" in data else "and is missing"
        raise PuzzleError(f'"kind" must be {" or ".join(map(json.dumps, BUILT_IN))}, {found}')
    return kind_named(name.strip().lower()).model.from_data(data)
