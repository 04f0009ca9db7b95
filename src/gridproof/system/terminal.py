"""What the terminal can show."""

import os
import sys
from typing import TextIO

_USUAL_WIDTH = 80


def is_terminal(stream: TextIO) -> bool:
    """Tell whether the stream is a terminal. On Windows, this also has the console obey escape codes."""
    if sys.platform == "win32" and stream.isatty():  # there it holds for any device, even NUL
        from gridproof.system.windows import prepare_console

        return prepare_console(stream.fileno())
    return stream.isatty()


def wants_color(stream: TextIO) -> bool:
    """Tell whether the stream is a terminal that shows colour, and whose user has not turned it off."""
    return is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_width(stream: TextIO) -> int:
    """Return the number of columns of the stream's terminal, or the usual 80 if it is not a terminal."""
    if not is_terminal(stream):
        return _USUAL_WIDTH
    return os.get_terminal_size(stream.fileno()).columns or _USUAL_WIDTH
