"""Nonograms, with colours and given cells. Black and white is the one-colour case."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import wraps
from itertools import chain, islice
from operator import itemgetter, length_hint
from typing import Any, Self, TypeVar

from gridproof.models.clues import (
    BLANK,
    BLOTTED,
    FILLED,
    MISSING,
    UNKNOWN,
    Block,
    CheckedClue,
    Clue,
    ClueLike,
    Outline,
    as_clue,
    as_plain_clues,
    cells_needed,
    clue_of,
    fits,
    outline,
    outline_of,
    spelled,
)
from gridproof.models.pictures import COMMON_COLORS, Picture, as_grid, picture_rows
from gridproof.models.puzzle import Grid, Puzzle, Solution
from gridproof.models.validation import MAX_COLORS, MAX_SIDE, PuzzleError, TooLarge, items_of
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import plural, quoted

_NO_COLORS = FrozenDict()

T = TypeVar("T")


def _once(method: Callable[["Nonogram"], T]) -> Callable[["Nonogram"], T]:
    """A puzzle cannot change, so what takes a pass over all its clues is worked out once."""

    def remembered(puzzle: "Nonogram") -> T:
        if method.__name__ not in puzzle._facts:
            puzzle._facts[method.__name__] = method(puzzle)
        fact: T = puzzle._facts[method.__name__]
        return fact

    return wraps(method)(remembered)


class Nonogram(Puzzle):
    """A grid to fill so that each row and column shows its clue.

    `rows` and `columns` hold one clue a line, such as `[2, 1]` or `[[2, "r"], [1, "b"]]`.
    "?" is the length of a blotted block, and None is a line without a clue.
    `colors` maps each colour's one-character key to "#rrggbb"; black, "#", needs no entry.
    `givens` are row strings with "?" where a cell is open. `goal` is a stored picture, and is never trusted.
    """

    __slots__ = ("_facts", "_outline")  # derived from the fields, and so not among them

    kind = "nonogram"
    has_standard_rules = True
    has_compact_form = True
    _outline: Outline
    _facts: dict[str, Any]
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
        self._set(rows=_clues(rows, "row"), columns=_clues(columns, "column"), colors=_palette(colors))
        self._derive()
        self._require_declared_colors()
        self._set(
            givens=None if givens is None else self._givens(givens),
            goal=None if goal is None else self._row_strings(goal, "goal"),
        )
        self._set_credits(name, author, copyright)

    @classmethod
    def from_picture(cls, picture: Picture, **details: Any) -> Self:
        """The puzzle whose clues are read off `picture`. It need not be unique.

        A picture is row strings, or rows of numbers: 0 is blank, 1 is black, and 2 to 9 are other colours.
        """
        grid = as_grid(
            rows := list(items_of(picture, "the picture")), BLANK + FILLED + "".join(COMMON_COLORS)
        )
        if not all(isinstance(row, str) for row in rows):
            used = {key: color for key, color in COMMON_COLORS.items() if any(key in row for row in grid)}
            details["colors"] = used | dict(details.get("colors") or {})
        puzzle = cls(map(clue_of, grid), map(clue_of, transposed(grid)), goal=grid, **details)
        if not puzzle.givens and cls.has_standard_rules:
            puzzle._facts[cls._fault_in_goal.__name__] = None  # it shows the clues that were read off it
        return puzzle

    def __setstate__(self, fields: dict[str, Any]) -> None:
        super().__setstate__(fields)
        self._derive()

    def _derive(self) -> None:
        object.__setattr__(self, "_outline", outline(self.rows + self.columns))
        object.__setattr__(self, "_facts", {})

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
        return self._used_colors() if self.colors else FILLED

    @_once
    def _used_colors(self) -> str:
        used = set(self._outline[2])
        if UNKNOWN in used and MISSING in self.rows and MISSING in self.columns:
            used.update(self.colors, *self.givens or ())
        return "".join(sorted(used - {BLANK, UNKNOWN})) or FILLED

    @property
    def is_exact(self) -> bool:
        """Whether no block is blotted and no clue is missing."""
        return BLOTTED not in self._outline[1]

    def rgb(self, key: str) -> tuple[int, int, int]:
        """The colour of a cell that holds `key`."""
        return rgb_of(self.colors.get(key) or ("#000" if key == FILLED else "#fff"))

    def place_of(self, row: int, column: int, color: str) -> int:
        """A cell's place in reading order, from 0, for a caller who asks about a colour there."""
        if not (1 <= row <= self.height and 1 <= column <= self.width):
            raise ValueError(f"there is no cell at row {row}, column {column}")
        if color not in {BLANK, *self.inks}:
            raise ValueError(f"the clues use no colour {color!r}")
        return (row - 1) * self.width + column - 1

    def line_name(self, line: int) -> str:
        """Lines are numbered from 0: the rows, then the columns."""
        return f"row {line + 1}" if line < self.height else f"column {line - self.height + 1}"

    def content(self) -> tuple[object, ...]:
        return (
            self.kind,
            self.height,
            *self._outline,
            self.givens,
            *[self.inks] * (UNKNOWN in self._outline[2]),
        )

    def fault_in(self, answer: Sequence[str]) -> str | None:
        if len(answer) != self.height or set(map(len, answer)) != {self.width}:
            return f"the grid is not {self.width} wide and {self.height} high"
        if fault := self._first_unfit_line(answer):
            return fault
        for y, (givens, row) in enumerate(zip(self.givens or (), answer, strict=False), 1):
            for x, (given, cell) in enumerate(zip(givens, row, strict=True), 1):
                if given not in (UNKNOWN, cell):
                    return f"row {y}, column {x} is given as {given!r} but holds {cell!r}"
        return None

    def stored_solution(self) -> Grid | None:
        return self.goal if self.goal and not self._fault_in_goal() else None

    def with_stored_solution(self, solution: Solution | None) -> Self:
        return self.replace(goal=solution)

    def features(self) -> list[str]:
        hidden = (
            set()
            if self.is_exact
            else {block.color for block in chain(*self.rows, *self.columns) if not block.length}
        )
        has = {
            "colours": self.inks != FILLED,
            "givens": self.givens,
            "blotted blocks": hidden - {UNKNOWN},
            "missing clues": UNKNOWN in hidden,
        }
        return list(filter(has.get, has))

    def warnings(self, solutions: Container[Solution] = ()) -> tuple[str, ...]:
        return self._likely_slips(solutions) + self._shared_colors()

    def _shared_colors(self) -> tuple[str, ...]:
        if not self.colors:
            return ()
        return shared_color_warnings({key: self.rgb(key) for key in BLANK + self.inks}, BLANK)

    def _likely_slips(self, solutions: Container[Solution]) -> tuple[str, ...]:
        if self.goal and self.goal not in solutions and (fault := self._fault_in_goal()):
            return (f"the stored picture does not fit the puzzle: {fault}",)
        if not solutions and self.is_exact and self.unequal_totals():
            totals = [sum(block.length for block in clue) for clue in self.rows + self.columns]
            if 2 * sum(totals[: self.width]) == sum(totals) != 2 * sum(totals[: self.height]):
                return ("the totals would agree with width and height exchanged: is the size reversed?",)
        return ()

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where adding up the clues shows it."""
        return self._overlong_clue() or self.unequal_totals()

    @_once
    def unequal_totals(self) -> str | None:
        if not self.colors:
            blocks, lengths, _ = self._outline
            in_rows = sum(blocks[: self.height])
            if 2 * sum(lengths[:in_rows]) == sum(lengths) and self.is_exact:  # usual, and quicker to see
                return None
        sides = [Counter(chain.from_iterable(clues)) for clues in (self.rows, self.columns)]
        for ink in self.inks:
            (by_rows, rows_open), (by_columns, columns_open) = (_total(blocks, ink) for blocks in sides)
            if (by_rows < by_columns and not rows_open) or (by_columns < by_rows and not columns_open):
                cells = f"{by_rows} cell{'s' * (by_rows != 1)}" + f" of colour {ink!r}" * bool(self.colors)
                others = f"{'at least ' * columns_open}{by_columns}"
                return f"the rows total {'at least ' * rows_open}{cells}, and the columns {others}"
        return None

    @_once
    def _fault_in_goal(self) -> str | None:
        return self.fault_in(self.goal or ())

    def _as_json(self, key: str, value: Any) -> object:
        if key in ("rows", "columns"):
            return [None if clue == MISSING else list(map(_as_written, clue)) for clue in value]
        return super()._as_json(key, value)

    def _overlong_clue(self) -> str | None:
        for line, clue in enumerate(self.rows + self.columns):
            room = self.width if line < self.height else self.height
            if (needed := cells_needed(clue)) > room:
                name = self.line_name(line)
                return f"the clue of {name} ({spelled(clue)}) needs {needed} cells, and the line has {room}"
        return None

    def _first_unfit_line(self, grid: Sequence[str]) -> str | None:
        lines, clues = [*grid, *transposed(grid)], self.rows + self.columns
        if outline_of(lines) == self._outline:
            return None
        for line, (cells, clue) in enumerate(zip(lines, clues, strict=True)):
            if not fits(shown := clue_of(cells), clue):
                return f"{self.line_name(line)} shows {spelled(shown)}, and its clue is {spelled(clue)}"
        stray = "".join(grid).strip(BLANK + self.inks)  # where two lines without a clue cross
        return f"the puzzle has no colour {stray[0]!r}" if stray else None

    def _require_declared_colors(self) -> None:
        used = set(self._outline[2])
        if undeclared := used - {FILLED, UNKNOWN, *self.colors}:
            for line, clue in enumerate(self.rows + self.columns):
                for block in clue:
                    if block.color in undeclared:
                        where = self.line_name(line)
                        raise PuzzleError(f"{where}: the colour {quoted(block.color)} is not declared")

    def _row_strings(self, rows: Iterable[str], what: str) -> Grid:
        inks = "".join(set(self._outline[2]) - {BLANK, UNKNOWN}) or FILLED  # `inks` needs the givens
        return picture_rows(rows, inks, self.colors, what)

    def _givens(self, rows: Iterable[str]) -> Grid | None:
        grid = self._row_strings(rows, "givens")
        if len(grid) != self.height:
            raise PuzzleError(f"givens: {plural(len(grid), 'row')}, and the puzzle has {self.height}")
        allowed = FILLED + BLANK + UNKNOWN + "".join(self.colors)
        for y, row in enumerate(grid, 1):
            if len(row) != self.width:
                raise PuzzleError(f"givens, row {y}: {plural(len(row), 'cell')}, not {self.width}")
            if stray := row.strip(allowed):
                raise PuzzleError(f"givens, row {y}: {stray[0]!r} is not one of {' '.join(allowed)}")
        return grid if "".join(grid).strip(UNKNOWN) else None


def rgb_of(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(
        color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
    )
    return red, green, blue


def shared_color_warnings(colors: Mapping[str, tuple[int, int, int]], background: str) -> tuple[str, ...]:
    """Warn of each colour that several inks have, or an ink and the background. `colors` is by key."""
    names_by_color: dict[tuple[int, int, int], list[str]] = {}
    for name, color in colors.items():
        label = "the background" if name == background else f"the ink {quoted(name)}"
        names_by_color.setdefault(color, []).append(label)
    return tuple(
        f"{' and '.join(names)} have the same colour, #{bytes(color).hex()}: "
        "they count as different here, but on paper they cannot be told apart"
        for color, names in names_by_color.items()
        if len(names) > 1
    )


def rows_of(cells: str, width: int) -> Grid:
    return tuple([cells[at : at + width] for at in range(0, len(cells), width)])


def transposed(grid: Sequence[str]) -> Grid:
    cells, width = "".join(grid), len(grid[0]) if grid else 0
    return tuple([cells[x::width] for x in range(width)])


def _as_written(block: Block) -> object:
    return (block.length or UNKNOWN) if block.color == FILLED else [block.length or UNKNOWN, block.color]


def _total(blocks: Counter[Block], ink: str) -> tuple[int, bool]:
    """The fewest cells that the blocks give this ink, and whether there may be more."""
    cells = sum((length or 1) * times for (length, color), times in blocks.items() if color == ink)
    return cells, Block(BLOTTED, ink) in blocks or MISSING[0] in blocks


def _clues(written: Iterable[ClueLike | None], line: str) -> tuple[Clue, ...]:
    lines = list(islice(items_of(written, f"{line}s"), MAX_SIDE + 1))
    if not lines:
        raise PuzzleError(f"a nonogram needs at least one {line}")
    if len(lines) > MAX_SIDE:
        raise TooLarge(f"too many {line}s")
    if max(map(length_hint, lines)) > MAX_SIDE:
        raise TooLarge(f"too many blocks in a {line}")
    if plain := tuple(lines) if set(map(type, lines)) == {CheckedClue} else as_plain_clues(lines):
        return plain
    clues: list[Clue] = []
    try:
        clues.extend(map(_with_keys_for_colors, map(as_clue, lines)))
    except PuzzleError as error:  # the clues before the bad one have been added
        raise PuzzleError(f"{line} {len(clues) + 1}: {error}") from None
    return tuple(clues)


def _with_keys_for_colors(clue: Clue) -> Clue:
    if type(clue) is not CheckedClue:
        for color in set(map(itemgetter(1), clue)):
            if len(color) != 1:
                advice = 'a block names a one-character key of "colors", such as {"r": "#cc2222"}'
                raise PuzzleError(f"the colour {quoted(color)} is not declared; {advice}")
    return clue


def _palette(colors: object) -> FrozenDict:
    if colors is None:
        return _NO_COLORS
    if not isinstance(colors, Mapping):
        raise PuzzleError(f'colors must map keys to colours, as in {{"r": "#cc2222"}}, not {quoted(colors)}')
    if len(colors) > MAX_COLORS:
        raise PuzzleError(f"{len(colors):,} colours: the limit is {MAX_COLORS} colours")
    for key, value in colors.items():
        if not isinstance(key, str) or len(key) != 1 or key in "#.?" or not key.isprintable():
            raise PuzzleError(f"a colour's key is one character other than # . and ?, not {quoted(key)}")
        if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
            raise PuzzleError(f'the colour {key!r} must look like "#cc2222", not {quoted(value)}')
    return FrozenDict(colors)
