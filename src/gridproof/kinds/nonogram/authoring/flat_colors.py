"""The edges and the main colours of a drawing in flat colours.

An image is given as *samples*: an array of red, green and blue, with a few samples across and down each cell.
A sample on an edge is a blend of the colours on its two sides, and so tells nothing about the palette.
"""

import numpy as np

# Two colours are compared by the largest difference in red, green or blue, each from 0 to 255.
_SAME_SHADE = 10
_DISTINCT = 40
_FLAT_SHARE = 0.85  # in a drawing, this share of the samples away from edges have one of its main colours
_MOST_MAIN_COLORS = 16


def edges(samples: np.ndarray) -> np.ndarray:
    """Return a mask of the samples whose two neighbours, across or down, have distinct colours."""
    padded = np.pad(samples, ((1, 1), (1, 1), (0, 0)), mode="edge")
    across = _difference(padded[1:-1, :-2], padded[1:-1, 2:])
    down = _difference(padded[:-2, 1:-1], padded[2:, 1:-1])
    return np.asarray(np.maximum(across, down) > _DISTINCT)


def main_colors(samples: np.ndarray, fewest_samples: int) -> list[np.ndarray]:
    """Return the distinct colours that at least so many samples have, the commonest first.

    `samples` is a list of those that are on no edge. A photograph has no main colours.
    """
    colors: list[np.ndarray] = []
    total = len(samples)
    flat = 0
    while len(samples) and len(colors) < _MOST_MAIN_COLORS:
        shades = (samples // 8).astype(np.int32) @ (32 * 32, 32, 1)  # a number for each group of like colours
        color = np.median(samples[shades == np.bincount(shades).argmax()], axis=0).astype(np.uint8)
        count = has_color(samples, color).sum()
        if count < fewest_samples:
            break
        colors.append(color)
        flat += count
        samples = samples[_difference(samples, color) > _DISTINCT]
    return colors if flat >= _FLAT_SHARE * total else []


def has_color(samples: np.ndarray, color: np.ndarray) -> np.ndarray:
    """Return a mask of the samples that have about this colour."""
    return _difference(samples, color) <= _SAME_SHADE


def _difference(colors: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.asarray(abs(colors.astype(np.int16) - others).max(axis=-1))
