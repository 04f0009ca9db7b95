"""Random pictures to make puzzles of."""

import random
from itertools import accumulate
from math import isqrt
from operator import sub

from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram, rows_of

_MOST_BLURS = 4


def blobs(
    rng: random.Random, width: int, height: int, colors: int, smoothness: int, density: float
) -> Nonogram:
    """Blurred noise, of which the highest `density` is filled. Other noise picks the colours."""
    palette = Palette()
    inks = [
        FILLED,
        *(palette.key(number, wish="rbgopcynm"[number : number + 1]) for number in range(colors - 1)),
    ]
    shape = _noise(rng, width, height, smoothness)
    shades = [_noise(rng, width, height, smoothness if colors > 1 else 0) for _ in inks]
    filled = set(sorted(range(len(shape)), key=shape.__getitem__)[: max(1, round(density * len(shape)))])
    cells = (
        max(zip(levels, inks, strict=True))[1] if at in filled else BLANK
        for at, levels in enumerate(zip(*shades, strict=True))
    )
    return Nonogram.from_picture(rows_of("".join(cells), width), colors=palette.colors)


def _noise(rng: random.Random, width: int, height: int, passes: int) -> list[int]:
    """In whole numbers, so that a seed gives the same on every machine."""
    rows = [[rng.getrandbits(16) for _ in range(width)] for _ in range(height)]
    # A few wide blurs spread the noise as far as many narrow ones, at a cost that does not grow with that.
    blurs = min(passes, _MOST_BLURS)
    radius = max(1, isqrt(2 * passes // max(1, blurs)))
    for _ in range(2 * blurs):  # along the rows, and then along the columns
        rows = [list(column) for column in zip(*[_blurred(row, radius) for row in rows], strict=True)]
    return [level for row in rows for level in row]


def _blurred(row: list[int], radius: int) -> list[int]:
    sums = list(accumulate([0, *[row[0]] * radius, *row, *[row[-1]] * radius]))
    return list(map(sub, sums[2 * radius + 1 :], sums))
