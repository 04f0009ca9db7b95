"""A nonogram as clauses, with exactly one model for each solution.

Pushed as far left as they go, a line's blocks leave `slack` cells unused, so each block is shifted by 0 to
`slack`. A variable says "block j is shifted by at most s". A cell that a block covers has that block's
colour, and a cell between two blocks is blank. This is the order encoding of Tamura, Taga, Kitagawa and
Banbara, "Compiling Finite Linear CSP into SAT" (Constraints, 2009).

A blotted block is packed as one cell, and its end has a shift of its own, which is at least that of its
start.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, pairwise, product

from gridproof.encoders.cnf import Clause, Encoding, exactly_one
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Clue, cells_needed
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid

_TRUE = 2**62  # stands for a literal that always holds, and never reaches a solver


class NonogramEncoding(Encoding):
    """The clauses of one nonogram. The cells' variables come first, in reading order."""

    def __init__(self, puzzle: Nonogram) -> None:
        self.puzzle = puzzle
        self._inks = puzzle.inks
        # With one ink, "blank" is that ink's negation and needs no variable.
        self._stored = self._inks if len(self._inks) == 1 else self._inks + BLANK
        self.cells = self.new_variables(puzzle.width * puzzle.height * len(self._stored))
        rows = [range(y * puzzle.width, (y + 1) * puzzle.width) for y in range(puzzle.height)]
        columns = [range(x, puzzle.width * puzzle.height, puzzle.width) for x in range(puzzle.width)]
        self._lines = [
            (clue, cells, self.new_variables(_shifts_in(clue) * max(0, len(cells) - cells_needed(clue))))
            for clue, cells in zip(puzzle.rows + puzzle.columns, rows + columns, strict=True)
        ]

    def cell(self, row: int, column: int, color: str = FILLED) -> int:
        """The literal for "this cell has this colour". Rows and columns count from 1; "." is blank."""
        return self.literal(self.puzzle.place_of(row, column, color), color)

    def legend(self) -> Iterator[str]:
        puzzle = self.puzzle
        yield f"gridproof: a nonogram, {puzzle.width} wide and {puzzle.height} high"
        yield "each line below reads: cell VARIABLE ROW COLUMN COLOUR"
        for row, column, ink in product(range(1, puzzle.height + 1), range(1, puzzle.width + 1), puzzle.inks):
            yield f"cell {self.cell(row, column, ink)} {row} {column} {ink}"

    def clauses(self) -> Iterator[Clause]:
        return self.clauses_of(range(len(self._lines)))

    def clauses_of(self, lines: Iterable[int]) -> Iterator[Clause]:
        """Those of the cells and the givens, and those of these lines. Lines count from 0, the rows first."""
        if len(self._stored) > 1:
            for cell in range(self.puzzle.width * self.puzzle.height):
                yield from exactly_one([self.literal(cell, color) for color in self._stored])
        for cell, given in enumerate("".join(self.puzzle.givens or ())):
            if given != UNKNOWN:
                yield [self.literal(cell, given)] if given in BLANK + self._inks else []
        for line in lines:
            yield from self.clauses_of_line(line)

    def clauses_of_line(self, line: int) -> Iterator[Clause]:
        clue, cells, shifts = self._lines[line]
        if clue == MISSING:
            return iter(())
        return self._line_clauses(clue, cells, shifts) if cells_needed(clue) <= len(cells) else iter([[]])

    def decode(self, model: Iterable[int]) -> Grid:
        width, last = self.puzzle.width, self.cells[-1]
        cells = [BLANK] * (width * self.puzzle.height)
        for literal in model:
            if 0 < literal <= last:
                cell, color = divmod(literal - 1, len(self._stored))
                cells[cell] = self._stored[color]
        return rows_of("".join(cells), width)

    def excluding(self, solution: Sequence[str]) -> Clause:
        """The clause that forbids this one picture."""
        return [-self.literal(cell, color) for cell, color in enumerate("".join(solution))]

    def literal(self, cell: int, color: str) -> int:
        """Like `cell`, for a place in reading order, from 0."""
        first = self.cells[cell * len(self._stored)]
        return first + self._stored.index(color) if color in self._stored else -first

    def _line_clauses(self, clue: Clue, cells: range, variables: range) -> Iterator[Clause]:
        slack = len(cells) - cells_needed(clue)
        runs = (variables[n * slack :][:slack] for n in count())
        starts = [next(runs) for _ in clue]
        ends = [start if block.length else next(runs) for block, start in zip(clue, starts, strict=True)]
        lengths = [block.length or 1 for block in clue]
        leftmost = [
            0,
            *accumulate(n + (a.color == b.color) for n, (a, b) in zip(lengths, pairwise(clue), strict=False)),
        ]

        def at_most(shifts: range, shift: int) -> int:
            return -_TRUE if shift < 0 else _TRUE if shift >= slack else shifts[shift]

        def started_by(j: int, position: int) -> int:
            """The literal for "block j starts at `position` or earlier"."""
            return at_most(starts[j], position - leftmost[j])

        def ended_by(j: int, position: int) -> int:
            """The literal for "block j lies wholly before `position`"."""
            return at_most(ends[j], position - lengths[j] - leftmost[j])

        used = {block.color for block in clue}
        having = {color: [self.literal(cell, color) for cell in cells] for color in {BLANK, *used}}
        for j, (length, color) in enumerate(clue):
            yield from _in_order(starts[j], ends[j - 1] if j else None)
            if length == BLOTTED:
                yield from _in_order(ends[j], starts[j])
            for position in range(leftmost[j], leftmost[j] + slack + lengths[j]):
                yield from _simplified(
                    -started_by(j, position), ended_by(j, position), having[color][position]
                )
        for j in range(len(clue) + 1):  # the gap before block j
            first = leftmost[j - 1] + lengths[j - 1] if j else 0
            end = leftmost[j] + slack if j < len(clue) else len(cells)
            for position in range(first, end):
                unfinished = -ended_by(j - 1, position) if j else -_TRUE
                begun = started_by(j, position) if j < len(clue) else -_TRUE
                yield from _simplified(unfinished, begun, having[BLANK][position])
        for color in self._inks:  # implied, but slow for a solver to find out
            if clue and color not in used:
                yield from ([-self.literal(cell, color)] for cell in cells)


def _shifts_in(clue: Clue) -> int:
    return 0 if clue == MISSING else sum(1 if block.length else 2 for block in clue)


def _in_order(shifts: range, before: range | None) -> Iterator[Clause]:
    """The variables spell one shift, which is at least that of what comes `before`."""
    for shift, variable in enumerate(shifts):
        if shift + 1 < len(shifts):
            yield [-variable, shifts[shift + 1]]
        if before:
            yield [-variable, before[shift]]


def _simplified(one: int, other: int, cell: int) -> tuple[Clause, ...]:
    """The clause of these three literals, unless it always holds. Only the first two can be constants."""
    if one == _TRUE or other == _TRUE:
        return ()
    if one == -_TRUE:
        return ([cell] if other == -_TRUE else [other, cell],)
    return ([one, cell] if other == -_TRUE else [one, other, cell],)
