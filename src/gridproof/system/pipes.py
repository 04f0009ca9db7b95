"""Pipes: writing to one whose reader may leave, and reading from one without blocking."""

import os
import re
import select
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from io import BufferedIOBase, BufferedWriter, FileIO, StringIO, TextIOWrapper
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CHUNK_BYTES = 2**16
_LINE = re.compile(rb"\s*+[^\n]*+\n")  # with the blank lines before it


class PipeWriter(FileIO):
    """A file that drops what is written once its reader has left, as `head` does, and raises no error."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except ConnectionError:
            return len(memoryview(data))


class LineReader(BufferedIOBase):
    """Reads a pipe a line at a time, for a program that waits for each answer before it writes more."""

    def __init__(self, pipe: BufferedIOBase) -> None:
        """This blocks until the pipe has some input, or has ended."""
        self._pipe = pipe
        self._buffer = bytearray(pipe.read1(_CHUNK_BYTES))  # what `pipe` has buffered would not wake `select`
        self._has_ended = False

    def has_line(self, timeout: float | None = 0) -> bool:
        """Tell whether `read1` would return at once.

        Wait up to `timeout` seconds for each further piece of input, or without limit if it is None.
        """
        while not (self._has_ended or _LINE.match(self._buffer) or len(self._buffer) >= _CHUNK_BYTES):
            readable, _, _ = select.select([self._pipe], [], [], timeout)
            if not readable:
                return False
            chunk = self._pipe.read1(_CHUNK_BYTES)
            self._buffer += chunk
            self._has_ended = not chunk
        return True

    def read1(self, size: int = -1) -> bytes:
        """Return the next line; or a part of it, if it is very long.

        Blank lines come with the line after them. The result is empty once the input is used up. `size` is
        ignored.
        """
        self.has_line(timeout=None)
        line = _LINE.match(self._buffer)
        data = bytes(line[0] if line else self._buffer)
        del self._buffer[: len(data)]
        return data


@contextmanager
def forgiving_output() -> Iterator[None]:
    """Keep standard output and error from raising if they are closed, or cannot encode a character."""
    with redirect_stdout(_forgiving(sys.stdout)), redirect_stderr(_forgiving(sys.stderr)):
        yield


def discard_output() -> None:
    """Send the rest of standard output nowhere. Python flushes it as it exits, and would report a failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def reader_has_left() -> bool:
    """Tell whether standard output is a pipe whose other end has been closed."""
    try:
        descriptor = sys.stdout.fileno()
    except OSError:  # the stream is not a file
        return False
    poller = select.poll()
    poller.register(descriptor, 0)  # an error or a hang-up is reported without being asked for
    return bool(poller.poll(0))  # a timeout of 0, so this does not wait


def may_be_endless(source: str) -> bool:
    """Tell whether a source is a pipe or a device. The source "-" is standard input."""
    try:
        mode = os.stat(0 if source == "-" else source).st_mode  # 0 is the descriptor of standard input
    except (OSError, ValueError):  # a typed puzzle, or a missing file
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _forgiving(stream: TextIO | None) -> TextIO:
    """Return the stream to use in place of this one. The original is set to escape what it cannot encode."""
    if stream is None:  # it was closed before Python started
        return StringIO()
    if not isinstance(stream, TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")  # a title may hold what the terminal cannot show
    with suppress(OSError):  # the stream is not a file
        mode = os.fstat(stream.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            return TextIOWrapper(
                BufferedWriter(PipeWriter(stream.fileno(), "w", closefd=False)),
                stream.encoding,
                stream.errors,
                line_buffering=stream.line_buffering or stream.write_through,
            )
    return stream
