"""Binairo, a square to fill with 0 and 1. The clues are the given cells, and ? is a cell to fill."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Self

from gridproof import Kind, Puzzle, PuzzleError
from gridproof.encoders import Encoding


def cell_name(y: int, x: int) -> str:
    return f"r{y + 1}c{x + 1}"


class Binairo(Puzzle):
    """Fill in the grid with 0 and 1. Each row and each column has as many of one as of the other, and no
    three alike side by side. No two rows are the same, and no two columns.
    """

    kind = "binairo"

    def __init__(self, givens: Sequence[str]) -> None:
        self.givens = tuple(givens)
        self.side = len(givens)
        if isinstance(givens, str) or self.side not in range(2, 15, 2):
            raise PuzzleError("givens must be a list of rows, an even number of them and at most 14")
        if not all(self._is_a_row(row, "01?") for row in givens):
            raise PuzzleError(f"each row of givens must be {self.side} characters out of 0, 1 and ?")

    def _is_a_row(self, row: object, symbols: str) -> bool:
        return isinstance(row, str) and len(row) == self.side and set(row) <= set(symbols)

    def fault_in(self, answer: Sequence[str]) -> str | None:
        if len(answer) != self.side or not all(self._is_a_row(row, "01") for row in answer):
            return f"it is not a square of side {self.side}, filled with 0 and 1"
        for given, cell in zip("".join(self.givens), "".join(answer), strict=True):
            if given not in ("?", cell):
                return "it changes a given cell"
        columns = ["".join(cells) for cells in zip(*answer, strict=True)]
        for name, lines in ("row", answer), ("column", columns):
            for number, line in enumerate(lines, 1):
                if line.count("0") != line.count("1") or "000" in line or "111" in line:
                    return f"{name} {number} is unbalanced, or has three alike in a row"
            if len(set(lines)) < self.side:
                return f"two {name}s are equal"
        return None

    def without(self, names: Collection[str]) -> Self:
        givens = [
            "".join("?" if cell_name(y, x) in names else given for x, given in enumerate(row))
            for y, row in enumerate(self.givens)
        ]
        return self.replace(givens=givens)

    def with_all_clues(self, solution: Sequence[str]) -> Self:
        return self.replace(givens=solution)

    def drawing(self) -> list[list[str]]:
        return [["" if given == "?" else given for given in row] for row in self.givens]


class BinairoEncoding(Encoding):
    def __init__(self, puzzle: Binairo) -> None:
        self.puzzle = puzzle
        side = puzzle.side
        self.cells = self.new_variables(side**2)  # each is true for a 1
        self.rows = [self.cells[start : start + side] for start in range(0, side**2, side)]
        self.columns = [self.cells[x::side] for x in range(side)]
        # Helpers, which never add to a count: for two parallel lines, a variable for each place along them.
        pairs = [*combinations(self.rows, 2), *combinations(self.columns, 2)]
        self.differences = {pair: self.new_variables(side) for pair in pairs}

    def rules(self) -> Iterator[list[int]]:
        side = self.puzzle.side
        for lines in self.rows, self.columns:
            for line in lines:
                # Neither three cells in a row, nor more than half of a line's cells, are all alike.
                threes = [line[start : start + 3] for start in range(side - 2)]
                for group in [*threes, *combinations(line, side // 2 + 1)]:
                    yield list(group)  # one of them is a 1
                    yield [-cell for cell in group]  # one of them is a 0
            for first, second in combinations(lines, 2):
                differences = self.differences[first, second]
                yield list(differences)  # the two lines differ somewhere
                for differs, a, b in zip(differences, first, second, strict=True):
                    yield [-differs, a, b]  # differs -> a or b
                    yield [-differs, -a, -b]  # differs -> not both

    def clues(self) -> dict[str, list[list[int]]]:
        clues = {}
        for y, x in product(range(self.puzzle.side), repeat=2):
            cell, given = self.rows[y][x], self.puzzle.givens[y][x]
            if given != "?":
                clues[cell_name(y, x)] = [[cell if given == "1" else -cell]]  # the cell is as given
        return clues

    def clauses(self) -> Iterator[list[int]]:
        """Put the clues first, as the certificates of version 1.0 do. A new kind needs no `clauses`."""
        for clauses in self.clues().values():
            yield from clauses
        yield from self.rules()

    def fact(self, literal: int) -> str:
        y, x = divmod(self.cells.index(abs(literal)), self.puzzle.side)
        return f"{cell_name(y, x)} = {1 if literal > 0 else 0}"

    def decode(self, model: Iterable[int]) -> list[str]:
        true = set(model)
        return ["".join("1" if cell in true else "0" for cell in row) for row in self.rows]


BINAIRO = Kind(Binairo, sat=BinairoEncoding)
