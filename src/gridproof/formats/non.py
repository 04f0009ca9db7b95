"""Steve Simpson's `.non`, with the dialects of pbnsolve, webpbn and nonogram-db, and `.nonpack`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridproof.drawing.colors import hex_color
from gridproof.formats.clue_text import clues_on, require_few, side_of
from gridproof.formats.document import Document, Reading, at_line, attempt
from gridproof.formats.palette import LETTERS, Palette, keys_among
from gridproof.models.clues import BLANK, FILLED, Clue
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.models.wording import plural, quoted

_SIZE_OF = {"rows": "height", "columns": "width"}
_DIVIDER = re.compile(r"\n====")
# A line that cannot be a clue, split into its first word and the rest.
_KEYWORD_LINE = re.compile(r"\n[ \t]*+(?=[^-+,;0-9\n])([^\s:,;=]*)[ \t:,;=]*(.*)")
_STRAY_CLUE = re.compile(r"\n[ \t]*[0-9][0-9,; \t]*$", re.MULTILINE)
_NOT_LITERAL = r'["\n\r]|&(?=#?\w+;)'
_FILLER = " \t\n,;"
_BITS = str.maketrans("01", BLANK + FILLED)
_CREDITS = {"name": "title", "author": "by", "copyright": "copyright"}


class _Entry(NamedTuple):
    """A keyword's line, and the lines under it."""

    number: int
    keyword: str
    value: str
    body: str  # each of its lines comes after a line end


def read(document: Document) -> Iterator[Reading]:
    for number, text in document.sections(_DIVIDER):
        if text.startswith("===="):
            number, text = number + 1, text.partition("\n")[2]
        if text.strip():
            yield attempt(_puzzle, number, text)


class _Fields:
    """One puzzle's entries, sorted by what they are for."""

    def __init__(self, number: int, text: str) -> None:
        self.first_line = number
        self.values: dict[str, str] = {}
        self.sizes: dict[str, _Entry] = {}
        self.colors: dict[str, str] = {}
        self.sections: dict[str, _Entry] = {}
        self.entries: list[_Entry] = []
        above, *parts = _KEYWORD_LINE.split("\n" + text.removesuffix("\n"))
        number += above.count("\n")
        for keyword, value, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            self._add(_Entry(number, keyword.lower(), value.rstrip(), body))
            number += body.count("\n") + 1

    def _add(self, entry: _Entry) -> None:
        number, keyword, value, body = entry
        earlier = self.entries[-1].keyword if self.entries else ""
        if earlier in ("goal", "saved") and keyword.startswith(('"', "?")):  # a picture over several lines
            self.values[earlier] += keyword + value + body
            return
        self.entries.append(entry)
        self.values[keyword] = value + body if keyword == "goal" else value
        if keyword in ("width", "height") or (keyword in _SIZE_OF and value):
            size, entry = _SIZE_OF.get(keyword, keyword), _Entry(number, keyword, value.strip('",; \t'), body)
            if self.sizes.setdefault(size, entry).value != entry.value:
                raise at_line(number, f"the {size} was given as {quoted(self.sizes[size].value)} before")
        elif keyword in ("color", "colour"):
            color = re.match(r"([A-Za-z])\s+#?((?:[0-9a-fA-F]{3}){1,2})\b", value)
            if not color:
                raise at_line(number, f"a colour is declared like 'color r #cc2222', not {quoted(value)}")
            self.colors[color[1]] = f"#{color[2]}"
        if keyword in _SIZE_OF and (not value or body.strip(_FILLER)):  # a bare `rows 3` is only a size
            if self.sections.setdefault(keyword, entry) is not entry:
                raise at_line(number, f"a second '{keyword}' section; put ==== between puzzles")
        elif body and keyword not in ("goal", "saved") and (stray := _STRAY_CLUE.search(body)):
            where = f"after {quoted(keyword)} on line {number}"
            raise at_line(
                number + body.count("\n", 0, stray.end()), f"a clue outside 'rows' and 'columns', {where}"
            )


def _puzzle(number: int, text: str) -> Nonogram:
    require_few(text.count("\n"))
    fields = _Fields(number, text)
    rows, columns = _clues(fields, "rows"), _clues(fields, "columns")
    bodies = "".join(section.body for section in fields.sections.values())
    used = set(LETTERS).intersection(bodies)
    palette = Palette()
    for key in sorted(used):
        palette.key(key, fields.colors.get(key), wish=key)
    try:
        return Nonogram(
            rows,
            columns,
            colors=palette.colors or None,
            goal=_goal(fields.values.get("goal"), len(columns), used),
            name=_text(fields.values.get("title")),
            author=_text(fields.values.get("by")),
            copyright=_text(fields.values.get("copyright")),
        )
    except PuzzleError as error:
        raise at_line(fields.first_line, error) from None


def _clues(fields: _Fields, side: str) -> list[Clue]:
    if side not in fields.sections:
        raise at_line(fields.first_line, f"the puzzle that starts here has no '{side}' section")
    number, _, _, body = fields.sections[side]
    expected, lines = _size(fields, _SIZE_OF[side]), body.rstrip(_FILLER).split("\n")[1:]
    clues = clues_on(lines, number + 1, colored=True)
    if len(clues) == expected and lines[0].strip(_FILLER):
        return clues
    # Simpson ignores blank lines; to others they are empty clues.
    written = [clue for clue, line in zip(clues, lines, strict=True) if line.strip(_FILLER)]
    if expected is None and (not written or len(written) <= body.strip(_FILLER).count("\n")):
        raise at_line(number, f"'{_SIZE_OF[side]}' is missing, so blank lines may or may not be empty clues")
    if expected is None or len(written) == expected:
        return written
    if len(clues) <= expected <= body.count("\n"):
        return clues + [()] * (expected - len(clues))
    cause = f"'{side}' has {plural(len(written), 'clue')}, and the {_SIZE_OF[side]} is {expected}"
    ender = next((entry for entry in fields.entries if entry.number > number), None)
    if len(written) < expected and ender:
        cause += f"; it ends at line {ender.number}, {quoted(ender.keyword)}"
    raise at_line(number, cause)


def _size(fields: _Fields, size: str) -> int | None:
    if size not in fields.sizes:
        return None
    number, _, text, _ = fields.sizes[size]
    try:
        return side_of(text, size)
    except PuzzleError as error:
        raise at_line(number, error) from None


def _goal(value: str | None, width: int, colors: set[str]) -> Grid | None:
    cells = "".join((value or "").replace('"', "").split())
    if len(cells) > MAX_SIDE**2:
        raise TooLarge(f"a goal of {len(cells):,} cells")
    if colors or cells.count("0") + cells.count("1") < len(cells):
        cells = "".join([BLANK if cell == "0" else cell if cell in colors else FILLED for cell in cells])
    else:
        cells = cells.translate(_BITS)
    return rows_of(cells, max(width, 1)) or None


def _text(value: str | None) -> str | None:
    if value and len(value) > 1 and value[0] == value[-1] == '"':
        value = value[1:-1]  # quotes inside are often unescaped, and need not be paired
    if value and "&" in value and ";" in value:
        from html import unescape

        # Only with the semicolon: left to itself, `unescape` also finds a reference in "cats&notes".
        value = re.sub(r"&#?\w{1,32};", lambda reference: unescape(reference[0]), value)
    return value or None


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    for number, puzzle in enumerate(puzzles):
        yield "====\n" if number else ""
        for key, keyword in _CREDITS.items():
            if text := getattr(puzzle, key):
                yield f'{keyword} "{re.sub(_NOT_LITERAL, _reference, text)}"\n'
        keys = keys_among(LETTERS, puzzle)
        yield from (f"color {key} {hex_color(*puzzle.rgb(ink))}\n" for ink, key in keys.items())
        yield f"width {puzzle.width}\nheight {puzzle.height}\n"
        for side, clues in ("rows", puzzle.rows), ("columns", puzzle.columns):
            yield f"\n{side}\n"
            yield from (
                (",".join(f"{n}{keys.get(ink, '')}" for n, ink in clue) or "0") + "\n" for clue in clues
            )
        if puzzle.goal:
            cells = "".join("0" if cell == BLANK else keys.get(cell, "1") for cell in "".join(puzzle.goal))
            yield f'\ngoal "{cells}"\n'


def _reference(char: re.Match[str]) -> str:
    return f"&#{ord(char[0])};"
