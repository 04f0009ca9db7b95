"""Binairo: fill a square with 0 and 1. Each line has as many of one as of the other, no three alike in a row,
and differs from every line parallel to it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from gridproof import Kind, Puzzle, PuzzleError
from gridproof.encoders import Encoding


class Binairo(Puzzle):
    kind = "binairo"

    def __init__(self, givens: Sequence[str]) -> None:
        self.givens, self.side = tuple(givens), len(givens)
        if isinstance(givens, str) or self.side not in range(2, 15, 2):
            raise PuzzleError("givens must be a list of rows, an even number of them and at most 14")
        if not all(isinstance(row, str) and len(row) == self.side and not row.strip("01?") for row in givens):
            raise PuzzleError(f"each row of givens must be {self.side} characters out of 0, 1 and ?")

    def fault_in(self, answer: Sequence[str]) -> str | None:
        if len(answer) != self.side or any(len(row) != self.side or row.strip("01") for row in answer):
            return f"it is not a square of side {self.side}, filled with 0 and 1"
        if any(
            given not in ("?", cell)
            for given, cell in zip("".join(self.givens), "".join(answer), strict=True)
        ):
            return "it changes a given cell"
        for name, lines in (
            ("row", answer),
            ("column", ["".join(cells) for cells in zip(*answer, strict=True)]),
        ):
            for number, line in enumerate(lines, 1):
                if 2 * line.count("1") != self.side or "000" in line or "111" in line:
                    return f"{name} {number} is unbalanced, or has three alike in a row"
            if len(set(lines)) < self.side:
                return f"two {name}s are equal"
        return None


class BinairoEncoding(Encoding):
    def __init__(self, puzzle: Binairo) -> None:
        self.puzzle = puzzle
        self.cells = self.new_variables(puzzle.side**2)  # each is true for a 1

    def clauses(self) -> Iterator[list[int]]:
        side, cells = self.puzzle.side, self.cells
        for cell, given in zip(cells, "".join(self.puzzle.givens), strict=True):
            if given != "?":
                yield [cell if given == "1" else -cell]
        for lines in (
            [cells[at : at + side] for at in range(0, side**2, side)],
            [cells[x::side] for x in range(side)],
        ):
            for line in lines:
                threes = [line[at : at + 3] for at in range(side - 2)]
                for never_alike in [*threes, *combinations(line, side // 2 + 1)]:
                    yield list(never_alike)
                    yield [-cell for cell in never_alike]
            for one, other in combinations(lines, 2):
                yield list(differs := self.new_variables(side))  # helpers, which never add to a count
                for helper, a, b in zip(differs, one, other, strict=True):
                    yield from ([-helper, a, b], [-helper, -a, -b])

    def decode(self, model: Iterable[int]) -> list[str]:
        true, side = set(model), self.puzzle.side
        digits = "".join("1" if cell in true else "0" for cell in self.cells)
        return [digits[at : at + side] for at in range(0, side**2, side)]


BINAIRO = Kind(Binairo, sat=BinairoEncoding)
