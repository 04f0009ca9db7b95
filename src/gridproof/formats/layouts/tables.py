"""Tells what a table of cells means: a picture, clues in two blocks, or clues laid out as on paper.

a picture     two blocks     as on paper
1,1,0         1,2,1           ,1,2,1
0,1,1         ####           2, , ,
              2              2, , ,
              2

A mark is a cell that may occur in a black and white picture. An ink is a colour other than the background.
"""

import re
from collections.abc import Container, Iterable
from functools import partial
from itertools import accumulate, zip_longest
from typing import NamedTuple

from gridproof.formats.input.document import Damaged, NotAPuzzle, ParsedPuzzle, PictureOrClues
from gridproof.formats.layouts import grid
from gridproof.formats.layouts.cells import Rows, without_stray_delimiters
from gridproof.formats.layouts.consistency import count_faults, is_consistent, is_misread
from gridproof.formats.layouts.stray_lines import read_without_strays
from gridproof.formats.nonogram.clue_text import parse_clue
from gridproof.models.clues import BLANK, FILLED, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_EMPTY = ("", *grid.BACKGROUNDS)
_MARKS = frozenset([*_EMPTY, *grid.BLACKS])  # the cells of a black and white picture, which include 0 and 1
_ONLY_NUMBERS = re.compile(r"[0-9\s]*")
_MOST_CORNERS_TRIED = 4


class Table(NamedTuple):
    """The cells of a file, and the words above them."""

    title: str | None
    rows: Rows  # of stripped cells
    line_numbers: list[int]  # of each row, in the file


class _Corner(NamedTuple):
    """The blank cells at the top left of a table as on paper. The grid begins below and beside them."""

    height: int
    width: int
    is_balanced: bool  # whether the numbers beside it and those below it have the same sum


def require_picture(rows: Rows) -> None:
    """Raise an error unless a table plainly is a picture, and cannot be clues that are padded with zeros."""
    rows = [row for row in rows if any(row)]
    cells = {cell for row in rows for cell in row}
    is_one_column = all(len(row) == 1 for row in rows)
    if not cells or (is_one_column and not all(cell in _MARKS or cell.isdigit() for cell in cells)):
        raise NotAPuzzle("it holds no table of a picture or of clues")
    is_even = len(set(map(len, rows))) == 1
    has_numbers_above_one = any(cell[:1].isdigit() for cell in cells - _MARKS)
    if has_numbers_above_one:  # they are colours only if 0 is the background
        is_picture = is_even and "0" in cells and all(map(str.isdigit, cells)) and not _could_be_clues(rows)
    else:
        is_picture = is_even or "" in cells
    if not is_picture:
        raise PictureOrClues("these numbers may be a picture or clues, and match no known layout")


def find_clues(table: Table, *, surely_clues: bool = False) -> ParsedPuzzle | None:
    """Read a table in two blocks or as on paper, with warnings. Return None if it is in neither layout.

    With `surely_clues`, the user says that the table holds clues, so it is not suspected to be a picture.
    """

    def read(rows: Rows) -> Nonogram | None:
        puzzle = _read_two_blocks(rows) or _read_clues_around_grid(rows, surely_clues=surely_clues)
        if puzzle and not surely_clues:
            if _is_numbered_picture(puzzle):
                raise Damaged(grid.NUMBERED)
            if is_misread(puzzle):
                raise PuzzleError("most of its clues do not fit their lines, so it is in no known layout")
        return puzzle.replace(name=table.title) if puzzle and table.title else puzzle

    if not surely_clues and _has_only_marks(table.rows) and not read(table.rows):
        return None  # a picture, even if a part of it looks like clues
    return read_without_strays(read, table.rows, table.line_numbers)


def _read_two_blocks(rows: Rows) -> Nonogram | None:
    """Read the column clues, written downwards; a dividing line; and a row clue on each line."""
    not_numbers = [index for index, row in enumerate(rows) if not _ONLY_NUMBERS.fullmatch("".join(row))]
    if len(not_numbers) != 1:
        return None
    [divider] = not_numbers
    if divider == 0 or not re.fullmatch("[-#=]+", "".join(rows[divider])):
        return None
    above, below = rows[:divider], rows[divider + 1 :]
    if any("".join(row) == "0" for row in below):  # empty clues are spelt out, so blank lines are not clues
        below = [row for row in below if any(row)]
    columns = zip_longest(*without_stray_delimiters(above), fillvalue="")
    return Nonogram(map(_clue_of, below), map(_clue_of, columns))


def _read_clues_around_grid(rows: Rows, *, surely_clues: bool) -> Nonogram | None:
    """Read a table as on paper, with the row clues on either side, and the column clues above or below."""
    blanks = ("", "0") if surely_clues else ("",)
    may_be_a_picture = not surely_clues and _has_only_marks(rows)
    read = partial(
        _read_as_on_paper, without_stray_delimiters(rows), blanks, may_be_a_picture=may_be_a_picture
    )
    usual = read()
    if usual and count_faults(usual).overlong_clues <= 1:  # one overlong clue is taken for a typo
        return usual
    if not usual and may_be_a_picture:
        return None
    mirrored = [puzzle for x_step, y_step in ((-1, -1), (-1, 1), (1, -1)) if (puzzle := read(x_step, y_step))]
    for puzzle in mirrored:
        if is_consistent(puzzle):
            return puzzle
    if not usual:
        return None
    # There is a typo somewhere, which is best named in the layout that was meant.
    return min([usual, *mirrored], key=lambda puzzle: count_faults(puzzle).overlong_clues)


def _read_as_on_paper(
    rows: Rows, blanks: tuple[str, ...], x_step: int = 1, y_step: int = 1, *, may_be_a_picture: bool
) -> Nonogram | None:
    """Read a blank corner, column clues beside it, row clues under it, and a grid that is empty or filled in.

    `blanks` are the cells that the corner may have. With a step of -1, the table is like that in a mirror:
    it is flipped to find the corner, and the clues and the picture are flipped back.
    """
    width = max(map(len, rows), default=0)
    rows = [(row + [""] * (width - len(row)))[::x_step] for row in rows[::y_step]]
    if not width or rows[0][0] not in blanks:
        return None
    for top, left, is_balanced in _possible_corners(rows, blanks):
        above_grid = [row[left:] for row in rows[:top]]
        beside_grid = [row[:left] for row in rows[top:]]
        inside = [row[left:] for row in rows[top:]]
        is_filled_in = any(cell not in _EMPTY for row in inside for cell in row)
        if is_filled_in and not is_balanced:
            continue
        if not _ONLY_NUMBERS.fullmatch("".join(map("".join, above_grid + beside_grid))):
            continue
        goal = [
            "".join(BLANK if cell in _EMPTY else FILLED for cell in row[::x_step]) for row in inside[::y_step]
        ]
        row_clues = [_clue_of(cells[::x_step]) for cells in beside_grid]
        column_clues = [_clue_of(cells[::y_step]) for cells in zip(*above_grid, strict=True)]
        puzzle = Nonogram(row_clues[::y_step], column_clues[::x_step], goal=goal if is_filled_in else None)
        if not may_be_a_picture:
            return puzzle
        # A table with no number above 1 may as well be a picture, so it must be laid out just as on paper.
        clues_touch_grid = all(
            bool(clue) == (cell == "1") for clue, cell in zip(column_clues, above_grid[-1], strict=True)
        )
        if is_balanced and clues_touch_grid and not puzzle.warnings():
            return puzzle
    return None


def _is_numbered_picture(puzzle: Nonogram) -> bool:
    """Tell whether the column clues count from 0 or 1, as pandas writes them, and the grid is no solution."""
    numbers = [sum(block.length for block in clue) for clue in puzzle.columns]
    counts_up = numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + puzzle.width))
    return counts_up and puzzle.width > 2 and bool(puzzle.goal) and not puzzle.stored_solution()


def _possible_corners(rows: Rows, blanks: tuple[str, ...]) -> list[_Corner]:
    """Return the first few blank corners that leave only marks for the grid, the balanced ones first."""
    columns = list(zip(*rows, strict=True))
    # Item n of these is the sum of the first n rows, or columns.
    row_sums = [0, *accumulate(map(_sum_of_numbers, rows))]
    column_sums = [0, *accumulate(map(_sum_of_numbers, columns))]
    # For each row: the width that is blank in it and all above it, and where the marks at its end begin.
    blank_widths = list(accumulate((_count_leading(row, blanks) for row in rows), min))
    starts_of_marks = [len(row) - _count_leading(row[::-1], _MARKS) for row in rows]
    corners = []
    for height in range(1, len(rows)):
        width = blank_widths[height - 1]
        if blank_widths[height] < width < len(columns) and max(starts_of_marks[height:]) <= width:
            top, left = height, width
            while top > 1 and not any(rows[top - 1]):  # a blank line here is an empty clue
                top -= 1
            while left > 1 and not any(columns[left - 1]):
                left -= 1
            corners.append(_Corner(top, left, row_sums[top] == column_sums[left]))
    corners.sort(key=lambda corner: not corner.is_balanced)
    return corners[:_MOST_CORNERS_TRIED]


def _count_leading(cells: list[str], allowed: Container[str]) -> int:
    """Count the cells before the first that is not among the `allowed`."""
    return next((index for index, cell in enumerate(cells) if cell not in allowed), len(cells))


def _could_be_clues(rows: Rows) -> bool:
    """Tell whether zeros may be padding: around clues as on paper, or at one end of each listed clue."""
    puzzle = _read_as_on_paper(rows, blanks=("0",), may_be_a_picture=False)
    if puzzle and not puzzle.goal and is_consistent(puzzle):
        return True
    shapes = ["".join("0" if cell == "0" else "n" for cell in row) for row in rows]
    zeros_come_last = not any("0n" in shape for shape in shapes)
    zeros_come_first = not any("n0" in shape for shape in shapes)
    totals = list(accumulate(map(_sum_of_numbers, rows)))
    # If the table is two lists of clues, the first list fills as many cells as the second.
    has_equal_halves = totals[-1] / 2 in totals
    return (zeros_come_first or zeros_come_last) and has_equal_halves


def _has_only_marks(rows: Rows) -> bool:
    return all(map(_MARKS.issuperset, rows))


def _clue_of(cells: Iterable[str]) -> Clue:
    """Parse the cells of a row or a column as one clue. Zeros are padding."""
    return parse_clue(" ".join(cell for cell in cells if cell != "0"))


def _sum_of_numbers(cells: Iterable[str]) -> int:
    return sum(map(int, re.findall("[0-9]{1,9}", " ".join(cells))))
