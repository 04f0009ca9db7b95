"""The rules of a nonogram, with colours and given cells. Black and white is the case of one colour.

clues.py defines the words line, block, clue and blotted. Each colour has a one-character *key*. An *ink* is a
colour that blocks have, which is any colour but blank.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from gridproof.models.clues import (
    BLANK,
    BLOTTED,
    FILLED,
    MISSING,
    UNKNOWN,
    Block,
    Clue,
    Outline,
    cells_needed,
    clue_of,
    fits,
    format_clue,
)
from gridproof.models.rules import Grid, Rules


class NonogramRules(Rules):
    """A grid to fill so that each row and column shows its clue, and each given cell keeps its colour."""

    kind = "nonogram"
    has_standard_rules = True

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    colors: Mapping[str, str]  # the declared colours, by their keys
    givens: Grid | None  # with UNKNOWN where a cell is not given
    _outline: Outline  # of the rows and then the columns

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def inks(self) -> str:
        """The keys of the colours that the clues use, sorted; "#" if they use none.

        If some cell has no clue in either direction, every declared or given colour is among them.
        """
        return self._colored_inks() if self.colors else FILLED

    def _colored_inks(self) -> str:
        keys = set(self._outline.colors)
        # Where a row and a column without a clue cross, the cell may have a colour that no clue uses.
        if MISSING in self.rows and MISSING in self.columns:
            keys.update(self.colors)
            keys.update("".join(self.givens or ()))
        return "".join(sorted(keys - {BLANK, UNKNOWN})) or FILLED

    def place_of(self, row: int, column: int, color: str) -> int:
        """Check that the puzzle has this cell and this colour, and return the cell's index in reading order.

        Rows and columns count from 1, and the index from 0.
        """
        if not (1 <= row <= self.height and 1 <= column <= self.width):
            raise ValueError(f"there is no cell at row {row}, column {column}")
        if color not in {BLANK, *self.inks}:
            raise ValueError(f"the clues use no colour {color!r}")
        return (row - 1) * self.width + column - 1

    def line_name(self, line: int) -> str:
        """Return a name such as "row 1". Lines are numbered from 0: the rows, then the columns."""
        return f"row {line + 1}" if line < self.height else f"column {line - self.height + 1}"

    def given_name(self, cell: int) -> str:
        """Return a name such as "given r1c2", for cells in reading order from 0."""
        return f"given r{cell // self.width + 1}c{cell % self.width + 1}"

    def fault_in(self, answer: Sequence[str]) -> str | None:
        """Check that the grid has the right size, shows every clue, and keeps the given cells."""
        if len(answer) != self.height or set(map(len, answer)) != {self.width}:
            return f"the grid is not {self.width} wide and {self.height} high"
        return self._fault_in_lines(answer) or self._fault_in_givens(answer)

    def _fault_in_lines(self, grid: Sequence[str]) -> str | None:
        lines = [*grid, *transposed(grid)]
        for line, (cells, clue) in enumerate(zip(lines, self.rows + self.columns, strict=True)):
            shown = clue_of(cells)
            if not fits(shown, clue):
                return (
                    f"{self.line_name(line)} shows {format_clue(shown)}, and its clue is {format_clue(clue)}"
                )
        # Where two lines without a clue cross, nothing has checked the cell's colour yet.
        # Stripping the allowed keys leaves "", or text that starts with the first key that is not allowed.
        stray = "".join(grid).strip(BLANK + self.inks)
        return f"the puzzle has no colour {stray[0]!r}" if stray else None

    def _fault_in_givens(self, grid: Sequence[str]) -> str | None:
        if not self.givens:
            return None
        for y, (given_row, row) in enumerate(zip(self.givens, grid, strict=True), 1):
            for x, (given, cell) in enumerate(zip(given_row, row, strict=True), 1):
                if given not in (UNKNOWN, cell):
                    return f"row {y}, column {x} is given as {given!r} but holds {cell!r}"
        return None

    def plain_impossibility(self) -> str | None:
        """Look for a clue that is too long for its line, or for rows and columns whose totals differ."""
        return self._overlong_clue() or self.unequal_totals()

    def _overlong_clue(self) -> str | None:
        for line, clue in enumerate(self.rows + self.columns):
            room = self.width if line < self.height else self.height
            needed = cells_needed(clue)
            if needed > room:
                name = self.line_name(line)
                return (
                    f"the clue of {name} ({format_clue(clue)}) needs {needed} cells, and the line has {room}"
                )
        return None

    def unequal_totals(self) -> str | None:
        """Say how the rows and the columns disagree on the number of cells of an ink, if they do."""
        row_blocks = Counter(chain.from_iterable(self.rows))
        column_blocks = Counter(chain.from_iterable(self.columns))
        for ink in self.inks:
            by_rows = _ink_total(row_blocks, ink)
            by_columns = _ink_total(column_blocks, ink)
            if by_rows.is_surely_below(by_columns) or by_columns.is_surely_below(by_rows):
                cells = "cell" if by_rows.cells == 1 else "cells"
                of_color = f" of colour {ink!r}" if self.colors else ""
                return f"the rows total {by_rows} {cells}{of_color}, and the columns {by_columns}"
        return None

    def content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes: the clues, the givens, and the inks if a clue is missing."""
        content = (self.kind, self.height, *self._outline, self.givens)
        if UNKNOWN in self._outline.colors:  # only MISSING has that colour
            return *content, self.inks
        return content


class _InkTotal(NamedTuple):
    """How many cells the clues of all the rows, or of all the columns, give one ink."""

    cells: int
    may_be_more: bool  # because a block is blotted or a clue is missing

    def is_surely_below(self, other: "_InkTotal") -> bool:
        return self.cells < other.cells and not self.may_be_more

    def __str__(self) -> str:
        return f"at least {self.cells}" if self.may_be_more else str(self.cells)


def _ink_total(blocks: Counter[Block], ink: str) -> _InkTotal:
    """Add up the blocks of one ink. A blotted block counts as one cell."""
    # BLOTTED is 0, so `or 1` applies to just the blotted blocks.
    cells = sum((block.length or 1) * times for block, times in blocks.items() if block.color == ink)
    return _InkTotal(cells, may_be_more=Block(BLOTTED, ink) in blocks or MISSING[0] in blocks)


def rows_of(cells: str, width: int) -> Grid:
    """Cut the cells of a picture, in reading order, into its rows."""
    return tuple([cells[start : start + width] for start in range(0, len(cells), width)])


def transposed(grid: Sequence[str]) -> Grid:
    """Return the columns of a picture, each from top to bottom."""
    cells = "".join(grid)
    width = len(grid[0]) if grid else 0
    return tuple([cells[x::width] for x in range(width)])
