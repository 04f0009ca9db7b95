"""puzz.link URLs, one a line, and the files of its editor. A URL is decoded, and never fetched.

Each line of the puzzle has a fixed number of slots for its blocks. The columns come first, and in a URL each
clue is stored backwards.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import unquote

from gridproof.formats.input.document import Document, Reading
from gridproof.formats.input.one_a_line import each_line
from gridproof.formats.nonogram.clue_text import clue_in, side_of
from gridproof.models.clues import UNKNOWN, ClueLike
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

_URL = re.compile(r"[?&](\w+)/(?:[^/0-9][^/]*/){0,2}([0-9]+)/([0-9]+)/?([^/&#]*)")
_TOKEN = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|([g-z])|(.)")
_LONGEST_RUN = 20  # of blank slots, in one letter from g on


def read(document: Document) -> Iterator[Reading]:
    if document.head.lstrip().lower().startswith("pzprv3"):
        return iter([_saved(document.text().lower().strip().replace("/", "\n"))])
    return each_line(document, r"[?&]\w+[./]", _linked)


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    for puzzle in puzzles:
        slots: list[int] = []
        for clue, room in zip(puzzle.columns + puzzle.rows, _rooms(puzzle.width, puzzle.height), strict=True):
            if len(clue) > room:
                raise PuzzleError("a puzz.link URL cannot hold a clue that is far too long for its line")
            if any(block.length > 0xFF for block in clue):
                raise PuzzleError("puzz.link cannot read a block of 256 cells or more")
            slots += [block.length for block in reversed(clue)] + [0] * (room - len(clue))
        yield f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(_body(slots))}\n"


def _rooms(width: int, height: int) -> list[int]:
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _body(slots: list[int]) -> Iterator[str]:
    for length, run in groupby(slots):
        times = len(list(run))
        if length:
            yield (f"{length:x}" if length < 16 else f"-{length:02x}") * times
        else:
            whole, rest = divmod(times, _LONGEST_RUN)
            yield "z" * whole + chr(ord("f") + rest) * bool(rest)


def _linked(url: str) -> Nonogram:
    if len(url) > 10 * MAX_SIDE**2:
        raise TooLarge("the URL is too long")
    url = unquote(url).lower()
    if "?pzprv3" in url:
        return _saved(url.partition("?")[2].replace("/", "\n").replace("_", " "))
    match = _URL.search(url)
    if not match:
        raise PuzzleError("a puzz.link URL looks like https://puzz.link/p?nonogram/4/3/1g111g1112h3g")
    _require_nonogram(match[1].removesuffix("_edit").removesuffix("_play"))
    width, height = side_of(match[2], "width"), side_of(match[3], "height")
    rooms, clues, at = _rooms(width, height), [], 0
    slots = _slots(match[4], sum(rooms))
    for room in rooms:
        clues.append([length for length in reversed(slots[at : at + room]) if length])
        at += room
    return Nonogram(clues[width:], clues[:width])


def _slots(body: str, total: int) -> list[int | str]:
    slots: list[int | str] = []
    for token in _TOKEN.finditer(body):
        if token[5] not in (None, "."):
            raise PuzzleError(f"{quoted(token[5])} has no meaning in the URL")
        if len(slots) >= total:
            raise PuzzleError("the URL holds more clues than its grid has lines")
        if token[4]:
            slots += [0] * (ord(token[4]) - ord("f"))
        else:
            slots.append(UNKNOWN if token[5] else int(token[1] or token[2] or token[3], 16))
    return slots


def _saved(text: str) -> Nonogram:
    """`pzprv3`, `nonogram`, the height, the width, and then the puzzle as on paper."""
    lines = [line.strip() for line in text.split("\n", 5 * MAX_SIDE) if line.strip()]
    if len(lines) < 4:
        raise PuzzleError("a pzprv3 file needs the puzzle's type, its height and its width")
    _require_nonogram(lines[1])
    height, width = side_of(lines[2], "height"), side_of(lines[3], "width")
    top, left = (height + 1) // 2, (width + 1) // 2
    table = [line.split(None, left + width) for line in lines[4 : 4 + top + height]]
    if len(table) < top + height or set(map(len, table)) != {left + width}:
        raise PuzzleError(f"a {width}x{height} puzzle needs {top + height} lines of {left + width} entries")
    columns = list(zip(*table[:top], strict=True))[left:]
    return Nonogram([_clue(row[:left]) for row in table[top:]], map(_clue, columns))


def _clue(tokens: Sequence[str]) -> ClueLike:
    words = (token.lstrip("c") for token in tokens if token != ".")  # c: ticked off
    return [block for word in words for block in ([UNKNOWN] if word in ("-", "-2") else clue_in(word))]


def _require_nonogram(genre: str) -> None:
    if genre != "nonogram":
        raise PuzzleError(f"this puzzle's type is {quoted(genre)}, and not nonogram")
