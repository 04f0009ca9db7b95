"""Reads the puzzles of a source, one at a time.

A source is a file, a folder, `-` for standard input, or a puzzle that is typed in place of a file's name.
"""

import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO, RawIOBase
from time import thread_time
from typing import NamedTuple, cast

from gridproof.formats import catalogue
from gridproof.formats.catalogue import Format
from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Reading, Readings, Unreadable
from gridproof.formats.input.folders import files_under, why_not_opened
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.layouts.words import check_layout, parse_layout
from gridproof.models.validation import PuzzleError
from gridproof.system.limits import NO_LIMITS, Limits, Stopped
from gridproof.system.paths import is_folder, is_taken, joined, with_slashes
from gridproof.system.pipes import LineReader, is_a_pipe
from gridproof.system.watchdog import within_limits

_TYPED_BOARD = (
    r"(?:(?:states|pattern)[ :=]+\w+[/\n])*"  # any rules: states 3/
    r"[-#*xX._~0-9/, \n]*"  # the rows: 120/010/001
)
_GZIP_MAGIC = b"\x1f\x8b"
_WORKBOOK = catalogue.format_named("xlsx")
_JSON_LINES = catalogue.format_named("jsonl")
_LIGHTS_OUT = catalogue.format_named("lightsout")
# The reader of a stated layout gives each puzzle the name of a listed format.
_STATED = Format("layout", module="layouts.stated")
_SECONDS_FOR_A_NEXT_LINE = 0.5  # in a pipe, after a line that leaves a JSON value unfinished


class Entry(NamedTuple):
    """A puzzle of the input, or the error that was read in its place."""

    source: str | None
    position: int  # from 1 within the source
    puzzle: Reading
    format: str | None = None
    warnings: tuple[str, ...] = ()  # what the reading took for granted
    reading_seconds: float = 0.0  # CPU time, measured only under a time limit
    duplicate_of: Mapping[str, object] | None = None  # the place of an earlier copy, if that was looked for
    layout: str | None = None  # the words by which the text was read, whether stated or guessed
    fails_as_duplicate: bool = False


# Each reading has its format, its warnings and its layout.
_LabelledReadings = Iterator[tuple[Reading, str, tuple[str, ...], str | None]]


class SourceReader:
    """Reads sources, and keeps track of the files that it has skipped."""

    def __init__(
        self,
        format_name: str | None = None,
        *,
        layout: str | None = None,
        strict: bool = False,
        limits: Limits = NO_LIMITS,
    ) -> None:
        """With `strict`, a file in a folder must hold a puzzle. The limits are for each puzzle.

        If `format_name` and `layout` are None, the format of each file is detected.
        """
        self.format_name = format_name
        self.layout = layout
        self.limits = limits
        self.files_skipped: dict[str, str] = {}  # each with the reason
        self.on_consumed: Callable[[int], None] = lambda size: None  # called with the bytes newly read
        self._format = catalogue.format_named(format_name) if format_name else None
        self._layout = None if layout is None else parse_layout(layout)
        if self._layout is not None:
            check_layout(self._layout, self._format.name if self._format else None)
        self._strict = strict
        self._left_out: tuple[str, ...] = ()
        self._pipe: LineReader | None = None  # the source that is being read, if it is read line by line

    def leave_out(self, path: str) -> None:
        """Do not read this file or folder if it lies in a source folder."""
        self._left_out += (joined(os.path.realpath(path), ""),)

    def has_input(self) -> bool:
        """Tell whether the next puzzle can be read without blocking on a pipe that is read line by line."""
        return self._pipe is None or self._pipe.has_line()

    def read(self, source: str) -> Iterator[Entry]:
        """Yield an entry for each puzzle of a source. Whatever cannot be read comes as an entry too."""
        if with_slashes(source) != source and (is_taken(source) or not self._typed_text(source)):
            source = with_slashes(source)  # so that a record is the same on every system
        if is_folder(source):
            return self._read_folder(source)
        return self._entries(source, self._open(source))

    def read_content(self, content: bytes) -> Iterator[Entry]:
        """Yield an entry for each puzzle in the bytes of a file. No file is opened."""
        return self._entries("the input", self._parse(BytesIO(content), path=""))

    def why_missing(self, source: str) -> PuzzleError | None:
        """Return the error for a source that does not exist or holds no puzzle, or else None."""
        is_stored = is_folder(source) or os.path.isfile(source)
        if not is_stored and (source == "-" or os.path.exists(source) or self._typed_text(source)):
            return None  # a pipe cannot be read twice, and a typed puzzle is there
        first = next(self.read(source)).puzzle
        if isinstance(first, NotAPuzzle if is_stored else PuzzleError):
            return first
        return None

    def _read_folder(self, folder: str) -> Iterator[Entry]:
        is_empty = True
        for path in files_under(folder):
            if self._left_out and joined(os.path.realpath(path), "").startswith(self._left_out):
                continue
            reason = why_not_opened(path, folder)
            entries = (
                [Entry(path, 1, NotAPuzzle(reason))] if reason else self._entries(path, self._open(path))
            )
            for entry in entries:
                if self._is_skipped(entry.puzzle, path):
                    self.files_skipped[path] = str(entry.puzzle)
                else:
                    is_empty = False
                    yield entry
        if is_empty:
            yield Entry(folder, 1, NotAPuzzle("the folder holds no puzzles"))

    def _is_skipped(self, reading: Reading, path: str) -> bool:
        """Tell whether to skip a file in a folder. A damaged file with a puzzle's extension is reported."""
        if self._strict or not isinstance(reading, NotAPuzzle):
            return False
        return not (isinstance(reading, Unreadable) and catalogue.by_extension(path))

    def _entries(self, source: str, readings: _LabelledReadings) -> Iterator[Entry]:
        """Make an entry of each reading, and of the error or the limit that ends them early."""
        read_next = partial(next, readings, None)
        clock = thread_time if self.limits.seconds else _no_clock  # the wall clock would run in a silent pipe
        position = 1
        try:
            began = clock()
            while reading := within_limits(read_next, self.limits):
                puzzle, format_name, warnings, layout = reading
                yield Entry(source, position, puzzle, format_name, warnings, clock() - began, layout=layout)
                position += 1
                began = clock()
            if position == 1:  # no entry was yielded
                raise PuzzleError("it holds no puzzle")
        except (PuzzleError, Stopped, OSError, EOFError, zlib.error, UnicodeError, MemoryError) as error:
            yield Entry(source, position, _as_puzzle_error(error, source))

    def _open(self, source: str) -> _LabelledReadings:
        """Yield the puzzles of a source that is not a folder. An existing file wins over a typed puzzle."""
        if source == "-":
            if sys.stdin is None:
                raise PuzzleError("standard input is closed")
            yield from self._parse(cast(BufferedIOBase, sys.stdin.buffer), source)
        elif not is_taken(source) and (typed := self._typed_text(source)):
            yield from self._parse(BytesIO(os.fsencode(typed)), path="")
        else:
            with open(source, "rb") as stream:
                yield from self._parse(stream, source)

    def _typed_text(self, source: str) -> str | None:
        """Return the text of a puzzle that is typed in the place of a file's name, if `source` is one."""
        if self._format is _LIGHTS_OUT and re.fullmatch(_TYPED_BOARD, source):
            return source.replace("/", "\n")
        is_typed = any(format.typed and format.matches_signature(source) for format in catalogue.FORMATS)
        return source if is_typed else None

    def _parse(self, stream: BufferedIOBase, path: str) -> _LabelledReadings:
        """Yield the puzzles in a stream, which may be compressed. `path` may give a hint of the format."""
        peekable = stream if isinstance(stream, BufferedReader) else BufferedReader(cast(RawIOBase, stream))
        pipe = None
        if peekable.peek(2).startswith(_GZIP_MAGIC):
            from gzip import GzipFile

            # `on_consumed` is left out, since it would count the bytes after decompression.
            document = Document(GzipFile(fileobj=peekable))
            path = path.removesuffix(".gz")
        elif self._format is _JSON_LINES and is_a_pipe(peekable):
            pipe = LineReader(peekable)
            document = Document(pipe, self.on_consumed, short_head=True)
        else:
            document = Document(peekable, self.on_consumed)
        if not document.first_bytes:
            raise Unreadable("it is empty")

        if pipe:
            format, readings = _JSON_LINES, self._line_by_line(pipe, document)
        else:
            format, readings = self._start_reader(document, path)
        for parsed in readings:
            document.release_buffer()
            if isinstance(parsed, ParsedPuzzle):
                yield parsed.puzzle, parsed.format or format.name, parsed.warnings, parsed.layout
            else:
                yield parsed, format.name, (), None

    def _start_reader(self, document: Document, path: str) -> tuple[Format, Readings]:
        """Return the document's format, and the puzzles that its reader finds."""
        if _WORKBOOK.recognises(document):  # a format that the user names is then that of its sheets
            return _WORKBOOK, _WORKBOOK.call("read", document, read_sheet=self._read_sheet)
        return self._read_as(self._format, document, catalogue.by_extension(path))

    def _read_sheet(self, text: Document) -> Readings:
        """Read the values of a workbook's sheet, which have been written out as text."""
        format = None if self._format is _WORKBOOK else self._format
        _, readings = self._read_as(format, text, likely=catalogue.format_named("csv"))
        return readings

    def _read_as(
        self, format: Format | None, document: Document, likely: Format | None
    ) -> tuple[Format, Readings]:
        """Read by the layout if there is one, or else in a format. If that is None, it is detected."""
        if self._layout:
            format = format if format is _LIGHTS_OUT else _STATED
            return format, format.call("read", document, layout=self._layout)
        if format:
            return format, format.call("read", document)
        return catalogue.detect(document, likely)

    def _line_by_line(self, pipe: LineReader, document: Document) -> Readings:
        """Read JSON Lines from a program that may wait for each answer before it writes the next line."""
        from gridproof.formats.input.json_values import values_in
        from gridproof.formats.native import puzzles_in

        self._pipe = pipe
        values = values_in(document.lines(), lambda: pipe.has_line(_SECONDS_FOR_A_NEXT_LINE))
        # Each line must get a result, or the program that wrote the line would wait for ever.
        values = (
            (line, PuzzleError("the list is empty") if value == [] else value) for line, value in values
        )
        yield from map(document.with_warnings, puzzles_in(values))
        self._pipe = None


def files_of(source: str) -> Iterator[str]:
    """Yield the files under a source that is a folder, or else the source itself."""
    return files_under(source) if is_folder(source) else iter([source])


def size_of(sources: Iterable[str]) -> int | None:
    """Return the bytes in all these files and folders, or None if that cannot be known."""
    try:
        return sum(os.path.getsize(path) for source in sources for path in files_of(source))
    except OSError:
        return None


def _as_puzzle_error(error: Exception, source: str) -> PuzzleError:
    """Say in the user's terms why the reading of a source ended early."""
    if isinstance(error, PuzzleError):
        return error
    if isinstance(error, Stopped):
        reason = f"its reading was stopped, and the rest of the file was not read: {error}"
        return ReadingStopped(reason, error.cause)
    if isinstance(error, MemoryError):
        return PuzzleError("there is not enough memory to read it")
    if isinstance(error, OSError):
        reason = f"cannot be read: {error.strerror or error}"
        if re.fullmatch(r"[\d, ]+", source):
            reason += "; a Mudcraft map is typed as 'Mudcraft(2, 5, 6)'"
        return PuzzleError(reason)
    return PuzzleError("its data is damaged or cut off")


def _no_clock() -> float:
    return 0.0
