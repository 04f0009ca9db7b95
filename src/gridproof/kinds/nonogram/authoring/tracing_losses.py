"""Warnings about what an image loses in becoming a nonogram: parts that vanish, and colours that merge.

flat_colors.py defines samples and main colours.
Only a drawing in flat colours gets these warnings. A photograph always loses both detail and shades.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from gridproof.kinds.nonogram.authoring.flat_colors import edges, has_color, main_colors
from gridproof.models.clues import BLANK
from gridproof.models.rules import Grid
from gridproof.utilities.colors import hex_color

_FEWEST_EDGE_SAMPLES = 10  # a dot of half a cell has more, and a speck of dust has fewer


def losses_in_tracing(samples: np.ndarray, picture: Grid, inks: int) -> Iterator[str]:
    """Yield the warnings for a picture that was traced from these samples, in at most this many inks."""
    keys = _as_array(picture)
    height, width = keys.shape
    per_cell = len(samples) // height
    is_edge = edges(samples)
    flat_samples = samples[~is_edge]
    flat_keys = keys.repeat(per_cell, axis=0).repeat(per_cell, axis=1)[~is_edge]
    key_of = {}  # for each main colour, the key of the cells in which most of it lies
    for color in main_colors(flat_samples, fewest_samples=per_cell**2):
        its_keys, counts = np.unique(flat_keys[has_color(flat_samples, color)], return_counts=True)
        key_of[hex_color(*color)] = its_keys[counts.argmax()]
    if not key_of:
        return

    for one, other in combinations(key_of, 2):
        if key_of[one] == key_of[other] == BLANK:
            advice = "try more --colors" if inks > 1 else "try --colors or --threshold"
            yield f"the colour {other} merges with the background, so those parts vanish ({advice})"
            return
        if key_of[one] == key_of[other] and inks > 1:  # in one ink, all the dark colours are meant to merge
            yield f"the colours {one} and {other} merge (try more --colors)"
            break

    # A part has vanished where the image has an edge, and the picture has none within a cell of it.
    is_plain = (_neighbourhoods(keys) == keys[..., None, None]).all(axis=(2, 3))
    edge_samples = is_edge.reshape(height, per_cell, width, per_cell).sum(axis=(1, 3))
    lost = np.where(is_plain, edge_samples, 0)
    is_lost = (lost > 0) & (_neighbourhoods(lost).sum(axis=(2, 3)) >= _FEWEST_EDGE_SAMPLES)
    yield from _vanishing(is_lost, "try a larger --size, or more --colors")


def losses_in_repair(traced: Grid, repaired: Grid) -> Iterator[str]:
    """Yield a warning if making the puzzle unique has left no cell of some cell's colour near that cell."""
    is_kept = (_neighbourhoods(_as_array(repaired)) == _as_array(traced)[..., None, None]).any(axis=(2, 3))
    return _vanishing(~is_kept, "--givens would keep it")


def _vanishing(is_lost: np.ndarray, advice: str) -> Iterator[str]:
    """Yield a warning that names the first of these cells, if there is any."""
    for y, x in np.argwhere(is_lost)[:1]:
        yield f"a part of the image vanishes, near row {y + 1}, column {x + 1} ({advice})"


def _as_array(picture: Grid) -> np.ndarray:
    return np.array([list(row) for row in picture])


def _neighbourhoods(cells: np.ndarray) -> np.ndarray:
    """Return the 3x3 block around each cell."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1, mode="edge"), (3, 3))
