"""What a table of cells means: a picture, clues in two blocks, or clues laid out as on paper."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from gridproof.formats.input.document import NotAPuzzle
from gridproof.formats.layouts import grid
from gridproof.formats.layouts.consistency import faults, is_consistent, is_misread
from gridproof.formats.nonogram.clue_text import clue_in
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, require_size

Rows = list[list[str]]

_LISTS = "--format rows-first or --format columns-first for two lists of clues"
_EMPTY = ("", *grid.BACKGROUNDS)
_MARKS = frozenset([*_EMPTY, *grid.BLACKS])


class Table(NamedTuple):
    title: str | None
    rows: Rows  # of stripped cells


def puzzle_in(table: Table) -> Nonogram:
    if puzzle := _two_blocks(table) or _around_the_grid(table, ("",)):
        if is_misread(puzzle):
            raise PuzzleError("most of its clues do not fit their lines, so it is in no known layout")
        return puzzle
    rows = [row for row in table.rows if any(row)]
    cells = {cell for row in rows for cell in row}
    if not cells or (
        max(map(len, rows)) == 1 and not all(cell in _MARKS or cell.isdigit() for cell in cells)
    ):
        raise NotAPuzzle("it holds no table of a picture or of clues")
    even = len(set(map(len, rows))) == 1
    if not any(cell[:1].isdigit() for cell in cells - _MARKS):
        plain = even or "" in cells
    else:
        plain = even and "0" in cells and all(map(str.isdigit, cells)) and not _could_be_clues(table, rows)
    if not plain:
        raise PuzzleError(
            "these numbers may be a picture or clues, and match no known layout; give --format picture, "
            f"--format clues for a table as on paper, or {_LISTS}"
        )
    return picture_in(table)


def clues_in(table: Table) -> Nonogram:
    if puzzle := _two_blocks(table) or _around_the_grid(table, ("", "0"), certain=True):
        return puzzle
    raise PuzzleError(f"the table has neither a blank corner nor a line of ####; give {_LISTS}")


def picture_in(table: Table) -> Nonogram:
    cells = {cell for row in table.rows for cell in row}
    rows = table.rows if cells.isdisjoint(grid.BACKGROUNDS) else [row for row in table.rows if any(row)]
    width = max(map(len, rows), default=0)
    require_size(width, len(rows))
    inks = sorted(cells.difference(_EMPTY), key=lambda ink: (len(ink), ink))
    if not all(ink.isdigit() for ink in inks):
        if long := [ink for ink in inks if len(ink) > 1]:
            raise PuzzleError(f"a cell of a picture holds one number or one mark, not {long[0][:20]!r}")
        return grid.picture_of(["".join(" " if c in _EMPTY else c for c in row) for row in rows], table.title)
    palette = Palette()
    keys = {ink: FILLED if ink == "1" or len(inks) == 1 else palette.key(ink) for ink in inks}
    picture = ["".join(keys.get(cell, BLANK) for cell in row).ljust(width, BLANK) for row in rows]
    return Nonogram.from_picture(picture, colors=palette.colors, name=table.title)


def _two_blocks(table: Table) -> Nonogram | None:
    """The column clues, written downwards; a dividing line; and a row clue on each line."""
    others = [at for at, row in enumerate(table.rows) if not re.fullmatch(r"[0-9\s]*", "".join(row))]
    if len(others) != 1 or not others[0] or not re.fullmatch("[-#=]+", "".join(table.rows[others[0]])):
        return None
    above, below = table.rows[: others[0]], table.rows[others[0] + 1 :]
    if any("".join(row) == "0" for row in below):  # empty clues are spelt out, so blank lines are none
        below = [row for row in below if any(row)]
    return Nonogram(map(_clue, below), map(_clue, zip_longest(*above, fillvalue="")), name=table.title)


def _around_the_grid(table: Table, blank: tuple[str, ...], *, certain: bool = False) -> Nonogram | None:
    """As on paper, with the row clues on the left or the right, and the column clues above or below."""
    usual = _on_paper(table, blank, certain=certain)
    only_marks = all(map(_MARKS.issuperset, table.rows))
    # One clue that is too long is a typo, and ones alone are a picture.
    if (usual and faults(usual)[0] <= 1) or (only_marks and not (usual or certain)):
        return usual
    mirrors = (-1, -1), (-1, 1), (1, -1)
    others = [_on_paper(table, blank, certain=certain, across=across, down=down) for across, down in mirrors]
    if consistent := next(filter(is_consistent, filter(None, others)), None):
        return consistent
    # There is a typo somewhere, which is best named in the layout that was meant.
    return usual and min(filter(None, [usual, *others]), key=lambda puzzle: faults(puzzle)[0])


def _on_paper(
    table: Table, blank: tuple[str, ...], *, certain: bool = False, across: int = 1, down: int = 1
) -> Nonogram | None:
    """A blank corner, column clues beside it, row clues under it, and a grid that is empty or filled in.

    With a step of -1 `across` or `down`, the table is like that in a mirror.
    """
    width = max(map(len, table.rows), default=0)
    rows = [(row + [""] * (width - len(row)))[::across] for row in table.rows[::down]]
    if not width or rows[0][0] not in blank:
        return None
    only_marks = all(map(_MARKS.issuperset, rows))
    for top, left, balanced in _corners(rows, blank):
        inside = [row[left:] for row in rows[top:]]
        filled_in = any(cell not in _EMPTY for row in inside for cell in row)
        margins = [row[left:] for row in rows[:top]] + [row[:left] for row in rows[top:]]
        if (filled_in and not balanced) or not re.fullmatch(r"[0-9\s]*", "".join(map("".join, margins))):
            continue
        goal = ["".join(BLANK if c in _EMPTY else FILLED for c in row[::across]) for row in inside[::down]]
        puzzle = Nonogram(
            [_clue(row[:left][::across]) for row in rows[top:]][::down],
            [_clue(column[::down]) for column in list(zip(*rows[:top], strict=True))[left:]][::across],
            goal=goal if filled_in else None,
            name=table.title,
        )
        # Ones alone may as well be a picture, so then everything has to be just as on paper.
        flush = all(
            bool(clue) == (cell == "1")
            for clue, cell in zip(puzzle.columns[::across], rows[top - 1][left:], strict=True)
        )
        if certain or not only_marks or (balanced and flush and not puzzle.warnings()):
            return puzzle
    return None


def _corners(rows: Rows, blank: tuple[str, ...]) -> Iterator[tuple[int, int, bool]]:
    """The first few (top, left) that have a blank corner before them and only marks after them.

    Each comes with whether its totals agree; those that do come first.
    """
    columns = list(zip(*rows, strict=True))
    by_rows, by_columns = ([0, *accumulate(map(_sum, lines))] for lines in (rows, columns))
    starts = accumulate((next((x for x, c in enumerate(r) if c not in blank), len(r)) for r in rows), min)
    ends = [max((x + 1 for x, cell in enumerate(row) if cell not in _MARKS), default=0) for row in rows]
    found, lefts = [], [*starts, 0]
    for top, left in enumerate(lefts[:-2], 1):
        if lefts[top] < left < len(columns) and max(ends[top:]) <= left:
            while top > 1 and not any(rows[top - 1]):  # a blank line here is an empty clue
                top -= 1
            while left > 1 and not any(columns[left - 1]):
                left -= 1
            found.append((top, left, by_rows[top] == by_columns[left]))
    yield from sorted(found, key=lambda corner: not corner[2])[:4]


def _could_be_clues(table: Table, rows: Rows) -> bool:
    """Zeros may be filling: around clues as on paper, or at one end of each clue of two lists."""
    if (puzzle := _on_paper(table, ("0",))) and not puzzle.goal and not puzzle.plain_impossibility():
        return True
    totals = list(accumulate(map(_sum, rows)))
    shapes = ["".join("0" if cell == "0" else "n" for cell in row) for row in rows]
    padded = not all(any(step in shape for shape in shapes) for step in ("0n", "n0"))
    return padded and totals[-1] / 2 in totals


def _clue(cells: Iterable[str]) -> Clue:
    return clue_in(" ".join(cell for cell in cells if cell != "0"))


def _sum(cells: Iterable[str]) -> int:
    return sum(map(int, re.findall("[0-9]{1,9}", " ".join(cells))))
