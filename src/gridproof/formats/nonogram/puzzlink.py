"""Reads and writes puzz.link URLs, one a line, and reads its editor's files. A URL is never fetched.

    https://puzz.link/p?nonogram/4/3/1g111g1112h3g

After the width and height comes the body. Each line of the puzzle has a fixed number of slots for its blocks.
The columns come first, and each clue is stored backwards. A block's length is in hexadecimal, and a letter
from `g` on stands for one or more empty slots.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import accumulate, groupby, islice, pairwise
from urllib.parse import unquote

from gridproof.formats.input.document import Document, ParsedPuzzle, Readings
from gridproof.formats.input.puzzle_per_line import read_puzzle_per_line
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.nonogram.clue_text import parse_clue, parse_side
from gridproof.models.clues import UNKNOWN, Block
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.models.written_clues import ClueLike
from gridproof.utilities.wording import quoted

_URL = re.compile(
    r"[?&](?P<genre>\w+)/"
    r"(?:[^/0-9][^/]*/){0,2}"  # options, such as v:/
    r"(?P<width>[0-9]+)/(?P<height>[0-9]+)/?(?P<body>[^/&#]*)"
)
_TOKEN = re.compile(
    r"(?P<length>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})"  # 9, -1f or +100: the sign tells the number of digits
    r"|(?P<empty_slots>[g-z])"
    r"|(?P<blotted>\.)"  # a block whose length is not given
    r"|(?P<stray>.)"
)
_HEADER_LINES = 4  # in a file of the editor
_LONGEST_RUN = 20  # of empty slots in one letter: g stands for 1, and z for 20


def read(document: Document) -> Readings:
    """Return the puzzle of an editor's file, or that of each URL."""
    if document.head.lstrip().lower().startswith("pzprv3"):
        text = document.text().lower()
        puzzle = _parse_editor_file(text.strip().replace("/", "\n"))
        # After the table, the editor may save the credits and the player's moves.
        body = re.split(r"\n(?:info|history):", text, maxsplit=1)[0]
        lines = (line for line in enumerate(map(str.strip, StringIO(body)), 1) if line[1])
        used = _HEADER_LINES + (puzzle.height + 1) // 2 + puzzle.height
        return iter([ParsedPuzzle(puzzle, unused_line_warnings(islice(lines, used, None)))])
    return read_puzzle_per_line(document, r"[?&]\w+[./]", _parse_url)


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield a URL for each puzzle."""
    for puzzle in puzzles:
        slots: list[int] = []
        for clue, slot_count in zip(
            puzzle.columns + puzzle.rows, _slot_counts(puzzle.width, puzzle.height), strict=True
        ):
            if len(clue) > slot_count:
                raise PuzzleError("a puzz.link URL cannot hold a clue that is far too long for its line")
            if any(block.length > 0xFF for block in clue):
                raise PuzzleError("puzz.link cannot read a block of 256 cells or more")
            slots += [block.length for block in reversed(clue)] + [0] * (slot_count - len(clue))
        yield f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(_encode_slots(slots))}\n"


def _slot_counts(width: int, height: int) -> list[int]:
    """Return the number of slots of each column and then each row: the most blocks that fit in it."""
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _encode_slots(slots: list[int]) -> Iterator[str]:
    """Yield the pieces of a URL's body. An empty slot is 0."""
    for length, run in groupby(slots):
        times = len(list(run))
        if length:
            yield (f"{length:x}" if length < 16 else f"-{length:02x}") * times
        else:
            longest_runs, rest = divmod(times, _LONGEST_RUN)
            yield "z" * longest_runs
            if rest:
                yield chr(ord("f") + rest)


def _parse_url(url: str) -> Nonogram:
    """Return the puzzle of a URL, which may also hold a whole file of the editor."""
    if len(url) > 10 * MAX_SIDE**2:
        raise TooLarge("the URL is too long")
    url = unquote(url).lower()
    if "?pzprv3" in url:
        return _parse_editor_file(url.partition("?")[2].replace("/", "\n").replace("_", " "))
    match = _URL.search(url)
    if not match:
        raise PuzzleError("a puzz.link URL looks like https://puzz.link/p?nonogram/4/3/1g111g1112h3g")
    _require_nonogram(match["genre"].removesuffix("_edit").removesuffix("_play"))
    width, height = parse_side(match["width"], "width"), parse_side(match["height"], "height")
    slot_counts = _slot_counts(width, height)
    slots = _decode_slots(match["body"], sum(slot_counts))
    bounds = pairwise(accumulate(slot_counts, initial=0))
    clues = [[length for length in reversed(slots[start:end]) if length] for start, end in bounds]
    return Nonogram(rows=clues[width:], columns=clues[:width])


def _decode_slots(body: str, total: int) -> list[int | str]:
    """Return what each slot holds: a length, 0 if it is empty, or UNKNOWN for a blotted block.

    The grid has `total` slots. The list may have fewer or more, but only by empty slots at its end.
    """
    slots: list[int | str] = []
    for token in _TOKEN.finditer(body):
        if token["stray"]:
            raise PuzzleError(f"{quoted(token['stray'])} has no meaning in the URL")
        if len(slots) >= total:
            raise PuzzleError("the URL holds more clues than its grid has lines")
        if token["empty_slots"]:
            slots += [0] * (ord(token["empty_slots"]) - ord("f"))
        elif token["blotted"]:
            slots.append(UNKNOWN)
        else:
            slots.append(int(token["length"].lstrip("-+"), 16))
    return slots


def _parse_editor_file(text: str) -> Nonogram:
    """Parse the lines `pzprv3`, `nonogram`, the height and the width, and then the puzzle as on paper."""
    lines = [line.strip() for line in text.split("\n", 5 * MAX_SIDE) if line.strip()]
    if len(lines) < _HEADER_LINES:
        raise PuzzleError("a pzprv3 file needs the puzzle's type, its height and its width")
    _require_nonogram(lines[1])
    height, width = parse_side(lines[2], "height"), parse_side(lines[3], "width")
    top, left = (height + 1) // 2, (width + 1) // 2  # the room for clues above and beside the grid
    table = [line.split(None, left + width) for line in lines[_HEADER_LINES : _HEADER_LINES + top + height]]
    if len(table) < top + height or set(map(len, table)) != {left + width}:
        raise PuzzleError(f"a {width}x{height} puzzle needs {top + height} lines of {left + width} entries")
    columns = list(zip(*table[:top], strict=True))[left:]
    return Nonogram([_clue_of_tokens(row[:left]) for row in table[top:]], map(_clue_of_tokens, columns))


def _clue_of_tokens(tokens: Sequence[str]) -> ClueLike:
    """Return the clue in a line's slots, as an editor's file has them. A dot is an empty slot."""
    blocks: list[Block | str] = []
    for token in tokens:
        word = token.lstrip("c")  # a leading c marks a block that the player has ticked off
        if word in ("-", "-2"):  # a blotted block, whose length is not given
            blocks.append(UNKNOWN)
        elif token != ".":
            blocks += parse_clue(word)
    return blocks


def _require_nonogram(genre: str) -> None:
    if genre != "nonogram":
        raise PuzzleError(f"this puzzle's type is {quoted(genre)}, and not nonogram")
