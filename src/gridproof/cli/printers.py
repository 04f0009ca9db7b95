"""Results on standard output, for programs or for people. Problems with the input go to standard error."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from time import perf_counter

from gridproof.api.files import save
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import name_the_skipped
from gridproof.core.question import Limits
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.display.words import answer_first, label, outcome, tallied
from gridproof.drawing.text import printable, wants_color
from gridproof.formats.catalogue import WRITABLE, named
from gridproof.formats.document import Reading
from gridproof.formats.sources import Listener
from gridproof.models.clues import BLANK
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural

_as_json = json.JSONEncoder(check_circular=False).encode
_MOST_LISTED, _MOST_ALIKE, _SLOWEST = 20, 5, 3
_TROUBLES = {
    Verdict.MULTIPLE: "is ambiguous",
    Verdict.NONE: "is impossible",
    Verdict.UNDECIDED: "is undecided",
    Verdict.INVALID: "cannot be read",
    Verdict.WRONG: "has a wrong answer",
}


class Printer:
    draws = False

    def __init__(self) -> None:
        self.make_room: Callable[[], None] = lambda: None  # takes a progress line off the terminal
        self._on_terminal = sys.stdout.isatty()
        self._warnings: Counter[str] = Counter()

    def add(self, puzzle: Reading | None, result: Result) -> None:
        self.show(puzzle, result)
        self._warnings.update(result.warnings)
        troubles = [f"warning: {text}" for text in result.warnings if self._warnings[text] <= _MOST_ALIKE]
        was_not_read = isinstance(puzzle, PuzzleError)
        if result.reason and (was_not_read or status_of(result) in (Status.BAD_INPUT, Status.INTERNAL_FAULT)):
            troubles.append(result.reason)
        for trouble in troubles:
            self.make_room()
            sys.stdout.flush()
            complain(f"{label(result)}: {trouble}")

    def show(self, puzzle: Reading | None, result: Result) -> None:
        """This one shows only the warnings and the errors."""

    def close(self, listener: Listener) -> None:
        sys.stdout.flush()
        for text, times in self._warnings.items():
            if times > _MOST_ALIKE:
                complain(f"warning, for {plural(times - _MOST_ALIKE, 'more puzzle')}: {text}")
        name_the_skipped(listener)

    def _print(self, line: str) -> None:
        if self._on_terminal:
            self.make_room()
        sys.stdout.write(line + "\n")


class JsonPrinter(Printer):
    def show(self, puzzle: Reading | None, result: Result) -> None:
        self._print(_as_json(result.record()))


class PuzzlePrinter(Printer):
    """A copy of the puzzle for each solution. One that has none is written as it is, if the format allows."""

    def __init__(self, format_name: str, limits: Limits) -> None:
        super().__init__()
        self._limits = limits
        self._format = named(format_name, WRITABLE)
        self._puzzles: list[Puzzle] = []
        self._left_out: dict[str, None] = {}

    def show(self, puzzle: Reading | None, result: Result) -> None:
        if isinstance(puzzle, Puzzle):
            self._puzzles += map(puzzle.with_stored_solution, result.solutions)
            if not result.solutions:
                self._puzzles += [puzzle] * (not self._format.needs)
                complain(f"{label(result)}: {outcome(result)}")
        if self._format.name == "jsonl":  # the others have a beginning and an end
            self._write()

    def close(self, listener: Listener) -> None:
        self._write()
        for warning in self._left_out:
            complain(f"warning: {warning}")
        super().close(listener)

    def _write(self) -> None:
        if self._puzzles:
            warnings = save(self._puzzles, sys.stdout.buffer, format=self._format.name, **self._limits)
            self._left_out |= dict.fromkeys(warnings)
        self._puzzles = []


class TournamentPrinter(Printer):
    """A puzzle that has no such answer keeps its number, with nothing under it."""

    _number = 0

    def show(self, puzzle: Reading | None, result: Result) -> None:
        from gridproof.formats.tournament import answer_lines

        if isinstance(puzzle, Puzzle) and not _is_black_and_white(puzzle, result):
            raise UsageError(f"{label(result)}: a tournament's answers are black-and-white nonograms")
        self._number += 1
        number = (
            int(result.name[1:])
            if result.name and re.fullmatch(r"\$[0-9]{1,9}", result.name)
            else self._number
        )
        for grid in result.solutions or [()]:
            self._print("\n".join(answer_lines(number, grid)))
        if result.verdict in (Verdict.NONE, Verdict.UNDECIDED):
            complain(f"{label(result)}: {outcome(result)}")


def _is_black_and_white(puzzle: Puzzle, result: Result) -> bool:
    inks = {cell for solution in result.solutions for row in solution for cell in str(row)} - {BLANK}
    return puzzle.kind in named("tournament", WRITABLE).holds and len(inks) <= 1


class TextPrinter(Printer):
    def __init__(
        self,
        *,
        lists: bool = True,
        draws: bool,
        sums_up: bool,
        replays: bool = False,
        stored_in: str | None = None,
    ) -> None:
        super().__init__()
        self._lists, self.draws, self._sums_up, self._replays = lists, draws, sums_up, replays
        self._stored_in = stored_in
        self._duplicates: list[str] = []
        self._color = wants_color(sys.stdout)
        self._began = perf_counter()
        self._tally: Counter[Verdict] = Counter()
        self._troubled = 0
        self._attention: list[str] = []
        self._slowest: list[tuple[float, str]] = []

    def show(self, puzzle: Reading | None, result: Result) -> None:
        self._note(result)
        if not self._lists or not isinstance(puzzle, Puzzle):
            return
        self._print(f"{label(result)}: {outcome(result) if self._sums_up else answer_first(result)}")
        if self.draws:
            for line in view_of(puzzle).solution_lines(
                puzzle, result, color=self._color, replay=self._replays
            ):
                self._print(f"  {line}".rstrip())
            if self._sums_up:
                self._print("")

    def close(self, listener: Listener) -> None:
        if self._sums_up:
            if self._troubled:
                print("\nNeeding attention:", *self._attention, sep="\n  ")
            if self._troubled > _MOST_LISTED:
                print(f"  and {self._troubled - _MOST_LISTED:,} more; {self._where_the_rest_is()}")
            if self._duplicates:
                print("\nDuplicates:", *self._duplicates, sep="\n  ")
            print("\nSlowest:", *(f"{name}, {seconds:.3f} s" for seconds, name in self._slowest), sep="\n  ")
            seconds = perf_counter() - self._began
            print(f"\n{plural(self._tally.total(), 'puzzle')} in {seconds:.2f} s: {tallied(self._tally)}")
        super().close(listener)

    def _where_the_rest_is(self) -> str:
        if self._stored_in:
            return f"all are in {printable(self._stored_in)}, and `gridproof report` lists them first"
        return "each has its line above" if self._lists else "with --json, each has its line"

    def _note(self, result: Result) -> None:
        if first := result.duplicate_of:
            self._duplicates.append(f"{label(result)} is the same as {label(Result(**first))}")
        self._tally[result.verdict] += 1
        if status_of(result) or result.warnings:
            self._troubled += 1
            if self._troubled <= _MOST_LISTED:
                trouble = _TROUBLES.get(result.verdict) if status_of(result) else "has a warning"
                trouble = f"falls short: {result.unmet[0]}" if result.unmet else trouble
                self._attention.append(f"{label(result)} {trouble}")
        if len(self._slowest) < _SLOWEST or result.seconds > self._slowest[-1][0]:
            self._slowest = sorted([*self._slowest, (result.seconds, label(result))], reverse=True)[:_SLOWEST]
