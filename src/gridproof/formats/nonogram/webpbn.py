"""Reads and writes the XML of webpbn.com and pbnsolve: a set of puzzles, with colours, clues and pictures.

<puzzleset>
  <puzzle>
    <color name="red" char="r">f00</color>
    <clues type="columns"><line><count color="red">1</count></line></clues>
    <clues type="rows"><line><count color="red">1</count></line></clues>
    <solution type="goal"><image>|r|</image></solution>
  </puzzle>
</puzzleset>
"""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from gridproof.formats.credits import add_credits, credits_of
from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Readings, at_line
from gridproof.formats.input.interruptions import attempt_within_limits
from gridproof.formats.input.xml_stream import Element, elements
from gridproof.formats.nonogram.clue_text import TRIANOGRAM, TRIDDLER
from gridproof.formats.nonogram.palette import KEYS, Palette, keys_for_writing, recolored_warnings
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Block, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.models.written_clues import as_block
from gridproof.utilities.wording import quoted

_CREDIT_TAGS = ("source", "id", "title", "author", "authorid", "copyright", "description", "note")
_CREDITS_FROM_THE_SET = ("author", "copyright", "source")  # the set's title is not that of its puzzles


def read(document: Document) -> Readings:
    """Yield each puzzle of the set."""
    has_elements = re.search(r"<\w+[\s/>]", document.head)
    if has_elements and not re.search(r"<(\w+:)?puzzle", document.head, re.IGNORECASE):
        raise NotAPuzzle("it is not webpbn XML: there is no <puzzleset>")
    for puzzle, collection in elements(document, "puzzle"):
        yield attempt_within_limits(_parse_puzzle, puzzle, collection)


def _parse_puzzle(element: Element, collection: Element) -> ParsedPuzzle:
    """Parse a <puzzle>. It inherits some credits, such as the author, from `collection`, the root element."""
    kind = _normalise_name(element.attributes.get("type", "grid"))
    if kind != "grid":
        raise at_line(
            element.line, TRIDDLER if kind == "triddler" else f"the type {quoted(kind)} is not known"
        )
    inks = _Inks(element)
    sides: dict[str, list[Clue]] = {}
    for clues in element.children_named("clues"):
        side = _normalise_name(clues.attributes.get("type", ""))
        if side not in ("rows", "columns") or side in sides:
            raise at_line(
                clues.line, "a puzzle has one <clues> of the type rows, and one of the type columns"
            )
        sides[side] = list(map(inks.parse_clue, clues.children_named("line")))
    goal = _parse_goal(element, inks)
    credits = {child.tag: child.text for child in collection.children if child.tag in _CREDITS_FROM_THE_SET}
    credits |= {child.tag: child.text for child in element.children if child.text}
    try:
        if len(sides) == 2:
            puzzle = Nonogram(sides["rows"], sides["columns"], colors=inks.palette.colors, goal=goal)
        elif sides or not goal or UNKNOWN in "".join(goal):
            raise PuzzleError("a puzzle needs clues for both rows and columns, or else only a complete goal")
        else:
            puzzle = Nonogram.from_picture(goal, colors=inks.palette.colors)
    except PuzzleError as error:
        raise at_line(element.line, error) from None
    return ParsedPuzzle(add_credits(puzzle, credits), inks.warnings(puzzle))


class _DeclaredColor(NamedTuple):
    """A <color>."""

    char: str  # that stands for it in an <image>; it may be empty
    color: str  # as #rgb or #rrggbb


_PREDEFINED_COLORS = {"white": _DeclaredColor(".", "#ffffff"), "black": _DeclaredColor("X", "#000000")}


class _Inks:
    """The colours that a <puzzle> declares, with which its clues and its picture are parsed."""

    def __init__(self, puzzle: Element) -> None:
        self.palette = Palette()
        self._blocks: dict[tuple[str, str], Block] = {}  # a cache, by length and colour as they are written
        self._default = _normalise_name(puzzle.attributes.get("defaultcolor", "black"))
        self._background = _normalise_name(puzzle.attributes.get("backgroundcolor", "white"))
        self._declared = dict(_PREDEFINED_COLORS)  # by name
        for color in puzzle.children_named("color"):
            digits = color.text.removeprefix("#").lower()
            if not re.fullmatch("([0-9a-f]{3}){1,2}", digits):
                raise at_line(color.line, f"a colour is 3 or 6 hex digits, not {quoted(color.text)}")
            name = _normalise_name(color.attributes.get("name", ""))
            earlier = self._declared.pop(name, None)  # removed, so that the latest claim to a character wins
            char = color.attributes.get("char", earlier.char if earlier else "")
            self._declared[name] = _DeclaredColor(char, f"#{digits}")
        self._name_of_char = {char: name for name, (char, _) in self._declared.items()}

    def parse_clue(self, line: Element) -> Clue:
        """Parse a <line>."""
        if line.text:
            raise at_line(line.line, "each block of a <line> must stand in a <count>")
        return tuple(map(self._cached_block, line.children_named("count")))

    def warnings(self, puzzle: Nonogram) -> tuple[str, ...]:
        """Warn of inks that look like the file's own background or black."""
        background = self._declared.get(self._background, _PREDEFINED_COLORS["white"]).color
        return recolored_warnings(puzzle, background, black=self._declared["black"].color)

    def key_of_char(self, char: str) -> str:
        """Return the key (see palette.py) for a character of an <image>, or UNKNOWN for an undeclared one."""
        return self._key_of_name(self._name_of_char[char]) if char in self._name_of_char else UNKNOWN

    def _cached_block(self, count: Element) -> Block:
        name = count.attributes.get("color", self._default)
        written = count.text, name
        if written not in self._blocks:
            self._blocks[written] = self._parse_block(count, _normalise_name(name))
        return self._blocks[written]

    def _parse_block(self, count: Element, name: str) -> Block:
        """Parse a <count> whose colour is called `name`."""
        try:
            if not re.fullmatch("-?[0-9]{1,18}", count.text):
                raise PuzzleError(f"{quoted(count.text)} is not a block's length")
            if name == self._background:
                raise PuzzleError(f"a block cannot have the background's colour, {quoted(name)}")
            # 0 is a blotted block, whose length is not given.
            return as_block((int(count.text) or UNKNOWN, self._key_of_name(name)))
        except PuzzleError as error:
            raise at_line(count.line, error) from None

    def _key_of_name(self, name: str) -> str:
        """Return the puzzle's key for the colour of this name."""
        if name == self._background:
            return BLANK
        if name == "black":
            return FILLED
        if name not in self._declared:
            raise PuzzleError(f"the colour {quoted(name)} is not declared")
        char, color = self._declared[name]
        if char and char in "◢◣◤◥":
            raise PuzzleError(TRIANOGRAM)
        return self.palette.key(name, color, preferred_key=char)


def _parse_goal(puzzle: Element, inks: _Inks) -> Grid | None:
    """Return the picture of the first <solution> that is a goal, and not a saved game, if there is one."""
    for solution in puzzle.children_named("solution"):
        images = solution.children_named("image")
        if images and _normalise_name(solution.attributes.get("type", "goal")) == "goal":
            return _parse_image(images[0].text, inks) or None
    return None


def _parse_image(text: str, inks: _Inks) -> Grid:
    """Parse rows that stand between bars. A choice of colours, such as `[X.]`, is an unknown cell."""
    # White space means nothing, unless a space is the character of a colour.
    ignored = r"\s" if inks.key_of_char(" ") == UNKNOWN else r"[\t\n]"
    rows = [re.sub(ignored, "", row) for row in text.split("|")[1::2]]
    rows = [re.sub(r"\[[^\[\]]*\]", UNKNOWN, row) for row in rows]
    keys = {ord(char): inks.key_of_char(char) for char in sorted(set("".join(rows)))}
    return tuple(row.translate(keys) for row in rows)


def _normalise_name(text: str) -> str:
    return text.strip().lower()


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    """Yield the lines of one set that has all the puzzles."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
    for puzzle in puzzles:
        yield '<puzzle type="grid" defaultcolor="black">\n'
        yield from _credit_elements(puzzle)
        yield from _grid_elements(puzzle)
        yield "</puzzle>\n"
    yield "</puzzleset>\n"


def _credit_elements(puzzle: Nonogram) -> Iterator[str]:
    """Yield an element for each credit. Credits without a tag of their own are added to the <note>."""
    credits = credits_of(puzzle)
    notes = [credits["note"]] if "note" in credits else []
    notes += [f"{label}: {text}" for label, text in credits.items() if label not in _CREDIT_TAGS]
    credits["note"] = "; ".join(notes)
    for tag in _CREDIT_TAGS:
        if credits.get(tag):
            text = escape(credits[tag], quote=False).replace("\r", "&#13;")  # a raw CR is read back as LF
            yield f"<{tag}>{text}</{tag}>\n"


def _grid_elements(puzzle: Nonogram) -> Iterator[str]:
    """Yield the elements for a puzzle's colours, clues and stored picture."""
    color_chars = keys_for_writing(KEYS.replace("X", "/"), puzzle)  # X is taken by black
    chars = {BLANK: ".", FILLED: "X"} | color_chars
    names = {BLANK: "white", FILLED: "black"} | {
        ink: f"ink{number}" for number, ink in enumerate(color_chars, 1)
    }
    for ink, char in chars.items():
        digits = bytes(puzzle.rgb(ink)).hex()
        yield f'<color name="{names[ink]}" char="{escape(char)}">{digits}</color>\n'
    for side, clues in ("columns", puzzle.columns), ("rows", puzzle.rows):
        yield f'<clues type="{side}">\n'
        yield from (f"<line>{''.join(_count_elements(clue, names))}</line>\n" for clue in clues)
        yield "</clues>\n"
    if puzzle.goal:
        rows = ("".join(chars.get(cell, UNKNOWN) for cell in row) for row in puzzle.goal)
        image = "".join(f"|{row}|\n" for row in rows)
        yield f'<solution type="goal"><image>\n{escape(image)}</image></solution>\n'


def _count_elements(clue: Clue, names: dict[str, str]) -> Iterator[str]:
    """Yield a <count> for each block. `names` has the name of each ink."""
    for length, ink in clue:
        yield f"<count>{length}</count>" if ink == FILLED else f'<count color="{names[ink]}">{length}</count>'
