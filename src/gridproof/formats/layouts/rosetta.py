"""All the rows on one line, and all the columns on the next.

Rosetta Code writes A for 1, B for 2, and so on.
"""

import re
from itertools import groupby

from gridproof.formats.input.document import Document, Found, Line, NotAPuzzle, ParsedPuzzle, at_line, attempt
from gridproof.formats.layouts.consistency import FIRST_LIST_FOR_ROWS, survivor
from gridproof.formats.nonogram.clue_text import ways_to_split
from gridproof.models.nonogram import Nonogram

_LIST = re.compile(r"\s*([A-Z]+( +[A-Z]+)+|[\[({\s]*[0-9][0-9\s,;|/.\[\](){}]*)\s*")


def read(document: Document) -> Found:
    runs = groupby(document.few_lines(), lambda line: bool(_LIST.fullmatch(line[1])))
    return (attempt(_puzzle, list(lines)) for is_list, lines in runs if is_list)


def guess(document: Document) -> Found:
    readings = list(read(document))
    words = sum(bool(text.strip()) and not _LIST.fullmatch(text) for _, text in document.few_lines())
    if not readings or not isinstance(readings[0], ParsedPuzzle) or words > 4 * len(readings):
        raise NotAPuzzle("it holds no lines of clues")
    return iter(readings)


def _puzzle(lines: list[Line]) -> ParsedPuzzle:
    if len(lines) == 2:
        texts = (
            re.sub("[A-Z]", lambda letter: f"{ord(letter[0]) - 64} ", _divided(text)) for _, text in lines
        )
        readings = (Nonogram(*lists) for lists in ways_to_split(*texts) if min(map(len, lists)) > 1)
        if puzzle := survivor(readings, "put a semicolon between its clues"):
            return ParsedPuzzle(puzzle, (FIRST_LIST_FOR_ROWS,))
    raise at_line(lines[0][0], "these are not two lines of clues that fit each other")


def _divided(text: str) -> str:
    return ";".join(text.split()) if text.isupper() else text
