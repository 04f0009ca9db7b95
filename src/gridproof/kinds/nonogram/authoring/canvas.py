"""A picture under repair, and what keeps it from being the only solution of its clues.

An *obstacle* is a set of cells that the clues leave in doubt even if every other cell is known. Its *zone*
is the stretch of each of its lines from a blank cell before it to a blank cell after it. Whatever changes
outside the zone, those stretches keep their part of the clues, so the doubt remains.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gridproof._kernel import ClauseSearch, Outcome, PartialGrid
from gridproof.kinds.nonogram.codec import OPEN, as_keys
from gridproof.kinds.nonogram.line_logic import NO_END
from gridproof.models.clues import BLANK, UNKNOWN, Clue, clue_of
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.system.budget import Budget

Edits = Mapping[int, int]  # a cell, from 0 in reading order, and its new colour as the kernel numbers them

_CONFLICTS = 3000  # for one look at a picture; what is harder than that is treated as an obstacle, unproved
_SMALL = 6  # cells of an obstacle that is not worth shrinking


class Spent(Exception):
    """The canvas's allowance of effort is used up."""


class Obstacle(NamedTuple):
    cells: tuple[int, ...]
    certain: bool = True


class Canvas:
    """`grade` is the hardest allowed. With `reveals`, an edit makes a given of a cell."""

    def __init__(
        self, puzzle: Nonogram, picture: Iterable[str], grade: str, reveals: bool, budget: Budget
    ) -> None:
        self.puzzle, self.grade, self.reveals, self.budget = puzzle, grade, reveals, budget
        self.keys = BLANK + puzzle.inks
        self.original = bytes(map(self.keys.index, "".join(picture)))
        self.effort = 0  # roughly, microseconds; counted so that runs can be repeated exactly
        self._most_effort = inf
        self._given = [at for at, cell in enumerate("".join(puzzle.givens or ())) if cell != UNKNOWN]
        self._width, self._terminator = puzzle.width, budget.terminator()
        self._clue_of = lru_cache(maxsize=2**14)(self._read_clue)
        self._rng = random.Random(0)

    @contextmanager
    def allowing(self, effort: float) -> Iterator[None]:
        """The block is left early, and quietly, if it takes more than this."""
        self._most_effort = self.effort + effort
        try:
            with suppress(Spent):
                yield
        finally:
            self._most_effort = inf

    def picture(self, edits: Edits) -> bytes:
        cells = bytearray(self.original)
        for cell, color in edits.items():
            cells[cell] = color
        return bytes(cells)

    def puzzle_after(self, edits: Edits) -> Nonogram:
        picture, puzzle = self.picture(edits), self.puzzle
        givens = as_keys(self._only(picture, self._givens(edits)), self.keys)
        drawn = Nonogram.from_picture(rows_of(as_keys(picture, self.keys), self._width), colors=puzzle.colors)
        return puzzle.replace(
            rows=drawn.rows, columns=drawn.columns, goal=drawn.goal, givens=rows_of(givens, self._width)
        )

    def after_line_logic(self, edits: Edits) -> PartialGrid:
        self._spend(20 + len(self.original) // 10)
        picture, width = self.picture(edits), self._width
        rows = tuple([self._clue_of(picture[at : at + width]) for at in range(0, len(picture), width)])
        grid = PartialGrid(rows, tuple([self._clue_of(picture[x::width]) for x in range(width)]), self.keys)
        if givens := self._givens(edits):
            grid.assign(self._only(picture, givens))
        grid.propagate(self._terminator)
        return grid

    def obstacles(self, edits: Edits, first_look: float = 0) -> Iterator[Obstacle]:
        """Small ones that share no cell. There is none only if the picture is good.

        The first look for one may take the effort `first_look`, if that is more than the usual.
        """
        picture, grid = self.picture(edits), self.after_line_logic(edits)
        conflicts = first_look / _conflict_effort(grid.picture().count(OPEN)) if first_look else 0
        doubt = self._doubt(grid, picture, int(min(NO_END, max(_CONFLICTS, conflicts))))
        if doubt and not doubt.certain:
            yield doubt
        while doubt and doubt.certain:
            for part in self._apart(doubt.cells):
                cells = self._shrunk(part, grid, picture)
                yield Obstacle(cells)
                grid.assign(self._only(picture, cells))
            grid.propagate(self._terminator)
            doubt = self._doubt(grid, picture, _CONFLICTS)

    def zone(self, obstacle: Obstacle, edits: Edits) -> list[int]:
        """The cells of which one must be edited."""
        if self.reveals:
            return list(obstacle.cells)
        picture, width, inside = self.picture(edits), self._width, set(obstacle.cells)
        zone: set[int] = set()
        for line, cells in self._by_line(obstacle.cells).items():
            along = (
                range(line * width, (line + 1) * width) if line >= 0 else range(~line, len(picture), width)
            )
            first, last = along.index(cells[0]), along.index(cells[-1])
            while first > 0 and (picture[along[first]] or along[first] in inside):
                first -= 1
            while last < len(along) - 1 and (picture[along[last]] or along[last] in inside):
                last += 1
            zone.update(along[first : last + 1])
        return sorted(zone)

    def choices(self, cell: int) -> list[int]:
        """The colours that an edit of `cell` can have."""
        own = self.original[cell]
        return [own] if self.reveals else [color for color in range(len(self.keys)) if color != own]

    def is_speck(self, cell: int, color: int) -> bool:
        """Whether such an edit would touch no cell of its own colour. Those spoil a picture most."""
        return not self.reveals and color not in self._beside(self.original, cell)

    def inked_neighbours(self, picture: bytes, cell: int) -> int:
        return sum(map(bool, self._beside(picture, cell)))

    def _beside(self, picture: bytes, cell: int) -> list[int]:
        width = self._width
        near = [cell - width, cell + width, *(x for x in (cell - 1, cell + 1) if x // width == cell // width)]
        return [picture[at] for at in near if 0 <= at < len(picture)]

    def _spend(self, effort: int) -> None:
        self.budget.check()
        if self.effort > self._most_effort:
            raise Spent
        self.effort += effort

    def _doubt(self, grid: PartialGrid, picture: bytes, conflicts: int) -> Obstacle | None:
        """Where the grade's method stalls; or, for `search`, where another solution differs."""
        if self.grade == "probe" and not grid.is_solved():
            before = grid.revisions()
            grid.probe(NO_END, self._terminator)
            self.effort += (grid.revisions() - before) // 8
        self._spend(10 + len(picture) // 15)
        if grid.is_solved():
            return None
        other, certain = grid.picture(), True
        if self.grade == "search":
            clauses = ClauseSearch(grid, 0, self._terminator)
            clauses.exclude(picture)
            clauses.aim_at(picture, force_phases=True)
            outcome = clauses.search(conflicts, self._terminator)
            still_open = other.count(OPEN)
            self.effort += 2 * still_open + _conflict_effort(still_open) * clauses.conflicts()
            if outcome is Outcome.EXHAUSTED:
                return None
            certain = outcome is Outcome.FOUND
            other = clauses.picture() if certain else other
        return Obstacle(tuple([at for at, color in enumerate(other) if color != picture[at]]), certain)

    def _shrunk(self, cells: tuple[int, ...], grid: PartialGrid, picture: bytes) -> tuple[int, ...]:
        """Reveal one cell after another, as long as some doubt is left."""
        failures = 0
        while len(cells) > _SMALL and failures < 4:
            self._spend(len(cells) // 2)
            hidden = bytearray(picture)
            for cell in cells:
                hidden[cell] = OPEN
            for cell in self._rng.sample(cells, 1 + (len(cells) // 40 >> 2 * failures)):
                hidden[cell] = picture[cell]
            trial = grid.copy()
            trial.assign(bytes(hidden))
            trial.propagate(self._terminator)
            if (doubt := self._doubt(trial, picture, _CONFLICTS // 10)) and doubt.certain:
                cells = min(self._apart(doubt.cells), key=len)
            else:
                failures += 1
        return cells

    def _apart(self, cells: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """The groups of `cells` that share no line. Each is an obstacle by itself."""
        by_line = self._by_line(cells)
        while by_line:
            part, waiting = set(), list(by_line.popitem()[1])
            while waiting:
                part.add(cell := waiting.pop())
                waiting += by_line.pop(cell // self._width, []) + by_line.pop(~(cell % self._width), [])
            yield tuple(sorted(part))

    def _by_line(self, cells: Iterable[int]) -> dict[int, list[int]]:
        """Row y is the line y, and column x the line ~x."""
        lines = defaultdict(list)
        for cell in cells:
            lines[cell // self._width].append(cell)
            lines[~(cell % self._width)].append(cell)
        return lines

    def _givens(self, edits: Edits) -> list[int]:
        return [*self._given, *edits] if self.reveals else self._given

    def _only(self, picture: bytes, cells: Iterable[int]) -> bytes:
        known = bytearray([OPEN]) * len(picture)
        for cell in cells:
            known[cell] = picture[cell]
        return bytes(known)

    def _read_clue(self, line: bytes) -> Clue:
        return clue_of(as_keys(line, self.keys))


def _conflict_effort(open_cells: int) -> int:
    return max(20, open_cells // 30)
