"""Several drawings side by side in a terminal."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

GAP = "    "  # between two drawings
_PAGE_WIDTH = 80


def in_rows(drawings: Mapping[str, str]) -> Iterator[str]:
    """As many side by side as fit a terminal, with an empty line before each row of them."""
    panels = list(drawings.items())
    width = max(len(line) for panel in panels for line in "\n".join(panel).split("\n")) if panels else 1
    in_a_row = max(1, _PAGE_WIDTH // max(width + len(GAP), 16))
    for first in range(0, len(panels), in_a_row):
        yield ""
        yield from side_by_side(dict(panels[first : first + in_a_row]))


def side_by_side(drawings: Mapping[str, str]) -> Iterator[str]:
    """The lines of several drawings, each under its caption."""
    panels = [[caption, *text.split("\n")] for caption, text in drawings.items()]
    width = max(len(line) for panel in panels for line in panel)
    for lines in zip_longest(*panels, fillvalue=""):
        yield GAP.join([line.ljust(width) for line in lines])
