"""A line on the terminal that shows how a long search is getting on."""

import sys
from time import monotonic


class ProgressLine:
    """It stays silent for the first second, and always if standard error is no terminal."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._shown = False
        self._began = monotonic()
        self._next_time = self._began + 1

    def show(self, text: str) -> None:
        if self._on_terminal and (now := monotonic()) > self._next_time:
            self._shown, self._next_time = True, now + 0.2
            print(f"\r{text} ({now - self._began:.0f} s)\x1b[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._shown = False
        self._began = monotonic()
        self._next_time = self._began + 1
