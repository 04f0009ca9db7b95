"""How well a picture compresses, as a measure of how much it looks like a drawing and not like noise.

A compressor goes through the cells in order, and predicts each from its *context*, which is a few of the
cells before it. In a drawing the same context is mostly followed by the same colour, so the code is short.
It is the idea of JBIG's context modelling, with the estimator of Krichevsky and Trofimov.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import lgamma

from gridproof.models.nonogram_rules import transposed
from gridproof.models.rules import Grid

_OUTSIDE = " "  # in a context, for a cell that is beyond the edge or not yet seen
_MARGIN = 2  # as far as a context reaches


def code_length(picture: Grid) -> float:
    """Return the total length, in nats, of two codes for the picture: one by rows, and one by columns.

    The codes have different contexts, so that one rewards symmetry and the other smooth shapes. The total
    serves only to rank pictures: the lower it is, the more the picture looks like a drawing.
    """
    by_rows = _adaptive_code_length(_cells_with_mirror_contexts(picture))
    by_columns = _adaptive_code_length(_cells_with_wide_contexts(transposed(picture)))
    return by_rows + by_columns


def _cells_with_mirror_contexts(picture: Grid) -> Iterator[tuple[str, str]]:
    """Yield (context, cell) pairs. The context is four neighbours, and the cell's mirror images if seen.

    Here X is the cell:   o o o
                          o X
    """
    height, width = len(picture), len(picture[0])
    padded = _with_margin(picture)
    for y, row in enumerate(picture):
        for x, cell in enumerate(row):
            py, px = y + _MARGIN, x + _MARGIN
            nearby = padded[py - 1][px - 1 : px + 2] + padded[py][px - 1]
            mirrored_left = row[width - 1 - x] if 2 * x >= width else _OUTSIDE
            mirrored_above = picture[height - 1 - y][x] if 2 * y >= height else _OUTSIDE
            yield nearby + mirrored_left + mirrored_above, cell


def _cells_with_wide_contexts(picture: Grid) -> Iterator[tuple[str, str]]:
    """Yield (context, cell) pairs. The context is the six nearest of the cells before it.

    Here X is the cell:       o
                            o o o
                          o o X
    """
    padded = _with_margin(picture)
    for y, row in enumerate(picture):
        for x, cell in enumerate(row):
            py, px = y + _MARGIN, x + _MARGIN
            yield padded[py - 2][px] + padded[py - 1][px - 1 : px + 2] + padded[py][px - 2 : px], cell


def _with_margin(picture: Grid) -> list[str]:
    """Return the rows with a margin above them and on either side."""
    side = _OUTSIDE * _MARGIN
    rows = [side + row + side for row in picture]
    return [_OUTSIDE * len(rows[0])] * _MARGIN + rows


def _adaptive_code_length(cells_in_context: Iterable[tuple[str, str]]) -> float:
    """Return -ln of the cells' probability under the Krichevsky-Trofimov estimator.

    If a context has occurred n times so far, and k times with this colour, the colour has the probability
    (k + 1/2) / (n + 1). With the final counts, the product over all cells is
    product over (context, colour) of Gamma(k + 1/2) / Gamma(1/2), divided by product over contexts of n!.

    That is the exact estimator only for two colours, counting blank. With c colours its denominator would be
    n + c/2, so the result is then only an approximation.
    """
    pair_counts = Counter(cells_in_context)
    context_counts: Counter[str] = Counter()
    for (context, _), count in pair_counts.items():
        context_counts[context] += count
    log_denominator = sum(lgamma(n + 1) for n in context_counts.values())
    log_numerator = sum(lgamma(k + 0.5) - lgamma(0.5) for k in pair_counts.values())
    return log_denominator - log_numerator
