"""Pipes: writing to one whose reader may leave, and reading from one without blocking."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from io import BufferedIOBase, BufferedWriter, FileIO, StringIO, TextIOWrapper
from time import monotonic, sleep
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CHUNK_BYTES = 2**16
_LINE = re.compile(rb"\s*+[^\n]*+\n")  # with the blank lines before it


class PipeWriter(FileIO):
    """A file that drops what is written once its reader has left, as `head` does, and raises no error."""

    has_lost_its_reader = False

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            is_windows_word_for_it = sys.platform == "win32" and error.errno == errno.EINVAL
            if not (isinstance(error, ConnectionError) or is_windows_word_for_it):
                raise
            self.has_lost_its_reader = True
            return len(memoryview(data))


class LineReader(BufferedIOBase):
    """Reads a pipe a line at a time, for a program that waits for each answer before it writes more."""

    def __init__(self, pipe: BufferedIOBase) -> None:
        """This blocks until the pipe has some input, or has ended."""
        self._pipe = pipe
        self._buffer = bytearray(pipe.read1(_CHUNK_BYTES))  # what `pipe` has buffered would go unnoticed
        self._has_ended = False

    def has_line(self, timeout: float | None = 0) -> bool:
        """Tell whether `read1` would return at once.

        Wait up to `timeout` seconds for each further piece of input, or without limit if it is None.
        """
        while not (self._has_ended or _LINE.match(self._buffer) or len(self._buffer) >= _CHUNK_BYTES):
            if not _is_readable(self._pipe.fileno(), timeout):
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


def is_a_pipe(stream: BufferedIOBase) -> bool:
    """Tell whether a stream can be read only once, as its input arrives."""
    with suppress(OSError):  # the stream is not a file
        if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):  # Windows claims that it can seek in a pipe
            return True
    return not stream.seekable()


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
    newline = None
    if sys.platform == "win32" and not stream.isatty():
        # A file or a pipe gets the same bytes as on other systems, and not the local code page and CR LF.
        newline = "\n"
        encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
        stream.reconfigure(encoding=encoding, errors=stream.errors, newline=newline)
    with suppress(OSError):  # the stream is not a file
        mode = os.fstat(stream.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            return TextIOWrapper(
                BufferedWriter(PipeWriter(stream.fileno(), "w", closefd=False)),
                stream.encoding,
                stream.errors,
                newline,
                line_buffering=stream.line_buffering or stream.write_through,
            )
    return stream


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def reader_has_left() -> bool:
        """Tell whether standard output is a pipe whose other end has been closed. Only a write shows that."""
        file = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
        return isinstance(file, PipeWriter) and file.has_lost_its_reader

    def _is_readable(descriptor: int, timeout: float | None) -> bool:
        """Wait for input or its end. Windows can only be asked again and again."""
        if timeout is None:  # the read itself can do the waiting
            return True
        deadline = monotonic() + timeout
        try:
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0]:
                if monotonic() >= deadline:
                    return False
                sleep(0.01)
        except BrokenPipeError:  # the input has ended
            return True
        except OSError:  # it is a console, where a person is waited for if anyone is
            return timeout > 0
        return True

else:
    import select

    def reader_has_left() -> bool:
        """Tell whether standard output is a pipe whose other end has been closed."""
        try:
            descriptor = sys.stdout.fileno()
        except OSError:  # the stream is not a file
            return False
        poller = select.poll()
        poller.register(descriptor, 0)  # an error or a hang-up is reported without being asked for
        return bool(poller.poll(0))  # a timeout of 0, so this does not wait

    def _is_readable(descriptor: int, timeout: float | None) -> bool:
        """Wait for input or its end."""
        readable, _, _ = select.select([descriptor], [], [], timeout)
        return bool(readable)
