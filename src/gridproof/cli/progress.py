"""A line on the terminal that shows how a batch, or one long search, is getting on."""

import sys
from argparse import Namespace
from collections import Counter
from math import inf
from time import monotonic
from typing import Any, Self

from gridproof.batch.runner import Progress, Runner
from gridproof.batch.tasks import Done
from gridproof.cli.inputs import CommandLineInputs
from gridproof.cli.limits import limits_of
from gridproof.core.result import Verdict
from gridproof.output.result_text import format_tally
from gridproof.system.limits import usable_cores
from gridproof.system.terminal import is_terminal, terminal_width

_SECONDS_OF_SILENCE = 1  # before the line first appears
_SECONDS_BETWEEN_REDRAWS = 0.2
_BAR_WIDTH = 20  # characters
_ERASE_TO_THE_RIGHT = "\x1b[K"


class ProgressLine(Progress):
    """The line on standard error. It appears only on a terminal, and goes when its `with` block ends."""

    def __init__(self, inputs: CommandLineInputs | None = None, *, is_batch: bool = True) -> None:
        """`inputs` tell how much is left. Unless it `is_batch`, the line shows what the search reports."""
        self._inputs = inputs
        self._is_batch = is_batch
        self._is_on_terminal = is_terminal(sys.stderr)
        self._began = monotonic()
        self._next_redraw = self._began + _SECONDS_OF_SILENCE if self._is_on_terminal else inf
        self._is_drawn = False
        self._tally: Counter[Verdict] = Counter()
        self._worked_on = 0  # the jobs whose outcome was not known beforehand
        self._detail = "searching"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.erase()

    def add(self, arrived: list[Done[Any, Any]]) -> None:
        sys.stdout.flush()  # the batch may now wait, so what has been printed must be seen
        if not self._is_on_terminal:
            return
        for job, outcome in arrived:
            self._tally[getattr(outcome, "verdict", Verdict.SOLVED)] += 1  # a generated puzzle has no verdict
            if job.known_outcome is None:
                self._worked_on += 1
        self._redraw()

    def report(self, detail: str) -> None:
        self._detail = detail
        self._redraw()

    def erase(self) -> None:
        """Take the line off the terminal, to make room for other text. It comes back by itself."""
        if self._is_drawn:
            print(f"\r{_ERASE_TO_THE_RIGHT}", end="", file=sys.stderr, flush=True)
        self._is_drawn = False

    def _redraw(self) -> None:
        """Draw the line, unless it is too soon after the start or after the last drawing."""
        now = monotonic()
        if now < self._next_redraw:
            return
        self._is_drawn = True
        self._next_redraw = now + _SECONDS_BETWEEN_REDRAWS
        seconds = now - self._began
        text = self._about_the_batch(seconds) if self._is_batch else f"{self._detail} ({seconds:.0f} s)"
        text = text[: terminal_width(sys.stderr) - 1]
        print(f"\r{text}{_ERASE_TO_THE_RIGHT}", end="", file=sys.stderr, flush=True)

    def _about_the_batch(self, seconds: float) -> str:
        """Return the line's text for a batch that has run for `seconds`: bar, rate, time left and tally."""
        done = self._tally.total()
        total = self._inputs.estimated_number if self._inputs else None
        rate = self._worked_on / seconds
        parts = [f"{done:,} done", f"{rate:,.1f}/s"]
        if total:
            bar = "#" * int(_BAR_WIDTH * min(1, done / total))
            parts.insert(0, f"[{bar:.<{_BAR_WIDTH}}]")
        if total and rate:
            minutes_left, seconds_left = divmod(round(max(0, total - done) / rate), 60)
            parts.append(f"{minutes_left}:{seconds_left:02} left")
        return " ".join([*parts, format_tally(self._tally)])


def runner_of(options: Namespace, progress: ProgressLine) -> Runner:
    """Return the runner that the command line asks for, with its progress shown on this line."""
    return Runner(limits_of(options), options.jobs or usable_cores(), options.scheduler, progress)
