"""Parses the top-level values of a JSON or JSON Lines text. A broken line spoils no other."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gridproof.formats.input.document import Line, at_line, too_much_text
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.watchdog import Overrun, require_room
from gridproof.utilities.wording import quoted

_NOT_SPACE = re.compile(r"\S")
# The largest colour puzzle has half as many lists, and a little fewer commas.
_MOST_LISTS = 4 * MAX_SIDE**2
_MOST_COMMAS = 6 * MAX_SIDE**2
_BYTES_FOR_A_LIST = 100
_LONG_TEXT = 2**20  # characters; before a longer one is parsed, the memory for it is checked


def check_json_size(text: str) -> None:
    """Refuse too many lists or items. They are counted before parsing, which would take much memory."""
    if len(text) <= _MOST_LISTS:
        return
    if text.count("[") + text.count("{") > _MOST_LISTS or text.count(",") > _MOST_COMMAS:
        raise PuzzleError(
            f"too much for one JSON value: the limit is {MAX_SIDE:,} cells a side, "
            "and a large collection needs JSON Lines"
        )


def dict_of_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dictionary of the pairs, and refuse a key that comes twice."""
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise PuzzleError(f"the key {quoted(key)} is given twice")
    return data


def _parse_float(text: str) -> float:
    """Parse a number, as an integer if it is whole: tables of data write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


DECODER = json.JSONDecoder(object_pairs_hook=dict_of_unique_keys, parse_float=_parse_float)


def values_in(
    lines: Iterable[Line], has_more_lines: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, object]]:
    """Yield each top-level JSON value, or a PuzzleError in its place, with its line number.

    A broken line of JSON Lines must not swallow the next, so an unfinished value ends at a line that starts
    with a brace, unless the value plainly continues there. The value also ends if `has_more_lines` says that
    no further line is on its way.
    """
    pending: list[str] = []  # the lines of a value that is not finished
    first_line = size = 0
    for number, text in lines:
        if pending and text.startswith("{") and not _must_continue(pending):
            yield from _decode_values(first_line, "\n".join(pending))
            pending = []
        if not pending:
            if not text.strip():
                continue
            values = list(_decode_values(number, text))
            _, last = values[-1]
            is_broken = isinstance(last, PuzzleError) and not isinstance(last, ReadingStopped)
            if not is_broken or not text.lstrip().startswith(("{", "[")):
                yield from values
                continue
            first_line = number
            size = 0
        pending.append(text)
        size += len(text) + 1
        if size > MAX_PUZZLE_BYTES:
            raise at_line(first_line, too_much_text())
        if not has_more_lines():
            yield from _decode_values(first_line, "\n".join(pending))
            pending = []
    yield from _decode_values(first_line, "\n".join(pending))


def _must_continue(pending: list[str]) -> bool:
    """Tell whether an unfinished value is a list, or has several lines and ends in `[`, `,` or `:`."""
    in_list = pending[0].lstrip().startswith("[")
    return in_list or (len(pending) > 1 and pending[-1].rstrip().endswith(("[", ",", ":")))


def _decode_values(line_number: int, text: str) -> Iterator[tuple[int, object]]:
    """Yield the values of a text that starts on this line, each with its own line, up to the first error."""
    text = text.rstrip()
    position = 0
    while first_character := _NOT_SPACE.search(text, position):
        start = first_character.start()
        line_number += text.count("\n", position, start)
        try:
            if position == 0:
                check_json_size(text)
                if len(text) > _LONG_TEXT:
                    require_room(_BYTES_FOR_A_LIST * text.count("["))
            value, position = DECODER.raw_decode(text, start)
        except (ValueError, RecursionError, Stopped, Overrun) as error:
            if isinstance(error, json.JSONDecodeError):
                line_number += text.count("\n", start, error.pos)
            yield line_number, _as_puzzle_error(error)
            return
        yield line_number, value
        line_number += text.count("\n", start, position)


def _as_puzzle_error(error: ValueError | RecursionError | Stopped | Overrun) -> PuzzleError:
    """Say in the user's terms why a value could not be decoded."""
    if isinstance(error, PuzzleError):
        return error
    if isinstance(error, json.JSONDecodeError):
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return PuzzleError(f"not valid JSON at column {error.colno}: {cause}")
    if isinstance(error, RecursionError):
        return PuzzleError("the JSON is nested too deeply")
    if isinstance(error, ValueError):
        return PuzzleError("the JSON holds a huge number")
    return ReadingStopped.by(error)
