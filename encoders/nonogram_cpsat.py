"""A nonogram as a CP-SAT model: each line must be a word of the automaton of its clue.

This is the `regular` constraint of Pesant, "A Regular Language Membership Constraint for Finite Sequences of
Variables" (CP 2004). It shares nothing with the order encoding in nonogram_sat.py.
"""

from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Clue, cells_needed
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

    from gridproof.encoders.cpsat import Values


class NonogramModel(CpSatEncoding):
    """`model` has exactly one solution for each solution of the puzzle."""

    def __init__(self, puzzle: Nonogram) -> None:
        super().__init__()
        self.puzzle, self._keys, width = puzzle, BLANK + puzzle.inks, puzzle.width
        # A cell's value is the place of its colour in the keys.
        self.cells = [
            self.model.new_int_var(0, len(self._keys) - 1, f"cell_{at // width + 1}_{at % width + 1}")
            for at in range(width * puzzle.height)
        ]
        self._literals: dict[tuple[int, str], IntVar] = {}
        for cell, given in zip(self.cells, "".join(puzzle.givens or ()), strict=False):
            if given != UNKNOWN:
                self.model.add(cell == self._keys.find(given))
        rows = [self.cells[at : at + width] for at in range(0, len(self.cells), width)]
        columns = [self.cells[x::width] for x in range(width)]
        for clue, line in zip(puzzle.rows + puzzle.columns, rows + columns, strict=True):
            if cells_needed(clue) > len(line):
                self.model.add_bool_or([])
            elif clue != MISSING:
                self.model.add_automaton(line, 0, *self._automaton(clue))

    def cell(self, row: int, column: int, color: str = FILLED) -> "IntVar":
        """The Boolean for "this cell has this colour". Rows and columns count from 1; "." is blank."""
        place = self.puzzle.place_of(row, column, color)
        if (place, color) not in self._literals:
            has_it = self._literals[place, color] = self.model.new_bool_var(f"is_{row}_{column}_{color}")
            self.model.add(self.cells[place] == self._keys.index(color)).only_enforce_if(has_it)
            self.model.add(self.cells[place] != self._keys.index(color)).only_enforce_if(~has_it)
        return self._literals[place, color]

    def decode(self, solver: "Values") -> Grid:
        return rows_of("".join([self._keys[solver.value(cell)] for cell in self.cells]), self.puzzle.width)

    def _automaton(self, clue: Clue) -> tuple[list[int], list[tuple[int, int, int]]]:
        """The final states and the transitions. Each cell of a block has a state, and so has each gap."""
        transitions, last_cell, gap = [(0, 0, 0)], 0, 0
        for at, (length, color) in enumerate(clue):
            ink = self._keys.index(color)
            if at and clue[at - 1].color != color:
                transitions.append((last_cell, ink, gap + 1))
            last_cell = gap + (length or 1)
            transitions += [(state, ink, state + 1) for state in range(gap, last_cell)]
            if length == BLOTTED:
                transitions.append((last_cell, ink, last_cell))
            gap = last_cell + 1
            transitions += [(last_cell, 0, gap), (gap, 0, gap)]
        return sorted({last_cell, gap}), transitions
