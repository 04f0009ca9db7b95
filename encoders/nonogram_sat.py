"""A nonogram as clauses, with exactly one model for each solution.

Push the blocks of a line as far left as they go. The cells that are then left over at the right are the
line's *slack*. In any solution, each block lies 0 to `slack` cells to the right of that leftmost place, and
this distance is its *shift*. For the clue "2 1" in six cells, the slack is 2:

    # # . # . .    the leftmost placement: the shifts are 0 and 0
    . # # . . #    the shifts are 1 and 2

The variables are:

    cell[i] has a colour    one for each cell in black and white; otherwise one for each colour, blank too
    shift[j] <= s           one for each block j of each line, and each s from 0 to slack - 1

Writing a number as the Booleans "it is at most s" is the order encoding of Tamura, Taga, Kitagawa and
Banbara, "Compiling Finite Linear CSP into SAT" (Constraints, 2009). It makes "block j has started by cell i"
and "block j has ended before cell i" single literals. The clauses of a line then say:

    1. shift[j] <= s -> shift[j] <= s + 1        the variables of a block spell one number
    2. shift[j] <= s -> shift[j - 1] <= s        a block does not run into the one before it
    3. block j has started and has not ended -> the cell has the block's colour
    4. block j - 1 has ended and block j has not started -> the cell is blank

A blotted block is one whose length is not told. It takes one cell in the leftmost placement, and its end has
a shift of its own, which is at least that of its start.

docs/encodings.md lists the clauses of the line above.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gridproof.encoders.cnf import Clause, Encoding, exactly_one
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Clue, cells_needed
from gridproof.models.nonogram_rules import NonogramRules, rows_of
from gridproof.models.rules import Grid

# Two constants that can be negated like literals. `_simplified` removes them, so no solver sees them.
# The number need only be larger than that of any variable.
_TRUE = 2**62
_FALSE = -_TRUE


class _Line(NamedTuple):
    """A row or a column."""

    clue: Clue
    cells: range  # their places in the grid, in reading order from 0
    slack: int  # negative if the clue does not fit
    shift_variables: range


class NonogramEncoding(Encoding):
    """The clauses of one nonogram.

    The variables of the cells come first, in reading order. Those of the shifts follow, for each row and then
    for each column.
    """

    def __init__(self, puzzle: NonogramRules) -> None:
        self.puzzle = puzzle
        self._inks = puzzle.inks  # the colours other than blank
        # The colours that have a variable in each cell. With one ink, "blank" is that ink's negation.
        self.__colors = self._inks if len(self._inks) == 1 else self._inks + BLANK
        width, height = puzzle.width, puzzle.height
        self.cells = self.new_variables(width * height * len(self.__colors))
        rows = [range(y * width, (y + 1) * width) for y in range(height)]
        columns = [range(x, width * height, width) for x in range(width)]
        self._lines = list(map(self.__new_line, puzzle.rows + puzzle.columns, rows + columns))

    def __new_line(self, clue: Clue, cells: range) -> _Line:
        """Reserve `slack` variables for each shift of a line, or none if its clue is missing or too long."""
        slack = len(cells) - cells_needed(clue)
        if clue == MISSING or slack < 0:
            return _Line(clue, cells, slack, range(0))
        shift_count = sum(2 if block.length == BLOTTED else 1 for block in clue)
        return _Line(clue, cells, slack, self.new_variables(shift_count * slack))

    def cell(self, row: int, column: int, color: str = FILLED) -> int:
        """Return the literal for "this cell has this colour". Rows and columns count from 1; "." is blank."""
        return self.literal(self.puzzle.place_of(row, column, color), color)

    def literal(self, cell: int, color: str) -> int:
        """Return the literal for "this cell has this colour", for cells in reading order from 0.

        `color` must be blank or one of the puzzle's inks, which is not checked.
        """
        first_variable = self.cells[cell * len(self.__colors)]
        if color in self.__colors:
            return first_variable + self.__colors.index(color)
        return -first_variable  # blank, in a puzzle with one ink

    def clauses(self) -> Iterator[Clause]:
        """Yield the whole formula."""
        return self.clauses_of(range(len(self._lines)))

    def rules(self) -> Iterator[Clause]:
        return self.__one_color_per_cell()

    def clues(self) -> dict[str, Iterable[Clause]]:
        """Return the clauses of each given, and of each line that has a clue."""
        clues: dict[str, Iterable[Clause]] = {}
        for cell, clause in self.__givens():
            clues[self.puzzle.given_name(cell)] = [clause]
        for number, line in enumerate(self._lines):
            if line.clue != MISSING:
                clues[self.puzzle.line_name(number)] = self.clauses_of_line(number)
        return clues

    def fact(self, literal: int) -> str:
        cell, color_index = divmod(abs(literal) - 1, len(self.__colors))
        y, x = divmod(cell, self.puzzle.width)
        return f"r{y + 1}c{x + 1} {'=' if literal > 0 else '!='} {self.__colors[color_index]}"

    def clauses_of(self, lines: Iterable[int]) -> Iterator[Clause]:
        """Yield the formula with the clues of these lines only. Lines count from 0, the rows first."""
        yield from self.__one_color_per_cell()
        for _, clause in self.__givens():
            yield clause
        for line in lines:
            yield from self.clauses_of_line(line)

    def clauses_of_line(self, line: int) -> Iterator[Clause]:
        """Say that one line shows its clue."""
        if self._lines[line].clue == MISSING:
            return iter(())
        if self._lines[line].slack < 0:
            return iter([[]])  # the clue does not fit, so there is no solution
        return self._line_clauses(self._lines[line])

    def __one_color_per_cell(self) -> Iterator[Clause]:
        """Say that each cell has exactly one colour. With one variable a cell, that needs no clause."""
        if len(self.__colors) > 1:
            for cell in range(self.puzzle.width * self.puzzle.height):
                yield from exactly_one([self.literal(cell, color) for color in self.__colors])

    def __givens(self) -> Iterator[tuple[int, Clause]]:
        """Yield each given cell, with the clause that says that it has its colour."""
        for cell, given in enumerate("".join(self.puzzle.givens or ())):
            if given == UNKNOWN:
                continue
            if given == BLANK or given in self._inks:
                yield cell, [self.literal(cell, given)]
            else:
                yield cell, []  # no clue uses this colour, so there is no solution

    def _line_clauses(self, line: _Line) -> Iterator[Clause]:
        """Yield the clauses 1 to 4 for a line whose clue fits."""
        blocks = _blocks_of(line)
        inks = {block.color for block in blocks}
        has_color = {color: [self.literal(cell, color) for cell in line.cells] for color in {BLANK, *inks}}

        previous_shift = None
        for block in blocks:
            yield from _shift_clauses(block.start_shift, previous_shift)
            if block.is_blotted:
                yield from _shift_clauses(block.end_shift, block.start_shift)
            yield from _block_clauses(block, line.slack, has_color[block.color])
            previous_shift = block.end_shift
        for left, right in pairwise([None, *blocks, None]):  # None is an end of the line
            yield from _gap_clauses(left, right, line.slack, has_color[BLANK])

        # No cell has an ink that the clue lacks. That is implied, but a solver is slow to find it out.
        for ink in self._inks:
            if blocks and ink not in inks:  # a line without blocks is all blank by (4) already
                for cell in line.cells:
                    yield [-self.literal(cell, ink)]

    def excluding(self, solution: Sequence[str]) -> Clause:
        """Return the clause that forbids this one picture: some cell has another colour."""
        return [-self.literal(cell, color) for cell, color in enumerate("".join(solution))]

    def decode(self, model: Iterable[int]) -> Grid:
        """Return the picture that a model stands for."""
        picture = [BLANK] * (self.puzzle.width * self.puzzle.height)
        last_cell_variable = self.cells[-1]
        for literal in model:
            if 0 < literal <= last_cell_variable:
                cell, color_index = divmod(literal - 1, len(self.__colors))
                picture[cell] = self.__colors[color_index]
        return rows_of("".join(picture), self.puzzle.width)

    def legend(self) -> Iterator[str]:
        """Yield DIMACS comments that give the variable of each cell and ink."""
        puzzle = self.puzzle
        yield f"gridproof: a nonogram, {puzzle.width} wide and {puzzle.height} high"
        yield "each line below reads: cell VARIABLE ROW COLUMN COLOUR"
        for row, column, ink in product(range(1, puzzle.height + 1), range(1, puzzle.width + 1), puzzle.inks):
            yield f"cell {self.cell(row, column, ink)} {row} {column} {ink}"


class _Block:
    """A block with its variables. A position is the index of a cell in the line, from 0.

    A shift is a range of variables, in which `shift[s]` means "the shift is at most s". `end_shift` is given
    only for a blotted block, since any other block's end moves with its start.
    """

    def __init__(self, color: str, start: int, end: int, start_shift: range, end_shift: range | None) -> None:
        self.color = color
        # In the leftmost placement, the block covers the positions in range(start, end).
        self.start = start
        self.end = end
        self.is_blotted = end_shift is not None
        self.start_shift = start_shift
        self.end_shift = start_shift if end_shift is None else end_shift

    def has_started(self, position: int) -> int:
        """Return the literal for "the block starts at this position or earlier"."""
        return _is_at_most(self.start_shift, position - self.start)

    def has_ended(self, position: int) -> int:
        """Return the literal for "the block lies wholly before this position"."""
        return _is_at_most(self.end_shift, position - self.end)


def _blocks_of(line: _Line) -> list[_Block]:
    """Work out the leftmost placement, and share out the line's variables among its blocks.

    The shifts of all the starts come first. Those of the ends of blotted blocks follow.
    """

    def shift(number: int) -> range:
        return line.shift_variables[number * line.slack : (number + 1) * line.slack]

    blocks: list[_Block] = []
    next_end_shift = len(line.clue)
    end = 0
    for number, (length, color) in enumerate(line.clue):
        needs_gap = number > 0 and blocks[-1].color == color
        start = end + 1 if needs_gap else end
        if length == BLOTTED:
            end = start + 1
            blocks.append(_Block(color, start, end, shift(number), shift(next_end_shift)))
            next_end_shift += 1
        else:
            end = start + length
            blocks.append(_Block(color, start, end, shift(number), end_shift=None))
    return blocks


def _is_at_most(shift: range, bound: int) -> int:
    """Return the literal for "shift <= bound". A shift is never negative, and never more than the slack."""
    if bound < 0:
        return _FALSE
    if bound >= len(shift):
        return _TRUE
    return shift[bound]


def _shift_clauses(shift: range, previous_shift: range | None) -> Iterator[Clause]:
    """Say that the variables spell one number (1), which is at least the previous shift (2).

    `previous_shift` is None for the start of a line's first block.
    """
    for s, at_most_s in enumerate(shift):
        if s + 1 < len(shift):
            yield [-at_most_s, shift[s + 1]]  # shift <= s -> shift <= s + 1
        if previous_shift is not None:
            yield [-at_most_s, previous_shift[s]]  # shift <= s -> previous shift <= s


def _block_clauses(block: _Block, slack: int, has_color: list[int]) -> list[Clause]:
    """Say that the cells under the block have its colour (3), for each position that it can reach.

    `has_color[position]` is the literal for "the cell at this position has the block's colour".
    """
    clauses: list[Clause] = []
    for position in range(block.start, block.end + slack):
        # started and not ended -> the cell has the block's colour
        clauses += _simplified(-block.has_started(position), block.has_ended(position), has_color[position])
    return clauses


def _gap_clauses(left: _Block | None, right: _Block | None, slack: int, is_blank: list[int]) -> list[Clause]:
    """Say that the cells between two successive blocks are blank (4). None stands for an end of the line."""
    first = left.end if left else 0
    stop = right.start + slack if right else len(is_blank)
    clauses: list[Clause] = []
    for position in range(first, stop):
        left_has_ended = left.has_ended(position) if left else _TRUE
        right_has_started = right.has_started(position) if right else _FALSE
        # the left block has ended and the right one has not started -> the cell is blank
        clauses += _simplified(-left_has_ended, right_has_started, is_blank[position])
    return clauses


def _simplified(first: int, second: int, cell: int) -> tuple[Clause, ...]:
    """Return the clause [first, second, cell] without its false constants, or no clause if one is true.

    Only `first` and `second` can be constants.
    """
    if first == _TRUE or second == _TRUE:
        return ()
    if first == _FALSE and second == _FALSE:
        return ([cell],)
    if first == _FALSE:
        return ([second, cell],)
    if second == _FALSE:
        return ([first, cell],)
    return ([first, second, cell],)
