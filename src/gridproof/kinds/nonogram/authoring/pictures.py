"""Pictures to make puzzles of: random blobs, or a photograph or drawing reduced to a few colours."""

import random
from collections import Counter
from itertools import accumulate, product
from math import isqrt
from operator import sub

from PIL import Image, ImageOps

from gridproof.drawing.colors import BLACK, WHITE, Color, lightness
from gridproof.formats.images import flattened, opened
from gridproof.formats.palette import Palette
from gridproof.formats.png import painted
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.validation import PuzzleError

_MOST_PIXELS = 120_000_000
_MOST_BLURS = 4
_SAMPLES = 4  # each way, in one cell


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


def reduced(data: bytes, size: int | tuple[int, int], colors: int) -> Nonogram:
    """One number is the longer side, and keeps the shape. The lightest colour is the background."""
    image = opened(data, _MOST_PIXELS, smallest_needed=8 * (size if isinstance(size, int) else max(size)))
    width, height = (
        (max(1, round(size * n / max(image.size))) for n in image.size) if isinstance(size, int) else size
    )
    flat = flattened(image)
    if colors == 1:
        levels = ImageOps.grayscale(flat).resize((width, height), Image.Resampling.BOX).tobytes()
        threshold = _threshold(Counter(levels))
        pixels = [BLACK if level <= threshold else WHITE for level in levels]
    else:
        # Median cut would spend its colours on shades of the largest area.
        fine = flat.resize((_SAMPLES * width, _SAMPLES * height), Image.Resampling.BOX)
        pixels = _by_majority(fine.quantize(colors + 1, Image.Quantize.MAXCOVERAGE, kmeans=4), width, height)
        lightest = max(sorted(set(pixels)), key=lightness)
        pixels = [WHITE if pixel == lightest else BLACK if max(pixel) < 48 else pixel for pixel in pixels]
    if len(set(pixels)) == 1:
        raise PuzzleError("the image has only one shade at this size")
    return painted([pixels[at : at + width] for at in range(0, len(pixels), width)])


def _by_majority(fine: Image.Image, width: int, height: int) -> list[Color]:
    """An average would give the edge between two colours a third."""
    codes, palette = fine.tobytes(), fine.getpalette() or []
    pixels = []
    for y, x in product(range(height), range(width)):
        starts = (_SAMPLES * (row * width + x) for row in range(_SAMPLES * y, _SAMPLES * (y + 1)))
        samples = b"".join(codes[start : start + _SAMPLES] for start in starts)
        red, green, blue = palette[3 * max(samples, key=samples.count) :][:3]
        pixels.append((red, green, blue))
    return pixels


def _threshold(histogram: Counter[int]) -> int:
    """Otsu's: the level that leaves the most variance between the dark and the light."""
    pixels, light = histogram.total(), sum(level * n for level, n in histogram.items())
    spreads, darker, their_light = {}, 0, 0
    for level in sorted(histogram)[:-1]:
        darker, their_light = darker + histogram[level], their_light + level * histogram[level]
        spreads[level] = (light * darker - their_light * pixels) ** 2 / (darker * (pixels - darker))
    return max(spreads, key=spreads.__getitem__, default=0)
