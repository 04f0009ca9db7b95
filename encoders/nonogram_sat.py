"""A nonogram as clauses, with exactly one model for each solution.

This is an order encoding. Pushed as far left as they go, a line's blocks leave `slack` cells unused, so each
block is shifted by 0 to `slack`. A variable says "block j is shifted by at most s". A cell that a block
covers has that block's colour, and a cell between two blocks is blank.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from gridproof.encoders.cnf import Clause, Encoding, exactly_one
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Clue, cells_needed
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid


class NonogramEncoding(Encoding):
    """The clauses of one nonogram. The cells' variables come first, in reading order."""

    def __init__(self, puzzle: Nonogram) -> None:
        self.puzzle = puzzle
        self._inks = puzzle.inks
        # With one ink, "blank" is that ink's negation and needs no variable.
        self._stored = self._inks if len(self._inks) == 1 else self._inks + BLANK
        self._cell_variables = self._new_variables(puzzle.width * puzzle.height * len(self._stored))
        rows = [range(y * puzzle.width, (y + 1) * puzzle.width) for y in range(puzzle.height)]
        columns = [range(x, puzzle.width * puzzle.height, puzzle.width) for x in range(puzzle.width)]
        self._lines = [
            (clue, cells, self._new_variables(len(clue) * max(0, len(cells) - cells_needed(clue))))
            for clue, cells in zip(puzzle.rows + puzzle.columns, rows + columns, strict=True)
        ]

    def cell(self, row: int, column: int, color: str = FILLED) -> int:
        """The literal for "this cell has this colour". Rows and columns count from 1; "." is blank."""
        if not (1 <= row <= self.puzzle.height and 1 <= column <= self.puzzle.width):
            raise ValueError(f"there is no cell at row {row}, column {column}")
        if color not in {BLANK, *self._inks}:
            raise ValueError(f"the clues use no colour {color!r}")
        return self._literal((row - 1) * self.puzzle.width + column - 1, color)

    def clauses(self) -> Iterator[Clause]:
        return self.switched_clauses({})

    def switched_clauses(self, switches: Mapping[int, int]) -> Iterator[Clause]:
        """A line that has a switch holds only if that variable does. Lines count from 0, the rows first."""
        if len(self._stored) > 1:
            for cell in range(self.puzzle.width * self.puzzle.height):
                yield from exactly_one([self._literal(cell, color) for color in self._stored])
        for cell, given in enumerate("".join(self.puzzle.givens or ())):
            if given != UNKNOWN:
                yield [self._literal(cell, given)] if given in BLANK + self._inks else []
        for line, (clue, cells, shifts) in enumerate(self._lines):
            clauses = (
                self._line_clauses(clue, cells, shifts) if cells_needed(clue) <= len(cells) else iter([[]])
            )
            yield from ([*clause, -switches[line]] for clause in clauses) if line in switches else clauses

    def decode(self, model: Iterable[int]) -> Grid:
        """The picture in a solver's model, which is a list of literals."""
        width, last = self.puzzle.width, self._cell_variables[-1]
        cells = [BLANK] * (width * self.puzzle.height)
        for literal in model:
            if 0 < literal <= last:
                cell, color = divmod(literal - 1, len(self._stored))
                cells[cell] = self._stored[color]
        return rows_of("".join(cells), width)

    def excluding(self, solution: Sequence[str]) -> Clause:
        """The clause that forbids this one picture."""
        return [-self._literal(cell, color) for cell, color in enumerate("".join(solution))]

    def _literal(self, cell: int, color: str) -> int:
        first = self._cell_variables[cell * len(self._stored)]
        return first + self._stored.index(color) if color in self._stored else -first

    def _line_clauses(self, clue: Clue, cells: range, variables: range) -> Iterator[Clause]:
        slack = len(cells) - cells_needed(clue)
        shifts = [variables[j * slack :][:slack] for j in range(len(clue))]
        leftmost = [
            0,
            *accumulate(left.length + (left.color == right.color) for left, right in pairwise(clue)),
        ]

        def started_after(j: int, position: int) -> Clause | None:
            """The literal "block j starts after `position`" in a list; [] if never, None if always."""
            shift = position - leftmost[j]
            return None if shift < 0 else [] if shift >= slack else [-shifts[j][shift]]

        def started_by(j: int, position: int) -> Clause | None:
            shift = position - leftmost[j]
            return [] if shift < 0 else None if shift >= slack else [shifts[j][shift]]

        for j, (length, color) in enumerate(clue):
            for shift, variable in enumerate(shifts[j]):
                if shift + 1 < slack:
                    yield [-variable, shifts[j][shift + 1]]
                if j:
                    yield [-variable, shifts[j - 1][shift]]
            for position in range(leftmost[j], leftmost[j] + slack + length):
                ahead, behind = started_after(j, position), started_by(j, position - length)
                if ahead is not None and behind is not None:
                    yield [*ahead, *behind, self._literal(cells[position], color)]
        for j in range(len(clue) + 1):  # the gap before block j
            first = leftmost[j - 1] + clue[j - 1].length if j else 0
            end = leftmost[j] + slack if j < len(clue) else len(cells)
            for position in range(first, end):
                unfinished = started_after(j - 1, position - clue[j - 1].length) if j else []
                begun = started_by(j, position) if j < len(clue) else []
                if unfinished is not None and begun is not None:
                    yield [*unfinished, *begun, self._literal(cells[position], BLANK)]
        used = {block.color for block in clue}
        for color in self._inks:  # implied, but slow for a solver to find out
            if clue and color not in used:
                yield from ([-self._literal(cell, color)] for cell in cells)
