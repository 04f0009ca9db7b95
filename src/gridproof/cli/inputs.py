"""The puzzles that a command line names."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import inf
from operator import methodcaller
from time import monotonic

from gridproof.api import sparing
from gridproof.cli.answers import matrix_in
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.progress import InputGauge
from gridproof.cli.streams import may_be_endless, reader_has_left
from gridproof.core.budget import Stopped, usable_cores
from gridproof.core.question import Limits, Options, Question
from gridproof.formats.catalogue import WRITABLE, by_extension, named
from gridproof.formats.document import attempt
from gridproof.formats.interruptions import ReadingStopped
from gridproof.formats.sources import IN_A_CERTIFICATE, Entry, Listener, read_source, size_of
from gridproof.models.click_puzzles import is_map
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural
from gridproof.writing.drafts import resolved

_OUTPUTS = ("output", "outfile", "junit")  # the options that name something to write
_SECONDS_TO_REACH_THE_END = 2  # so that a short input still gives its true exit status


def entries_of(options: Namespace, listener: Listener | None = None) -> Iterator[Entry]:
    listener = listener or listener_for(options)
    entries = entries_in(options.sources, options, listener)
    if options.start is None:
        return entries
    if matrix := matrix_in(options.start):
        return (_changed(entry, methodcaller("starting_at", matrix)) for entry in entries)
    start = only_puzzle(read_source(options.start, None, listener_for(options)), "--start")
    if not is_map(start):
        raise UsageError(f"--start {options.start}: it must be one Mudcraft map, such as 'Mudcraft(2, 5)'")
    return (_changed(entry, methodcaller("starting_from", start)) for entry in entries)


def entries_in(sources: Iterable[str], options: Namespace, listener: Listener) -> Iterator[Entry]:
    """Read the sources in turn. A pipe is given up if nobody is left to take the answers."""
    outputs = {vars(options).get(name) for name in _OUTPUTS}
    only_prints = outputs <= {None, "-", "/dev/stdout"}
    for source in sources:
        entries = read_source(source, options.format, listener)
        yield from _while_output_is_read(entries) if only_prints and may_be_endless(source) else entries


def _while_output_is_read(entries: Iterator[Entry]) -> Iterator[Entry]:
    deadline = inf
    for entry in entries:
        if monotonic() > deadline:
            reason = "the reader of the output has left, so the rest of the input was not read"
            yield entry._replace(puzzle=ReadingStopped(reason))
            return
        yield entry
        if deadline == inf and reader_has_left():
            deadline = monotonic() + _SECONDS_TO_REACH_THE_END


def listener_for(options: Namespace) -> Listener:
    return Listener(strict=options.strict, limits=limits_of(options))


def name_the_skipped(listener: Listener) -> None:
    skipped = listener.files_skipped
    if skipped:
        complain(f"skipped {plural(len(skipped), 'file')} that held no puzzle")
    of_certificates = [path for path, reason in skipped.items() if reason == IN_A_CERTIFICATE]
    if of_certificates:  # there may be thousands
        complain(
            f"skipped: {plural(len(of_certificates), 'file')} of certificates, such as {of_certificates[0]}"
        )
    for path, reason in skipped.items():
        if reason != IN_A_CERTIFICATE:
            complain(f"{path}: skipped: {reason}")


def only_puzzle(entries: Iterator[Entry], taker: str) -> Puzzle:
    (source, _, puzzle, origin), *more = islice(entries, 2)
    if isinstance(puzzle, ReadingStopped):
        raise Stopped(f"{source}: {puzzle}", puzzle.cause)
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
    gauge = InputGauge(strict=options.strict, limits=limits_of(options))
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
    """Refuse an output that would replace one of the command's inputs, or its other output."""
    given, limits = vars(options), limits_of(options)
    outputs = list(filter(None, map(given.get, _OUTPUTS)))
    if len(set(map(resolved, outputs))) < len(outputs):
        raise UsageError(f"{outputs[0]}: it cannot be both the results file and the JUnit file")
    other_inputs = filter(None, map(given.get, ("start", "image", "results", "font")))
    sources = [*given.get("sources", ()), *other_inputs]
    try:
        for output in outputs:
            sparing.require_inputs_spared(output, sources, given.get("format"), limits)
        if given.get("junit"):
            sparing.require_no_puzzle_at(options.junit, "JUnit XML", limits)
        if given.get("overwrite") and options.output:
            sparing.require_no_puzzle_at(options.output, "a results file", limits)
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


def _changed(entry: Entry, change: Callable[[Puzzle], Puzzle]) -> Entry:
    if isinstance(entry.puzzle, PuzzleError):
        return entry
    return entry._replace(puzzle=attempt(change, entry.puzzle))
