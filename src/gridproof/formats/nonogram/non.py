"""Lists of clues under headings: Steve Simpson's `.non` with its dialects, `.nonpack`, and their kin."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridproof.formats.credits import credited, credits_of
from gridproof.formats.input.document import Document, Found, Line, NotAPuzzle, ParsedPuzzle, at_line, attempt
from gridproof.formats.input.interruptions import parse_one
from gridproof.formats.layouts.consistency import is_consistent, is_misread
from gridproof.formats.layouts.labels import doubts, side_named, words_in
from gridproof.formats.nonogram.clue_text import FILLER, counted_out, require_few, side_of, uncounted
from gridproof.formats.nonogram.palette import LETTERS, Palette, keys_among
from gridproof.models.clues import BLANK, FILLED, Clue
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.colors import hex_color
from gridproof.utilities.wording import quoted

_SIZE_OF = {"rows": "height", "columns": "width"}
_DIVIDER = re.compile(r"\n====")
# A line that cannot be a clue, split into its first word and the rest.
_KEYWORD_LINE = re.compile(r"\n[ \t]*+(?=[^-+,;0-9\n])(?![\[(][ \t]*[\])0-9])([^\s:,;=]*)[ \t:,;=]*(.*)")
_STRAY_CLUE = re.compile(r"\n[ \t]*[0-9][0-9,; \t]*$", re.MULTILINE)
_NAMED_COLOR = re.compile(r"\n(color +(\w\w+) +#?([0-9A-Fa-f]{6})\b.*)")
_NOT_LITERAL = r'["\n\r]|&(?=#?\w+;)'
_COMMENT = ("#", "%", "//", "*")
_BITS = str.maketrans("01", BLANK + FILLED)
_MOST_WORDS_IN_A_HEADING, _MOST_OTHER_LINES = 6, 30


class _Entry(NamedTuple):
    """A keyword's line, and the lines under it."""

    number: int
    keyword: str  # "rows" or "columns" for any heading that means them
    label: str  # the whole line
    value: str
    body: str  # each of its lines comes after a line end

    @property
    def lines(self) -> list[Line]:
        return list(enumerate(self.body.split("\n")[1:], self.number + 1))

    @property
    def is_heading(self) -> bool:
        """A bare `rows 3` is only a size."""
        return self.keyword in _SIZE_OF and (not self.value or bool(self.body.strip(FILLER + "\n")))


def read(document: Document) -> Found:
    for number, text in document.sections(_DIVIDER):
        if text.startswith("===="):
            number, text = number + 1, text.partition("\n")[2]
        if text.strip():
            entries = parse_one(_entries, number, text)
            if isinstance(entries, PuzzleError):
                yield entries
            else:
                yield from (parse_one(_puzzle, number, own) for own in _by_puzzle(entries))


def guess(document: Document) -> Found:
    """A program or an article may have such headings too, and a few numbers under them."""
    entries = next(_by_puzzle(_entries(1, document.text())))
    puzzle = _nonogram(_Fields(entries))
    words = sum(not entry.label.startswith(_COMMENT) for entry in entries)
    above = document.head.split("\n", min(entry.number for entry in entries if entry.is_heading) - 1)[:-1]
    size = re.search(r"^ *([0-9]{1,4})[ \tx,]+([0-9]{1,4}) *$", "\n".join(above), re.MULTILINE)
    is_other_size = size and {int(size[1]), int(size[2])} != {puzzle.width, puzzle.height}
    if is_misread(puzzle) or is_other_size or words > _MOST_OTHER_LINES + puzzle.height:
        raise NotAPuzzle("what stands under its headings is no puzzle")
    return read(document)


def _entries(number: int, text: str) -> list[_Entry]:
    require_few(text.count("\n"))
    above, *parts = _KEYWORD_LINE.split(_with_lettered_colors("\n" + text).removesuffix("\n"))
    number, entries = number + above.count("\n"), list[_Entry]()
    for word, value, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        entries.append(_Entry(number, word.lower(), f"{word} {value}".rstrip(), value.rstrip(), body))
        number += body.count("\n") + 1
    if {entry.keyword for entry in entries if entry.is_heading} == _SIZE_OF.keys():
        return entries
    return list(map(_as_heading, entries))


def _as_heading(entry: _Entry) -> _Entry:
    """Other programs have other words for the two lists."""
    is_short = len(words_in(entry.label)) <= _MOST_WORDS_IN_A_HEADING
    side = is_short and re.search("[0-9]", entry.body) and side_named(entry.label)
    return entry._replace(keyword=side[0], value="") if side and not entry.is_heading else entry


def _with_lettered_colors(text: str) -> str:
    """Nonny declares `color red FF0000 X`, and then writes `red 2` for `2r`."""
    palette = Palette()
    for line, name, digits in _NAMED_COLOR.findall(text):
        key = palette.key(name, wish=name[0] * (name[0] in LETTERS)) if int(digits, 16) else ""
        text = text.replace(line, f"color {key} {digits}" if key else "", 1)
        text = re.sub(rf"\b{name}[ \t]+([0-9]+)(?=[ \t]*(\n|$|[0-9,]|\w+[ \t]+[0-9]))", rf"\g<1>{key}", text)
    return text


def _by_puzzle(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    """Once a puzzle has both lists, a keyword that comes again begins the next, if there is a next."""
    left = sum(entry.is_heading for entry in entries)
    begin = lists = 0
    for at, entry in enumerate(entries if left > 2 else ()):
        may_begin = lists >= 2 and left and not entry.keyword.startswith(_COMMENT)
        if may_begin and any(entry.keyword == earlier.keyword for earlier in entries[begin:at]):
            yield entries[begin:at]
            begin, lists = at, 0
        lists, left = lists + entry.is_heading, left - entry.is_heading
    yield entries[begin:]


class _Fields:
    """One puzzle's entries, sorted by what they are for."""

    def __init__(self, entries: list[_Entry]) -> None:
        self.values: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        self.colors: dict[str, str] = {}
        self.headings: dict[str, _Entry] = {}
        self.lists: dict[str, list[Line]] = {}
        self.others: list[_Entry] = []  # with lines under them that are not read
        above = None
        for entry in entries:
            goes_on = entry.keyword.startswith(_COMMENT) and above and not above.label.startswith(_COMMENT)
            if above and above.keyword in ("goal", "saved") and entry.keyword.startswith(('"', "?")):
                self.values[above.keyword] += entry.label + entry.body
            elif goes_on and above and above.is_heading:
                self.lists[above.keyword] += entry.lines
            elif above and not (
                entry.keyword.isalpha() or above.is_heading or words_in(entry.label)
            ):  # a row of a picture
                self.others.append(above)
            else:
                try:
                    self._add(above := entry)
                except PuzzleError as error:
                    raise at_line(entry.number, error) from None

    def _add(self, entry: _Entry) -> None:
        _, keyword, _, value, body = entry
        self.values[keyword] = value + body if keyword == "goal" else value
        if keyword in ("width", "height") or (keyword in _SIZE_OF and value):
            size = _SIZE_OF.get(keyword, keyword)
            if self.sizes.setdefault(size, side := side_of(value.strip(FILLER), size)) != side:
                raise PuzzleError(f"the {size} was given as {self.sizes[size]} before")
        elif keyword in ("color", "colour"):
            if not (color := re.match(r"([A-Za-z])\s+#?((?:[0-9a-fA-F]{3}){1,2})\b", value)):
                raise PuzzleError(f"a colour is declared like 'color r #cc2222', not {quoted(value)}")
            self.colors[color[1]] = f"#{color[2]}"
        if entry.is_heading:
            if self.headings.setdefault(keyword, entry) is not entry:
                raise PuzzleError(f"a second '{keyword}' section; put ==== between puzzles")
            self.lists[keyword] = entry.lines
        elif body.strip() and keyword not in ("goal", "saved"):
            self.others.append(entry)

    def clues(self) -> list[list[Clue]]:
        if missing := _SIZE_OF.keys() - self.lists.keys():
            raise PuzzleError(f"the puzzle that starts here has no '{max(missing)}' section")
        unsized = [side for side, size in _SIZE_OF.items() if size not in self.sizes]
        lists = uncounted(*map(self.lists.__getitem__, unsized), colored=True) if unsized else []
        return [
            lists.pop(0) if side in unsized else counted_out(self.lists[side], self.sizes[size], colored=True)
            for side, size in _SIZE_OF.items()
        ]


def _puzzle(first_line: int, entries: list[_Entry]) -> ParsedPuzzle:
    fields = _Fields(entries)
    puzzle = attempt(_nonogram, fields)
    # Numbers under other keywords are harmless, unless the lists are incomplete without them.
    for number, _, label, _, body in fields.others:
        if (stray := _STRAY_CLUE.search(body)) and (
            isinstance(puzzle, PuzzleError) or not is_consistent(puzzle)
        ):
            cause = f"a clue outside 'rows' and 'columns', after {quoted(label)} on line {number}"
            raise at_line(number + body.count("\n", 0, stray.end()), cause)
    if isinstance(puzzle, PuzzleError):
        raise puzzle if str(puzzle).startswith("line ") else at_line(first_line, puzzle)
    return ParsedPuzzle(
        puzzle, doubts(fields.headings["rows"].label, [entry.label for entry in fields.others])
    )


def _nonogram(fields: _Fields) -> Nonogram:
    rows, columns = fields.clues()
    bodies = "".join(text for lines in fields.lists.values() for _, text in lines)
    used, palette = set(LETTERS).intersection(set(bodies)), Palette()
    for key in sorted(used):
        palette.key(key, fields.colors.get(key), wish=key)
    goal = _goal(fields.values.get("goal"), len(columns), used)
    puzzle = Nonogram(rows, columns, colors=palette.colors or None, goal=goal)
    return credited(
        puzzle, {keyword: _text(value) for keyword, value in fields.values.items() if keyword != "goal"}
    )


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
        for word, text in credits_of(puzzle).items():
            yield f'{"by" if word == "author" else word} "{re.sub(_NOT_LITERAL, _reference, text)}"\n'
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
