"""gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridproof.formats.document import Document, NotAPuzzle, Reading, at_line
from gridproof.formats.json_values import require_modest, values_in
from gridproof.models.click_puzzles import LightsOut, MudcraftPuzzle
from gridproof.models.clues import FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError, quoted


class _Kind(NamedTuple):
    model: type[Puzzle]
    required: tuple[str, ...]
    optional: tuple[str, ...]


_CREDITS = ("name", "author", "copyright")
_TELLING_KEY = (
    r'"\s*(kind|meta|x-[^"]{0,99}|rows|cols|columns|(rows|cols)def|(row|col)patterns|board)\s*"\s*:'
    r'|"target"\s*:\s*\['
)
_CLICK_KEYS = ("board", "forbidden", "max_clicks_per_cell", *_CREDITS)
_KINDS = {
    "nonogram": _Kind(Nonogram, ("rows", "columns"), ("colors", "givens", "goal", *_CREDITS)),
    "mudcraft": _Kind(MudcraftPuzzle, ("target",), ("start", *_CLICK_KEYS)),
    "lightsout": _Kind(LightsOut, ("start",), ("target", "effects", *_CLICK_KEYS)),
}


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
    return (json.dumps(data_of(puzzle)) + "\n" for puzzle in puzzles)


def puzzle_from(data: object) -> Puzzle:
    if not isinstance(data, dict):
        raise PuzzleError(f"a puzzle is a JSON object, not {quoted(data)}")
    if "kind" not in data and data.keys().isdisjoint(("givens", "colors")):
        from gridproof.formats import foreign_json

        if puzzle := foreign_json.puzzle_from(data):
            return puzzle
    name = data.get("kind")
    if not isinstance(name, str) or (name := name.strip().lower()) not in _KINDS:
        found = f"not {quoted(name)}" if "kind" in data else "and is missing"
        raise PuzzleError(f'"kind" must be {" or ".join(map(json.dumps, _KINDS))}, {found}')
    kind, arguments = _KINDS[name], {}
    for key, value in data.items():
        if key in kind.required or key in kind.optional:
            if value is not None:
                arguments[key] = value
        elif key not in ("kind", "expect", "meta") and not key.startswith("x-"):
            raise _unknown_key(key, kind)
    for key in kind.required:
        if key not in arguments:
            raise PuzzleError(f'a {name} puzzle needs "{key}"')
    return kind.model(**arguments)


def data_of(puzzle: Puzzle) -> dict[str, object]:
    """The JSON object from which `puzzle_from` makes an equal puzzle."""
    kind = _KINDS[puzzle.kind]
    data = {key: _plain(key, getattr(puzzle, key)) for key in (*kind.required, *kind.optional)}
    given = {key: value for key, value in data.items() if key in kind.required or value not in (None, [], {})}
    return {"kind": puzzle.kind, **given}


def _plain(key: str, value: Any) -> object:
    if key in ("rows", "columns"):
        return [[block.length if block.color == FILLED else list(block) for block in clue] for clue in value]
    if key == "board":
        return value.written
    return sorted(value) if isinstance(value, frozenset) else value


def _unknown_key(key: str, kind: _Kind) -> PuzzleError:
    from difflib import get_close_matches

    known = (*kind.required, *kind.optional, "expect", "meta")
    nearest = get_close_matches(key[:100].lower(), known, n=1)
    advice = f'did you mean "{nearest[0]}"?' if nearest else f"the keys are {', '.join(known)}"
    return PuzzleError(f"unknown key {quoted(key)}; {advice} (keys of your own start with x-)")
