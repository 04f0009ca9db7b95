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
    def clues(lines: Sequence[str]) -> Clues:
        return [[int(word) for word in re.findall(r"\d+", line) if int(word)] for line in lines]

    def section(heading: str, size: str) -> Clues:
        lines = [line.strip() for line in text.splitlines()]
        first, length = lines.index(heading) + 1, int(re.findall(rf"^{size} +(\d+)", text, re.MULTILINE)[0])
        return clues(lines[first : first + length])

    if not text.startswith("$"):
        yield section("rows", "height"), section("columns", "width")
    for question in text.split("$")[1:] if text.startswith("$") else ():
        lines = clues(question.splitlines()[1:51])
        yield lines[25:], lines[:25]


class Formula:
    """Variable y * width + x + 1 is a cell, and the others say that a block starts at or before a place."""

    def __init__(self, rows: Clues, columns: Clues) -> None:
        width, self.cells = len(columns), len(columns) * len(rows)
        self._true = self.cells + 1
        self._fresh, self.clauses = itertools.count(self._true + 1), [[self._true]]
        for y, clue in enumerate(rows):
            self._add_line(clue, range(y * width + 1, (y + 1) * width + 1))
        for x, clue in enumerate(columns):
            self._add_line(clue, range(x + 1, self.cells + 1, width))

    def _add_line(self, clue: list[int], cells: range) -> None:
        true, slack = self._true, len(cells) - sum(clue) - len(clue) + 1

        def add(*literals: int) -> None:
            if true not in literals:
                self.clauses.append([literal for literal in literals if literal != -true] or [-true])

        if clue and slack < 0:
            return add()
        first = [sum(clue[:j]) + j for j in range(len(clue))]
        order = [[next(self._fresh) for _ in range(slack)] for _ in clue]

        def by(j: int, place: int) -> int:
            return (
                -true
                if place < first[j]
                else true
                if place >= first[j] + slack
                else order[j][place - first[j]]
            )

        for j, length in enumerate(clue):
            for shift in range(slack):
                if shift + 1 < slack:
                    add(-order[j][shift], order[j][shift + 1])
                if j:
                    add(-order[j][shift], order[j - 1][shift])
            for place in range(first[j], first[j] + slack + length):
                add(-by(j, place), by(j, place - length), cells[place])
        for j in range(len(clue) + 1):  # the gap before block j
            for place, cell in enumerate(cells):
                add(
                    -by(j - 1, place - clue[j - 1]) if j else -true,
                    by(j, place) if j < len(clue) else -true,
                    -cell,
                )


def solutions(puzzle: Puzzle, most: int) -> int:
    formula, found = Formula(*puzzle), 0
    with Solver(name="glucose42", bootstrap_with=formula.clauses) as solver:
        while found < most and solver.solve():
            found += 1
            solver.add_clause([-literal for literal in solver.get_model()[: formula.cells]])
    return found


def main(command: str, *paths: str) -> None:
    for path in paths:
        with open(path, encoding="latin-1") as file:
            for puzzle in puzzles_in(file.read()):
                print(VERDICTS[command][solutions(puzzle, len(VERDICTS[command]) - 1)])


if __name__ == "__main__":
    main(*sys.argv[1:])
