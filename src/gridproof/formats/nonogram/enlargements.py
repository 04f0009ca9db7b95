"""Finds signs that a picture has many pixels for each cell.

A band is a run of equal rows, or of equal columns.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import gcd

from gridproof.utilities.colors import WHITE, Color

Pixels = Sequence[Sequence[Color]]
_SMALLEST_RULED_CELL = 5  # in pixels; finer lattices occur in pixel art
_FEWEST_RULED_CELLS = 3
# A picture is coarse if each side is longer than `_COARSE_SIDE` pixels, and its bands are on average thicker
# than `_COARSE_BAND` pixels.
_COARSE_SIDE = 50
_COARSE_BAND = 3
_LARGEST_DRAWN_AREA = 100 * 100  # pixels; hardly any puzzle is larger, and hardly any legible scan smaller
_MOST_EDGES = 0.8  # in a scan, as a share of the edges that its pixels would have if they were shuffled


def has_grid_lines(rows: Pixels) -> bool:
    """Tell whether the picture, without its white rows and columns, is ruled both ways."""
    inked = [row for row in rows if set(row) != {WHITE}]
    columns = [column for column in zip(*inked, strict=True) if set(column) != {WHITE}]
    return _is_ruled(columns) and _is_ruled(list(zip(*columns, strict=True)))


def may_be_enlarged(rows: Pixels) -> bool:
    """Tell whether the picture is scaled by a whole factor, or so much that most of its lines repeat."""
    heights = [size for _, size in _bands(rows)]
    widths = [size for _, size in _bands(list(zip(*rows, strict=True)))]
    is_coarse = all(sum(sizes) > max(_COARSE_SIDE, _COARSE_BAND * len(sizes)) for sizes in (heights, widths))
    has_whole_factor = gcd(*heights, *widths) > 1 and len(heights) > 1 and len(widths) > 1
    return is_coarse or has_whole_factor


def may_be_a_scan(rows: Pixels) -> bool:
    """Tell whether the picture is very large, and its dark pixels form strokes and areas, unlike random ones.

    Tilt, perspective and noise leave no two lines of a scan equal, so it has no bands to go by.
    """
    area = len(rows) * len(rows[0])
    if area <= _LARGEST_DRAWN_AREA:
        return False
    lightness = {color: sum(color) for color in set().union(*rows)}
    middle = (min(lightness.values()) + max(lightness.values())) / 2
    dark = [bytes(lightness[color] < middle for color in row) for row in rows]
    lines = dark + list(map(bytes, zip(*dark, strict=True)))
    edges = sum(line.count(b"\0\1") + line.count(b"\1\0") for line in lines)
    dark_share = sum(map(sum, dark)) / area
    pairs_of_neighbours = 2 * area - len(lines)
    return edges < _MOST_EDGES * pairs_of_neighbours * 2 * dark_share * (1 - dark_share)


def _is_ruled(lines: Pixels) -> bool:
    """Tell whether there are three or more bands of about one width, and enough rules to separate them.

    A rule is a band that is less than half as wide and has no white pixel. The order is not checked.
    """
    bands = _bands(lines)
    widths = Counter(size for _, size in bands if size >= _SMALLEST_RULED_CELL)
    if not widths:
        return False
    [(cell_width, _)] = widths.most_common(1)
    cells = sum(widths[cell_width + error] for error in (-1, 0, 1))
    rules = sum(2 * size < cell_width and WHITE not in line for line, size in bands)
    return cells >= _FEWEST_RULED_CELLS and rules >= cells - 1


def _bands(lines: Pixels) -> list[tuple[Sequence[Color], int]]:
    """Return the line and the thickness of each band."""
    return [(line, len(list(run))) for line, run in groupby(lines)]
