"""Click boards drawn with a character for each cell: one map, or a start and a target with a line between."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gridproof.formats.document import Document, Line, at_line, under_title
from gridproof.models.board import Board, as_board, hexagon_rows
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural, quoted


class Style(NamedTuple):
    on: str
    off: str
    complaint: str  # about any other character
    rectangles: bool  # whether they are allowed beside hexagons


class Drawing(NamedTuple):
    title: str | None
    board: Board
    maps: list[list[int]]  # one or two, each as the cells that are on


def drawings_in(document: Document, style: Style) -> Iterator[Drawing]:
    title, lines = under_title(document.few_lines(), lambda text: _is_title(text, style))
    rows = [(number, "".join(text.replace(",", " ").split())) for number, text in lines]
    pictures = [list(run) for drawn, run in groupby(rows, lambda row: bool(row[1])) if drawn]
    if len(pictures) > 2:
        raise at_line(pictures[2][0][0], "a third drawing; there is room for a start and a target only")
    if boards := [_board(picture, style) for picture in pictures]:
        if boards[0] != boards[-1]:
            raise at_line(
                pictures[1][0][0], f"the target is {boards[1].name}, and the start {boards[0].name}"
            )
        marks = ["".join(row for _, row in picture) for picture in pictures]
        yield Drawing(
            title, boards[0], [[c for c, mark in enumerate(m, 1) if mark in style.on] for m in marks]
        )


def _is_title(text: str, style: Style) -> bool:
    """A word makes a title. A single stray letter is more likely a slip in the first row."""
    return sum(char.isalpha() and char not in style.on + style.off for char in text) > 1


def _board(rows: list[Line], style: Style) -> Board:
    for number, row in rows:
        if stray := row.strip(style.on + style.off):
            raise at_line(number, f"{quoted(stray[0])} is {style.complaint}")
    side = len(rows[0][1])
    hexagon = not style.rectangles or (len(rows) == 2 * side - 1 > 1 and len(rows[1][1]) == side + 1)
    try:
        board = as_board(f"hex:{side}" if hexagon else f"square:{side}x{len(rows)}")
    except PuzzleError as error:
        raise at_line(rows[0][0], error) from None
    lengths = hexagon_rows(side) if hexagon else [side] * len(rows)
    shape = f"a hexagon with {side} along its edge" if hexagon else "the first row"
    for (number, row), length in zip(rows, lengths, strict=False):
        if len(row) != length:
            raise at_line(number, f"{plural(len(row), 'cell')}, where {shape} has {length}")
    if len(rows) != len(lengths):
        raise at_line(rows[-1][0], f"{plural(len(rows), 'row')} are drawn, and {shape} has {len(lengths)}")
    return board
