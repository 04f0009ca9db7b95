"""Results on standard output, for programs or for people. Problems with the input go to standard error."""

import json
import re
import sys
from collections import Counter
from collections.abc import Mapping
from time import perf_counter

from gridproof.cli.messages import complain, name_skipped_files, warn
from gridproof.cli.progress import ProgressLine
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.formats.catalogue import WRITABLE, format_named
from gridproof.formats.input.document import Reading
from gridproof.models.clues import BLANK
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.output.reading_text import with_reading
from gridproof.output.result_text import answer_first, label, outcome
from gridproof.output.summary import Summary
from gridproof.system.limits import Limits
from gridproof.system.terminal import is_terminal, wants_color
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_MOST_REPEATS_OF_A_WARNING = 5

_as_json = json.JSONEncoder(check_circular=False).encode


class Printer:
    """Prints each result's warnings and errors. A subclass also prints the result, in its `show`."""

    draws = False  # whether it draws solutions, which may take long

    def __init__(self, progress: ProgressLine) -> None:
        self._progress = progress
        self._is_on_terminal = is_terminal(sys.stdout)
        self._warnings: Counter[str] = Counter()

    def add(self, puzzle: Reading | None, result: Result) -> None:
        """Show a result, and print its warnings and any error on standard error.

        `puzzle` is the puzzle that the result is about, or the error that was read in its place.
        """
        self.show(puzzle, result)
        for warning in result.warnings:
            self._warnings[warning] += 1
            if self._warnings[warning] <= _MOST_REPEATS_OF_A_WARNING:
                self._complain(result, f"warning: {warning}")
        if result.reason:
            was_not_read = isinstance(puzzle, PuzzleError)
            if was_not_read or status_of(result) in (Status.BAD_INPUT, Status.INTERNAL_FAULT):
                self._complain(result, result.reason)

    def show(self, puzzle: Reading | None, result: Result) -> None:
        """Print the result on standard output."""

    def finish(self, files_skipped: Mapping[str, str]) -> None:
        """Print what can be said only after the last result."""
        sys.stdout.flush()
        for warning, times in self._warnings.items():
            if times > _MOST_REPEATS_OF_A_WARNING:
                complain(
                    f"warning, for {plural(times - _MOST_REPEATS_OF_A_WARNING, 'more puzzle')}: {warning}"
                )
        name_skipped_files(files_skipped)

    def _print(self, line: str) -> None:
        """Print a line on standard output, clear of the progress line."""
        if self._is_on_terminal:
            self._progress.erase()
        sys.stdout.write(line + "\n")

    def _complain(self, result: Result, message: str) -> None:
        """Print a message about a result on standard error, after all earlier output."""
        self._progress.erase()
        sys.stdout.flush()
        complain(f"{label(result)}: {message}")


class JsonPrinter(Printer):
    """Prints each record on a line."""

    def show(self, puzzle: Reading | None, result: Result) -> None:
        self._print(_as_json(result.record()))


class TextPrinter(Printer):
    """Prints for people: a line for each puzzle if it `lists`, and then its solutions if it also `draws`.

    If it `replays`, it draws a click puzzle's board after each click. Any `summary` is printed at the end.
    """

    def __init__(
        self,
        progress: ProgressLine,
        *,
        lists: bool = True,
        draws: bool = False,
        replays: bool = False,
        summary: Summary | None = None,
    ) -> None:
        super().__init__(progress)
        self._lists = lists
        self.draws = draws
        self._replays = replays
        self._summary = summary
        self._color = wants_color(sys.stdout)
        self._began = perf_counter()

    def show(self, puzzle: Reading | None, result: Result) -> None:
        if self._summary:
            self._summary.add(result)
        if not self._lists or not isinstance(puzzle, Puzzle):
            return
        headline = f"{label(result)}: {outcome(result) if self._summary else answer_first(result)}"
        self._print(with_reading(headline, puzzle, result.format, result.layout))
        if self.draws:
            view = view_of(puzzle)
            if result.ambiguous and result.verdict is Verdict.MULTIPLE:
                lines = view.ambiguity_lines(puzzle, result, color=self._color)
            else:
                lines = view.solution_lines(puzzle, result, color=self._color, replay=self._replays)
            for line in lines:
                self._print(f"  {line}".rstrip())
            if self._summary:
                self._print("")

    def finish(self, files_skipped: Mapping[str, str]) -> None:
        if self._summary:
            for line in self._summary.lines(perf_counter() - self._began, were_listed=self._lists):
                self._print(line)
        super().finish(files_skipped)


class PuzzlePrinter(Printer):
    """Prints a copy of the puzzle for each solution.

    A puzzle without a solution is printed as it is, if the format allows that.
    """

    def __init__(self, progress: ProgressLine, format_name: str, limits: Limits) -> None:
        super().__init__(progress)
        self._format = format_named(format_name, WRITABLE)
        self._limits = limits
        self._unwritten: list[Puzzle] = []
        self._format_warnings: dict[str, None] = {}  # a set that keeps its order

    def show(self, puzzle: Reading | None, result: Result) -> None:
        if isinstance(puzzle, Puzzle):
            self._unwritten += map(puzzle.with_stored_solution, result.solutions)
            if not result.solutions:
                complain(f"{label(result)}: {outcome(result)}")
                if not self._format.needs:  # it needs no solution, minimum or bound on the clicks
                    self._unwritten.append(puzzle)
        if self._format.name == "jsonl":  # the other formats have a beginning and an end
            self._write()

    def finish(self, files_skipped: Mapping[str, str]) -> None:
        self._write()
        for warning in self._format_warnings:
            warn(warning)
        super().finish(files_skipped)

    def _write(self) -> None:
        """Write the puzzles that are waiting to standard output, and keep the format's warnings."""

        from gridproof.commands.convert import write_puzzles

        if self._unwritten:
            warnings = write_puzzles(
                self._unwritten, sys.stdout.buffer, self._format.name, limits=self._limits
            )
            self._format_warnings |= dict.fromkeys(warnings)
        self._unwritten = []


class TournamentPrinter(Printer):
    """Prints a tournament's answer file. A puzzle without a solution keeps its number, and has no grid."""

    _puzzles_seen = 0

    def show(self, puzzle: Reading | None, result: Result) -> None:
        from gridproof.formats.nonogram.tournament import answer_lines

        if isinstance(puzzle, Puzzle) and not _is_black_and_white(puzzle, result):
            raise UsageError(f"{label(result)}: a tournament's answers are black-and-white nonograms")
        self._puzzles_seen += 1
        # A tournament's puzzles are named $1, $2 and so on. Any other puzzle is numbered by its place.
        own_number = re.fullmatch(r"\$([0-9]{1,9})", result.name or "")
        number = int(own_number[1]) if own_number else self._puzzles_seen
        for grid in result.solutions or [()]:  # without a solution, one empty grid
            self._print("\n".join(answer_lines(number, grid)))
        if result.verdict in (Verdict.NONE, Verdict.UNDECIDED):
            complain(f"{label(result)}: {outcome(result)}")


def _is_black_and_white(puzzle: Puzzle, result: Result) -> bool:
    """Tell whether the puzzle is a nonogram whose solutions use at most one ink."""
    inks = {cell for solution in result.solutions for row in solution for cell in str(row)} - {BLANK}
    return puzzle.kind in format_named("tournament", WRITABLE).holds and len(inks) <= 1
