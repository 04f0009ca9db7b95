"""A photograph or a drawing, reduced to the cells of a nonogram."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from gridproof.formats.input.images import flattened, opened
from gridproof.formats.nonogram.png import painted
from gridproof.models.clues import FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.system.watchdog import require_room
from gridproof.utilities.colors import BLACK, WHITE, Color, lightness
from gridproof.utilities.errors import UsageError

_MOST_PIXELS = 120_000_000
_PIXELS_IN_A_STRIP, _BYTES_FOR_A_PIXEL = 2**18, 20  # with all the copies that are made of a strip
_SAMPLES = 4  # each way, in one cell
_BYTES_FOR_A_SAMPLE = 24
_PAPER_SHADES, _PAPER_SHARE = 12, 0.85  # so many of a drawing's light pixels are so close to one shade
_FAINTEST_STROKE = 0.45  # of the strongest beside it


class Tracing(NamedTuple):
    """`threshold` is the lightest grey that is ink, from 0 to 254.

    With `invert`, the light parts are the ink.
    """

    threshold: int | None = None
    invert: bool = False
    trim: bool = False


class _View(NamedTuple):
    """A part of an image in other shades. It is made a strip at a time, since a whole copy may be huge."""

    image: Image.Image
    box: tuple[int, int, int, int]  # left, top, right, bottom
    recolored: Callable[[Image.Image], Image.Image]

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    def then(self, step: Callable[[Image.Image], Image.Image]) -> "_View":
        return self._replace(recolored=lambda strip: step(self.recolored(strip)))

    def strips(self) -> Iterator[tuple[int, Image.Image]]:
        """Yield each strip, after the number of its first row within the box."""
        left, top, right, bottom = self.box
        rows = max(1, _PIXELS_IN_A_STRIP // (right - left))
        require_room(_BYTES_FOR_A_PIXEL * min(rows, bottom - top) * (right - left))
        for y in range(top, bottom, rows):
            yield y - top, self.recolored(self.image.crop((left, y, right, min(y + rows, bottom))))

    def histogram(self) -> list[int]:
        histograms = [strip.histogram() for _, strip in self.strips()]
        return [sum(counts) for counts in zip(*histograms, strict=True)]

    def bounds(self) -> tuple[int, int, int, int] | None:
        """Find the box around all that is not black, within this view's box."""
        boxes = []
        for y, strip in self.strips():
            if box := strip.getbbox():
                boxes.append((box[0], y + box[1], box[2], y + box[3]))
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def resized(self, mode: str, width: int, height: int) -> Image.Image:
        """Average the pixels, first along each row and then down the columns."""
        require_room(4 * width * (self.size[1] + height))
        narrow = Image.new(mode, (width, self.size[1]))
        for y, strip in self.strips():
            narrow.paste(strip.convert(mode).resize((width, strip.height), Image.Resampling.BOX), (0, y))
        return narrow.resize((width, height), Image.Resampling.BOX)


def traced(data: bytes, size: int | tuple[int, int], colors: int, tracing: Tracing) -> Nonogram:
    """One number is the longer side, and keeps the shape. The lightest colour is the background."""
    if tracing.threshold is not None and (colors > 1 or not 0 <= tracing.threshold < 255):
        raise UsageError("a threshold is a grey from 0 to 254, and is for a picture in one colour")
    longest = size if isinstance(size, int) else max(size)
    whole = opened(data, _MOST_PIXELS, smallest_needed=32 * longest)
    image = _View(whole, (0, 0, *whole.size), flattened)
    grey = image.then(ImageOps.grayscale)
    if tracing.invert:
        grey = grey.then(ImageOps.invert)
    levels = grey.histogram()
    threshold = _threshold(levels) if tracing.threshold is None else tracing.threshold
    ink = _darker_than(threshold + 1, grey)
    if tracing.trim:
        paper = max(level for level, count in enumerate(levels) if count)
        if box := (ink if colors == 1 else _darker_than(paper - _PAPER_SHADES, grey)).bounds():
            image, grey, ink = (each._replace(box=box) for each in (image, grey, ink))
            levels = grey.histogram()
    width, height = (
        (max(1, round(size * n / max(image.size))) for n in image.size) if isinstance(size, int) else size
    )
    require_room(_BYTES_FOR_A_SAMPLE * _SAMPLES**2 * width * height)
    if colors > 1:
        pixels = _in_colors(image, width, height, colors, tracing.invert)
    else:
        cells = _coverage(ink, width, height) >= 0.5
        if _is_on_paper(levels[threshold + 1 :]):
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


def _coverage(ink: _View, width: int, height: int) -> np.ndarray:
    return np.array(np.asarray(ink.resized("F", width, height)) / 255)


def _is_on_paper(light_levels: list[int]) -> bool:
    """In a photograph, what is thin is only texture."""
    usual = int(np.argmax(light_levels))
    return sum(light_levels[max(0, usual - _PAPER_SHADES) : usual + _PAPER_SHADES]) >= _PAPER_SHARE * sum(
        light_levels
    )


def _darker_than(limit: int, grey: _View) -> _View:
    """Make a mask that is white wherever the grey is below `limit`."""
    table = [255 if level < limit else 0 for level in range(256)]
    return grey.then(lambda strip: strip.point(table))


def _thin_lines(ink: _View, width: int, height: int) -> np.ndarray:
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


def _in_colors(image: _View, width: int, height: int, colors: int, invert: bool) -> list[Color]:
    # Median cut would spend its colours on shades of the largest area.
    fine = image.resized("RGB", _SAMPLES * width, _SAMPLES * height)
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
