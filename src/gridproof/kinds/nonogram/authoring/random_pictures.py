"""Random pictures to make puzzles of. They consist of *blobs*, which are rounded patches of ink.

White noise is blurred into a smooth landscape, and its lowest cells are filled. Each ink has a landscape of
its own too, and a filled cell gets the ink whose landscape is highest there. All arithmetic is in whole
numbers, so that a seed gives the same picture on every machine.
"""

import random
from itertools import accumulate
from math import isqrt
from operator import sub

from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of

_MOST_BLURS = 4
_PREFERRED_KEYS = "rbgopcynm"  # for the inks after black: red, blue, green, and so on


def random_blobs(
    rng: random.Random,
    width: int,
    height: int,
    colors: int,
    smoothness: int,
    density: float,
    no_empty_lines: bool = False,
) -> Nonogram:
    """Return a puzzle, not necessarily unique, whose picture has the share `density` of its cells filled.

    `colors` is the number of inks, without the background. At least one cell is filled.
    A `smoothness` of 0 gives plain noise, and a greater one gives larger blobs. With `no_empty_lines`, the
    lowest cell of every row and column is filled too.
    """
    palette = Palette()
    inks = [FILLED]
    for number in range(colors - 1):
        preferred_key = _PREFERRED_KEYS[number] if number < len(_PREFERRED_KEYS) else ""
        inks.append(palette.key(number, preferred_key=preferred_key))

    levels = _smooth_noise(rng, width, height, smoothness)
    ink_smoothness = smoothness if colors > 1 else 0  # a single ink wins anyway, so blurring would be wasted
    ink_levels = [_smooth_noise(rng, width, height, ink_smoothness) for _ in inks]

    lowest_first = sorted(range(len(levels)), key=levels.__getitem__)
    filled_cells = lowest_first[: max(1, round(density * len(levels)))]
    if no_empty_lines:
        rows = [range(y * width, (y + 1) * width) for y in range(height)]
        columns = [range(x, width * height, width) for x in range(width)]
        filled_cells += [min(line, key=levels.__getitem__) for line in rows + columns]
    cells = [BLANK] * len(levels)
    for cell in filled_cells:
        _, cells[cell] = max([(level[cell], ink) for level, ink in zip(ink_levels, inks, strict=True)])
    return Nonogram.from_picture(rows_of("".join(cells), width), colors=palette.colors)


def _smooth_noise(rng: random.Random, width: int, height: int, smoothness: int) -> list[int]:
    """Return a level for each cell: white noise, spread about as far as by `smoothness` narrow box blurs."""
    rows = [[rng.getrandbits(16) for _ in range(width)] for _ in range(height)]
    # A few wide blurs spread the noise as far as many narrow ones, at a cost that does not grow with that.
    blurs = min(smoothness, _MOST_BLURS)
    radius = max(1, isqrt(2 * smoothness // max(1, blurs)))
    for _ in range(2 * blurs):  # each pass blurs the rows and then transposes, so two passes make one blur
        blurred = [_box_blur(row, radius) for row in rows]
        rows = [list(column) for column in zip(*blurred, strict=True)]
    return [level for row in rows for level in row]


def _box_blur(row: list[int], radius: int) -> list[int]:
    """Return, for each position, the sum of the levels within `radius`. The ends are repeated outwards."""
    padded = [row[0]] * radius + row + [row[-1]] * radius
    prefix_sums = list(accumulate(padded, initial=0))
    window = 2 * radius + 1
    return list(map(sub, prefix_sums[window:], prefix_sums))
