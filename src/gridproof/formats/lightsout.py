"""Lights Out: a drawing of a board, perhaps with its target; or a pack of levels, as text or as data."""

import re
from math import isqrt
from typing import Any

from gridproof.formats.credits import credited
from gridproof.formats.data_files import searched
from gridproof.formats.document import Document, Found, Line, NotAPuzzle, Noted, at_line, attempt
from gridproof.formats.drawings import Drawing, Style, drawings_in, maps_of
from gridproof.formats.nested import Record, is_named
from gridproof.formats.records import MATRICES, chosen, matrices_in
from gridproof.models.lights_out import LightsOut
from gridproof.models.nonogram import rows_of
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT

_COMPLAINT = "neither lit (# 1 * x) nor dark (. 0 - _); for more states, put a line such as 'states 3' on top"
_RULE = re.compile(r"\s*(states|pattern)[\s:=]+([0-9]{1,9}|[a-z]+)\s*", re.IGNORECASE)
_STARTS, _TARGET = ("start|init|initial", f"light|state|{MATRICES}"), "target|goal|end"
_RULES = f"{_TARGET}|wrap|wraparound|torus|toroidal|mode|variant"
_ROWS = rf"(?:[{re.escape(LIT + DARK + HOLE + DIGITS)}]{{2,}}+[|/, \t]*+)++"
_BOARD_ON_A_LINE = re.compile(rf"(?:(.*):|<\w+>)?[\s|\"']*({_ROWS})(</\w+>|[\"',;]*|\(.*\))")


def read(document: Document) -> Found:
    if found := searched(document, _level_in):
        return iter(found)
    if re.match(r'\s*[\[{]\s*[\[{"0-9]', document.head):
        raise NotAPuzzle("it holds no matrix of lit and dark cells")
    drawings, lines, rules, last_rule = list[Drawing](), list[Line](), dict[str, Any](), 0
    for number, text in document.few_lines():
        if (rule := _RULE.fullmatch(text.lower())) and rule[2].isdigit() == (rule[1] == "states"):
            rules[rule[1]], last_rule = int(rule[2]) if rule[2].isdigit() else rule[2], number
            continue
        match = _BOARD_ON_A_LINE.fullmatch(text.strip())
        rows = re.findall(r"[^|/, \t]+", match[2]) if match else []
        if match and (len(rows) > 1 or (match[1] and _side_of_square(rows[0]))):
            rows = rows if rows[1:] else list(rows_of(rows[0], _side_of_square(rows[0])))
            drawings.append(Drawing(match[1], [(number, row) for row in rows]))
        else:
            lines.append((number, _with_dark_cells(text).replace("|", " ")))
    style = Style(LIT + DIGITS[2:] * ("states" in rules), DARK, _COMPLAINT, rectangles=True)
    drawn = drawings_in(lines, style)
    if any(rows[0][0] < last_rule for _, rows in drawings + drawn):
        raise at_line(last_rule, "a rule must stand above the first level, and holds for them all")
    is_pair = not drawings and len(drawn) == 2 and not drawn[1].title
    levels: list[list[Drawing]] = []
    for drawing in sorted(drawings + drawn, key=lambda each: each.rows):
        if levels and (is_pair or is_named((drawing.title or "").strip(":"), _TARGET)):
            levels[-1].append(drawing)
        else:
            levels.append([drawing])
    return (attempt(_level, level, style, rules) for level in levels)


def _with_dark_cells(text: str) -> str:
    """A table may leave them empty."""
    return (
        ",".join(cell.strip() or "0" for cell in text.split(","))
        if re.fullmatch("[xX#*1, ]*,[xX#*1, ]*", text)
        else text
    )


def _level(drawings: list[Drawing], style: Style, rules: dict[str, Any]) -> Noted:
    board, maps = maps_of(drawings, style)
    level = LightsOut(
        board=board, start=maps[0], target=maps[1] if maps[1:] else (), name=drawings[0].title, **rules
    )
    width = board.size // (rows := len(drawings[0].rows))
    advice = f"each line of {width} cells was taken for a row; if it is a whole board, put / between its rows"
    return Noted(level, (advice,) if _side_of_square("." * width) and width != rows else ())


def _level_in(record: Record) -> Noted | None:
    if "" in record:  # so that a flat list may be a level too
        record = {key or "board": value for key, value in record.items()}
    matrices = matrices_in(record)
    rules = {
        key: record[key] for key in ("states", "pattern", "holes") if key in record and key not in matrices
    }
    if type(rules.get("states", 2)) is not int:  # such as a list of boards
        del rules["states"]
    start = chosen(matrices, _STARTS, LIT + DARK + DIGITS, most=len(DIGITS))
    if not start or (_side_of_square(start[0]) and len(start) != len(start[0]) and "width" not in record):
        return None
    target = next((key for key in matrices if is_named(key, _TARGET)), "")
    level = LightsOut.from_picture(start, target=matrices[target] if target else None, **rules)
    unread = [key for key, value in record.items() if value and key != target and is_named(key, _RULES)]
    return Noted(
        credited(level, record), tuple(f"{key!r} may change the rules, and was not read" for key in unread)
    )


def _side_of_square(cells: str) -> int:
    """0 unless so many cells may be a whole board."""
    return side if (side := isqrt(len(cells))) ** 2 == len(cells) > 4 else 0
