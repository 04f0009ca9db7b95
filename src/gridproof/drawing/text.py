"""Text for a terminal, a spreadsheet or a print."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import TextIO

GAP = "    "  # between two drawings
_PAGE_WIDTH = 80
# A CI runner obeys `::name::` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
# A lone colon counts too, since a file's name is followed by another.
_RUNNER_COMMAND = re.compile(r"^ *:(?=:|$)|##(?=\w*\[)")


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def printable(text: str) -> str:
    """Escape `text` for a line of output, so that a title can steer neither a terminal nor a CI runner."""
    return _RUNNER_COMMAND.sub(_with_last_escaped, with_controls_escaped(text))


def _with_last_escaped(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}\\x{ord(match[0][-1]):02x}"


def with_controls_escaped(text: str) -> str:
    """Spell out each control character as Python does."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shaping_trouble(text: str) -> str | None:
    """Say so if `text` cannot be printed by setting one letter after another from the left."""
    for char in text:
        if unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char)[0] == "M":
            return "its script runs from right to left or joins its letters, and may not be printed rightly"
    return None


def spreadsheet_text(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run or convert."""
    return "'" * bool(re.match(r"\s*[-=+@'\"]|[-0-9.,:/%eE ]+$", text)) + text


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
