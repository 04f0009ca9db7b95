"""A nonogram as a CP-SAT model: each line must be a word of the automaton of its clue.

This is the `regular` constraint of Pesant, "A Regular Language Membership Constraint for Finite Sequences of
Variables" (CP 2004). It shares nothing with the order encoding in nonogram_sat.py.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Clue, cells_needed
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
            if (last_state := cells_needed(clue)) > len(line):
                self.model.add_bool_or([])
            else:
                self.model.add_automaton(line, 0, [last_state], list(self._transitions(clue)))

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

    def _transitions(self, clue: Clue) -> Iterator[tuple[int, int, int]]:
        """State n has read n cells of the tightest line. Further blanks may come only between blocks."""
        state = 0
        for at, (length, color) in enumerate(clue):
            if at and clue[at - 1].color == color:
                yield state, 0, (state := state + 1)
            yield state, 0, state
            for _ in range(length):
                yield state, self._keys.index(color), (state := state + 1)
        yield state, 0, state
