"""Click boards drawn with a character for each cell."""

import re
from itertools import groupby
from typing import NamedTuple

from gridproof.formats.document import Line, at_line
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
    rows: list[Line]


def drawings_in(lines: list[Line], style: Style) -> list[Drawing]:
    """Blank lines or words stand between them. A single stray letter is more likely a slip in a row."""

    def is_row(line: Line) -> bool:
        strange = sum(char.isalpha() and char not in style.on + style.off + "oO" for char in line[1])
        has_cells = re.search(
            f"[{re.escape(style.on)}][{re.escape(style.off)}]+[{re.escape(style.on)}]\\S", line[1]
        )
        return (strange < 2 or bool(has_cells)) and bool(line[1].strip(' \t,;"'))

    drawings, title = [], None
    for drawn, run in groupby(lines, is_row):
        if drawn:
            rows = list(run)
            sizes = [len(text.replace(" ", "")) for _, text in rows[:3]]
            if (
                len(sizes) == 3
                and sizes[0] != sizes[1] == sizes[2]
                and re.fullmatch(r"#? ?\d\d?\W?", rows[0][1])
            ):
                title = rows.pop(0)[1]
            drawings.append(Drawing(title, rows))
        else:
            title = next(filter(None, (text.strip(' \t,;"').lstrip("# ") for _, text in run)), None)
    return drawings


def maps_of(drawings: list[Drawing], style: Style) -> tuple[Board, list[list[int]]]:
    """One drawing, or a start and a target: their board, and for each the cells that are on."""
    if len(drawings) > 2:
        raise at_line(drawings[2].rows[0][0], "a third drawing; there is room for a start and a target only")
    pictures = [[(n, "".join(text.replace(",", " ").split())) for n, text in rows] for _, rows in drawings]
    if not (boards := [_board(picture, style) for picture in pictures]):
        raise PuzzleError("it holds no puzzle")
    if boards[0] != boards[-1]:
        raise at_line(pictures[1][0][0], f"the target is {boards[1].name}, and the start {boards[0].name}")
    marks = ("".join(row for _, row in picture) for picture in pictures)
    return boards[0], [[cell for cell, mark in enumerate(m, 1) if mark in style.on] for m in marks]


def _board(rows: list[Line], style: Style) -> Board:
    for number, row in rows:
        if stray := row.strip(style.on + style.off):
            raise at_line(number, f"{quoted(stray[0])} is {style.complaint}")
    if len(dark := set(style.off).intersection("".join(row for _, row in rows))) > 1:
        raise at_line(
            rows[0][0], f"it has both {' and '.join(map(quoted, sorted(dark)))}; use one for a dark cell"
        )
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
