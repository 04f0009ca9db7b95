"""A photograph or a drawing, reduced to the cells of a nonogram."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from gridproof.drawing.colors import BLACK, WHITE, Color, lightness
from gridproof.formats.images import flattened, opened
from gridproof.formats.png import painted
from gridproof.models.clues import FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_MOST_PIXELS = 120_000_000
_SAMPLES = 4  # each way, in one cell
_PAPER_SHADES, _PAPER_SHARE = 12, 0.85  # so many of a drawing's light pixels are so close to one shade
_FAINTEST_STROKE = 0.45  # of the strongest beside it


class Tracing(NamedTuple):
    """`threshold` is the lightest grey that is ink, from 0 to 254.

    With `invert`, the light parts are the ink.
    """

    threshold: int | None = None
    invert: bool = False
    trim: bool = False


def traced(data: bytes, size: int | tuple[int, int], colors: int, tracing: Tracing) -> Nonogram:
    """One number is the longer side, and keeps the shape. The lightest colour is the background."""
    if tracing.threshold is not None and (colors > 1 or not 0 <= tracing.threshold < 255):
        raise ValueError("a threshold is a grey from 0 to 254, and is for a picture in one colour")
    longest = size if isinstance(size, int) else max(size)
    image = flattened(opened(data, _MOST_PIXELS, smallest_needed=32 * longest))
    grey = ImageOps.invert(image.convert("L")) if tracing.invert else image.convert("L")
    threshold = _threshold(grey.histogram()) if tracing.threshold is None else tracing.threshold
    ink = grey.point(lambda level: 255 * (level <= threshold))
    if tracing.trim and (box := (ink if colors == 1 else _unlike_paper(grey)).getbbox()):
        image, grey, ink = (each.crop(box) for each in (image, grey, ink))
    width, height = (
        (max(1, round(size * n / max(image.size))) for n in image.size) if isinstance(size, int) else size
    )
    if colors > 1:
        pixels = _in_colors(image, width, height, colors, tracing.invert)
    else:
        cells = _coverage(ink, width, height) >= 0.5
        if _is_on_paper(grey.histogram()[threshold + 1 :]):
            cells |= _thin_lines(ink, width, height)
        pixels = [BLACK if is_ink else WHITE for is_ink in cells.flat]
    if len(set(pixels)) == 1:
        raise PuzzleError("the image has only one shade at this size")
    return painted([pixels[at : at + width] for at in range(0, len(pixels), width)])


def ever_bolder(drawing: Nonogram) -> Iterator[Nonogram]:
    """Itself; then with its diagonal steps joined up; then with every line twice as thick.

    Thin slanting lines leave a nonogram much in doubt, and that is better mended evenly than cell by cell.
    """
    yield drawing
    if drawing.inks == FILLED:
        ink = np.array([list(row) for row in drawing.goal or ()]) == FILLED
        joined, thick = ink.copy(), ink.copy()
        joined[1:, :-1] |= ink[:-1, :-1] & ink[1:, 1:] & ~ink[:-1, 1:]
        joined[1:, 1:] |= ink[:-1, 1:] & ink[1:, :-1] & ~ink[:-1, :-1]
        yield Nonogram.from_picture(joined)
        thick[:, 1:] |= ink[:, :-1]
        thick[1:] |= thick[:-1].copy()
        yield Nonogram.from_picture(thick)


def _coverage(ink: Image.Image, width: int, height: int) -> np.ndarray:
    return np.array(np.asarray(ink.convert("F").resize((width, height), Image.Resampling.BOX)) / 255)


def _is_on_paper(light_levels: list[int]) -> bool:
    """In a photograph, what is thin is only texture."""
    usual = int(np.argmax(light_levels))
    return sum(light_levels[max(0, usual - _PAPER_SHADES) : usual + _PAPER_SHADES]) >= _PAPER_SHARE * sum(
        light_levels
    )


def _unlike_paper(grey: Image.Image) -> Image.Image:
    paper = int(np.asarray(grey).max())
    return grey.point(lambda level: 255 * (level < paper - _PAPER_SHADES))


def _thin_lines(ink: Image.Image, width: int, height: int) -> np.ndarray:
    """A stroke that is thinner than a cell gets, all along its way, the cell that holds most of it."""
    fine = _coverage(ink, _SAMPLES * width, _SAMPLES * height)
    solid = Image.fromarray(fine >= 0.5).convert("L").filter(ImageFilter.MinFilter(_SAMPLES + 1))
    near_solid = np.asarray(solid.filter(ImageFilter.MaxFilter(2 * _SAMPLES + 1))) > 0
    strokes = np.where(near_solid, 0, fine).reshape(height, _SAMPLES, width, _SAMPLES).mean(axis=(1, 3))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(strokes, 1), (3, 3))
    is_ridge = (strokes > around[..., 1, 0]) & (strokes >= around[..., 1, 2])
    is_ridge |= (strokes > around[..., 0, 1]) & (strokes >= around[..., 2, 1])
    usual = np.median(strokes[is_ridge]) if is_ridge.any() else 0  # a speck of dust is far below it
    return np.asarray(is_ridge & (strokes >= _FAINTEST_STROKE * np.maximum(around.max(axis=(2, 3)), usual)))


def _in_colors(image: Image.Image, width: int, height: int, colors: int, invert: bool) -> list[Color]:
    # Median cut would spend its colours on shades of the largest area.
    fine = image.resize((_SAMPLES * width, _SAMPLES * height), Image.Resampling.BOX)
    pixels = _by_majority(fine.quantize(colors + 1, Image.Quantize.MAXCOVERAGE, kmeans=4), width, height)
    ground = (min if invert else max)(sorted(set(pixels)), key=lightness)
    return [
        WHITE if pixel == ground else BLACK if max(pixel) < 48 or pixel == WHITE else pixel
        for pixel in pixels
    ]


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


def _threshold(histogram: list[int]) -> int:
    """Otsu's: the level that leaves the most variance between the dark and the light."""
    pixels, light = sum(histogram), sum(level * n for level, n in enumerate(histogram))
    spreads, darker, their_light = {}, 0, 0
    for level, n in enumerate(histogram):
        darker, their_light = darker + n, their_light + level * n
        if 0 < darker < pixels:
            spreads[level] = (light * darker - their_light * pixels) ** 2 / (darker * (pixels - darker))
    return max(spreads, key=spreads.__getitem__, default=0)
