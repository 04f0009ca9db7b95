"""Lights Out: a drawing of a board, perhaps with its target; or a pack of levels, as text or as data."""

import re
from math import isqrt

from gridproof.formats.credits import credited
from gridproof.formats.data_files import searched
from gridproof.formats.document import Document, Found, NotAPuzzle, Noted, attempt
from gridproof.formats.drawings import Drawing, Style, drawings_in, maps_of
from gridproof.formats.records import Record, matrix_in
from gridproof.models.click_puzzles import DARK, LIT, LightsOut

_STYLE = Style(LIT, DARK, "neither lit (# 1 * x) nor dark (. 0 - _)", rectangles=True)
_STARTS = ("start|init", "board|grid|light|state|cell|matrix|pattern|layout|map|level|puzzle|data|rows")
_BOARD_ON_A_LINE = re.compile(
    rf"(?:(.*):|<\w+>)?[\s|\"']*((?:[{re.escape(LIT + DARK)}]{{2,}}+[|/, \t]*+)++)(</\w+>|[\"',;]*)"
)


def read(document: Document) -> Found:
    if found := searched(document, _level_in):
        return iter(found)
    if document.head.lstrip().startswith(("[", "{")):
        raise NotAPuzzle("it holds no matrix of lit and dark cells")
    drawings, lines = [], []
    for number, text in document.few_lines():
        match = _BOARD_ON_A_LINE.fullmatch(text.strip())
        if match and len(rows := re.findall(r"[^|/, \t]+", match[2])) > 1:
            drawings.append(Drawing(match[1], [(number, row) for row in rows]))
        else:
            lines.append((number, text.replace("|", " ")))
    is_pack, drawn = bool(drawings), drawings_in(lines, _STYLE)
    if is_pack or len(drawn) > 2 or (len(drawn) == 2 and re.search(r"\d", drawn[1].title or "")):
        return (attempt(_level, [each]) for each in sorted(drawings + drawn, key=lambda each: each.rows))
    return iter([_level(drawn)])


def _level(drawings: list[Drawing]) -> Noted:
    board, maps = maps_of(drawings, _STYLE)
    level = LightsOut(board=board, start=maps[0], target=maps[1] if maps[1:] else (), name=drawings[0].title)
    return _noted(level, len(drawings[0].rows))


def _level_in(record: Record) -> Noted | None:
    if not (start := matrix_in(record, _STARTS, LIT + DARK)):
        return None
    target = None if "" in record else matrix_in(record, ("target|goal",), LIT + DARK)
    return _noted(credited(LightsOut.from_picture(start, target=target), record), len(start))


def _noted(level: LightsOut, rows: int) -> Noted:
    width = level.board.size // rows
    may_be_a_pack = width >= 16 and isqrt(width) ** 2 == width != rows
    advice = f"each line of {width} cells was taken for a row; if it is a whole board, put / between its rows"
    return Noted(level, (advice,) if may_be_a_pack else ())
