"""Reducing a photograph or a drawing to the cells of a nonogram.

In one colour, a threshold (Otsu's, unless one is given) splits the pixels into ink and background, and a cell
is filled if at least half of it is ink. That would lose lines that are thinner than a cell, so in a drawing
on paper those are traced separately. In several colours, the image is sampled a few times in each cell, the
samples are quantised, and a cell takes the colour that most of its samples have.

The image may be huge, so it is never copied whole: each step is applied to one strip of rows at a time.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from gridproof.formats.input.images import flatten_on_white, open_image
from gridproof.formats.nonogram.png import puzzle_from_pixels
from gridproof.kinds.nonogram.authoring.flat_colors import edges, main_colors
from gridproof.kinds.nonogram.authoring.tracing_losses import losses_in_tracing
from gridproof.models.clues import FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.system.watchdog import require_room
from gridproof.utilities.colors import BLACK, WHITE, Color, lightness
from gridproof.utilities.errors import UsageError

_Box = tuple[int, int, int, int]  # left, top, right, bottom
_PixelMap = Callable[[Image.Image], Image.Image]  # it recolours each pixel without regard to the others

_MOST_PIXELS = 120_000_000
_PIXELS_NEEDED_PER_CELL = 32  # each way; a larger image may be decoded at a smaller scale
_PIXELS_IN_A_STRIP = 2**18
_BYTES_PER_STRIP_PIXEL = 20  # with all the copies that are made of a strip
_BYTES_PER_PIXEL = 4  # in one image
_SAMPLES = 4  # across and down, so that a cell has the square of this many
_BYTES_PER_SAMPLE = 48
# An image is a drawing on paper if this share of its light pixels are within this many shades of one grey.
_PAPER_SHARE = 0.85
_PAPER_SHADES = 12
_FAINTEST_STROKE = 0.45  # as a share of the strongest cell beside it, or of a typical stroke if that is more
_NEARLY_BLACK = 48  # a colour whose channels, from 0 to 255, are all below this becomes black


class TracingOptions(NamedTuple):
    """The user's settings for tracing an image."""

    threshold: int | None = None  # the lightest grey that is ink, from 0 to 254
    invert: bool = False  # whether the light parts are the ink
    trim: bool = False  # whether to cut off the empty margins


class _LazyImage(NamedTuple):
    """A box of an image with its pixels recoloured, which is computed only a strip at a time."""

    source: Image.Image
    box: _Box
    pixel_map: _PixelMap

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of the box."""
        left, top, right, bottom = self.box
        return right - left, bottom - top

    def recolor(self, pixel_map: _PixelMap) -> "_LazyImage":
        """Return this image with one more step of recolouring."""
        return self._replace(pixel_map=lambda strip: pixel_map(self.pixel_map(strip)))

    def strips(self) -> Iterator[tuple[int, Image.Image]]:
        """Yield the number of each strip's first row within the box, and the recoloured strip."""
        left, top, right, bottom = self.box
        width, height = self.size
        strip_height = max(1, _PIXELS_IN_A_STRIP // width)
        require_room(_BYTES_PER_STRIP_PIXEL * min(strip_height, height) * width)
        for y in range(top, bottom, strip_height):
            strip = self.source.crop((left, y, right, min(y + strip_height, bottom)))
            yield y - top, self.pixel_map(strip)

    def histogram(self) -> list[int]:
        """Count the pixels of each grey level."""
        histograms = [strip.histogram() for _, strip in self.strips()]
        return [sum(counts) for counts in zip(*histograms, strict=True)]

    def bounding_box(self) -> _Box | None:
        """Return the box around all pixels that are not black, relative to this image's own box.

        Return None if every pixel is black.
        """
        boxes = []
        for y, strip in self.strips():
            if box := strip.getbbox():
                left, top, right, bottom = box
                boxes.append((left, y + top, right, y + bottom))
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def resize(self, mode: str, width: int, height: int) -> Image.Image:
        """Return a real image of this size, by averaging first along each row and then down the columns."""
        _, full_height = self.size
        require_room(_BYTES_PER_PIXEL * width * (full_height + height))
        narrow = Image.new(mode, (width, full_height))
        for y, strip in self.strips():
            narrow.paste(strip.convert(mode).resize((width, strip.height), Image.Resampling.BOX), (0, y))
        return narrow.resize((width, height), Image.Resampling.BOX)


def trace_image(
    data: bytes,
    size: int | tuple[int, int],
    colors: int,
    options: TracingOptions,
    warn: Callable[[str], None] | None = None,
) -> Nonogram:
    """Return a puzzle, not necessarily unique, whose picture is the image in a file's bytes.

    `size` is the grid's width and height in cells; or one number for its longer side, which keeps the image's
    shape. `colors` is the number of inks. The background is the lightest colour, or the darkest if
    `options.invert` is set. `warn` hears of parts of the image that vanish, and of colours that merge.
    """
    if options.threshold is not None and (colors > 1 or not 0 <= options.threshold < 255):
        raise UsageError("a threshold is a grey from 0 to 254, and is for a picture in one colour")
    longer_side = size if isinstance(size, int) else max(size)
    source = open_image(data, _MOST_PIXELS, smallest_needed=_PIXELS_NEEDED_PER_CELL * longer_side)
    image = _LazyImage(source, (0, 0, *source.size), flatten_on_white)
    grey = image.recolor(ImageOps.grayscale)
    if options.invert:
        grey = grey.recolor(ImageOps.invert)
    histogram = grey.histogram()
    threshold = _otsu_threshold(histogram) if options.threshold is None else options.threshold

    if options.trim:
        paper = max(level for level, count in enumerate(histogram) if count)  # the lightest grey present
        content_below = threshold + 1 if colors == 1 else paper - _PAPER_SHADES
        if box := _mask_darker_than(content_below, grey).bounding_box():
            image = image._replace(box=box)
            grey = grey._replace(box=box)
            histogram = grey.histogram()

    width, height = _scale_to_longer_side(image.size, size) if isinstance(size, int) else size
    require_room(_BYTES_PER_SAMPLE * _SAMPLES**2 * width * height)
    if colors > 1:
        cells = _trace_in_colors(image, width, height, colors, options.invert)
    else:
        cells = _trace_in_black(grey, histogram, threshold, width, height)
    if len(set(cells)) == 1:
        raise PuzzleError("the image has only one shade at this size")
    puzzle = puzzle_from_pixels([cells[start : start + width] for start in range(0, len(cells), width)])
    if warn:
        assert puzzle.goal
        samples = np.asarray(image.resize("RGB", _SAMPLES * width, _SAMPLES * height))
        for warning in losses_in_tracing(samples, puzzle.goal, colors):
            warn(warning)
    return puzzle


def bolder_versions(drawing: Nonogram) -> Iterator[Nonogram]:
    """Yield the drawing; then, if it is black, with its diagonal steps joined up, and with thicker lines.

    Thin slanting lines leave a nonogram much in doubt, and that is better mended evenly than cell by cell.
    """
    yield drawing
    if drawing.inks == FILLED:
        ink = np.array([list(row) for row in drawing.goal or ()]) == FILLED
        yield Nonogram.from_picture(_join_diagonal_steps(ink))
        yield Nonogram.from_picture(_thicken(ink))


def _join_diagonal_steps(ink: np.ndarray) -> np.ndarray:
    """Wherever two inked cells touch only at a corner, ink the cell below the upper one."""
    # These are the four cells of every 2x2 square.
    top_left, top_right = ink[:-1, :-1], ink[:-1, 1:]
    bottom_left, bottom_right = ink[1:, :-1], ink[1:, 1:]
    joined = ink.copy()
    joined[1:, :-1] |= top_left & bottom_right & ~top_right  # the bottom left
    joined[1:, 1:] |= top_right & bottom_left & ~top_left  # the bottom right
    return joined


def _thicken(ink: np.ndarray) -> np.ndarray:
    """Spread the ink one cell to the right, and then one cell down."""
    thick = ink.copy()
    thick[:, 1:] |= ink[:, :-1]
    thick[1:] |= thick[:-1].copy()
    return thick


def _scale_to_longer_side(image_size: tuple[int, int], cells: int) -> tuple[int, int]:
    """Return the width and height of a grid of the image's shape, whose longer side has this many cells."""
    width, height = (max(1, round(cells * pixels / max(image_size))) for pixels in image_size)
    return width, height


# In one colour


def _trace_in_black(
    grey: _LazyImage, histogram: list[int], threshold: int, width: int, height: int
) -> list[Color]:
    """Return black or white for each cell, in reading order."""
    ink = _mask_darker_than(threshold + 1, grey)
    is_filled = _ink_coverage(ink, width, height) >= 0.5
    if _is_on_paper(histogram[threshold + 1 :]):  # in a photograph, what is thin is only texture
        is_filled |= _trace_thin_strokes(ink, width, height)
    return [BLACK if filled else WHITE for filled in is_filled.flat]


def _otsu_threshold(histogram: list[int]) -> int:
    """Return the grey level that splits the pixels with the most variance between the dark and the light.

    If n of all N pixels are dark, and their levels add up to s of the total S, that variance is proportional
    to (S n - s N)^2 / (n (N - n)). The level itself counts as dark. An image of one shade gives 0.
    """
    pixels = sum(histogram)
    level_sum = sum(level * count for level, count in enumerate(histogram))
    dark_pixels = 0
    dark_level_sum = 0
    variances = {}
    for level, count in enumerate(histogram):
        dark_pixels += count
        dark_level_sum += level * count
        light_pixels = pixels - dark_pixels
        if dark_pixels > 0 and light_pixels > 0:
            numerator = (level_sum * dark_pixels - dark_level_sum * pixels) ** 2
            variances[level] = numerator / (dark_pixels * light_pixels)
    return max(variances, key=lambda level: variances[level], default=0)


def _mask_darker_than(limit: int, grey: _LazyImage) -> _LazyImage:
    """Return a mask that is white wherever the grey is below `limit`, and black elsewhere."""
    table = [255 if level < limit else 0 for level in range(256)]
    return grey.recolor(lambda strip: strip.point(table))


def _ink_coverage(ink: _LazyImage, width: int, height: int) -> np.ndarray:
    """Divide a mask into a grid of this size, and return the share of each part that is ink."""
    return np.array(np.asarray(ink.resize("F", width, height)) / 255)


def _is_on_paper(light_histogram: list[int]) -> bool:
    """Tell whether nearly all the light pixels have about the same shade."""
    commonest = int(np.argmax(light_histogram))
    near_commonest = light_histogram[max(0, commonest - _PAPER_SHADES) : commonest + _PAPER_SHADES]
    return sum(near_commonest) >= _PAPER_SHARE * sum(light_histogram)


def _trace_thin_strokes(ink: _LazyImage, width: int, height: int) -> np.ndarray:
    """Return a mask of the cells to fill for strokes that are thinner than a cell.

    Where a stroke straddles two cells side by side, it is given to the one that has more of its ink.
    """
    samples = _ink_coverage(ink, _SAMPLES * width, _SAMPLES * height)
    # Erosion leaves only the areas that are thicker than a cell, and dilation adds their edges back.
    solid = Image.fromarray(samples >= 0.5).convert("L").filter(ImageFilter.MinFilter(_SAMPLES + 1))
    is_near_solid = np.asarray(solid.filter(ImageFilter.MaxFilter(2 * _SAMPLES + 1))) > 0
    thin_samples = np.where(is_near_solid, 0, samples)
    strength = thin_samples.reshape(height, _SAMPLES, width, _SAMPLES).mean(axis=(1, 3))  # of each cell

    # A ridge is a cell that is stronger than its two neighbours, across or down. A tie goes to the first.
    neighbourhoods = np.lib.stride_tricks.sliding_window_view(np.pad(strength, 1), (3, 3))
    left, right = neighbourhoods[..., 1, 0], neighbourhoods[..., 1, 2]
    above, below = neighbourhoods[..., 0, 1], neighbourhoods[..., 2, 1]
    is_ridge = (strength > left) & (strength >= right)
    is_ridge |= (strength > above) & (strength >= below)

    # A faint ridge is the fringe of a stronger one, or a speck of dust, which is far below the typical ridge.
    typical = np.median(strength[is_ridge]) if is_ridge.any() else 0
    reference = np.maximum(neighbourhoods.max(axis=(2, 3)), typical)
    return np.asarray(is_ridge & (strength >= _FAINTEST_STROKE * reference))


# In several colours


def _trace_in_colors(image: _LazyImage, width: int, height: int, inks: int, invert: bool) -> list[Color]:
    """Return each cell's colour, in reading order, with white for the background."""
    samples = image.resize("RGB", _SAMPLES * width, _SAMPLES * height)
    cells = _majority_colors(_quantize(samples, inks + 1), width, height)
    used = sorted(set(cells))
    background = min(used, key=lightness) if invert else max(used, key=lightness)

    def color_in_puzzle(color: Color) -> Color:
        if color == background:
            return WHITE
        if max(color) < _NEARLY_BLACK or color == WHITE:  # white ink would be taken for the background
            return BLACK
        return color

    return [color_in_puzzle(color) for color in cells]


def _quantize(samples: Image.Image, colors: int) -> Image.Image:
    """Reduce the samples to so many colours. If a drawing needs them all, spend none on its edges."""
    method = Image.Quantize.MAXCOVERAGE  # median cut would spend its colours on shades of the largest area
    array = np.asarray(samples)
    flat_samples = array[~edges(array)]
    if len(main_colors(flat_samples, fewest_samples=_SAMPLES**2)) < colors:
        return samples.quantize(colors, method, kmeans=4)
    palette = Image.fromarray(flat_samples[np.newaxis]).quantize(colors, method, kmeans=4)
    return samples.quantize(palette=palette, dither=Image.Dither.NONE)


def _majority_colors(quantized: Image.Image, width: int, height: int) -> list[Color]:
    """Return the commonest colour among each cell's samples. An average would give edges a third colour."""
    indices = quantized.tobytes()  # into the palette, one for each sample
    palette = quantized.getpalette() or []
    cells = []
    for y, x in product(range(height), range(width)):
        sample_rows = range(_SAMPLES * y, _SAMPLES * (y + 1))
        starts = [_SAMPLES * (row * width + x) for row in sample_rows]
        samples = b"".join(indices[start : start + _SAMPLES] for start in starts)
        commonest = max(samples, key=samples.count)
        red, green, blue = palette[3 * commonest : 3 * commonest + 3]
        cells.append((red, green, blue))
    return cells
