"""The puzzles that a command line names."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from io import BufferedIOBase, BytesIO
from itertools import chain, islice
from typing import cast

from gridproof.cli.status import UsageError
from gridproof.formats.document import Document, NotAPuzzle
from gridproof.formats.sources import Entry, Listener, files_of, read_source
from gridproof.formats.table import WRITABLE, by_extension
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.models.puzzle import Clicks, Puzzle, Solution
from gridproof.models.validation import PuzzleError
from gridproof.solvers.budget import usable_cores
from gridproof.solvers.question import Limits, Options


def entries_of(options: Namespace, listener: Listener | None = None) -> Iterator[Entry]:
    entries = chain.from_iterable(read_source(source, options.format, listener) for source in options.sources)
    if options.start is None:
        return entries
    start = only_puzzle(read_source(options.start), "--start")
    if not isinstance(start, MudcraftPuzzle) or start.start:
        raise UsageError(f"--start {options.start}: it must be one Mudcraft map, such as 'Mudcraft(2, 5)'")
    return (_starting_from(start, entry) for entry in entries)


def only_puzzle(entries: Iterator[Entry], taker: str) -> Puzzle:
    (source, _, puzzle), *more = islice(entries, 2)
    if isinstance(puzzle, PuzzleError):
        raise UsageError(f"{source}: {puzzle}")
    if more:
        raise UsageError(f"{source}: there is more than one puzzle, and {taker} takes one")
    return puzzle


def answer_from(source: str, puzzle: Puzzle) -> Solution:
    """A player's grid or clicks: in a file, on standard input, or typed with / between the rows."""
    from gridproof.formats.answers import answer_in

    try:
        if source == "-":
            return answer_in(Document(cast(BufferedIOBase, sys.stdin.buffer)), puzzle)
        if not os.path.lexists(source) and re.fullmatch(r"[\d,\s]*|[^/]?[#.?][#.?]*|([^/]+/)+[^/]+", source):
            rows = source.split("/")
            if len(set(map(len, rows))) == 1:
                return answer_in(Document(BytesIO(os.fsencode("\n".join(rows)))), puzzle)
        with open(source, "rb") as stream:
            return answer_in(Document(stream), puzzle)
    except PuzzleError as error:
        raise UsageError(f"{source}: {error}") from None


def map_from(source: str, puzzle: ClickPuzzle) -> Clicks:
    """The cells that are on in a player's board: a map or a drawing, or their numbers."""
    from gridproof.formats.answers import cells_in

    if source == "-" or os.path.lexists(source):
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as stream:
            text = Document(cast(BufferedIOBase, stream)).text()
    else:
        text = source.replace("/", "\n")
    try:
        return cells_in(text, puzzle)
    except PuzzleError as error:
        raise UsageError(f"{source}: {error}") from None


def require_writable(output: str, format_name: str | None) -> None:
    if not format_name and not by_extension(output, WRITABLE):
        names = "|".join(format.name for format in WRITABLE)
        raise UsageError(f"{output}: its extension names no format that can be written; give --to {names}")


def require_inputs_spared(options: Namespace) -> None:
    """No command replaces a file that holds one of its inputs."""
    given = vars(options)
    output = given.get("output") or given.get("outfile")
    if output and os.path.isfile(output):
        sources = [*given.get("sources", ()), *filter(None, map(given.get, ("start", "image", "results")))]
        if any(_reads(source, output, given.get("format")) for source in sources):
            raise UsageError(f"{output}: gridproof does not overwrite its input")


def _reads(source: str, path: str, format_name: str | None) -> bool:
    if source == "-":
        with suppress(OSError, ValueError, AttributeError):  # closed, or no real file
            return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(path))
    same = (file for file in files_of(source) if os.path.exists(file) and os.path.samefile(file, path))
    return any(file == source or _holds_puzzle(file, format_name) for file in same)  # or else earlier output


def _holds_puzzle(path: str, format_name: str | None) -> bool:
    """A damaged puzzle counts too, but not a file that only --format makes look like one."""
    by_content, as_named = (next(read_source(path, name)).puzzle for name in (None, format_name))
    return not isinstance(by_content, NotAPuzzle) or isinstance(as_named, Puzzle)


def limits_of(options: Namespace) -> Limits:
    return Limits(time_limit=options.time_limit, memory_limit=options.memory_limit)


def solver_options(options: Namespace) -> Options:
    return Options(
        engine=options.engine,
        cross_check=options.cross_check,
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        jobs=options.jobs or usable_cores(),
    )


def _starting_from(start: MudcraftPuzzle, entry: Entry) -> Entry:
    puzzle = entry.puzzle
    if not isinstance(puzzle, MudcraftPuzzle):
        return entry
    if puzzle.start:
        return entry._replace(
            puzzle=PuzzleError("the puzzle has a start of its own, so --start cannot apply")
        )
    if puzzle.board != start.board:
        return entry._replace(puzzle=PuzzleError("the puzzle is not on the same board as the --start map"))
    return entry._replace(puzzle=puzzle.replace(start=start.target))
