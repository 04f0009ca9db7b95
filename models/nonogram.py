"""Nonograms, with colours and given cells. Black and white is the case of one colour.

clues.py defines the words line, block, clue and blotted. Each colour has a one-character *key*. An *ink* is a
colour that blocks have, which is any colour but blank.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import wraps
from itertools import chain
from typing import Any, NamedTuple, Self, TypeVar

from gridproof.models.clues import (
    BLANK,
    BLOTTED,
    FILLED,
    MISSING,
    UNKNOWN,
    Block,
    Clue,
    ClueLike,
    Outline,
    as_clues,
    cells_needed,
    clue_of,
    fits,
    format_clue,
    is_exact,
    outline,
    outline_of_lines,
)
from gridproof.models.pictures import Picture, as_palette, picture_rows
from gridproof.models.puzzle import Grid, Puzzle, Solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted

T = TypeVar("T")


def _cached(method: Callable[["Nonogram"], T]) -> Callable[["Nonogram"], T]:
    """Make a method that goes through all the clues do its work only once for each puzzle.

    `functools.cached_property` would store the result among the attributes, by which puzzles are compared.
    """
    name = method.__name__

    @wraps(method)
    def cached_method(puzzle: "Nonogram") -> T:
        if name not in puzzle._derived_values:
            puzzle._derived_values[name] = method(puzzle)
        result: T = puzzle._derived_values[name]
        return result

    return cached_method


class Nonogram(Puzzle):
    """A grid to fill so that each row and column shows its clue.

    `rows` and `columns` hold one clue a line, such as `[2, 1]` or `[[2, "r"], [1, "b"]]`.
    "?" is the length of a blotted block, and None is a line without a clue.
    `colors` maps each colour's one-character key to "#rrggbb"; black, "#", needs no entry.
    `givens` are row strings with "?" where a cell is not given.
    `goal` is the *stored picture*: the solution that the puzzle came with. It is never trusted.
    """

    # These two are derived from the attributes. As slots they are not compared, hashed or pickled.
    __slots__ = ("_derived_values", "_outline")
    _derived_values: dict[str, Any]  # the results of the `_cached` methods, by name
    _outline: Outline  # of the rows and then the columns

    kind = "nonogram"
    has_standard_rules = True
    has_compact_form = True

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    colors: Mapping[str, str]
    givens: Grid | None
    goal: Grid | None

    def __init__(
        self,
        rows: Iterable[ClueLike | None],
        columns: Iterable[ClueLike | None],
        *,
        colors: Mapping[str, str] | None = None,
        givens: Iterable[str] | None = None,
        goal: Iterable[str] | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        self._set(rows=as_clues(rows, "row"), columns=as_clues(columns, "column"), colors=as_palette(colors))
        self._set_slots()
        self._check_colors_are_declared()
        self._set(
            givens=None if givens is None else self._as_givens(givens),
            goal=None if goal is None else self._as_row_strings(goal, "goal"),
        )
        self._set_credits(name, author, copyright)

    @classmethod
    def from_picture(cls, picture: Picture, **details: Any) -> Self:
        """Return the puzzle whose clues are read off `picture`. It may have other solutions too.

        A picture is row strings, or rows of numbers: 0 is blank, 1 is black, and 2 to 9 are other colours.
        `details` are further keywords of the constructor.
        """
        from gridproof.models.from_pictures import nonogram_picture

        grid, colors = nonogram_picture(picture)
        if colors is not None:
            details["colors"] = colors | dict(details.get("colors") or {})
        puzzle = cls(map(clue_of, grid), map(clue_of, transposed(grid)), goal=grid, **details)
        if not puzzle.givens and cls.has_standard_rules:
            # The goal shows the clues that were just read off it, so it need not be checked.
            puzzle._derived_values[cls._fault_in_goal.__name__] = None
        return puzzle

    # Size and colours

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

    @_cached
    def _colored_inks(self) -> str:
        keys = set(self._outline.colors)
        # Where a row and a column without a clue cross, the cell may have a colour that no clue uses.
        if self._has_missing_clue() and MISSING in self.rows and MISSING in self.columns:
            keys.update(self.colors)
            keys.update("".join(self.givens or ()))
        return "".join(sorted(keys - {BLANK, UNKNOWN})) or FILLED

    @property
    def is_exact(self) -> bool:
        """Whether no block is blotted and no clue is missing."""
        return BLOTTED not in self._outline.lengths  # a missing clue is stored as one blotted block

    def _has_missing_clue(self) -> bool:
        # MISSING is one block of length BLOTTED and colour UNKNOWN. No other block has that colour.
        return UNKNOWN in self._outline.colors

    def rgb(self, key: str) -> tuple[int, int, int]:
        """Return the red, green and blue of a cell that holds `key`. Blank and unknown cells are white."""
        from gridproof.utilities.colors import rgb_of

        default = "#000" if key == FILLED else "#fff"
        return rgb_of(self.colors.get(key, default))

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

    # Clues, for the author's tools: the lines and the givens

    def without(self, names: Collection[str]) -> Self:
        """Return the puzzle in which these lines have no clue, and these cells are not given."""
        clues = list(self.rows + self.columns)
        for line in range(len(clues)):
            if self.line_name(line) in names:
                clues[line] = MISSING
        cells = enumerate("".join(self.givens or ()))
        givens = "".join(UNKNOWN if self.given_name(cell) in names else given for cell, given in cells)
        rows, columns = clues[: self.height], clues[self.height :]
        return self.replace(rows=rows, columns=columns, givens=rows_of(givens, self.width) or None)

    def with_all_clues(self, solution: Grid) -> Self:
        """Return the puzzle with every missing clue filled in, and every cell given."""
        lines = zip(self.rows + self.columns, [*solution, *transposed(solution)], strict=True)
        clues = [clue_of(cells) if clue == MISSING else clue for clue, cells in lines]
        return self.replace(
            rows=clues[: self.height], columns=clues[self.height :], givens=solution, goal=solution
        )

    # The checker

    def fault_in(self, answer: Sequence[str]) -> str | None:
        """Check that the grid has the right size, shows every clue, and keeps the given cells."""
        if len(answer) != self.height or set(map(len, answer)) != {self.width}:
            return f"the grid is not {self.width} wide and {self.height} high"
        return self._fault_in_lines(answer) or self._fault_in_givens(answer)

    def _fault_in_lines(self, grid: Sequence[str]) -> str | None:
        lines = [*grid, *transposed(grid)]
        if outline_of_lines(lines) == self._outline:  # the usual case, and quicker to see
            return None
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

    # What adding up the clues shows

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

    @_cached
    def unequal_totals(self) -> str | None:
        """Say how the rows and the columns disagree on the number of cells of an ink, if they do."""
        if not self.colors and self.is_exact:  # the usual case, and quicker to see
            row_total, column_total = self._totals_split_at(self.height)
            if row_total == column_total:
                return None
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

    def _totals_split_at(self, line: int) -> tuple[int, int]:
        """Add up the lengths of the blocks in the lines before this one, and of those in the other lines."""
        block_counts, lengths, _ = self._outline
        split = sum(block_counts[:line])
        return sum(lengths[:split]), sum(lengths[split:])

    # Warnings

    def warnings(self, solutions: Container[Solution] = ()) -> tuple[str, ...]:
        """Warn of a stored picture that is not a solution, of a reversed size, and of identical colours."""
        warnings: tuple[str, ...] = ()
        if self.goal and self.goal not in solutions and self._fault_in_goal():
            warnings += (f"the stored picture does not fit the puzzle: {self._fault_in_goal()}",)
        elif not solutions and self._size_looks_reversed():
            warnings += ("the totals would agree with width and height exchanged: is the size reversed?",)
        if self.colors:
            from gridproof.utilities.colors import shared_color_warnings

            warnings += shared_color_warnings({key: self.rgb(key) for key in BLANK + self.inks}, BLANK)
        return warnings

    def _size_looks_reversed(self) -> bool:
        """Return whether the totals differ, but would agree if the first `width` clues were the rows."""
        if not self.is_exact or not self.unequal_totals():
            return False
        row_total, column_total = self._totals_split_at(self.height)
        reversed_row_total, reversed_column_total = self._totals_split_at(self.width)
        return row_total != column_total and reversed_row_total == reversed_column_total

    # The stored picture

    def stored_solution(self) -> Grid | None:
        """Return the goal, if there is one and it passes the checker."""
        return self.goal if self.goal and not self._fault_in_goal() else None

    def with_stored_solution(self, solution: Solution | None) -> Self:
        """Return a copy that has the solution as its goal."""
        return self.replace(goal=solution)

    @_cached
    def _fault_in_goal(self) -> str | None:
        return self.fault_in(self.goal or ())

    # Written forms

    def features(self) -> list[str]:
        """List what a file format must be able to hold, beyond exact clues in black and white."""
        features = []
        if self.inks != FILLED:
            features.append("colours")
        if self.givens:
            features.append("givens")
        if not self.is_exact:
            clues = self.rows + self.columns
            if any(clue != MISSING and not is_exact(clue) for clue in clues):
                features.append("blotted blocks")
            if MISSING in clues:
                features.append("missing clues")
        return features

    def content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes: the clues, the givens, and the inks if a clue is missing."""
        content = (self.kind, self.height, *self._outline, self.givens)
        if self._has_missing_clue():  # then the clues alone need not tell which inks there are
            return *content, self.inks
        return content

    def _key_as_json(self, key: str, value: Any) -> object:
        if key in ("rows", "columns"):
            return [None if clue == MISSING else list(map(_block_as_json, clue)) for clue in value]
        return super()._key_as_json(key, value)

    # For the constructor

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._set_slots()

    def _set_slots(self) -> None:
        object.__setattr__(self, "_outline", outline(self.rows + self.columns))
        object.__setattr__(self, "_derived_values", {})

    def _check_colors_are_declared(self) -> None:
        undeclared = set(self._outline.colors) - {FILLED, UNKNOWN, *self.colors}
        if not undeclared:
            return
        for line, clue in enumerate(self.rows + self.columns):
            for block in clue:
                if block.color in undeclared:
                    where = self.line_name(line)
                    raise PuzzleError(f"{where}: the colour {quoted(block.color)} is not declared")

    def _as_row_strings(self, rows: Iterable[str], what: str) -> Grid:
        """Return a user's picture of this puzzle as row strings. Its size is not checked."""
        # `self.inks` cannot be used yet, because it reads the givens.
        inks = "".join(set(self._outline.colors) - {BLANK, UNKNOWN}) or FILLED
        return picture_rows(rows, inks, self.colors, what)

    def _as_givens(self, rows: Iterable[str]) -> Grid | None:
        """Check a user's given cells, and return them, or None if no cell is given."""
        grid = self._as_row_strings(rows, "givens")
        if len(grid) != self.height:
            raise PuzzleError(f"givens: {plural(len(grid), 'row')}, and the puzzle has {self.height}")
        allowed = FILLED + BLANK + UNKNOWN + "".join(self.colors)
        for y, row in enumerate(grid, 1):
            if len(row) != self.width:
                raise PuzzleError(f"givens, row {y}: {plural(len(row), 'cell')}, not {self.width}")
            stray = row.strip(allowed)  # it starts at the first character that is not allowed
            if stray:
                raise PuzzleError(f"givens, row {y}: {stray[0]!r} is not one of {' '.join(allowed)}")
        has_given_cell = "".join(grid).strip(UNKNOWN) != ""
        return grid if has_given_cell else None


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


def _block_as_json(block: Block) -> object:
    """Return a block as a user writes it: its length if it is black, and otherwise [length, colour]."""
    length = UNKNOWN if block.length == BLOTTED else block.length
    return length if block.color == FILLED else [length, block.color]


def rows_of(cells: str, width: int) -> Grid:
    """Cut the cells of a picture, in reading order, into its rows."""
    return tuple([cells[start : start + width] for start in range(0, len(cells), width)])


def transposed(grid: Sequence[str]) -> Grid:
    """Return the columns of a picture, each from top to bottom."""
    cells = "".join(grid)
    width = len(grid[0]) if grid else 0
    return tuple([cells[x::width] for x in range(width)])
