"""Puzzles that the benchmarks derive or make up, and their own check of an answer."""

import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from gridproof import Nonogram
from gridproof.models.pictures import COMMON_COLORS


def flipped(puzzle: Nonogram) -> Nonogram:
    """Turn a puzzle upside down."""
    return Nonogram(puzzle.rows[::-1], [clue[::-1] for clue in puzzle.columns])


def transposed(puzzle: Nonogram) -> Nonogram:
    """Exchange a puzzle's rows and columns."""
    return Nonogram(puzzle.columns, puzzle.rows)


def images(puzzle: Nonogram) -> list[Nonogram]:
    """Return the eight mirror images and rotations, the puzzle itself first."""
    puzzles = [puzzle]
    for reflect in flipped, transposed, flipped, transposed, flipped, transposed, flipped:
        puzzles.append(reflect(puzzles[-1]))
    return puzzles


def random_picture(side: int, density: float, seed: int, inks: str = "#") -> Nonogram:
    """Return the puzzle of a square picture whose cells are filled with the probability `density`."""
    rng = random.Random(seed)

    def cell() -> str:
        draw = rng.random()
        return inks[int(draw / density * len(inks))] if draw < density else "."

    rows = ["".join(cell() for _ in range(side)) for _ in range(side)]
    return Nonogram.from_picture(rows, colors={ink: COMMON_COLORS[ink] for ink in inks if ink != "#"})


def dom(n: int) -> Nonogram:
    """Return Jan Wolter's n-Dom, a staircase of n corners. It is unique, and hard to prove so."""
    side = 2 * n + 1
    corner = [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]
    filled = {(2 * step + y, side - 1 - 2 * step - x) for step in range(n) for y, x in corner}
    rows = ["".join("#" if (y, x) in filled else "." for x in range(side)) for y in range(side)]
    return Nonogram.from_picture(rows)


def write_clues(puzzle: Nonogram, path: Path) -> Path:
    """Write the clues alone as a plain .non file, which any solver can read, and return its path."""
    lines = [f"width {puzzle.width}", f"height {puzzle.height}"]
    for heading, clues in ("rows", puzzle.rows), ("columns", puzzle.columns):
        lines += ["", heading]
        lines += [",".join(map(str, clue)) or "0" for clue in clues]
    path.write_text("\n".join(lines) + "\n")
    return path


def solves(grid: Sequence[str], puzzle: Nonogram) -> bool:
    """Tell whether a grid has the puzzle's clues, without gridproof's own checker."""
    lines = [*grid, *zip(*grid, strict=True)]
    clues = [tuple((len(list(run)), key) for key, run in groupby(line) if key != ".") for line in lines]
    return clues == [*puzzle.rows, *puzzle.columns]
