"""The puzzles that a command line names."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf
from time import monotonic

from gridproof.cli.answers import matrix_in
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import complain
from gridproof.commands.inputs import Inputs
from gridproof.commands.overwrite_guard import require_not_an_input
from gridproof.formats.input.document import attempt
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.sources import Entry, SourceReader, size_of
from gridproof.models.click_puzzles import is_map
from gridproof.models.positions import ALL
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.paths import is_taken
from gridproof.system.pipes import may_be_endless, reader_has_left
from gridproof.system.terminal import is_terminal
from gridproof.utilities.errors import UsageError

# An input pipe is read for this long after the output's reader has left, so that a short input still gives
# its true exit status.
_SECONDS_TO_REACH_THE_END = 2


class CommandLineInputs(Inputs):
    """Inputs that obey `--start`, estimate their number, and give up a pipe once nobody takes the answers."""

    def __init__(self, options: Namespace, *outputs: str | None) -> None:
        """`outputs` are the paths that the subcommand writes; None stands for one that is not given."""
        paths = [output for output in outputs if output]
        reader = SourceReader(
            options.format, layout=options.layout, strict=options.strict, limits=limits_of(options)
        )
        super().__init__(options.sources, reader, paths)
        self._only_prints = all(path in ("-", "/dev/stdout") for path in paths)
        self._set_start = None
        if options.start is not None:
            for path in paths:
                require_not_an_input(path, [options.start], SourceReader(limits=reader.limits))
            self._set_start = _start_setter(options)
        # Only the progress line needs the size, so this is None off a terminal, as it is when unknown.
        self.total_bytes = size_of(self.sources) if is_terminal(sys.stderr) else None
        self._bytes_read = 0
        self._estimate: float | None = None
        reader.on_consumed = self._note_bytes

    @property
    def estimated_number(self) -> float | None:
        """How many entries there are in all, judged by the share of the bytes read; None if unknown."""
        return self.number_read if self.is_read_to_the_end else self._estimate

    def _note_bytes(self, size: int) -> None:
        """Take note that `size` more bytes have been read, and update the estimated number of entries."""
        self._bytes_read += size
        if self.total_bytes and self.number_read and self._bytes_read:
            self._estimate = self.number_read * self.total_bytes / self._bytes_read

    def read(self, source: str) -> Iterator[Entry]:
        entries = super().read(source)
        if self._only_prints and may_be_endless(source):
            entries = _while_output_is_read(entries)
        return map(self._with_start, entries) if self._set_start else entries

    def _with_start(self, entry: Entry) -> Entry:
        """Give the entry's puzzle the position of `--start`. If that fails, the entry holds the error."""
        if self._set_start is None or isinstance(entry.puzzle, PuzzleError):
            return entry
        return entry._replace(puzzle=attempt(self._set_start, entry.puzzle))


def only_puzzle(entries: Iterable[Entry], taker: str) -> Puzzle:
    """Return the one puzzle of the entries, for the subcommand or option `taker`, which takes no more."""
    entry, *more = islice(entries, 2)
    # If the first entry is an error, `puzzle_of` reports that error instead.
    if more and isinstance(entry.puzzle, Puzzle):
        raise UsageError(f"{entry.source}: there is more than one puzzle, and {taker} takes one")
    return puzzle_of(entry)


def puzzle_of(entry: Entry) -> Puzzle:
    """Return an entry's puzzle, and print the warnings of its reading. Raise if the entry has no puzzle."""
    if isinstance(entry.puzzle, ReadingStopped):
        raise Stopped(f"{entry.source}: {entry.puzzle}", entry.puzzle.cause)
    if isinstance(entry.puzzle, PuzzleError):
        raise UsageError(f"{entry.source}: {entry.puzzle}")
    for warning in entry.warnings:
        complain(f"{entry.source}: warning: {warning}")
    return entry.puzzle


def the_puzzle(inputs: Inputs, options: Namespace) -> Puzzle:
    """Return the puzzle of a subcommand that takes one, and print all warnings about it."""
    puzzle = only_puzzle(inputs.entries, options.command)
    for warning in puzzle.warnings():
        complain(f"{options.sources[0]}: warning: {warning}")
    return puzzle


def _start_setter(options: Namespace) -> Callable[[Puzzle], Puzzle]:
    """Read `--start`, and return a function that gives a puzzle that start."""
    if options.start == ALL and not is_taken(ALL):
        return lambda puzzle: puzzle.starting_at(ALL)
    if matrix := matrix_in(options.start):
        return lambda puzzle: puzzle.starting_at(matrix)
    reader = SourceReader(strict=options.strict, limits=limits_of(options))
    start = only_puzzle(reader.read(options.start), "--start")
    if not is_map(start):
        raise UsageError(f"--start {options.start}: it must be one Mudcraft map, such as 'Mudcraft(2, 5)'")
    return lambda puzzle: puzzle.starting_from(start)


def _while_output_is_read(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Pass the entries on, until a little after the reader of standard output has left."""
    deadline = inf
    for entry in entries:
        if monotonic() > deadline:
            reason = "the reader of the output has left, so the rest of the input was not read"
            yield entry._replace(puzzle=ReadingStopped(reason))
            return
        yield entry
        if deadline == inf and reader_has_left():
            deadline = monotonic() + _SECONDS_TO_REACH_THE_END
