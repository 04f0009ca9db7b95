"""Nonograms as users make, change and store them. nonogram_rules.py has their rules."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import wraps
from itertools import chain
from typing import Any, Self, TypeVar

from gridproof.models.clues import (
    BLANK,
    BLOTTED,
    FILLED,
    MISSING,
    UNKNOWN,
    Block,
    Outline,
    clue_of,
    is_exact,
    outline,
)
from gridproof.models.nonogram_rules import NonogramRules, rows_of, transposed
from gridproof.models.pictures import Picture, as_palette, numbers_for_keys, picture_rows
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Grid, Solution
from gridproof.models.validation import PuzzleError
from gridproof.models.written_clues import ClueLike, as_clues
from gridproof.utilities.wording import plural, quoted

T = TypeVar("T")

_BLACK_AND_WHITE = re.compile(f"[{FILLED}{BLANK}]*")
_BLANK_TO_SPACE = str.maketrans(BLANK, " ")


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


class Nonogram(NonogramRules, Puzzle):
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

    kind = NonogramRules.kind
    has_standard_rules = True
    has_compact_form = True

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

    @property
    def is_exact(self) -> bool:
        """Whether no block is blotted and no clue is missing."""
        return BLOTTED not in self._outline.lengths  # a missing clue is stored as one blotted block

    def rgb(self, key: str) -> tuple[int, int, int]:
        """Return the red, green and blue of a cell that holds `key`. Blank and unknown cells are white."""
        from gridproof.utilities.colors import rgb_of

        default = "#000" if key == FILLED else "#fff"
        return rgb_of(self.colors.get(key, default))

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

    # Quicker ways to what the rules say

    @_cached
    def _colored_inks(self) -> str:
        return super()._colored_inks()

    def _fault_in_lines(self, grid: Sequence[str]) -> str | None:
        if _outline_of_lines([*grid, *transposed(grid)]) == self._outline:
            return None
        return super()._fault_in_lines(grid)

    @_cached
    def unequal_totals(self) -> str | None:
        if not self.colors and self.is_exact:
            row_total, column_total = self._totals_split_at(self.height)
            if row_total == column_total:
                return None
        return super().unequal_totals()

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

    def matrices(self, solution: Grid) -> dict[str, object]:
        """Return the keys that give a game's level its solution as a matrix, and any colours' numbers."""
        number_of = numbers_for_keys(self.inks, self.colors)
        keys: dict[str, object] = {"x-solution": [[number_of[key] for key in row] for row in solution]}
        if self.colors:
            keys["x-inks"] = {key: number_of[key] for key in self.inks}
        return keys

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
        if type(rows) is tuple and set(map(type, rows)) == {str}:  # as the readers give it
            return rows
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


def _outline_of_lines(lines: Sequence[str]) -> Outline:
    """Return the outline of the clues that finished lines show."""
    if not _BLACK_AND_WHITE.fullmatch("".join(lines)):
        return outline(list(map(clue_of, lines)))
    # With spaces for blanks, the blocks are the words of a line, and `split` finds them many times as fast.
    spaced_lines = "\n".join(lines).translate(_BLANK_TO_SPACE).split("\n")
    runs_by_line = list(map(str.split, spaced_lines))
    lengths = list(map(len, chain.from_iterable(runs_by_line)))
    return Outline(list(map(len, runs_by_line)), lengths, FILLED * len(lengths))


def _block_as_json(block: Block) -> object:
    """Return a block as a user writes it: its length if it is black, and otherwise [length, colour]."""
    length = UNKNOWN if block.length == BLOTTED else block.length
    return length if block.color == FILLED else [length, block.color]
