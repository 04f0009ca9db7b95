"""What the terminal can show."""

import os
from typing import TextIO

_USUAL_WIDTH = 80


def wants_color(stream: TextIO) -> bool:
    """Tell whether the stream is a terminal that shows colour, and whose user has not turned it off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_width(stream: TextIO) -> int:
    """Return the number of columns of the stream's terminal, or the usual 80 if it is not a terminal."""
    if not stream.isatty():
        return _USUAL_WIDTH
    return os.get_terminal_size(stream.fileno()).columns or _USUAL_WIDTH
