"""Results on standard output, for programs or for people. Problems with the input go to standard error."""

import json
import sys
from collections import Counter
from time import perf_counter

from gridproof.cli.status import Status, complain, status_of
from gridproof.formats.document import Reading
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import plural
from gridproof.render.terminal import draw, wants_color
from gridproof.render.words import label, outcome
from gridproof.result import Result, Verdict


class Report:
    def add(self, puzzle: Reading, result: Result) -> None:
        self.show(puzzle, result)
        sys.stdout.flush()
        for warning in result.warnings:
            complain(f"{label(result)}: warning: {warning}")
        if status_of(result) in (Status.BAD_INPUT, Status.INTERNAL_FAULT):
            complain(f"{label(result)}: {result.reason}")

    def show(self, puzzle: Reading, result: Result) -> None:
        raise NotImplementedError

    def close(self, skipped: int) -> None:
        sys.stdout.flush()
        if skipped:
            complain(f"skipped {plural(skipped, 'file')} that held no puzzle")


class JsonReport(Report):
    def show(self, puzzle: Reading, result: Result) -> None:
        sys.stdout.write(json.dumps(result.record()) + "\n")


class TextReport(Report):
    def __init__(self, *, draws: bool, sums_up: bool, replays: bool = False) -> None:
        self._draws = draws
        self._replays = replays
        self._sums_up = sums_up
        self._color = wants_color(sys.stdout)
        self._tally: Counter[Verdict] = Counter()
        self._began = perf_counter()

    def show(self, puzzle: Reading, result: Result) -> None:
        self._tally[result.verdict] += 1
        if not isinstance(puzzle, Puzzle):
            return
        print(f"{label(result)}: {outcome(result)}")
        if self._draws:
            for line in draw(puzzle, result, color=self._color, replay=self._replays):
                print(f"  {line}".rstrip())
            if self._sums_up:
                print()

    def close(self, skipped: int) -> None:
        if self._sums_up:
            verdicts = ", ".join(f"{self._tally[v]:,} {v}" for v in Verdict if self._tally[v])
            print(
                f"{plural(self._tally.total(), 'puzzle')} in {perf_counter() - self._began:.2f} s: {verdicts}"
            )
        super().close(skipped)
