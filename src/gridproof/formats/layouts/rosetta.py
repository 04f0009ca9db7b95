"""Reads puzzles that have all the rows on one line, and all the columns on the next.

    BA C
    A B A B

Rosetta Code writes A for 1, B for 2, and so on. Numbers are read too, as in `2 1; 3` or `[[2, 1], [3]]`.
"""

import re
from itertools import groupby

from gridproof.formats.input.document import (
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    at_line,
    attempt,
)
from gridproof.formats.layouts.consistency import FIRST_LIST_FOR_ROWS, only_consistent_reading
from gridproof.formats.nonogram.clue_text import ways_to_split
from gridproof.models.nonogram import Nonogram

_LIST = re.compile(
    r"\s*("
    r"[A-Z]+( +[A-Z]+)+"  # letters
    r"|[\[({\s]*[0-9][0-9\s,;|/.\[\](){}]*"  # numbers, separators and brackets
    r")\s*"
)
_MOST_OTHER_LINES = 4  # for each puzzle: lines that are neither blank nor lists of clues


def read(document: Document) -> Readings:
    """Return a puzzle or an error for each run of lines that are lists of clues."""
    runs = groupby(document.all_lines(), lambda line: bool(_LIST.fullmatch(line[1])))
    return (attempt(_parse_puzzle, list(lines)) for is_list, lines in runs if is_list)


def guess(document: Document) -> Readings:
    """Read a text only if its first puzzle is consistent, and the text has few other lines."""
    readings = list(read(document))
    other_lines = sum(bool(text.strip()) and not _LIST.fullmatch(text) for _, text in document.all_lines())
    if (
        not readings
        or not isinstance(readings[0], ParsedPuzzle)
        or other_lines > _MOST_OTHER_LINES * len(readings)
    ):
        raise NotAPuzzle("it holds no lines of clues")
    return iter(readings)


def _parse_puzzle(lines: list[Line]) -> ParsedPuzzle:
    """Parse a line of rows and a line of columns, in the only way that is consistent."""
    if len(lines) == 2:
        texts = [_letters_to_numbers(text) for _, text in lines]
        readings = (
            Nonogram(rows, columns)
            for rows, columns in ways_to_split(*texts)
            if len(rows) > 1 and len(columns) > 1
        )
        if puzzle := only_consistent_reading(readings, "put a semicolon between its clues"):
            return ParsedPuzzle(puzzle, (FIRST_LIST_FOR_ROWS,))
    first_line, _ = lines[0]
    raise at_line(first_line, "these are not two lines of clues that fit each other")


def _letters_to_numbers(text: str) -> str:
    """Turn `BA C` into `2 1 ;3 `. A line of numbers stays as it is."""
    if not text.isupper():
        return text
    clues = ";".join(text.split())
    return re.sub("[A-Z]", lambda letter: f"{ord(letter[0]) - ord('A') + 1} ", clues)
