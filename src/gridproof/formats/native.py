"""gridproof's own format: a JSON object for each puzzle, alone, in a list, or one a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridproof.formats.document import Document, Line, NotAPuzzle, Reading, at_line, too_much_text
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
_CLICK_KEYS = ("board", "forbidden", "max_clicks_per_cell", *_CREDITS)
_KINDS = {
    "nonogram": _Kind(Nonogram, ("rows", "columns"), ("colors", "givens", "goal", *_CREDITS)),
    "mudcraft": _Kind(MudcraftPuzzle, ("target",), ("start", *_CLICK_KEYS)),
    "lightsout": _Kind(LightsOut, ("start",), ("target", "effects", *_CLICK_KEYS)),
}


def read(document: Document) -> Iterator[Reading]:
    if document.head.startswith('{"source": ') and '"verdict": ' in document.head.partition("\n")[0]:
        raise NotAPuzzle("it holds results, and not puzzles")
    for number, value in _values(document.lines()):
        for position, item in enumerate(value if isinstance(value, list) else [value], 1):
            try:
                yield at_line(number, item) if isinstance(item, PuzzleError) else puzzle_from(item)
            except PuzzleError as error:
                yield at_line(number, f"item {position}: {error}" if isinstance(value, list) else error)


def puzzle_from(data: object) -> Puzzle:
    if not isinstance(data, dict):
        raise PuzzleError(f"a puzzle is a JSON object, not {quoted(data)}")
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
    nearest = get_close_matches(key[:100].lower(), known, n=1, cutoff=0)[0]
    return PuzzleError(
        f'unknown key {quoted(key)}; did you mean "{nearest}"? (keys of your own start with x-)'
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        from collections import Counter

        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise PuzzleError(f"the key {quoted(key)} is given twice")
    return data


def _number(text: str) -> float:
    """Tables of data write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)


def _values(lines: Iterable[Line]) -> Iterator[tuple[int, object]]:
    """Each top-level JSON value with its line, or a PuzzleError in its place.

    A broken line of JSON Lines must not swallow the next, so an unfinished value ends at a line that starts
    with a brace, unless the value is plainly a list or is spread over lines that ask for more.
    """
    pending: list[str] = []
    first = size = 0
    for number, text in lines:
        if pending and text.startswith("{") and not _asks_for_more(pending):
            yield from _decoded(first, "\n".join(pending))
            pending = []
        if not pending:
            if not text.strip():
                continue
            values = list(_decoded(number, text))
            if not isinstance(values[-1][1], PuzzleError) or not text.lstrip().startswith(("{", "[")):
                yield from values
                continue
            first, size = number, 0
        pending.append(text)
        if (size := size + len(text) + 1) > MAX_PUZZLE_BYTES:
            raise at_line(first, too_much_text())
    yield from _decoded(first, "\n".join(pending))


def _asks_for_more(pending: list[str]) -> bool:
    in_list = pending[0].lstrip().startswith("[")
    return in_list or (len(pending) > 1 and pending[-1].rstrip().endswith(("[", ",", ":")))


def _decoded(number: int, text: str) -> Iterator[tuple[int, object]]:
    text = text.rstrip()
    while rest := text.lstrip():
        number += text.count("\n", 0, len(text) - len(rest))
        try:
            value, end = DECODER.raw_decode(rest)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            yield number + error.lineno - 1, PuzzleError(f"not valid JSON at column {error.colno}: {cause}")
            return
        except (ValueError, RecursionError) as error:
            cause = "is nested too deeply" if isinstance(error, RecursionError) else "holds a huge number"
            yield number, error if isinstance(error, PuzzleError) else PuzzleError(f"the JSON {cause}")
            return
        yield number, value
        number += rest.count("\n", 0, end)
        text = rest[end:]
