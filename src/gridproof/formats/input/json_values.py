"""The top-level values of a JSON or JSON Lines text. A broken line spoils no other."""

import json
import re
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
_MOST_LISTS, _MOST_COMMAS = 4 * MAX_SIDE**2, 6 * MAX_SIDE**2
_BYTES_FOR_A_LIST = 100


def require_modest(text: str) -> None:
    """A few bytes of JSON make a large object, so these are counted before any is made."""
    if len(text) > _MOST_LISTS and (
        text.count("[") + text.count("{") > _MOST_LISTS or text.count(",") > _MOST_COMMAS
    ):
        raise PuzzleError(
            f"too much for one JSON value: the limit is {MAX_SIDE:,} cells a side, "
            "and a large collection needs JSON Lines"
        )


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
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


DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_float=_number)


def values_in(
    lines: Iterable[Line], goes_on: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, object]]:
    """Each top-level JSON value with its line, or a PuzzleError in its place.

    A broken line of JSON Lines must not swallow the next, so an unfinished value ends at a line that starts
    with a brace, unless the value is plainly a list or is spread over lines that ask for more. It also ends
    if no further line is on its way, which `goes_on` tells.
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
            last = values[-1][1]
            is_broken = isinstance(last, PuzzleError) and not isinstance(last, ReadingStopped)
            if not is_broken or not text.lstrip().startswith(("{", "[")):
                yield from values
                continue
            first, size = number, 0
        pending.append(text)
        if (size := size + len(text) + 1) > MAX_PUZZLE_BYTES:
            raise at_line(first, too_much_text())
        if not goes_on():
            yield from _decoded(first, "\n".join(pending))
            pending = []
    yield from _decoded(first, "\n".join(pending))


def _asks_for_more(pending: list[str]) -> bool:
    in_list = pending[0].lstrip().startswith("[")
    return in_list or (len(pending) > 1 and pending[-1].rstrip().endswith(("[", ",", ":")))


def _decoded(number: int, text: str) -> Iterator[tuple[int, object]]:
    text, at = text.rstrip(), 0
    while word := _NOT_SPACE.search(text, at):
        number += text.count("\n", at, word.start())
        try:
            if at == 0:
                require_modest(text)
                if len(text) > 2**20:
                    require_room(_BYTES_FOR_A_LIST * text.count("["))
            value, end = DECODER.raw_decode(text, word.start())
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            yield (
                number + text.count("\n", word.start(), error.pos),
                PuzzleError(f"not valid JSON at column {error.colno}: {cause}"),
            )
            return
        except (ValueError, RecursionError) as error:
            cause = "is nested too deeply" if isinstance(error, RecursionError) else "holds a huge number"
            yield number, error if isinstance(error, PuzzleError) else PuzzleError(f"the JSON {cause}")
            return
        except (Stopped, Overrun) as limit:
            yield number, ReadingStopped.by(limit)
            return
        yield number, value
        number, at = number + text.count("\n", word.start(), end), end
