"""Puzzles that the benchmarks derive or make up, and their own check of an answer."""

import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from gridproof import Nonogram
from gridproof.models.pictures import COMMON_COLORS


def flipped(puzzle: Nonogram) -> Nonogram:
    return Nonogram(puzzle.rows[::-1], [clue[::-1] for clue in puzzle.columns])


def transposed(puzzle: Nonogram) -> Nonogram:
    return Nonogram(puzzle.columns, puzzle.rows)


def images(puzzle: Nonogram) -> list[Nonogram]:
    """The eight mirror images and rotations, the puzzle itself first."""
    found = [puzzle]
    for step in range(7):
        found.append(transposed(found[-1]) if step % 2 else flipped(found[-1]))
    return found


def random_picture(side: int, density: float, seed: int, inks: str = "#") -> Nonogram:
    rng = random.Random(seed)

    def cell() -> str:
        draw = rng.random()
        return inks[int(draw / density * len(inks))] if draw < density else "."

    rows = ["".join(cell() for _ in range(side)) for _ in range(side)]
    return Nonogram.from_picture(rows, colors={ink: COMMON_COLORS[ink] for ink in inks if ink != "#"})


def dom(n: int) -> Nonogram:
    """Jan Wolter's n-Dom family: unique, and hard to prove so."""
    side, corner = 2 * n + 1, [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]
    cells = {(2 * i + y, side - 1 - 2 * i - x) for i in range(n) for y, x in corner}
    return Nonogram.from_picture("".join(".#"[(y, x) in cells] for x in range(side)) for y in range(side))


def saved(puzzle: Nonogram, path: Path) -> Path:
    rows, columns = (
        "\n".join(",".join(map(str, clue)) or "0" for clue in side) for side in (puzzle.rows, puzzle.columns)
    )
    path.write_text(f"width {puzzle.width}\nheight {puzzle.height}\n\nrows\n{rows}\n\ncolumns\n{columns}\n")
    return path


def solves(grid: Sequence[str], puzzle: Nonogram) -> bool:
    lines = [*grid, *zip(*grid, strict=True)]
    shown = [tuple((len(list(run)), key) for key, run in groupby(line) if key != ".") for line in lines]
    return shown == [*puzzle.rows, *puzzle.columns]
