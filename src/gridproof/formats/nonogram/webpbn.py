"""The XML of webpbn.com and pbnsolve: a set of puzzles, each with colours, clues and perhaps a picture."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from gridproof.formats.credits import credited, credits_of
from gridproof.formats.input.document import Document, Found, NotAPuzzle, ParsedPuzzle, at_line
from gridproof.formats.input.interruptions import parse_one
from gridproof.formats.input.xml_stream import Element, elements
from gridproof.formats.nonogram.clue_text import TRIANOGRAM, TRIDDLER
from gridproof.formats.nonogram.palette import KEYS, Palette, keys_among, recolored_warnings
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Block, Clue, as_block
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_TAGS = ("source", "id", "title", "author", "authorid", "copyright", "description", "note")


def read(document: Document) -> Found:
    if re.search(r"<\w+[\s/>]", document.head) and not re.search(r"<(\w+:)?puzzle", document.head, re.I):
        raise NotAPuzzle("it is not webpbn XML: there is no <puzzleset>")
    for puzzle, collection in elements(document, "puzzle"):
        yield parse_one(_puzzle, puzzle, collection)


def _puzzle(element: Element, collection: Element) -> ParsedPuzzle:
    kind = element.attributes.get("type", "grid").strip().lower()
    if kind != "grid":
        raise at_line(
            element.line, TRIDDLER if kind == "triddler" else f"the type {quoted(kind)} is not known"
        )
    inks, sides = _Inks(element), {}
    for clues in element.all("clues"):
        side = clues.attributes.get("type", "").strip().lower()
        if side not in ("rows", "columns") or side in sides:
            raise at_line(
                clues.line, "a puzzle has one <clues> of the type rows, and one of the type columns"
            )
        sides[side] = list(map(inks.clue, clues.all("line")))
    goal = _goal(element, inks)
    # The title of a set names the series, and not its puzzles.
    said = {
        child.tag: child.text
        for child in collection.children
        if child.tag in ("author", "copyright", "source")
    }
    said |= {child.tag: child.text for child in element.children if child.text}
    try:
        if len(sides) == 2:
            puzzle = Nonogram(sides["rows"], sides["columns"], colors=inks.palette.colors, goal=goal)
        elif sides or not goal or UNKNOWN in "".join(goal):
            raise PuzzleError("a puzzle needs clues for both rows and columns, or else only a complete goal")
        else:
            puzzle = Nonogram.from_picture(goal, colors=inks.palette.colors)
    except PuzzleError as error:
        raise at_line(element.line, error) from None
    return ParsedPuzzle(credited(puzzle, said), inks.warnings(puzzle))


class _Inks:
    def __init__(self, puzzle: Element) -> None:
        self.palette = Palette()
        self._blocks: dict[tuple[str, str], Block] = {}
        self._default = _name(puzzle.attributes.get("defaultcolor", "black"))
        self._background = _name(puzzle.attributes.get("backgroundcolor", "white"))
        self._declared = {"white": (".", "#ffffff"), "black": ("X", "#000000")}
        for color in puzzle.all("color"):
            digits = color.text.removeprefix("#").lower()
            if not re.fullmatch("([0-9a-f]{3}){1,2}", digits):
                raise at_line(color.line, f"a colour is 3 or 6 hex digits, not {quoted(color.text)}")
            name = _name(color.attributes.get("name", ""))
            usual_char = self._declared.pop(name, ("", ""))[0]
            self._declared[name] = color.attributes.get("char", usual_char), f"#{digits}"
        self._names = {char: name for name, (char, _) in self._declared.items()}

    def clue(self, line: Element) -> Clue:
        if line.text:
            raise at_line(line.line, "each block of a <line> must stand in a <count>")
        return tuple(map(self._block, line.all("count")))

    def warnings(self, puzzle: Nonogram) -> tuple[str, ...]:
        background = self._declared.get(self._background, ("", "#ffffff"))[1]
        return recolored_warnings(puzzle, background, black=self._declared["black"][1])

    def key_of_char(self, char: str) -> str:
        return self._key(self._names[char]) if char in self._names else UNKNOWN

    def _block(self, count: Element) -> Block:
        written = count.text, count.attributes.get("color", self._default)
        if written not in self._blocks:
            self._blocks[written] = self._new_block(count, _name(written[1]))
        return self._blocks[written]

    def _new_block(self, count: Element, name: str) -> Block:
        try:
            if not re.fullmatch("-?[0-9]{1,18}", count.text):
                raise PuzzleError(f"{quoted(count.text)} is not a block's length")
            if name == self._background:
                raise PuzzleError(f"a block cannot have the background's colour, {quoted(name)}")
            return as_block((int(count.text) or UNKNOWN, self._key(name)))  # 0 is a blotted block
        except PuzzleError as error:
            raise at_line(count.line, error) from None

    def _key(self, name: str) -> str:
        if name in (self._background, "black"):
            return BLANK if name == self._background else FILLED
        if name not in self._declared:
            raise PuzzleError(f"the colour {quoted(name)} is not declared")
        char, color = self._declared[name]
        if char and char in "◢◣◤◥":
            raise PuzzleError(TRIANOGRAM)
        return self.palette.key(name, color, char)


def _goal(puzzle: Element, inks: _Inks) -> Grid | None:
    for solution in puzzle.all("solution"):
        if _name(solution.attributes.get("type", "goal")) == "goal" and (images := solution.all("image")):
            # White space means nothing, unless a space is the character of a colour.
            ignored = r"\s" if inks.key_of_char(" ") == UNKNOWN else r"[\t\n]"
            rows = [re.sub(ignored, "", row) for row in images[0].text.split("|")[1::2]]
            rows = [re.sub(r"\[[^\[\]]*\]", UNKNOWN, row) for row in rows]
            keys = {ord(char): inks.key_of_char(char) for char in sorted(set("".join(rows)))}
            return tuple(row.translate(keys) for row in rows) or None
    return None


def _name(text: str) -> str:
    return text.strip().lower()


def write(puzzles: Iterable[Nonogram]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
    for puzzle in puzzles:
        chars = {BLANK: ".", FILLED: "X", **keys_among(KEYS.replace("X", "/"), puzzle)}
        names = {ink: f"ink{at}" for at, ink in enumerate(chars, -1)} | {BLANK: "white", FILLED: "black"}
        yield '<puzzle type="grid" defaultcolor="black">\n'
        said = credits_of(puzzle)
        notes = [said.pop("note", ""), *(f"{word}: {said[word]}" for word in said if word not in _TAGS)]
        said["note"] = "; ".join(filter(None, notes))
        for tag in filter(said.get, _TAGS):
            text = escape(said[tag], quote=False).replace("\r", "&#13;")  # a bare one is read as a line feed
            yield f"<{tag}>{text}</{tag}>\n"
        for ink, char in chars.items():
            digits = bytes(puzzle.rgb(ink)).hex()
            yield f'<color name="{names[ink]}" char="{escape(char)}">{digits}</color>\n'
        for side, clues in ("columns", puzzle.columns), ("rows", puzzle.rows):
            yield f'<clues type="{side}">\n'
            yield from (f"<line>{''.join(_counts(clue, names))}</line>\n" for clue in clues)
            yield "</clues>\n"
        if puzzle.goal:
            image = "".join(f"|{''.join(chars.get(cell, UNKNOWN) for cell in row)}|\n" for row in puzzle.goal)
            yield f'<solution type="goal"><image>\n{escape(image)}</image></solution>\n'
        yield "</puzzle>\n"
    yield "</puzzleset>\n"


def _counts(clue: Clue, names: dict[str, str]) -> Iterator[str]:
    for length, ink in clue:
        yield f"<count>{length}</count>" if ink == FILLED else f'<count color="{names[ink]}">{length}</count>'
