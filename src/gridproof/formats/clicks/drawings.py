"""Click boards drawn with a character for each cell."""

import re
from itertools import groupby
from typing import NamedTuple

from gridproof.formats.input.document import Line, at_line, attempt
from gridproof.models.board import Board, as_board, board_of_rows, hexagon_rows
from gridproof.models.positions import DARK, HOLE
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted


class Style(NamedTuple):
    on: str
    off: str
    complaint: str  # about any other character
    rectangles: bool  # whether they are allowed beside boards of hexagons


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


def maps_of(drawings: list[Drawing], style: Style) -> tuple[Board, list[list[str]], tuple[str, ...]]:
    """One drawing, or a start and a target: their board with its holes, the rows of each, and any doubt."""
    if len(drawings) > 2:
        raise at_line(drawings[2].rows[0][0], "a third drawing; there is room for a start and a target only")
    pictures = [_with_holes_marked(rows) for _, rows in drawings]
    if not (boards := [_board(picture, style) for picture in pictures]):
        raise PuzzleError("it holds no puzzle")
    if boards[0] != boards[-1]:
        names = [f"{board.name}{' with holes' * bool(board.holes)}" for board in boards]
        raise at_line(pictures[1][0][0], f"the target is {names[1]}, and the start another board, {names[0]}")
    is_askew = any(_is_askew(rows) for _, rows in drawings) and not boards[0].holes
    doubt = f"its indentation was passed over, so that it is {boards[0].name}; a hole is drawn as {HOLE}"
    return boards[0], [[row for _, row in picture] for picture in pictures], (doubt,) * is_askew


def _is_askew(rows: list[Line]) -> bool:
    """Whether its rows are neither flush on the left nor centred."""
    spans = [(len(text) - len(text.lstrip()), len(text.rstrip())) for _, text in rows]
    return len({left for left, _ in spans}) > 1 and len(set(map(sum, spans))) > 1


def _with_holes_marked(rows: list[Line]) -> list[Line]:
    """Without spaces. In a neatly spaced drawing, a blank in a cell's place is a hole.

    A cell that is missing at the end of a row may be a slip, so there must be a blank elsewhere too.
    """
    texts = [text.rstrip() for _, text in rows]
    packed = ["".join(text.replace(",", " ").split()) for text in texts]
    indents = [len(text) - len(text.lstrip()) for text in texts]
    is_neat = all(re.fullmatch(r" *[^\s,]( (  )*[^\s,])*", text) for text in texts)
    if is_neat and any(re.search(r"\S \S", text) for text in texts):
        are_squares = len({indent % 2 for indent in indents}) == 1
        is_notched = are_squares and len(set(indents)) > 1 and not board_of_rows(list(map(len, packed)))
        if is_notched or any("   " in text.lstrip() for text in texts):
            packed = _fitted(texts, min(indents), are_squares) or packed
    return [(number, row) for (number, _), row in zip(rows, packed, strict=True)]


def _fitted(texts: list[str], margin: int, are_squares: bool) -> list[str] | None:
    """The rows of the rectangle, hexagon or triangle in which the marks all have a place."""
    end, height = max(map(len, texts)), len(texts)
    shapes = (
        [[(end - margin + 1) // 2] * height]
        if are_squares
        else [hexagon_rows((height + 1) // 2), range(1, height + 1)]
    )
    for lengths in (shape for shape in shapes if len(shape) == height):
        room = 2 * max(lengths)
        for middle in range(end - max(lengths) + room, margin + max(lengths) + room):
            padded = ((" " * room + text).ljust(end + 2 * room) for text in texts)
            rows = [text[middle - n + 1 : middle + n : 2] for text, n in zip(padded, lengths, strict=True)]
            if "".join(rows).replace(" ", "") == "".join(texts).replace(" ", ""):
                return [row.replace(" ", HOLE) for row in rows]
    return None


def _board(rows: list[Line], style: Style) -> Board:
    for number, row in rows:
        if stray := row.strip(style.on + style.off + HOLE):
            raise at_line(number, f"{quoted(stray[0])} is {style.complaint}")
        if not row.strip(HOLE):
            raise at_line(number, "this row has only holes")
    marks, lengths = "".join(row for _, row in rows), [len(row) for _, row in rows]
    if len(dark := set(DARK).intersection(marks)) > 1:
        raise at_line(
            rows[0][0], f"it has both {' and '.join(map(quoted, sorted(dark)))}; use one for a dark cell"
        )
    board = as_board("hex:1") if lengths == [1] and not style.rectangles else attempt(board_of_rows, lengths)
    if isinstance(board, PuzzleError):
        raise at_line(rows[0][0], board)
    if board and (style.rectangles or not board.has_squares):
        return board.with_holes(cell for cell, mark in enumerate(marks, 1) if mark == HOLE)
    raise _misshapen(rows, style)


def _misshapen(rows: list[Line], style: Style) -> PuzzleError:
    """The first two rows tell which shape was meant."""
    side, widens = len(rows[0][1]), len(rows) > 1 and len(rows[1][1]) == len(rows[0][1]) + 1
    if side == 1 and widens:
        shape, lengths = "a triangle", [*range(1, len(rows) + 1)]
    elif not style.rectangles or (widens and len(rows) == 2 * side - 1):
        shape, lengths = f"a hexagon with {side} along its edge", hexagon_rows(side)
    else:
        shape, lengths = "the first row", [side] * len(rows)
    for (number, row), length in zip(rows, lengths, strict=False):
        if len(row) != length:
            return at_line(
                number, f"{plural(len(row), 'cell')}, where {shape} has {length}; a hole is drawn as {HOLE}"
            )
    return at_line(rows[-1][0], f"{plural(len(rows), 'row')} are drawn, and {shape} has {len(lengths)}")
