"""Steve Simpson's `.non`, with the dialects of pbnsolve, webpbn and nonogram-db, and `.nonpack`."""

import re
from collections.abc import Iterator

from gridproof.formats.clue_text import clues_on
from gridproof.formats.document import Document, Line, Reading, at_line, attempt, sections
from gridproof.models.clues import BLANK, FILLED, Clue, colors_in
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError, plural, quoted

_SIZE_OF = {"rows": "height", "columns": "width"}
_KEYWORD = re.compile(r"([^\s:,;=]*)[\s:,;=]*(.*)", re.DOTALL)
_CLUE_START = frozenset("0123456789+-,;")
_BITS = str.maketrans("01", BLANK + FILLED)
_SPARE_COLORS = ("#cc2222", "#2244cc", "#22aa44", "#e69f00", "#8844aa", "#11aaaa", "#885522", "#888888")


def read(document: Document) -> Iterator[Reading]:
    for lines in sections(document.lines(), _is_divider):
        if _is_divider(lines[0][1]):
            del lines[0]
        if any(text.strip() for _, text in lines):
            yield attempt(_puzzle, lines)


def _is_divider(text: str) -> bool:
    return text.startswith("====")


class _Fields:
    """One puzzle's lines, sorted by the keyword that they belong to."""

    def __init__(self, lines: list[Line]) -> None:
        self.first_line = lines[0][0]
        self.values: dict[str, str] = {}
        self.sizes: dict[str, Line] = {}
        self.colors: dict[str, str] = {}
        self.headings: dict[str, int] = {}
        self.bodies: dict[str, list[Line]] = {}
        self.enders: dict[str, Line] = {}
        keyword, body = "", list[Line]()
        for number, raw in lines:
            text = raw.strip()
            if not text or text[0] in _CLUE_START or (keyword in ("goal", "saved") and text[0] in '"?'):
                body.append((number, text))
                continue
            self._close(keyword, body, (number, text))
            keyword, body = self._open(number, text), []
        self._close(keyword, body, None)

    def _open(self, number: int, text: str) -> str:
        match = _KEYWORD.match(text)
        assert match
        keyword, value = match[1].lower(), match[2]
        if keyword in ("width", "height") or (keyword in _SIZE_OF and value):
            size, value = _SIZE_OF.get(keyword, keyword), value.strip('",; \t')
            if self.sizes.setdefault(size, (number, value))[1] != value:
                raise at_line(number, f"the {size} was given as {quoted(self.sizes[size][1])} before")
        elif keyword in ("color", "colour"):
            color = re.match(r"([A-Za-z])\s+#?((?:[0-9a-fA-F]{3}){1,2})\b", value)
            if not color:
                raise at_line(number, f"a colour is declared like 'color r #cc2222', not {quoted(text)}")
            self.colors[color[1]] = f"#{color[2]}"
        self.values[keyword] = value
        self._heading = number
        return keyword

    def _close(self, keyword: str, body: list[Line], ender: Line | None) -> None:
        written = next((line for line in body if line[1].strip(",;")), None)
        if keyword == "goal":
            self.values[keyword] += "".join(text for _, text in body)
        elif keyword in _SIZE_OF and (written or not self.values[keyword]):  # a bare `rows 3` is only a size
            if keyword in self.bodies:
                raise at_line(self._heading, f"a second '{keyword}' section; put ==== between puzzles")
            self.headings[keyword], self.bodies[keyword] = self._heading, body
            if ender:
                self.enders[keyword] = ender
        elif written and keyword not in ("", "saved") and re.fullmatch(r"[0-9,; \t]+", written[1]):
            where = f"after the unknown word {quoted(keyword)} on line {self._heading}"
            raise at_line(written[0], f"a clue outside 'rows' and 'columns', {where}")


def _puzzle(lines: list[Line]) -> Nonogram:
    fields = _Fields(lines)
    rows, columns = _clues(fields, "rows"), _clues(fields, "columns")
    used = colors_in(rows + columns) - {FILLED}
    spare = {key: _SPARE_COLORS[at % len(_SPARE_COLORS)] for at, key in enumerate(sorted(used))}
    try:
        return Nonogram(
            rows,
            columns,
            colors=spare | fields.colors if used else None,
            goal=_goal(fields.values.get("goal"), len(columns), used),
            name=_text(fields.values.get("title")),
            author=_text(fields.values.get("by")),
            copyright=_text(fields.values.get("copyright")),
        )
    except PuzzleError as error:
        raise at_line(fields.first_line, error) from None


def _clues(fields: _Fields, side: str) -> list[Clue]:
    if side not in fields.bodies:
        raise at_line(fields.first_line, f"the puzzle that starts here has no '{side}' section")
    body, expected = fields.bodies[side], _size(fields, _SIZE_OF[side])
    written = [line for line in body if line[1].strip(",;")]
    if expected is None:
        if not written or written[-1][0] - written[0][0] >= len(written):
            cause = f"'{_SIZE_OF[side]}' is missing, so it is unclear whether blank lines are empty clues"
            raise at_line(fields.headings[side], cause)
        expected = len(written)
    if len(written) == expected:
        return clues_on(written, colored=True)
    # Simpson ignores blank lines; to others they are empty clues.
    if len(body) >= expected and (not written or written[-1][0] <= body[expected - 1][0]):
        return clues_on(body[:expected], colored=True)
    cause = f"'{side}' has {plural(len(written), 'clue')}, and the {_SIZE_OF[side]} is {expected}"
    if len(written) < expected and side in fields.enders:
        cause += f"; it ends at line {fields.enders[side][0]}, {quoted(fields.enders[side][1])}"
    raise at_line(fields.headings[side], cause)


def _size(fields: _Fields, size: str) -> int | None:
    if size not in fields.sizes:
        return None
    number, text = fields.sizes[size]
    if not (text.isascii() and text.isdigit() and text.strip("0")):
        raise at_line(number, f"the {size} must be a whole number above 0, not {quoted(text)}")
    if len(text) > 18 or int(text) > MAX_SIDE:
        raise at_line(number, f"the {size} is {quoted(text)}: the limit is {MAX_SIDE:,} cells a side")
    return int(text)


def _goal(value: str | None, width: int, colors: set[str]) -> Grid | None:
    cells = "".join((value or "").replace('"', "").split())
    if colors or cells.count("0") + cells.count("1") < len(cells):
        cells = "".join([BLANK if cell == "0" else cell if cell in colors else FILLED for cell in cells])
    else:
        cells = cells.translate(_BITS)
    return tuple([cells[at : at + width] for at in range(0, len(cells), width)]) or None


def _text(value: str | None) -> str | None:
    if value and len(value) > 1 and value[0] == value[-1] == '"':
        value = value[1:-1]  # quotes inside are often unescaped, and need not be paired
    if value and "&" in value and ";" in value:
        from html import unescape

        # Only with the semicolon: left to itself, `unescape` also finds a reference in "cats&notes".
        value = re.sub(r"&#?\w{1,32};", lambda reference: unescape(reference[0]), value)
    return value or None
