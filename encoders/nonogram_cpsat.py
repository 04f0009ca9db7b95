"""A nonogram as a CP-SAT model, in which each line must be accepted by the automaton of its clue.

There is one integer variable for each cell. Its value is 0 for blank, and 1, 2, ... for the other colours,
which are called inks.

A clue is a regular expression over those values: the clue "2 1" is `0* 1 1 0+ 1 0*`. Its automaton reads a
line cell by cell. It has a state for each cell of a block, and one for each gap:

    state       0 --1--> 1 --1--> 2 --0--> 3 --1--> 4 --0--> 5
    meaning     gap      first block       gap      second   gap

Each gap loops on 0, and the states 4 and 5 accept. CP-SAT has a constraint for "these variables spell a word
that this automaton accepts". It is the `regular` constraint of Pesant, "A Regular Language Membership
Constraint for Finite Sequences of Variables" (CP 2004).

This model shares nothing with the order encoding in nonogram_sat.py, so each is a check on the other.
"""

from typing import TYPE_CHECKING, NamedTuple

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Clue, cells_needed
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values

_BLANK_VALUE = 0
_START_STATE = 0  # the gap before the first block


class Automaton(NamedTuple):
    """A finite automaton that starts in `_START_STATE`."""

    accepting_states: list[int]
    transitions: list[tuple[int, int, int]]  # each is (state, value of the next cell, next state)


class NonogramModel(CpSatEncoding):
    """`model` is a CpModel that has exactly one solution for each solution of the puzzle."""

    def __init__(self, puzzle: Nonogram) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.__colors = BLANK + puzzle.inks  # a cell's value is an index into these
        self.cells = [
            self.model.new_int_var(0, len(self.__colors) - 1, f"cell_{row}_{column}")
            for row in range(1, puzzle.height + 1)
            for column in range(1, puzzle.width + 1)
        ]
        # The Booleans that the method `cell` has made so far, by index into `cells` and by colour.
        self.__has_color: dict[tuple[int, str], IntVar] = {}
        self.__add_givens()
        self.__add_clues()

    def cell(self, row: int, column: int, color: str = FILLED) -> "IntVar":
        """Return the Boolean for "this cell has this colour". Rows and columns count from 1; "." is blank."""
        place = self.puzzle.place_of(row, column, color)
        if (place, color) not in self.__has_color:
            value = self.__colors.index(color)
            has_color = self.model.new_bool_var(f"is_{row}_{column}_{color}")
            # has_color <-> cell = value
            self.model.add(self.cells[place] == value).only_enforce_if(has_color)
            self.model.add(self.cells[place] != value).only_enforce_if(~has_color)
            self.__has_color[place, color] = has_color
        return self.__has_color[place, color]

    def decode(self, solver: "Values") -> Grid:
        """Return the picture that the solver holds."""
        colors = [self.__colors[solver.value(cell)] for cell in self.cells]
        return rows_of("".join(colors), self.puzzle.width)

    def __add_givens(self) -> None:
        """Say that each given cell has its colour."""
        for place, given in enumerate("".join(self.puzzle.givens or ())):
            if given != UNKNOWN:
                # For a colour that no clue uses, `find` gives -1, which rightly leaves no solution.
                self.model.add(self.cells[place] == self.__colors.find(given))

    def __add_clues(self) -> None:
        """Say that each line that has a clue is accepted by the clue's automaton."""
        puzzle, width = self.puzzle, self.puzzle.width
        rows = [self.cells[y * width : (y + 1) * width] for y in range(puzzle.height)]
        columns = [self.cells[x::width] for x in range(width)]
        for clue, line in zip(puzzle.rows + puzzle.columns, rows + columns, strict=True):
            if cells_needed(clue) > len(line):
                self.model.add_bool_or([])  # the clue does not fit, so there is no solution
            elif clue != MISSING:  # a line without a clue may hold anything
                accepting_states, transitions = self._automaton(clue)
                self.model.add_automaton(line, _START_STATE, accepting_states, transitions)

    def _automaton(self, clue: Clue) -> Automaton:
        """Build the automaton that accepts exactly the lines that show the clue."""
        gap = _START_STATE  # the state of the latest gap
        block_end = _START_STATE  # the state after the last cell of the latest block
        transitions = [(gap, _BLANK_VALUE, gap)]
        for number, (length, color) in enumerate(clue):
            ink = self.__colors.index(color)
            if number > 0 and clue[number - 1].color != color:
                transitions.append((block_end, ink, gap + 1))  # a block of another colour may skip the gap
            block_end = gap + (length or 1)  # BLOTTED is 0: a block of unknown length has at least one cell
            for state in range(gap, block_end):
                transitions.append((state, ink, state + 1))  # read one cell of the block
            if length == BLOTTED:
                transitions.append((block_end, ink, block_end))  # the block may go on
            gap = block_end + 1
            transitions.append((block_end, _BLANK_VALUE, gap))  # a blank ends the block
            transitions.append((gap, _BLANK_VALUE, gap))  # the gap may go on
        return Automaton(sorted({block_end, gap}), transitions)
