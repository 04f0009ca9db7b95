"""Lights Out: a drawing of a board, perhaps with its target; or a pack of levels, as text or as data."""

import re
from math import isqrt
from typing import Any

from gridproof.formats.clicks.drawings import Drawing, Style, drawings_in, maps_of
from gridproof.formats.credits import credited
from gridproof.formats.input.document import Document, Found, Line, NotAPuzzle, ParsedPuzzle, at_line, attempt
from gridproof.formats.layouts.data_files import searched
from gridproof.formats.layouts.nested import Record, is_named
from gridproof.formats.layouts.records import MATRICES, chosen, matrices_in
from gridproof.models.lights_out import PATTERNS, LightsOut
from gridproof.models.nonogram import rows_of
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT
from gridproof.utilities.wording import quoted

_COMPLAINT = "neither lit (# 1 * x) nor dark (. 0 - _); for more states, put a line such as 'states 3' on top"
_STARTS, _TARGET = ("start|init|initial", f"light|state|{MATRICES}"), "target|goal|end"
_STATES = "(n|num)?states(count)?"
_RULES = (
    f"{_TARGET}|wrap|wraparound|torus|toroidal|mode|variant|pattern|hole|wall|mask|mod|modulus|neighbou?rhood"
)
_RULE = re.compile(rf"\s*(states|pattern)[\s:=]+([0-9]{{1,9}}|{'|'.join(PATTERNS)})\s*")
_LIKE_A_RULE = re.compile(rf"\b(states|holes)\b\W*[0-9]|[0-9] states\b|\bpattern\W+({'|'.join(PATTERNS)})\b")
_BOARD_ON_A_LINE = r"(?:(.*):|<\w+>)?[\s|\"']*((?:[%s]{2,}+[|/, \t]*+)++)(</\w+>|[\"',;]*|\(.*\))"


def read(document: Document) -> Found:
    if found := searched(document, _level_in):
        return iter(found)
    if re.match(r'\s*[\[{]\s*[\[{"0-9]', document.head):
        raise NotAPuzzle('it holds no matrix of lit and dark cells, and no "states" to allow others')
    rules, doubts, rest = _rules_in(document.few_lines())
    style = Style(LIT + DIGITS[2:] * ("states" in rules), DARK, _COMPLAINT, rectangles=True)
    drawings, lines = [], []
    for number, text in rest:
        match = re.fullmatch(_BOARD_ON_A_LINE % re.escape(style.on + DARK + HOLE), text.strip())
        rows = re.findall(r"[^|/, \t]+", match[2]) if match else []
        if match and (len(rows) > 1 or (match[1] and _side_of_square(rows[0]))):
            rows = rows if rows[1:] else list(rows_of(rows[0], _side_of_square(rows[0])))
            drawings.append(Drawing(match[1], [(number, row) for row in rows]))
        else:
            lines.append((number, _with_dark_cells(text).replace("|", ",")))
    drawn = drawings_in(lines, style)
    is_pair = not drawings and len(drawn) == 2 and not drawn[1].title
    levels: list[list[Drawing]] = []
    for drawing in sorted(drawings + drawn, key=lambda each: each.rows):
        if levels and (is_pair or is_named((drawing.title or "").strip(":"), _TARGET)):
            levels[-1].append(drawing)
        else:
            levels.append([drawing])
    return (attempt(_level, level, style, rules, doubts) for level in levels)


def _rules_in(lines: list[Line]) -> tuple[dict[str, Any], list[str], list[Line]]:
    """The rules on top, warnings of lines that only look like rules, and the lines that are left."""
    rules, doubts, rest = dict[str, Any](), [], list[Line]()
    for number, text in lines:
        if (rule := _RULE.fullmatch(text.lower())) and rule[2].isdigit() == (rule[1] == "states"):
            if rule[1] in rules or any(line.strip() and not re.search("[a-wA-W]", line) for _, line in rest):
                raise at_line(number, "a rule stands once, above the first level, and holds for them all")
            rules[rule[1]] = int(rule[2]) if rule[2].isdigit() else rule[2]
        else:
            doubts += [_unread(text.strip())] if _LIKE_A_RULE.search(text.lower()) else []
            rest.append((number, text))
    return rules, doubts, rest


def _unread(label: str) -> str:
    return f"{quoted(label)} may change the rules, and was not read"


def _with_dark_cells(text: str) -> str:
    """A table may leave them empty."""
    return (
        ",".join(cell.strip() or "0" for cell in text.split(","))
        if re.fullmatch("[xX#*1, ]*,[xX#*1, ]*", text)
        else text
    )


def _level(drawings: list[Drawing], style: Style, rules: dict[str, Any], doubts: list[str]) -> ParsedPuzzle:
    board, maps, own_doubts = maps_of(drawings, style)
    level = LightsOut(
        board=board, start=maps[0], target=maps[1] if maps[1:] else (), name=drawings[0].title, **rules
    )
    width = board.size // (rows := len(drawings[0].rows))
    advice = f"each line of {width} cells was taken for a row; if it is a whole board, put / between its rows"
    return ParsedPuzzle(
        level, (*doubts, *own_doubts, *[advice] * bool(_side_of_square("." * width) and width != rows))
    )


def _level_in(record: Record) -> ParsedPuzzle | None:
    if "" in record:  # so that a flat list may be a level too
        record = {key or "board": value for key, value in record.items()}
    matrices, rules, read = matrices_in(record), dict[str, Any](), set()
    for key, value in record.items():
        if is_named(key, _STATES) and re.fullmatch("[0-9]{1,9}", str(value)):
            rules["states"] = int(value)
        elif key.lower() == "holes" or (key.lower() == "pattern" and value in PATTERNS):
            rules[key.lower()] = value
            read.add(key)
    matrices.pop("holes", None)
    marks = LIT + DARK + DIGITS[2:] * ("states" in rules)
    start = chosen(matrices, _STARTS, marks, most=max(2, rules.get("states", 2)))
    if not start or (_side_of_square(start[0]) and len(start) != len(start[0]) and "width" not in record):
        return None
    target = next((key for key in matrices if is_named(key, _TARGET)), "")
    level = LightsOut.from_picture(start, target=matrices[target] if target else None, **rules)
    read |= {target, *(key for key in matrices if matrices[key] is start)}
    unread = [key for key, value in record.items() if value and key not in read and is_named(key, _RULES)]
    return ParsedPuzzle(credited(level, record), tuple(map(_unread, unread)))


def _side_of_square(cells: str) -> int:
    """0 unless so many cells may be a whole board."""
    return side if (side := isqrt(len(cells))) ** 2 == len(cells) > 4 else 0
