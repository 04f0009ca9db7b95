"""Reads and writes Steve Simpson's `.non`, and reads its dialects and other lists of clues under headings.

    title "Corner"
    width 2
    height 2

    rows
    2
    1

    columns
    2
    1

    goal "1110"

A `.nonpack` has several puzzles, with a line `====` between them. The text of a puzzle is first split into
entries, each of which is a line that starts with a keyword and the lines of numbers under it. The entries are
then sorted into `_Fields`, from which the puzzle is built.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridproof.formats.credits import CREDIT_LABELS, add_credits, credits_of
from gridproof.formats.input.document import (
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    at_line,
    attempt,
)
from gridproof.formats.input.interruptions import attempt_within_limits
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.layouts.consistency import count_faults, is_consistent, is_misread
from gridproof.formats.layouts.labels import label_warnings, side_named, words_in
from gridproof.formats.layouts.lines import is_blank, is_comment
from gridproof.formats.nonogram.clue_text import (
    FILLER,
    check_line_count,
    interpret_dashes,
    parse_side,
    parse_sized_list,
    parse_unsized_lists,
    without_line_numbers,
)
from gridproof.formats.nonogram.palette import LETTERS, Palette, keys_for_writing
from gridproof.models.clues import BLANK, FILLED, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.colors import hex_color
from gridproof.utilities.wording import quoted

_SIZE_OF = {"rows": "height", "columns": "width"}
_DIVIDER = re.compile(r"\n====")
_KEYWORD_LINE = re.compile(
    r"\n[ \t]*+"
    r"(?=[^,;0-9\n])"  # it is not blank, and does not start like the clue 2,1
    r"(?![-+][0-9]|-[ \t,;]*+(?:\n|$)|\?[a-zA-Z]?+(?:[\s,;]|$))"  # nor like -1, - or ? 2
    r"(?![\[(][ \t]*[\])0-9?])"  # nor like [2, 1] or []
    r"(?P<keyword>[^\s:,;=]*)[ \t:,;=]*(?P<value>.*)"  # width: 4
)
_STRAY_CLUE = re.compile(r"\n[ \t]*[0-9][0-9,; \t]*$", re.MULTILINE)
_ONLY_NUMBERS = re.compile("[0-9, ]*")
_ROW_OF_BITS = re.compile("[#01]{3,}")  # it may be a row of given cells, and no comment
_SIZE_LINE = re.compile(r"^ *([0-9]{1,4})[ \tx,]+([0-9]{1,4}) *$", re.MULTILINE)  # 4 x 3
_LETTERED_COLOR = re.compile(r"(?P<key>\S)\s+#?(?P<digits>(?:[0-9a-fA-F]{3}){1,2})\b")  # r #cc2222
_NAMED_COLOR = re.compile(r"\n(color +(\w\w+) +#?([0-9A-Fa-f]{6})\b.*)")  # color red FF0000 X
_END_OF_A_BLOCK = r"(?=[ \t]*(\n|$|[0-9,]|\w+[ \t]+[0-9]))"  # the line ends, or another block follows
_NEEDS_ESCAPING = r'["\n\r]|&(?=#?\w+;)'  # in a credit; an ampersand only if it looks like a reference
_COMMENT_MARKS = ("#", "%", "//", "*")
_PICTURE_KEYWORDS = ("goal", "saved")  # the solution, and a player's progress, which is not used
_KEYWORDS = frozenset(
    [*CREDIT_LABELS, *_SIZE_OF, *_SIZE_OF.values(), *_PICTURE_KEYWORDS, "color", "colour", "maxrule"]
)
_MOST_WORDS_IN_A_HEADING = 6
_MOST_OTHER_LINES = 30  # besides one line for each row of a picture


class _Entry(NamedTuple):
    """A keyword's line, and the lines under it."""

    number: int  # of the keyword's line
    keyword: str  # in lower case; "rows" or "columns" for any heading that means them
    label: str  # the keyword as it is written, and the value
    value: str  # what follows the keyword on its line
    body: str  # the lines under the keyword, each with "\n" before it

    @property
    def lines(self) -> list[Line]:
        """The numbered lines under the keyword."""
        return list(enumerate(self.body.split("\n")[1:], self.number + 1))

    @property
    def is_heading(self) -> bool:
        """Whether it opens a list of clues. A bare `rows 3` is only a size."""
        return self.keyword in _SIZE_OF and (not self.value or bool(self.body.strip(FILLER + "\n")))


def read(document: Document) -> Readings:
    """Yield each puzzle of the file."""
    for number, text in document.sections(_DIVIDER):
        if text.startswith("===="):
            number, text = number + 1, text.partition("\n")[2]
        if text.strip():
            entries = attempt_within_limits(_split_into_entries, number, text)
            if isinstance(entries, PuzzleError):
                yield entries
            else:
                for group in _group_by_puzzle(entries):
                    yield attempt_within_limits(_parse_puzzle, number, group)


def guess(document: Document) -> Readings:
    """Read clues under other programs' headings. Refuse code or prose that merely resembles a puzzle."""
    entries = next(_group_by_puzzle(_split_into_entries(number=1, text=document.text())))
    fields = _Fields(entries)
    puzzle, _ = _best_nonogram(fields)
    first_heading = min(entry.number for entry in entries if entry.is_heading)
    *lines_above, _ = document.head.split("\n", first_heading - 1)
    size = _SIZE_LINE.search("\n".join(lines_above))
    is_other_size = size and {int(size[1]), int(size[2])} != {puzzle.width, puzzle.height}
    lines_of_words = sum(not entry.label.startswith(_COMMENT_MARKS) for entry in entries)
    if is_misread(puzzle) or is_other_size or lines_of_words > _MOST_OTHER_LINES + puzzle.height:
        raise NotAPuzzle("what stands under its headings is no puzzle")
    readings = list(read(document))
    if fields.unread and len(readings) == 1 and isinstance(readings[0], ParsedPuzzle):
        from gridproof.formats.layouts.guessing import with_advice_on_givens

        return iter([with_advice_on_givens(readings[0], document.all_lines(), layout=" ".join(fields.lists))])
    return iter(readings)


def _split_into_entries(number: int, text: str) -> list[_Entry]:
    """Split a text that starts on line `number` into its entries."""
    check_line_count(text.count("\n"))
    above, *parts = _KEYWORD_LINE.split(_with_lettered_colors("\n" + text).removesuffix("\n"))
    entries = [_Entry(number - 1, "", "", "", above)] if above.strip() else []  # numbers above any keyword
    number += above.count("\n")
    for word, value, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        entries.append(_Entry(number, word.lower(), f"{word} {value}".rstrip(), value.rstrip(), body))
        number += body.count("\n") + 1
    # Other programs' headings are looked for only if `rows` or `columns` is missing.
    if {entry.keyword for entry in entries if entry.is_heading} == _SIZE_OF.keys():
        return entries
    return list(map(_as_heading, entries))


def _as_heading(entry: _Entry) -> _Entry:
    """Make a heading of an entry that has another program's word for the rows or the columns."""
    is_short = len(words_in(entry.label)) <= _MOST_WORDS_IN_A_HEADING
    if entry.is_heading or not is_short or not re.search("[0-9]", entry.body):
        return entry
    meaning = side_named(entry.label)
    return entry._replace(keyword=meaning.side, value="") if meaning else entry


def _with_lettered_colors(text: str) -> str:
    """Turn named colours into letters. After `color red FF0000 X`, the game Nonny writes `red 2` for `2r`."""
    palette = Palette()
    for line, name, digits in _NAMED_COLOR.findall(text):
        if int(digits, 16) == 0:  # black needs neither a letter nor a declaration
            key = declaration = ""
        else:
            key = palette.key(name, preferred_key=name[0] if name[0] in LETTERS else "")
            declaration = f"color {key} {digits}"
        text = text.replace(line, declaration, 1)
        text = re.sub(rf"\b{name}[ \t]+([0-9]+){_END_OF_A_BLOCK}", rf"\g<1>{key}", text)
    return text


def _group_by_puzzle(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    """Yield the entries of each puzzle, in a text that may have several and no `====` between them.

    Once a puzzle has both lists, a keyword that comes again begins the next puzzle, if any headings are left.
    """
    headings_left = sum(entry.is_heading for entry in entries)
    if headings_left <= 2:
        yield entries
        return
    begin = 0
    headings_in_puzzle = 0
    for index, entry in enumerate(entries):
        may_begin = headings_in_puzzle >= 2 and headings_left and not entry.keyword.startswith(_COMMENT_MARKS)
        if may_begin and any(entry.keyword == earlier.keyword for earlier in entries[begin:index]):
            yield entries[begin:index]
            begin = index
            headings_in_puzzle = 0
        if entry.is_heading:
            headings_in_puzzle += 1
            headings_left -= 1
    yield entries[begin:]


class _Fields:
    """One puzzle's entries, sorted by what they are for."""

    def __init__(self, entries: list[_Entry]) -> None:
        self.values: dict[str, str] = {}  # by keyword
        self.sizes: dict[str, int] = {}  # "width" and "height"
        self.colors: dict[str, str] = {}  # by letter
        self.headings: dict[str, _Entry] = {}  # "rows" and "columns"
        self.lists: dict[str, list[Line]] = {}  # the lines under each heading
        self.unread: list[Line] = []  # the lines that are neither used nor comments
        self.with_unread_body: list[_Entry] = []  # entries whose lines below are ignored
        above = None  # the latest entry that was not a continuation
        for entry in entries:
            if above and self._add_as_continuation(entry, above):
                continue
            try:
                self._add(entry)
            except PuzzleError as error:
                raise at_line(entry.number, error) from None
            above = entry

    def _add_as_continuation(self, entry: _Entry, above: _Entry) -> bool:
        """Merge `entry` into the entry `above` if it only continues that entry. Return whether it did so."""
        if above.keyword in _PICTURE_KEYWORDS and entry.keyword.startswith(('"', "?")):  # more of its cells
            self.values[above.keyword] += entry.label + entry.body
            return True
        if not above.is_heading or entry.keyword in _KEYWORDS:
            return False
        is_a_comment = entry.keyword.startswith(_COMMENT_MARKS)
        if is_a_comment and above.label.startswith(_COMMENT_MARKS):  # then it is a heading too
            return False
        clues_so_far = sum(not is_blank(text) for _, text in self.lists[above.keyword])
        is_short = clues_so_far < self.sizes.get(_SIZE_OF[above.keyword], 0)
        if is_a_comment or (is_short and not re.search("[0-9]", entry.keyword)):  # the list goes on below it
            self._note_if_unknown(entry)
            self.lists[above.keyword] += entry.lines
            return True
        return False

    def _note_if_unknown(self, entry: _Entry) -> None:
        says_something = not is_comment(entry.label) or _ROW_OF_BITS.fullmatch(entry.label)
        if entry.keyword and entry.keyword not in _KEYWORDS and says_something:
            self.unread.append((entry.number, entry.label))

    def _add(self, entry: _Entry) -> None:
        """Record an entry as a value, and also as a size, a colour or a list of clues if it is one."""
        _, keyword, _, value, body = entry
        self._note_if_unknown(entry)
        self.values[keyword] = value + body if keyword == "goal" else value
        if keyword in ("width", "height") or (keyword in _SIZE_OF and value):
            self._add_size(_SIZE_OF.get(keyword, keyword), value)
        elif keyword in ("color", "colour"):
            self._add_color(value)
        if entry.is_heading:
            if keyword in self.headings:
                raise PuzzleError(f"a second '{keyword}' section; put ==== between puzzles")
            self.headings[keyword] = entry
            self.lists[keyword] = entry.lines
        elif body.strip() and keyword not in _PICTURE_KEYWORDS:
            self.with_unread_body.append(entry)
            self.unread += [line for line in entry.lines if not is_blank(line[1])]

    def _add_size(self, name: str, value: str) -> None:
        size = parse_side(value.strip(FILLER), name)
        if self.sizes.setdefault(name, size) != size:
            raise PuzzleError(f"the {name} was given as {self.sizes[name]} before")

    def _add_color(self, value: str) -> None:
        color = _LETTERED_COLOR.match(value)
        if not color:
            raise PuzzleError(f"a colour is declared like 'color r #cc2222', not {quoted(value)}")
        self.colors[color["key"]] = "#" + color["digits"]

    def parse_clues(self, lists: dict[str, list[Line]]) -> tuple[list[Clue], list[Clue]]:
        """Return the clues of the rows and of the columns, whose lines are in `lists`."""
        for side in _SIZE_OF:
            if side not in lists:
                raise PuzzleError(f"the puzzle that starts here has no '{side}' section")
        clues: dict[str, list[Clue]] = {}
        # Lists without a size are parsed together, since a 0 in one tells what blank lines mean in both.
        unsized = [side for side, size in _SIZE_OF.items() if size not in self.sizes]
        if unsized:
            parsed = parse_unsized_lists(*(lists[side] for side in unsized))
            clues.update(zip(unsized, parsed, strict=True))
        for side, size in _SIZE_OF.items():
            if size in self.sizes:
                clues[side] = parse_sized_list(lists[side], self.sizes[size])
        return clues["rows"], clues["columns"]


def _parse_puzzle(first_line: int, entries: list[_Entry]) -> ParsedPuzzle:
    """Return the puzzle of these entries with its warnings, or raise an error that names a line.

    An error without a line of its own gets `first_line`.
    """
    fields = _Fields(entries)
    outcome = attempt(_best_nonogram, fields)
    # Numbers under other keywords only need a warning, unless the lists are incomplete without them.
    for entry in fields.with_unread_body:
        stray = entry.keyword and _STRAY_CLUE.search(entry.body)
        if stray and (isinstance(outcome, PuzzleError) or not is_consistent(outcome[0])):
            cause = f"a clue outside 'rows' and 'columns', after {quoted(entry.label)} on line {entry.number}"
            raise at_line(entry.number + entry.body.count("\n", 0, stray.end()), cause)
    if isinstance(outcome, PuzzleError):
        raise outcome if str(outcome).startswith("line ") else at_line(first_line, outcome)
    puzzle, warnings = outcome
    warnings += label_warnings(fields.headings["rows"].label, [text for _, text in fields.unread])
    warnings += unused_line_warnings(sorted(fields.unread))
    return ParsedPuzzle(puzzle, warnings)


def _best_nonogram(fields: _Fields) -> tuple[Nonogram, tuple[str, ...]]:
    """Return the puzzle and its warnings. Drop the lines' numbers, if the clues fit better so."""
    outcome = attempt(_build_nonogram, fields, fields.lists)
    lists = {side: without_line_numbers(lines) or lines for side, lines in fields.lists.items()}
    if lists != fields.lists:
        other = attempt(_build_nonogram, fields, lists)
        if not isinstance(other, PuzzleError) and (
            isinstance(outcome, PuzzleError) or count_faults(other[0]) < count_faults(outcome[0])
        ):
            return other[0], (*other[1], "the first number of each clue was taken for the number of its line")
    if isinstance(outcome, PuzzleError):
        raise outcome
    return outcome


def _build_nonogram(fields: _Fields, lists: dict[str, list[Line]]) -> tuple[Nonogram, tuple[str, ...]]:
    rows, columns = fields.parse_clues(lists)
    written = "".join([text for lines in lists.values() for _, text in lines])
    keys_in_use: set[str] = set()
    if not _ONLY_NUMBERS.fullmatch(written):
        keys_in_use = {block.color for clue in rows + columns for block in clue} - {FILLED}
    palette = Palette()
    for key in sorted(keys_in_use):
        if key in LETTERS or key in fields.colors:  # only a letter may be used without a declaration
            palette.key(key, fields.colors.get(key), preferred_key=key)
    goal = _parse_goal(fields.values.get("goal", ""), len(columns), keys_in_use)
    puzzle, warnings = interpret_dashes(
        rows, columns, is_sized=bool(fields.sizes), colors=palette.colors or None, goal=goal
    )
    texts = {keyword: _unquote(value) for keyword, value in fields.values.items() if keyword != "goal"}
    return add_credits(puzzle, texts), warnings


def _parse_goal(value: str, width: int, colors: set[str]) -> Grid | None:
    """Parse a picture's cells: 0 is blank, a letter among `colors` is that colour, and all else is black.

    Return None if there are no cells.
    """
    cells = "".join(value.replace('"', "").split())
    if len(cells) > MAX_SIDE**2:
        raise TooLarge(f"a goal of {len(cells):,} cells")
    meanings = dict.fromkeys(set(cells), FILLED) | {"0": BLANK} | {letter: letter for letter in colors}
    return rows_of(cells.translate(str.maketrans(meanings)), max(width, 1)) or None


def _unquote(value: str) -> str:
    """Remove the quotes around a value, and resolve references such as `&amp;` in it."""
    if len(value) > 1 and value[0] == value[-1] == '"':
        value = value[1:-1]  # quotes inside are often unescaped, and need not be paired
    if "&" in value and ";" in value:
        from html import unescape

        # Only with the semicolon: left to itself, `unescape` also finds a reference in "cats&notes".
        value = re.sub(r"&#?\w{1,32};", lambda reference: unescape(reference[0]), value)
    return value


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield the lines of a `.non` file, or of a pack if there are several puzzles."""
    for index, puzzle in enumerate(puzzles):
        if index > 0:
            yield "====\n"
        for label, text in credits_of(puzzle).items():
            keyword = "by" if label == "author" else label
            yield f'{keyword} "{re.sub(_NEEDS_ESCAPING, _character_reference, text)}"\n'
        keys = keys_for_writing(LETTERS, puzzle)
        yield from (f"color {key} {hex_color(*puzzle.rgb(ink))}\n" for ink, key in keys.items())
        yield f"width {puzzle.width}\nheight {puzzle.height}\n"
        for side, clues in ("rows", puzzle.rows), ("columns", puzzle.columns):
            yield f"\n{side}\n"
            for clue in clues:
                blocks = ",".join(f"{length}{keys.get(ink, '')}" for length, ink in clue)
                yield f"{blocks or 0}\n"
        if puzzle.goal:
            cells = "".join("0" if cell == BLANK else keys.get(cell, "1") for cell in "".join(puzzle.goal))
            yield f'\ngoal "{cells}"\n'


def _character_reference(char: re.Match[str]) -> str:
    return f"&#{ord(char[0])};"
