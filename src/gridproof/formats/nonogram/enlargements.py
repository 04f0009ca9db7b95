"""Signs that a picture has many pixels for each cell."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import gcd

from gridproof.utilities.colors import WHITE, Color

Pixels = Sequence[Sequence[Color]]
_SMALLEST_RULED_CELL = 5  # in pixels; finer lattices occur in pixel art


def has_grid_lines(rows: Pixels) -> bool:
    inked = [row for row in rows if set(row) != {WHITE}]
    columns = [column for column in zip(*inked, strict=True) if set(column) != {WHITE}]
    return _is_ruled(columns) and _is_ruled(list(zip(*columns, strict=True)))


def may_be_enlarged(rows: Pixels) -> bool:
    """By a whole factor, or by any factor that leaves most lines the same as their neighbours."""
    down, across = ([size for _, size in _bands(lines)] for lines in (rows, list(zip(*rows, strict=True))))
    is_coarse = all(sum(sizes) > max(50, 3 * len(sizes)) for sizes in (down, across))
    return is_coarse or (gcd(*down, *across) > 1 and min(len(down), len(across)) > 1)


def _is_ruled(lines: Pixels) -> bool:
    """Whether bands of one width, three or more of them, alternate with thin lines that have no gap."""
    bands = _bands(lines)
    widths = Counter(size for _, size in bands if size >= _SMALLEST_RULED_CELL)
    if not widths:
        return False
    ((cell, _),) = widths.most_common(1)
    cells = sum(widths[cell + error] for error in (-1, 0, 1))
    rules = sum(2 * size < cell and WHITE not in line for line, size in bands)
    return cells >= 3 and rules >= cells - 1


def _bands(lines: Pixels) -> list[tuple[Sequence[Color], int]]:
    """Each run of equal lines, with its length."""
    return [(line, len(list(run))) for line, run in groupby(lines)]
