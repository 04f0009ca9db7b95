"""A line on the terminal that shows how a batch, or one long search, is getting on."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic
from typing import TypeVar

from gridproof.batch.jobs import Done
from gridproof.core.question import Limits
from gridproof.core.result import Verdict
from gridproof.display.words import tallied
from gridproof.formats.sources import Listener

T = TypeVar("T")
_BAR_WIDTH = 20


class InputGauge(Listener):
    """Estimates the number of puzzles from the share of the input that has been read."""

    def __init__(self, *, strict: bool = False, limits: Limits | None = None) -> None:
        super().__init__(strict=strict, limits=limits)
        self.total_bytes: int | None = None
        self.estimate: float | None = None
        self._puzzles = self._bytes = 0

    def consumed(self, size: int) -> None:
        self._bytes += size
        if self.total_bytes and self._puzzles and self._bytes:
            self.estimate = self._puzzles * self.total_bytes / self._bytes

    def counting(self, puzzles: Iterable[T]) -> Iterator[T]:
        for puzzle in puzzles:
            self._puzzles += 1
            yield puzzle
        self.estimate = self._puzzles


class ProgressLine:
    """It stays silent for the first second, and for good unless standard error is a terminal."""

    def __init__(self, gauge: InputGauge, *, many: bool) -> None:
        self._gauge, self._many = gauge, many
        self._tally: Counter[Verdict] = Counter()
        self._fresh = 0  # not taken over from an earlier run
        self._began = monotonic()
        self._next_time = self._began + 1 if sys.stderr.isatty() else inf
        self._detail = "searching"
        self._shown = False

    def add(self, arrived: list[Done]) -> None:
        self._tally.update(result.verdict for _, result in arrived)
        self._fresh += sum(not job.earlier for job, _ in arrived)
        self.refresh()

    def report(self, detail: str) -> None:
        self._detail = detail
        self.refresh()

    def refresh(self) -> None:
        if (now := monotonic()) > self._next_time:
            self._shown, self._next_time = True, now + 0.2
            text = (
                self._batch(now - self._began)
                if self._many
                else f"{self._detail} ({now - self._began:.0f} s)"
            )
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(f"\r{text[: width - 1]}\x1b[K", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        """Take the line off the terminal. It comes back with the next refresh."""
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._shown = False

    def _batch(self, seconds: float) -> str:
        done, total, rate = self._tally.total(), self._gauge.estimate, self._fresh / seconds
        parts = [f"{done:,} done", f"{rate:,.1f}/s"]
        if total:
            bar = "#" * int(_BAR_WIDTH * min(1, done / total))
            parts.insert(0, f"[{bar:.<{_BAR_WIDTH}}]")
        if total and rate:
            minutes, left = divmod(round(max(0, total - done) / rate), 60)
            parts.append(f"{minutes}:{left:02} left")
        return " ".join([*parts, tallied(self._tally)])
