"""Sudoku, a square to fill with digits. The clues are the given cells, and a dot is a cell to fill."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Self

from gridproof import Kind, Puzzle, PuzzleError
from gridproof.encoders import Encoding

DIGITS = "123456789ABCDEFG"
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}  # a box's height and width, by the side of the square


def cell_name(y: int, x: int) -> str:
    return f"r{y + 1}c{x + 1}"


class Sudoku(Puzzle):
    """Fill in the grid so that each row, each column and each box has every digit once."""

    kind = "sudoku"

    def __init__(self, givens: Sequence[str]) -> None:
        self.givens = tuple(givens)
        self.side = len(givens)
        self.digits = DIGITS[: self.side]
        if isinstance(givens, str) or self.side not in BOXES:
            raise PuzzleError("givens must be a list of 4, 6, 9 or 16 rows")
        if not all(self._is_a_row(row, self.digits + ".") for row in givens):
            raise PuzzleError(f"each row of givens must be {self.side} characters out of {self.digits} and .")

    def _is_a_row(self, row: object, symbols: str) -> bool:
        return isinstance(row, str) and len(row) == self.side and set(row) <= set(symbols)

    def box_of(self, y: int, x: int) -> int:
        """Return the number of a cell's box. The boxes are numbered row by row, from 0."""
        height, width = BOXES[self.side]
        return y // height * height + x // width

    def fault_in(self, answer: Sequence[str]) -> str | None:
        if len(answer) != self.side or not all(self._is_a_row(row, self.digits) for row in answer):
            return f"it is not a square of side {self.side}, filled with {self.digits}"
        seen = set()
        for y, x in product(range(self.side), repeat=2):
            digit = answer[y][x]
            if self.givens[y][x] not in (".", digit):
                return f"it changes the given cell {cell_name(y, x)}"
            for unit, number in ("row", y), ("column", x), ("box", self.box_of(y, x)):
                if (unit, number, digit) in seen:
                    return f"{unit} {number + 1} has {digit} twice"
                seen.add((unit, number, digit))
        return None

    def without(self, names: Collection[str]) -> Self:
        givens = [
            "".join("." if cell_name(y, x) in names else given for x, given in enumerate(row))
            for y, row in enumerate(self.givens)
        ]
        return self.replace(givens=givens)

    def with_all_clues(self, solution: Sequence[str]) -> Self:
        return self.replace(givens=solution)

    def drawing(self) -> list[list[str]]:
        return [["" if given == "." else given for given in row] for row in self.givens]

    def drawing_regions(self) -> list[list[int]]:
        return [[self.box_of(y, x) for x in range(self.side)] for y in range(self.side)]


class SudokuEncoding(Encoding):
    def __init__(self, puzzle: Sudoku) -> None:
        self.puzzle = puzzle
        self.places = list(product(range(puzzle.side), repeat=2))  # the (y, x) of each cell
        choices = [(y, x, digit) for y, x in self.places for digit in puzzle.digits]
        self.cells = self.new_variables(len(choices))
        self.has = dict(zip(choices, self.cells, strict=True))  # has[y, x, digit]: that cell has that digit
        self.choice_of = dict(zip(self.cells, choices, strict=True))

    def rules(self) -> Iterator[list[int]]:
        digits = self.puzzle.digits
        for y, x in self.places:
            yield from exactly_one([self.has[y, x, digit] for digit in digits])  # a cell has one digit
        for number in range(self.puzzle.side):
            row = [(y, x) for y, x in self.places if y == number]
            column = [(y, x) for y, x in self.places if x == number]
            box = [(y, x) for y, x in self.places if self.puzzle.box_of(y, x) == number]
            for unit, digit in product([row, column, box], digits):
                yield from exactly_one([self.has[y, x, digit] for y, x in unit])  # a unit has a digit once

    def clues(self) -> dict[str, list[list[int]]]:
        clues = {}
        for y, x in self.places:
            given = self.puzzle.givens[y][x]
            if given != ".":
                clues[cell_name(y, x)] = [[self.has[y, x, given]]]  # the cell has its given digit
        return clues

    def fact(self, literal: int) -> str:
        y, x, digit = self.choice_of[abs(literal)]
        return f"{cell_name(y, x)} {'=' if literal > 0 else '!='} {digit}"

    def decode(self, model: Iterable[int]) -> list[str]:
        rows = [["."] * self.puzzle.side for _ in range(self.puzzle.side)]
        for literal in model:
            if literal in self.choice_of:  # it is a true variable
                y, x, digit = self.choice_of[literal]
                rows[y][x] = digit
        return ["".join(row) for row in rows]


def exactly_one(variables: list[int]) -> Iterator[list[int]]:
    yield variables  # at least one is true
    for one, other in combinations(variables, 2):
        yield [-one, -other]  # no two are true together


SUDOKU = Kind(Sudoku, sat=SudokuEncoding)
