"""The task of a repair: edit a picture until it is the only solution of its clues, at an allowed grade.

An *edit* gives one cell another colour, and the clues follow the picture. Or, if the repair is to keep the
picture, an edit *reveals* a cell: it makes a given of it. A *repair* is a set of edits that does the task.

An *obstacle* is a set of cells that the clues leave in doubt even if every other cell is known. Its *zone*
is the stretch of each of its lines from a blank cell before it to a blank cell after it. Whatever changes
outside the zone, those stretches keep their part of the clues, so the doubt remains. Hence every repair must
change something in every zone.

Obstacles are found by running the grade's method. The cells that it leaves in doubt are split into parts that
share no line. Each part is then shrunk, by revealing random cells for as long as some doubt is left.

Cells are numbered from 0 in reading order, and colours and pictures are the kernel's (see codec.py).
Lines are numbered from 0, the rows first: row y is line y, and column x is line height + x.

*Effort* is a measure of work whose unit is roughly a microsecond (see effort.py). The numbers in the charges
to `self.effort` are rough estimates of what each step takes: a fixed cost, or a cost for each cell, revision
of a line or conflict. They decide only when a search gives up.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from gridproof._kernel import ClauseSearch, Outcome, PartialGrid
from gridproof.kinds.nonogram.authoring.effort import EffortMeter
from gridproof.kinds.nonogram.codec import BLANK_COLOR, OPEN, decode_cells
from gridproof.kinds.nonogram.line_logic import UNLIMITED, UNSHUFFLED
from gridproof.models.clues import BLANK, UNKNOWN, Clue, clue_of
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget

Edits = Mapping[int, int]  # the new colour of each edited cell; for a revealed cell, the colour that it has
_Cells = tuple[int, ...]  # in reading order

_SEARCH_CONFLICTS = 3000  # for one search for another solution; if that is too few, the obstacle is unproved
_SHRINKING_CONFLICTS = 300  # for one such search, while an obstacle is being shrunk
_SMALL_OBSTACLE = 6  # cells; it is not worth shrinking further
_SHRINKING_FAILURES = 4  # shrinking ends after this many tries that left no doubt
_CELLS_PER_REVEALED_CELL = 40  # in one try at shrinking; each failure multiplies this by 4


class Obstacle(NamedTuple):
    """Cells that the clues leave in doubt."""

    cells: _Cells
    is_proved: bool = True  # False if the search gave up, so that the cells may not be in doubt after all


class RepairProblem:
    """Holds a picture under repair, and answers questions about it under any set of edits.

    `grade` is the hardest that the repaired puzzle may have. With `reveals`, edits reveal cells.
    """

    def __init__(self, puzzle: Nonogram, picture: Grid, grade: str, reveals: bool, budget: Budget) -> None:
        self.puzzle = puzzle
        self.grade = grade
        self.reveals = reveals
        self.budget = budget
        self.effort = EffortMeter(budget)
        self.keys = BLANK + puzzle.inks
        self.original = bytes(map(self.keys.index, "".join(picture)))
        self._original_givens = [
            cell for cell, key in enumerate("".join(puzzle.givens or ())) if key != UNKNOWN
        ]
        self._width = puzzle.width
        self._height = puzzle.height
        self._terminator = budget.terminator()
        self._clue_of_line = lru_cache(maxsize=2**14)(self._read_clue)  # an edit leaves most lines alone
        self._rng = random.Random(0)  # a fixed seed, so that a repair can be repeated exactly

    # Edits and their results

    def colors_for_edit(self, cell: int) -> list[int]:
        """Return the colours that an edit of this cell can have."""
        original_color = self.original[cell]
        if self.reveals:
            return [original_color]
        return [color for color in range(len(self.keys)) if color != original_color]

    def picture_after(self, edits: Edits) -> bytes:
        """Return the edited picture."""
        picture = bytearray(self.original)
        for cell, color in edits.items():
            picture[cell] = color
        return bytes(picture)

    def puzzle_after(self, edits: Edits) -> Nonogram:
        """Return the puzzle with the edited picture, and with that picture's clues and givens."""
        picture = self.picture_after(edits)
        givens = _keep_only(picture, self._givens_after(edits))
        drawn = Nonogram.from_picture(self._decode(picture), colors=self.puzzle.colors)
        return self.puzzle.replace(
            rows=drawn.rows, columns=drawn.columns, goal=drawn.goal, givens=self._decode(givens)
        )

    def run_line_logic(self, edits: Edits) -> PartialGrid:
        """Return the edited puzzle's grid, as far as line logic solves it."""
        self.effort.check_and_add(20 + len(self.original) // 10)
        picture = self.picture_after(edits)
        width = self._width
        rows = [self._clue_of_line(picture[start : start + width]) for start in range(0, len(picture), width)]
        columns = [self._clue_of_line(picture[x::width]) for x in range(width)]
        grid = PartialGrid(tuple(rows), tuple(columns), self.keys)
        if givens := self._givens_after(edits):
            grid.assign(_keep_only(picture, givens))
        grid.propagate(self._terminator)
        return grid

    def is_speck(self, cell: int, color: int) -> bool:
        """Tell whether an edit would touch no cell of its new colour. Such specks spoil a picture most."""
        return not self.reveals and color not in self._neighbour_colors(self.original, cell)

    def count_inked_neighbours(self, picture: bytes, cell: int) -> int:
        """Count the cells that share a side with this one and are not blank."""
        return sum(color != BLANK_COLOR for color in self._neighbour_colors(picture, cell))

    def _givens_after(self, edits: Edits) -> list[int]:
        return [*self._original_givens, *edits] if self.reveals else self._original_givens

    def _decode(self, picture: bytes) -> Grid:
        return rows_of(decode_cells(picture, self.keys), self._width)

    def _read_clue(self, line: bytes) -> Clue:
        return clue_of(decode_cells(line, self.keys))

    # Obstacles

    def is_repair(self, edits: Edits) -> bool:
        """Tell whether these edits are shown to leave no obstacle."""
        return next(self.obstacles(edits), None) is None

    def obstacles(self, edits: Edits, first_search_effort: float = 0) -> Iterator[Obstacle]:
        """Yield small obstacles that share no cell. Yield nothing only if the edits are a repair.

        A search for another solution usually gets `_SEARCH_CONFLICTS` conflicts. The first search gets as
        many as the effort `first_search_effort` pays for, if that is more. If the first search gives up, its
        open cells are yielded as one unproved obstacle.
        """
        picture = self.picture_after(edits)
        grid = self.run_line_logic(edits)
        max_conflicts = _SEARCH_CONFLICTS
        if first_search_effort:
            affordable = first_search_effort / _effort_per_conflict(grid.picture().count(OPEN))
            max_conflicts = int(min(UNLIMITED, max(_SEARCH_CONFLICTS, affordable)))
        doubt = self._cells_in_doubt(grid, picture, max_conflicts)
        if doubt and not doubt.is_proved:
            yield doubt
        while doubt and doubt.is_proved:
            for part in self._independent_parts(doubt.cells):
                cells = self._shrink(part, grid, picture)
                yield Obstacle(cells)
                grid.assign(_keep_only(picture, cells))  # so that later obstacles lie elsewhere
            grid.propagate(self._terminator)
            doubt = self._cells_in_doubt(grid, picture, _SEARCH_CONFLICTS)

    def zone(self, obstacle: Obstacle, edits: Edits) -> list[int]:
        """Return the cells of which at least one must change, to remove an obstacle that the edits leave."""
        if self.reveals:  # the clues stay the same, so only a given within the obstacle can remove it
            return list(obstacle.cells)
        picture = self.picture_after(edits)
        in_obstacle = set(obstacle.cells)

        def ends_stretch(cell: int) -> bool:
            return picture[cell] == BLANK_COLOR and cell not in in_obstacle

        zone: set[int] = set()
        for line, obstacle_cells in self._group_by_line(obstacle.cells).items():
            line_cells = self._cells_of_line(line)
            first = line_cells.index(obstacle_cells[0])
            last = line_cells.index(obstacle_cells[-1])
            while first > 0 and not ends_stretch(line_cells[first]):
                first -= 1
            while last < len(line_cells) - 1 and not ends_stretch(line_cells[last]):
                last += 1
            zone.update(line_cells[first : last + 1])
        return sorted(zone)

    def _cells_in_doubt(self, grid: PartialGrid, picture: bytes, max_conflicts: int) -> Obstacle | None:
        """Go on from line logic with the grade's method, and return None if that solves the grid.

        Otherwise return the cells that it leaves open; or, for `search`, those that another solution changes.
        """
        if self.grade == "probe" and not grid.is_solved():
            revisions_before = grid.revisions()
            grid.probe(UNLIMITED, self._terminator)
            self.effort.add((grid.revisions() - revisions_before) // 8)
        self.effort.check_and_add(10 + len(picture) // 15)
        if grid.is_solved():
            return None
        if self.grade == "search":
            return self._search_for_other_solution(grid, picture, max_conflicts)
        return Obstacle(_differing_cells(grid.picture(), picture))

    def _search_for_other_solution(
        self, grid: PartialGrid, picture: bytes, max_conflicts: int
    ) -> Obstacle | None:
        """Return the cells where another solution differs from the picture, or None if there is no other.

        If the search gives up, return all the open cells as an unproved obstacle.
        """
        clauses = ClauseSearch(grid, UNSHUFFLED, self._terminator)
        clauses.exclude(picture)
        clauses.set_phases(picture, force_phases=True)  # a solution near the picture makes a small obstacle
        outcome = clauses.search(max_conflicts, self._terminator)
        settled = grid.picture()
        open_cells = settled.count(OPEN)
        self.effort.add(2 * open_cells + _effort_per_conflict(open_cells) * clauses.conflicts())
        if outcome is Outcome.EXHAUSTED:
            return None
        if outcome is Outcome.FOUND:
            return Obstacle(_differing_cells(clauses.picture(), picture))
        return Obstacle(_differing_cells(settled, picture), is_proved=False)

    def _shrink(self, cells: _Cells, grid: PartialGrid, picture: bytes) -> _Cells:
        """Return an obstacle within this one: reveal a few random cells, and keep what stays in doubt."""
        failures = 0
        while len(cells) > _SMALL_OBSTACLE and failures < _SHRINKING_FAILURES:
            self.effort.check_and_add(len(cells) // 2)
            known = bytearray(picture)
            for cell in cells:
                known[cell] = OPEN
            to_reveal = 1 + len(cells) // (_CELLS_PER_REVEALED_CELL * 4**failures)
            for cell in self._rng.sample(cells, to_reveal):
                known[cell] = picture[cell]
            trial = grid.copy()
            trial.assign(bytes(known))
            trial.propagate(self._terminator)
            doubt = self._cells_in_doubt(trial, picture, _SHRINKING_CONFLICTS)
            if doubt and doubt.is_proved:
                cells = min(self._independent_parts(doubt.cells), key=len)
            else:
                failures += 1
        return cells

    def _independent_parts(self, cells: _Cells) -> Iterator[_Cells]:
        """Split an obstacle into parts that share no line, by flood fill. Each is an obstacle by itself."""
        width, height = self._width, self._height
        unvisited_lines = self._group_by_line(cells)
        while unvisited_lines:
            _, waiting = unvisited_lines.popitem()
            part = set()
            while waiting:
                cell = waiting.pop()
                part.add(cell)
                waiting += unvisited_lines.pop(cell // width, [])  # its row
                waiting += unvisited_lines.pop(height + cell % width, [])  # its column
            yield tuple(sorted(part))

    # The grid's geometry

    def _group_by_line(self, cells: Iterable[int]) -> dict[int, list[int]]:
        """Return, for each row and column that has any of these cells, which of them it has."""
        width, height = self._width, self._height
        cells_in_line = defaultdict(list)
        for cell in cells:
            cells_in_line[cell // width].append(cell)
            cells_in_line[height + cell % width].append(cell)
        return cells_in_line

    def _cells_of_line(self, line: int) -> range:
        if line < self._height:
            return range(line * self._width, (line + 1) * self._width)
        return range(line - self._height, len(self.original), self._width)

    def _neighbour_colors(self, picture: bytes, cell: int) -> list[int]:
        """Return the colours of the cells that share a side with this one."""
        y, x = divmod(cell, self._width)
        colors = []
        if y > 0:
            colors.append(picture[cell - self._width])
        if y < self._height - 1:
            colors.append(picture[cell + self._width])
        if x > 0:
            colors.append(picture[cell - 1])
        if x < self._width - 1:
            colors.append(picture[cell + 1])
        return colors


def _keep_only(picture: bytes, cells: Iterable[int]) -> bytes:
    """Return the picture with all cells but these open."""
    kept = bytearray([OPEN]) * len(picture)
    for cell in cells:
        kept[cell] = picture[cell]
    return bytes(kept)


def _differing_cells(picture: bytes, other: bytes) -> _Cells:
    return tuple([cell for cell, color in enumerate(picture) if color != other[cell]])


def _effort_per_conflict(open_cells: int) -> int:
    """Estimate the effort of one conflict of the SAT solver, which grows with the number of open cells."""
    return max(20, open_cells // 30)
