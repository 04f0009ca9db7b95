"""The yardstick for speed: an order encoding handed to Glucose 4.2, with no other reasoning.

`yardstick.py solve|check FILE...` prints a verdict a line, for plain `.non` files and 25x25 tournament files.
It shares no code with gridproof, so its verdicts are also a check on gridproof's.
"""

import itertools
import re
import sys
from collections.abc import Iterator, Sequence

from pysat.solvers import Solver

Clues = list[list[int]]
Puzzle = tuple[Clues, Clues]  # the rows and the columns

VERDICTS = {"solve": ("none", "solved"), "check": ("none", "unique", "multiple")}  # by the solutions found


def puzzles_in(text: str) -> Iterator[Puzzle]:
    """Read a .non file, or a tournament file, in which a line with $ precedes 25 columns and 25 rows."""

    def clues(lines: Sequence[str]) -> Clues:
        return [[int(word) for word in re.findall(r"\d+", line) if int(word)] for line in lines]

    def section(heading: str, size_keyword: str) -> Clues:
        lines = [line.strip() for line in text.splitlines()]
        first = lines.index(heading) + 1
        length = int(re.findall(rf"^{size_keyword} +(\d+)", text, re.MULTILINE)[0])
        return clues(lines[first : first + length])

    if text.startswith("$"):
        for question in text.split("$")[1:]:
            lines = clues(question.splitlines()[1:51])
            yield lines[25:], lines[:25]
    else:
        yield section("rows", "height"), section("columns", "width")


class Formula:
    """The clauses of a puzzle.

    Variable y * width + x + 1 is a cell, the next after the cells is always true, and the others say that a
    block starts at or before a place.
    """

    def __init__(self, rows: Clues, columns: Clues) -> None:
        width = len(columns)
        self.cells = width * len(rows)
        self._true = self.cells + 1
        self._new_variables = itertools.count(self._true + 1)
        self.clauses = [[self._true]]
        for y, clue in enumerate(rows):
            self._add_line(clue, range(y * width + 1, (y + 1) * width + 1))
        for x, clue in enumerate(columns):
            self._add_line(clue, range(x + 1, self.cells + 1, width))

    def _add_line(self, clue: list[int], cells: range) -> None:
        true = self._true
        false = -true
        slack = len(cells) - sum(clue) - len(clue) + 1  # how far each block can shift

        def add(*literals: int) -> None:
            """Add a clause without its constants, unless one of them satisfies it."""
            if true not in literals:
                self.clauses.append([literal for literal in literals if literal != false] or [false])

        if clue and slack < 0:
            add(false)
            return
        earliest = [sum(clue[:block]) + block for block in range(len(clue))]
        shift_at_most = [[next(self._new_variables) for _ in range(slack)] for _ in clue]

        def starts_by(block: int, place: int) -> int:
            """Return the literal for: the block starts at or before this place."""
            if place < earliest[block]:
                return false
            if place >= earliest[block] + slack:
                return true
            return shift_at_most[block][place - earliest[block]]

        for block, length in enumerate(clue):
            for shift in range(slack):
                if shift + 1 < slack:  # shifted by at most s -> shifted by at most s + 1
                    add(-shift_at_most[block][shift], shift_at_most[block][shift + 1])
                if block > 0:  # the block before is shifted no further than this one
                    add(-shift_at_most[block][shift], shift_at_most[block - 1][shift])
            for place in range(earliest[block], earliest[block] + slack + length):
                # The block has started and not ended -> the cell is filled.
                add(-starts_by(block, place), starts_by(block, place - length), cells[place])
        for block in range(len(clue) + 1):
            for place, cell in enumerate(cells):
                # The block before has ended and this one has not started -> the cell is blank.
                previous_has_ended = starts_by(block - 1, place - clue[block - 1]) if block > 0 else true
                has_started = starts_by(block, place) if block < len(clue) else false
                add(-previous_has_ended, has_started, -cell)


def count_solutions(puzzle: Puzzle, most: int) -> int:
    """Count a puzzle's solutions up to `most`, by blocking each one that is found."""
    formula = Formula(*puzzle)
    count = 0
    with Solver(name="glucose42", bootstrap_with=formula.clauses) as solver:
        while count < most and solver.solve():
            count += 1
            solver.add_clause([-literal for literal in solver.get_model()[: formula.cells]])
    return count


def main(command: str, *paths: str) -> None:
    verdicts = VERDICTS[command]
    for path in paths:
        with open(path, encoding="latin-1") as file:
            for puzzle in puzzles_in(file.read()):
                print(verdicts[count_solutions(puzzle, most=len(verdicts) - 1)])


if __name__ == "__main__":
    main(*sys.argv[1:])
