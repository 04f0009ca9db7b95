"""The puzzles that a command line names."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from gridproof.api import sparing
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.progress import InputGauge
from gridproof.core.budget import usable_cores
from gridproof.core.question import Limits, Options, Question
from gridproof.formats.catalogue import WRITABLE, by_extension, named
from gridproof.formats.document import attempt
from gridproof.formats.sources import Entry, Listener, read_source, size_of
from gridproof.models.click_puzzles import is_map
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural


def entries_of(options: Namespace, listener: Listener | None = None) -> Iterator[Entry]:
    listener = listener or Listener(strict=options.strict)
    entries = chain.from_iterable(read_source(source, options.format, listener) for source in options.sources)
    if options.start is None:
        return entries
    start = only_puzzle(read_source(options.start), "--start")
    if not is_map(start):
        raise UsageError(f"--start {options.start}: it must be one Mudcraft map, such as 'Mudcraft(2, 5)'")
    return (_starting_from(start, entry) for entry in entries)


def name_the_skipped(listener: Listener) -> None:
    if listener.files_skipped:
        complain(f"skipped {plural(len(listener.files_skipped), 'file')} that held no puzzle")
    for path, reason in listener.files_skipped.items():
        complain(f"{path}: skipped: {reason}")


def only_puzzle(entries: Iterator[Entry], taker: str) -> Puzzle:
    (source, _, puzzle, origin), *more = islice(entries, 2)
    if isinstance(puzzle, PuzzleError):
        raise UsageError(f"{source}: {puzzle}")
    if more:
        raise UsageError(f"{source}: there is more than one puzzle, and {taker} takes one")
    for warning in origin.warnings:
        complain(f"{source}: warning: {warning}")
    return puzzle


def the_puzzle(entries: Iterator[Entry], options: Namespace) -> Puzzle:
    puzzle = only_puzzle(entries, options.command)
    for warning in puzzle.warnings():
        complain(f"{options.sources[0]}: warning: {warning}")
    return puzzle


def gauge_for(options: Namespace, *written: str | None) -> InputGauge:
    """What is being `written` may lie among the sources, and is not read."""
    gauge = InputGauge(strict=options.strict)
    for path in filter(None, written):
        gauge.leave_out(path)
    gauge.total_bytes = size_of(options.sources) if sys.stderr.isatty() else None
    return gauge


def peeked(entries: Iterator[Entry]) -> tuple[list[Entry], Iterator[Entry]]:
    """The first two, which tell whether it is a collection; and all of them."""
    first = list(islice(entries, 2))
    return first, chain(first, entries)


def require_writable(output: str, format_name: str | None, features: Sequence[str] = ()) -> None:
    """Before any work is done. `features` are those that the puzzles are sure to have."""
    if not (format := named(format_name, WRITABLE) if format_name else by_extension(output, WRITABLE)):
        names = "|".join(format.name for format in WRITABLE)
        raise UsageError(f"{output}: its extension names no format that can be written; give --to {names}")
    if lacking := [feature for feature in features if feature not in format.holds]:
        raise UsageError(f"{output}: the format {format.name} cannot hold {' or '.join(lacking)}")


def require_inputs_spared(options: Namespace) -> None:
    """No command replaces a file that holds one of its inputs."""
    given = vars(options)
    outputs = list(filter(None, map(given.get, ("output", "outfile", "junit"))))
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise UsageError(f"{outputs[0]}: it cannot be both the results file and the JUnit file")
    sources = [*given.get("sources", ()), *filter(None, map(given.get, ("start", "image", "results")))]
    try:
        for output in outputs:
            sparing.require_inputs_spared(output, sources, given.get("format"))
        if given.get("junit"):
            sparing.require_no_puzzle_at(options.junit, "JUnit XML")
    except ValueError as error:
        raise UsageError(str(error)) from None


def limits_of(options: Namespace) -> Limits:
    return Limits(time_limit=options.time_limit, memory_limit=options.memory_limit)


def question_of(options: Namespace) -> Question:
    """For tasks, which take only the limits and the cores from it."""
    return Question("check", jobs=options.jobs or usable_cores(), **limits_of(options))


def solver_options(options: Namespace) -> Options:
    chosen = Options(
        engine=options.engine,
        solver=options.solver,
        cross_check=options.cross_check,
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        jobs=options.jobs or usable_cores(),
    )
    try:
        Question("check", **chosen)
    except ValueError as error:
        raise UsageError(str(error)) from None
    return chosen


def _starting_from(start: Puzzle, entry: Entry) -> Entry:
    if isinstance(entry.puzzle, PuzzleError):
        return entry
    return entry._replace(puzzle=attempt(entry.puzzle.starting_from, start))
