"""Finds and parses click boards that are drawn with a character for each cell, and `~` for a hole.

#.#       # .         #
.~.      . . .       . .
#.#       # .       # . #
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gridproof.formats.input.document import LINE_PADDING, Line, at_line, attempt
from gridproof.models.board import Board, hexagon_rows
from gridproof.models.positions import DARK, HOLE, board_of_rows
from gridproof.models.validation import PuzzleError
from gridproof.models.written_boards import as_board
from gridproof.utilities.wording import plural, quoted


class Style(NamedTuple):
    """How a kind of puzzle is drawn."""

    on: str  # the characters for a lit cell, or for forest
    off: str  # the characters for a dark cell, or for mud
    complaint: str  # what an error says about any other character
    allows_rectangles: bool  # boards of hexagons are always allowed


class Drawing(NamedTuple):
    """The lines of one board, and the words above them."""

    title: str | None
    rows: list[Line]


class DrawnPositions(NamedTuple):
    """What one drawing shows, or a start and a target."""

    board: Board  # with its holes
    positions: list[list[str]]  # the rows of each drawing, without spaces
    warnings: tuple[str, ...]


def find_drawings(lines: list[Line], style: Style) -> list[Drawing]:
    """Split lines into drawings. Blank lines or words stand between them."""
    drawings = []
    title = None
    for is_drawn, run in groupby(lines, lambda line: _is_row(line[1], style)):
        run_lines = list(run)
        if not is_drawn:
            title = _first_words(run_lines)
            continue
        if _starts_with_level_number(run_lines):
            _, title = run_lines.pop(0)
        drawings.append(Drawing(title, run_lines))
    return drawings


def _is_row(text: str, style: Style) -> bool:
    """Tell a row of cells from words. A single stray letter is more likely a typo in a row.

    The letters o and O look like cells, so they never count as stray.
    """
    if not text.strip(LINE_PADDING):
        return False
    stray_letters = sum(char.isalpha() and char not in style.on + style.off + "oO" for char in text)
    on, off = re.escape(style.on), re.escape(style.off)
    has_cells = re.search(rf"[{on}][{off}]+[{on}]\S", text)  # as in #..#.
    return stray_letters < 2 or bool(has_cells)


def _first_words(lines: list[Line]) -> str | None:
    """Return the first line that has any text, without a comment's mark."""
    return next(filter(None, (text.strip(LINE_PADDING).lstrip("# ") for _, text in lines)), None)


def _starts_with_level_number(rows: list[Line]) -> bool:
    """Tell whether the first line is like `12.` or `#3`, and differs in length from two equal rows below."""
    if len(rows) < 3:
        return False
    first, second, third = (len(text.replace(" ", "")) for _, text in rows[:3])
    _, first_text = rows[0]
    return first != second and second == third and bool(re.fullmatch(r"#? ?\d\d?\W?", first_text))


def parse_positions(drawings: list[Drawing], style: Style) -> DrawnPositions:
    """Parse one drawing, or a start and a target, which must show the same board."""
    if len(drawings) > 2:
        raise at_line(
            _first_line(drawings[2].rows), "a third drawing; there is room for a start and a target only"
        )
    if not drawings:
        raise PuzzleError("it holds no puzzle")
    pictures = [_pack_rows(drawing.rows) for drawing in drawings]
    boards = [_board_of(picture, style) for picture in pictures]
    board = boards[0]
    if boards[-1] != board:
        start, target = (f"{drawn.name} with holes" if drawn.holes else drawn.name for drawn in boards)
        raise at_line(
            _first_line(pictures[1]), f"the target is {target}, and the start another board, {start}"
        )
    warnings: tuple[str, ...] = ()
    if not board.holes and any(_is_askew(drawing.rows) for drawing in drawings):
        warnings = (
            f"its indentation was passed over, so that it is {board.name}; a hole is drawn as {HOLE}",
        )
    positions = [[row for _, row in picture] for picture in pictures]
    return DrawnPositions(board, positions, warnings)


def _first_line(rows: list[Line]) -> int:
    number, _ = rows[0]
    return number


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _is_askew(rows: list[Line]) -> bool:
    """Tell whether the rows are neither flush on the left nor centred."""
    left_ends = {_indent(text) for _, text in rows}
    doubled_centres = {_indent(text) + len(text.rstrip()) for _, text in rows}
    return len(left_ends) > 1 and len(doubled_centres) > 1


def _pack_rows(rows: list[Line]) -> list[Line]:
    """Remove spaces and commas. In a neatly spaced drawing, a blank in a cell's place becomes a hole.

    A cell that is missing at the end of a row may be a typo, so it becomes a hole only if the drawing has
    another blank, inside a row or on the left.
    """
    texts = [text.rstrip() for _, text in rows]
    packed = ["".join(text.replace(",", " ").split()) for text in texts]
    # In a neat drawing, an odd number of spaces stands between any two marks.
    is_neat = all(re.fullmatch(r" *[^\s,]( (  )*[^\s,])*", text) for text in texts)
    if is_neat and any(re.search(r"\S \S", text) for text in texts):
        indents = set(map(_indent, texts))
        are_squares = len({indent % 2 for indent in indents}) == 1  # rows of hexagons are shifted by a space
        has_blank_on_the_left = are_squares and len(indents) > 1 and not board_of_rows(list(map(len, packed)))
        has_blank_inside = any("   " in text.lstrip() for text in texts)
        if has_blank_on_the_left or has_blank_inside:
            packed = _fit_to_a_shape(texts, min(indents), are_squares) or packed
    return [(number, row) for (number, _), row in zip(rows, packed, strict=True)]


def _fit_to_a_shape(texts: list[str], margin: int, are_squares: bool) -> list[str] | None:
    """Return the rows, with holes, of the rectangle, hexagon or triangle in which every mark has a place.

    Each shape is slid across the drawing until it covers all the marks. A cell takes two characters.
    `margin` is the least indentation, and `are_squares` asks for a rectangle. Return None if no shape fits.
    """
    end = max(map(len, texts))
    height = len(texts)
    shapes: list[Sequence[int]]  # each as the lengths of its rows
    if are_squares:
        shapes = [[(end - margin + 1) // 2] * height]
    else:
        shapes = [hexagon_rows((height + 1) // 2), range(1, height + 1)]
    all_marks = "".join(texts).replace(" ", "")
    for lengths in shapes:
        if len(lengths) != height:
            continue
        widest = max(lengths)
        padding = 2 * widest  # so that the shape may stick out on either side
        padded = [(" " * padding + text).ljust(end + 2 * padding) for text in texts]
        for centre in range(padding + end - widest, padding + margin + widest):
            rows = [
                text[centre - length + 1 : centre + length : 2]
                for text, length in zip(padded, lengths, strict=True)
            ]
            if "".join(rows).replace(" ", "") == all_marks:
                return [row.replace(" ", HOLE) for row in rows]
    return None


def _board_of(rows: list[Line], style: Style) -> Board:
    """Return the board, with its holes, that rows from `_pack_rows` show."""
    _check_marks(rows, style)
    lengths = [len(row) for _, row in rows]
    is_single_hexagon = lengths == [1] and not style.allows_rectangles
    board = as_board("hex:1") if is_single_hexagon else attempt(board_of_rows, lengths)
    if isinstance(board, PuzzleError):
        raise at_line(_first_line(rows), board)
    if not board or (board.has_squares and not style.allows_rectangles):
        raise _shape_error(rows, style)
    marks = "".join(row for _, row in rows)
    return board.with_holes(cell for cell, mark in enumerate(marks, 1) if mark == HOLE)


def _check_marks(rows: list[Line], style: Style) -> None:
    """Refuse an unknown character, a row of only holes, and two different characters for a dark cell."""
    for number, row in rows:
        if stray := row.strip(style.on + style.off + HOLE):
            raise at_line(number, f"{quoted(stray[0])} is {style.complaint}")
        if not row.strip(HOLE):
            raise at_line(number, "this row has only holes")
    dark_marks = sorted(set(DARK).intersection("".join(row for _, row in rows)))
    if len(dark_marks) > 1:
        both = " and ".join(map(quoted, dark_marks))
        raise at_line(_first_line(rows), f"it has both {both}; use one for a dark cell")


def _shape_error(rows: list[Line], style: Style) -> PuzzleError:
    """Return the error for rows that make no board. The first two rows tell which shape was meant."""
    drawn_lengths = [len(row) for _, row in rows]
    side = drawn_lengths[0]
    widens = len(rows) > 1 and drawn_lengths[1] == side + 1
    if side == 1 and widens:
        shape, lengths = "a triangle", [*range(1, len(rows) + 1)]
    elif not style.allows_rectangles or (widens and len(rows) == 2 * side - 1):
        shape, lengths = f"a hexagon with {side} along its edge", hexagon_rows(side)
    else:
        shape, lengths = "the first row", [side] * len(rows)
    for (number, row), length in zip(rows, lengths, strict=False):
        if len(row) != length:
            return at_line(
                number, f"{plural(len(row), 'cell')}, where {shape} has {length}; a hole is drawn as {HOLE}"
            )
    last_line, _ = rows[-1]
    return at_line(last_line, f"{plural(len(rows), 'row')} are drawn, and {shape} has {len(lengths)}")
