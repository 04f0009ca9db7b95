"""Laying out several text drawings side by side in a terminal. A *panel* is a drawing under its caption."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

GAP = "    "  # between two drawings
_TERMINAL_WIDTH = 80
_MOST_IN_A_ROW = 5


def in_rows(drawings: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of drawings, given by caption, in rows that fit a terminal, each after a blank line."""
    panels = list(drawings.items())
    lines = [line for caption, drawing in panels for line in f"{caption}\n{drawing}".split("\n")]
    panel_width = max(map(len, lines), default=0) + len(GAP)
    panels_per_row = max(1, min(_MOST_IN_A_ROW, _TERMINAL_WIDTH // panel_width))
    for first in range(0, len(panels), panels_per_row):
        yield ""
        yield from side_by_side(dict(panels[first : first + panels_per_row]))


def side_by_side(drawings: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of one row of drawings, given by caption. All the panels get the same width."""
    panels = [[caption, *drawing.split("\n")] for caption, drawing in drawings.items()]
    width = max(len(line) for panel in panels for line in panel)
    for lines in zip_longest(*panels, fillvalue=""):
        yield GAP.join([line.ljust(width) for line in lines])
