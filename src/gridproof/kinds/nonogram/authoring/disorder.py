"""How little a picture looks like a drawing: the length of a code that predicts each cell from others.

It is the idea of JBIG's context modelling, with the estimator of Krichevsky and Trofimov.
"""

from collections import Counter
from collections.abc import Iterator
from math import lgamma

from gridproof.models.nonogram import transposed
from gridproof.models.puzzle import Grid


def disorder(picture: Grid) -> float:
    return _code_length(Counter(_by_mirror_images(picture))) + _code_length(
        Counter(_by_surroundings(transposed(picture)))
    )


def _by_mirror_images(picture: Grid) -> Iterator[tuple[str, str]]:
    """Each cell, after its context: the four nearest of the cells before it, and its mirror images."""
    rows, width, height = _framed(picture), len(picture[0]), len(picture)
    for y, row in enumerate(picture):
        for x, cell in enumerate(row):
            across = row[-1 - x] if 2 * x >= width else " "
            above = picture[-1 - y][x] if 2 * y >= height else " "
            yield rows[y + 1][x + 1 : x + 4] + rows[y + 2][x + 1] + across + above, cell


def _by_surroundings(picture: Grid) -> Iterator[tuple[str, str]]:
    """Each cell, after its context: the six nearest of the cells before it."""
    rows = _framed(picture)
    for y, row in enumerate(picture):
        for x, cell in enumerate(row):
            yield rows[y][x + 2] + rows[y + 1][x + 1 : x + 4] + rows[y + 2][x : x + 2], cell


def _framed(picture: Grid) -> list[str]:
    """With a margin of two cells above and on either side."""
    return [f"  {row}  " for row in (*[" " * len(picture[0])] * 2, *picture)]


def _code_length(seen: Counter[tuple[str, str]]) -> float:
    contexts: Counter[str] = Counter()
    for (context, _), times in seen.items():
        contexts[context] += times
    return sum(lgamma(times + 1) for times in contexts.values()) - sum(
        lgamma(times + 0.5) - lgamma(0.5) for times in seen.values()
    )
