"""The `.g` format of Mirek and Petr Olšák: free text, perhaps a palette, the rows, the columns.

A line that starts with a colon opens each list of clues. No size is written, so blank lines are empty clues.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from gridproof.formats.credits import MAIN, OTHERS, credited, credits_of
from gridproof.formats.input.document import Document, Found, Line, ParsedPuzzle, at_line
from gridproof.formats.nonogram.clue_text import TRIANOGRAM, TRIDDLER, words_of
from gridproof.formats.nonogram.palette import KEYS, Palette, keys_among, recolored_warnings
from gridproof.models.clues import FILLED, Block, as_block
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.utilities.colors import hex_color
from gridproof.utilities.wording import quoted

_ENTRY = re.compile(r"\s*(\S):.\s*(\S+)\s*(.*)")
_BLOCK = re.compile(r"([0-9]{1,9})([^0-9]?)")
_CREDIT = re.compile(r"(\w+):\s*(.*)")
_BACKGROUND, _DEFAULT = "0", "1"


def read(document: Document) -> Found:
    lines = document.few_lines()
    # Free text may have such lines too, but not with clues under them.
    marks = [at for at, (_, text) in enumerate(lines) if re.match(r"\s*:(?!:.\s)", text)]
    while len(marks) > 3 and any(
        re.match(r"\s*[^\s0-9]", text) for _, text in lines[marks[0] + 1 : marks[1]]
    ):
        del marks[0]
    if len(marks) < 2:
        raise PuzzleError("the rows and the columns must each follow a line that starts with a colon")
    preamble = lines[: marks[0]]
    if len(marks) == 7 or any(re.match(r"#t(\s|$|riddler)", text, re.IGNORECASE) for _, text in preamble):
        raise PuzzleError(TRIDDLER)
    opening = next(
        (at for at, (_, text) in enumerate(preamble) if re.match(r"\s*#[dD]", text)), len(preamble)
    )
    inks = _Inks(preamble[opening + 1 :])
    if len(marks) == 2:  # the closing line is missing, so blank lines at the end mean nothing
        marks.append(max(at for at, (_, text) in enumerate(lines) if text.strip()) + 1)
    rows, columns = (list(map(inks.clue, lines[a + 1 : b])) for a, b in pairwise(marks[:3]))
    texts = [text.strip() for _, text in preamble[:opening] if text.strip()]
    said = {match[1].lower(): match[2] for match in map(_CREDIT.match, texts) if match}
    alone = {"name": texts[0]} if len(texts) == 1 and said.keys().isdisjoint((*MAIN, *OTHERS)) else {}
    puzzle = credited(Nonogram(rows, columns, colors=inks.palette.colors), alone | said)
    yield ParsedPuzzle(puzzle, recolored_warnings(puzzle, inks.background))


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    for puzzle in puzzles:
        yield from (f"{word.title()}: {text}\n" for word, text in credits_of(puzzle).items())
        if keys := keys_among(KEYS, puzzle):
            yield "#d\n  0:   #ffffff\n  1:#  #000000\n"
        yield from (f"  {key}:{key}  {hex_color(*puzzle.rgb(ink))}\n" for ink, key in keys.items())
        for label, clues in ("rows", puzzle.rows), ("columns", puzzle.columns):
            yield f": {label}\n"
            yield from (" ".join(f"{n}{keys.get(ink, '')}" for n, ink in clue) + "\n" for clue in clues)
        yield ": end\n"


class _Inks:
    def __init__(self, lines: list[Line]) -> None:
        self.palette = Palette()
        self._declared = {_DEFAULT: "black"}
        self._blocks: dict[str, Block] = {}
        for number, text in lines:
            if entry := _ENTRY.match(text):
                suffix, color, comment = entry.groups()
                if re.search(r"[/\\]", color) and re.search("[<>]", color + comment[:2]):
                    raise at_line(number, TRIANOGRAM)
                self._declared[suffix] = color

    @property
    def background(self) -> str:
        return _color(self._declared.get(_BACKGROUND, "")) or "#ffffff"

    def clue(self, line: Line) -> list[Block]:
        try:
            return [self._blocks.get(word) or self._block(word) for word in words_of(line[1])]
        except PuzzleError as error:
            raise at_line(line[0], error) from None

    def _block(self, word: str) -> Block:
        if not (match := _BLOCK.fullmatch(word)):
            raise PuzzleError(f"{quoted(word)} is not a block's length")
        suffix = match[2] or _DEFAULT
        if suffix not in self._declared:
            raise PuzzleError(f"the colour {quoted(suffix)} is not declared")
        color = _color(self._declared[suffix])
        # The first suffix that is black stands for plain black; any further one is a colour apart.
        black = color == "#000000" and self._declared.setdefault("plain", suffix) == suffix
        block = as_block((int(match[1]), FILLED if black else self.palette.key(suffix, color, suffix)))
        return self._blocks.setdefault(word, block)


def _color(name: str) -> str | None:
    """None for a triangle, or a name that is not known."""
    if name.lower() == "black":
        return "#000000"
    from PIL.ImageColor import getrgb

    with suppress(ValueError):
        return hex_color(*getrgb(name)[:3]) if re.fullmatch(r"#?\w+", name) else None
    return None
