"""Reads and writes the `.g` format of Mirek and Petr Olšák: free text, perhaps a palette, and clues.

    Title: Flag
    #d
      0:   #ffffff
      r:r  #ff0000
    : rows
    2r
    : columns
    1r
    1r
    : end

A divider is a line that starts with a colon. No size is written, so blank lines are empty clues.

The palette follows the line `#d`. Each of its lines has the suffix that blocks of its colour carry, a colon,
a character for display, and the colour. The suffix 0 is the background, here displayed as a space.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from gridproof.formats.credits import ATTRIBUTE_CREDITS, META_CREDITS, add_credits, credits_of
from gridproof.formats.input.document import Document, Line, ParsedPuzzle, Readings, at_line
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.nonogram.clue_text import TRIANOGRAM, TRIDDLER, lone_comment_warnings, split_clue
from gridproof.formats.nonogram.palette import KEYS, Palette, keys_for_writing, recolored_warnings
from gridproof.models.clues import FILLED, Block
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.models.written_clues import as_block
from gridproof.utilities.colors import hex_color
from gridproof.utilities.wording import quoted

_PALETTE_LINE = re.compile(r"\s*(?P<suffix>\S):.\s*(?P<color>\S+)\s*(?P<comment>.*)")  # r:r  #ff0000  red
_BLOCK = re.compile(r"([0-9]{1,9})([^0-9]?)")  # 2, or with a suffix 2r
_CLUE = re.compile(r"\s*+(?:[0-9]++[^\s0-9]?+[\s,;]*+)++")  # 2r 1
_CREDIT = re.compile(r"(\w+):\s*(.*)")  # Title: Flag
_DIVIDER = re.compile(r"\s*:(?!:.\s)")  # but not the line of a palette that declares the suffix ":"
_DIVIDERS_OF_A_GRID = 3
_DIVIDERS_OF_A_TRIDDLER = 7  # a triddler is a nonogram on a grid of triangles
_BACKGROUND_SUFFIX, _DEFAULT_SUFFIX = "0", "1"  # a block without a suffix has the default one


def read(document: Document) -> Readings:
    """Yield the puzzle of the file."""
    lines = document.all_lines()
    dividers = _find_dividers(lines)
    preamble = lines[: dividers[0]]
    is_marked_as_triddler = any(re.match(r"#t(\s|$|riddler)", text, re.IGNORECASE) for _, text in preamble)
    if is_marked_as_triddler or len(dividers) == _DIVIDERS_OF_A_TRIDDLER:
        raise PuzzleError(TRIDDLER)
    free_text, palette_lines = _split_preamble(preamble)
    inks = _Inks(palette_lines)
    above_rows, above_columns, end = dividers[:_DIVIDERS_OF_A_GRID]
    rows = list(map(inks.parse_clue, lines[above_rows + 1 : above_columns]))
    columns = list(map(inks.parse_clue, lines[above_columns + 1 : end]))
    puzzle = add_credits(Nonogram(rows, columns, colors=inks.palette.colors), _credits_in(free_text))
    # The format allows any text around the puzzle, but a clue there may be meant as a part of it.
    unused = [line for line in free_text + lines[end:] if _CLUE.fullmatch(line[1]) and line[1] != puzzle.name]
    unused += [line for line in palette_lines if not _PALETTE_LINE.match(line[1])]
    warnings = recolored_warnings(puzzle, inks.background) + unused_line_warnings(sorted(unused))
    yield ParsedPuzzle(puzzle, warnings + lone_comment_warnings(lines[above_rows:end]))


def _find_dividers(lines: list[Line]) -> list[int]:
    """Return the indices of three or more dividers. The first is the divider above the rows.

    If the closing divider is missing, the index after the last line that is not blank stands in for it.
    """
    dividers = [index for index, (_, text) in enumerate(lines) if _DIVIDER.match(text)]
    # A line of the free text may start with a colon too. So while there are too many dividers, the first is
    # dropped if a line in its section cannot be a clue, because it does not start with a digit.
    while len(dividers) > _DIVIDERS_OF_A_GRID:
        first_section = lines[dividers[0] + 1 : dividers[1]]
        if not any(re.match(r"\s*[^\s0-9]", text) for _, text in first_section):
            break
        del dividers[0]
    if len(dividers) < 2:
        raise PuzzleError("the rows and the columns must each follow a line that starts with a colon")
    if len(dividers) == 2:  # the closing line is missing, so blank lines at the end mean nothing
        last_written = max(index for index, (_, text) in enumerate(lines) if text.strip())
        dividers.append(last_written + 1)
    return dividers


def _split_preamble(preamble: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the free text above the line `#d`, and the palette below it."""
    for index, (_, text) in enumerate(preamble):
        if re.match(r"\s*#[dD]", text):
            return preamble[:index], preamble[index + 1 :]
    return preamble, []


def _credits_in(free_text: list[Line]) -> dict[str, str]:
    """Return the text after each label. If the only line is no known credit, it is the puzzle's name."""
    texts = [text.strip() for _, text in free_text if text.strip()]
    credits = {match[1].lower(): match[2] for match in map(_CREDIT.match, texts) if match}
    if len(texts) == 1 and credits.keys().isdisjoint((*ATTRIBUTE_CREDITS, *META_CREDITS)):
        return {"name": texts[0]} | credits
    return credits


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield the lines of a file."""
    for puzzle in puzzles:
        yield from (f"{label.title()}: {text}\n" for label, text in credits_of(puzzle).items())
        if keys := keys_for_writing(KEYS, puzzle):
            yield "#d\n  0:   #ffffff\n  1:#  #000000\n"
        yield from (f"  {key}:{key}  {hex_color(*puzzle.rgb(ink))}\n" for ink, key in keys.items())
        for side, clues in ("rows", puzzle.rows), ("columns", puzzle.columns):
            yield f": {side}\n"
            for clue in clues:
                yield " ".join(f"{length}{keys.get(ink, '')}" for length, ink in clue) + "\n"
        yield ": end\n"


class _Inks:
    """The colours that a file declares, with which its clues are parsed."""

    def __init__(self, lines: list[Line]) -> None:
        self.palette = Palette()
        self._declared = {_DEFAULT_SUFFIX: "black"}  # the colour of each suffix
        self._black_suffix: str | None = None
        self._blocks: dict[str, Block] = {}  # a cache, by the block as it is written
        for number, text in lines:
            if entry := _PALETTE_LINE.match(text):
                suffix, color, comment = entry.groups()
                # A trianogram has cells that are split diagonally into two colours, and is refused. Its
                # palette declares such a cell like `white/black ><`.
                if re.search(r"[/\\]", color) and re.search("[<>]", color + comment[:2]):
                    raise at_line(number, TRIANOGRAM)
                self._declared[suffix] = color

    @property
    def background(self) -> str:
        """The colour of the background."""
        return _parse_color(self._declared.get(_BACKGROUND_SUFFIX, "")) or "#ffffff"

    def parse_clue(self, line: Line) -> list[Block]:
        """Parse a clue whose blocks may have the declared suffixes."""
        number, text = line
        try:
            return [self._blocks.get(word) or self._parse_block(word) for word in split_clue(text)]
        except PuzzleError as error:
            raise at_line(number, error) from None

    def _parse_block(self, word: str) -> Block:
        """Parse a length and its suffix, and keep the block in the cache."""
        if not (match := _BLOCK.fullmatch(word)):
            raise PuzzleError(f"{quoted(word)} is not a block's length")
        suffix = match[2] or _DEFAULT_SUFFIX
        if suffix not in self._declared:
            raise PuzzleError(f"the colour {quoted(suffix)} is not declared")
        color = _parse_color(self._declared[suffix])
        # The first suffix that is black stands for plain black; any further one is a separate colour.
        if color == "#000000" and self._black_suffix is None:
            self._black_suffix = suffix
        if suffix == self._black_suffix:
            key = FILLED
        else:
            key = self.palette.key(suffix, color, preferred_key=suffix)
        self._blocks[word] = as_block((int(match[1]), key))
        return self._blocks[word]


def _parse_color(name: str) -> str | None:
    """Return a colour as `#rrggbb`, or None if it is a pair of colours or an unknown name."""
    if name.lower() == "black":
        return "#000000"
    from PIL.ImageColor import getrgb

    with suppress(ValueError):
        return hex_color(*getrgb(name)[:3]) if re.fullmatch(r"#?\w+", name) else None
    return None
