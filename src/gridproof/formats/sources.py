"""From a SOURCE (a file, a folder, standard input or a typed puzzle) to puzzles, one at a time."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO, RawIOBase
from typing import NamedTuple, cast

from gridproof.core.budget import Stopped
from gridproof.core.question import Limits
from gridproof.core.watchdog import within_limits
from gridproof.formats import catalogue
from gridproof.formats.catalogue import Format
from gridproof.formats.document import Document, Found, NotAPuzzle, Noted, Reading, Unreadable
from gridproof.formats.interruptions import ReadingStopped
from gridproof.formats.line_stream import LineStream
from gridproof.models.validation import PuzzleError

_DOCUMENTATION = re.compile(
    r"(readme|changelog|licen[cs]e|copying)([-_]\w+)?(\.te?xt)?|.*\.(md|markdown|rst)"
)
_IS_TEXT = NotAPuzzle("it is documentation, and an example in it is no puzzle of the collection")
IN_A_CERTIFICATE = "it is part of a certificate"
_TYPED_BOARD = r"(?:(?:states|pattern)[ :=]+\w+[/\n])*[-#*xX._~0-9/, \n]*"
_GZIP = b"\x1f\x8b"
_WORKBOOK, _JSON_LINES = catalogue.named("xlsx"), catalogue.named("jsonl")
_SECONDS_FOR_A_NEXT_LINE = 0.5  # after one that leaves a JSON value unfinished


class Origin(NamedTuple):
    """How a puzzle was read."""

    format: str | None = None
    warnings: tuple[str, ...] = ()  # what the reading took for granted


class Entry(NamedTuple):
    source: str | None
    position: int  # from 1 within the source
    puzzle: Reading
    origin: Origin = Origin()


Readings = Iterator[tuple[Reading, Origin]]


class Listener:
    """Follows the reading of sources."""

    left_out: tuple[str, ...] = ()  # files or folders among the sources that are not to be read
    pipe: LineStream | None = None  # the source that is being read, if it is one

    def __init__(self, *, strict: bool = False, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()  # on the reading of each puzzle
        self.strict = strict  # whether a file in a folder must hold a puzzle
        self.files_skipped: dict[str, str] = {}  # each with the reason

    def has_input(self) -> bool:
        """Whether the next puzzle can be read without waiting for a program that is waiting for us."""
        return self.pipe is None or self.pipe.has_line()

    def leave_out(self, path: str) -> None:
        self.left_out += (os.path.realpath(path) + "/",)

    def consumed(self, size: int) -> None:
        """So many more bytes have been dealt with."""


def size_of(sources: Iterable[str]) -> int | None:
    """The bytes in all these files and folders, if that can be known."""
    try:
        return sum(os.path.getsize(path) for source in sources for path in files_of(source))
    except OSError:
        return None


def files_of(source: str) -> Iterator[str]:
    return _files_under(source, set()) if os.path.isdir(source) else iter([source])


def is_missing(source: str, format_name: str | None, limits: Limits) -> bool:
    """Whether it names nothing that is like a puzzle, as after a slip in typing it."""
    if os.path.isdir(source) or os.path.isfile(source):
        return isinstance(next(read_source(source, format_name, Listener(limits=limits))).puzzle, NotAPuzzle)
    format = catalogue.named(format_name) if format_name else None
    return source != "-" and not os.path.exists(source) and not _typed_text(source, format)


def read_source(
    source: str, format_name: str | None = None, listener: Listener | None = None
) -> Iterator[Entry]:
    """Whatever cannot be read comes as an entry too."""
    listener = listener or Listener()
    format = catalogue.named(format_name) if format_name else None
    if not os.path.isdir(source):
        yield from _entries(source, format, listener)
        return
    empty = True
    for path in _files_under(source, set()):
        if listener.left_out and (os.path.realpath(path) + "/").startswith(listener.left_out):
            continue
        refusal = _refusal_by_name(path, source)
        for entry in [Entry(path, 1, refusal)] if refusal else _entries(path, format, listener):
            is_lost = listener.strict or (
                isinstance(entry.puzzle, Unreadable) and catalogue.by_extension(path)
            )
            if isinstance(entry.puzzle, NotAPuzzle) and not is_lost:
                listener.files_skipped[path] = str(entry.puzzle)
            else:
                empty = False
                yield entry
    if empty:
        yield Entry(source, 1, NotAPuzzle("the folder holds no puzzles"))


def read_content(content: bytes, format_name: str | None = None) -> Iterator[Entry]:
    """The puzzles in the bytes of a file. No file is opened."""
    format = catalogue.named(format_name) if format_name else None
    return _numbered("the input", _read(BytesIO(content), "", format, Listener()), Limits())


def _refusal_by_name(path: str, source: str) -> NotAPuzzle | None:
    """Say why a file under the folder `source` is not even opened, if so."""
    folder, name = os.path.split(path)
    if _DOCUMENTATION.fullmatch(name.lower()):
        return _IS_TEXT
    if not name.endswith((".json", ".cnf", ".drat", ".drat.gz")):
        return None
    from gridproof.verifier.folder import CLAIM_FILE, FILES, PUZZLE_FILE, Folder

    if name in FILES and Folder(folder).has(CLAIM_FILE) and Folder(folder).has(PUZZLE_FILE):
        is_asked_for = name == PUZZLE_FILE and os.path.samefile(folder, source)
        return None if is_asked_for else NotAPuzzle(IN_A_CERTIFICATE)
    return None


def _files_under(folder: str, ancestors: set[str]) -> Iterator[str]:
    if (real := os.path.realpath(folder)) in ancestors:  # a link that leads back up
        return
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError:
        yield folder  # opening it fails too, and that is reported like any unreadable file
        return
    for child in children:
        if child.name.startswith("."):
            continue
        try:
            is_folder, is_read = child.is_dir(), child.is_file() or not os.path.exists(child.path)
        except OSError:  # such as a loop of links, which is reported when it is opened
            is_folder, is_read = False, True
        if is_folder:
            yield from _files_under(child.path, ancestors | {real})
        elif is_read:  # not a pipe, which would block
            yield child.path


def _entries(source: str, format: Format | None, listener: Listener) -> Iterator[Entry]:
    return _numbered(source, _readings(source, format, listener), listener.limits)


def _numbered(source: str, readings: Readings, limits: Limits) -> Iterator[Entry]:
    """Make an entry of each reading, and of the error or the limit that ends them early."""
    position, read_next = 0, partial(next, readings, None)
    time_limit, memory_limit = limits.get("time_limit"), limits.get("memory_limit")
    try:
        while reading := within_limits(read_next, time_limit, memory_limit):
            position += 1
            yield Entry(source, position, *reading)
        if position == 0:
            raise PuzzleError("it holds no puzzle")
    except PuzzleError as error:
        yield Entry(source, position + 1, error)
    except Stopped as stop:
        reason = f"its reading was stopped, and the rest of the file was not read: {stop}"
        yield Entry(source, position + 1, ReadingStopped(reason, stop.cause))
    except OSError as error:
        advice = "; a Mudcraft map is typed as 'Mudcraft(2, 5, 6)'" * bool(re.fullmatch(r"[\d, ]+", source))
        yield Entry(source, position + 1, PuzzleError(f"cannot be read: {error.strerror or error}{advice}"))
    except (EOFError, zlib.error, UnicodeError):
        yield Entry(source, position + 1, PuzzleError("its data is damaged or cut off"))
    except MemoryError:
        yield Entry(source, position + 1, PuzzleError("there is not enough memory to read it"))


def _readings(source: str, format: Format | None, listener: Listener) -> Readings:
    if source == "-":
        if sys.stdin is None:
            raise PuzzleError("standard input is closed")
        yield from _read(cast(BufferedIOBase, sys.stdin.buffer), source, format, listener)
    elif not os.path.lexists(source) and (typed := _typed_text(source, format)):
        yield from _read(BytesIO(os.fsencode(typed)), "", format, listener)
    else:
        with open(source, "rb") as stream:
            yield from _read(stream, source, format, listener)


def _typed_text(source: str, format: Format | None) -> str | None:
    if format and format.name == "lightsout" and re.fullmatch(_TYPED_BOARD, source):
        return source.replace("/", "\n")
    return source if any(known.typed and known.begins(source) for known in catalogue.FORMATS) else None


def _read(stream: BufferedIOBase, path: str, format: Format | None, listener: Listener) -> Readings:
    peekable = stream if isinstance(stream, BufferedReader) else BufferedReader(cast(RawIOBase, stream))
    if peekable.peek(2).startswith(_GZIP):
        from gzip import GzipFile

        document, path, pipe = Document(GzipFile(fileobj=peekable)), path.removesuffix(".gz"), None
    else:
        pipe = LineStream(peekable) if format is _JSON_LINES and not peekable.seekable() else None
        document = Document(pipe or peekable, listener.consumed, short_head=pipe is not None)
    if not document.first_bytes:
        raise Unreadable("it is empty")
    if pipe and format:
        found: Found = map(document.with_warnings, _line_by_line(pipe, document, listener))
    elif _WORKBOOK.recognises(document):
        format, found = (
            _WORKBOOK,
            _WORKBOOK.call("read", document, inside=None if format is _WORKBOOK else format),
        )
    elif format:
        found = format.call("read", document)
    else:
        format, found = catalogue.detect(document, catalogue.by_extension(path))
    for each in found:
        document.let_go()
        if isinstance(each, Noted):
            yield each.puzzle, Origin(each.format or format.name, each.warnings)
        else:
            yield each, Origin(format.name)


def _line_by_line(pipe: LineStream, document: Document, listener: Listener) -> Found:
    from gridproof.formats.json_values import values_in
    from gridproof.formats.native import puzzles_in

    listener.pipe = pipe
    values = values_in(document.lines(), lambda: pipe.has_line(_SECONDS_FOR_A_NEXT_LINE))
    # Each line gets a record, or the program that wrote it would wait for ever.
    yield from puzzles_in(
        (line, PuzzleError("the list is empty") if value == [] else value) for line, value in values
    )
    listener.pipe = None
