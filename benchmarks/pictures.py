"""Puzzles that the benchmarks derive or make up, and their own check of an answer."""

import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from gridproof import Nonogram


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


def random_picture(side: int, density: float, seed: int) -> Nonogram:
    rng = random.Random(seed)
    return Nonogram.from_picture(
        "".join(".#"[rng.random() < density] for _ in range(side)) for _ in range(side)
    )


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
