"""Standard output and error, made so that a reader such as `head` may leave without harming the command."""

import os
import select
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from io import BufferedWriter, StringIO, TextIOWrapper
from typing import Any

from gridproof.writing.outlet import Outlet


@contextmanager
def steady_streams() -> Iterator[None]:
    with redirect_stdout(_steady(sys.stdout)), redirect_stderr(_steady(sys.stderr)):
        yield


def reader_has_left() -> bool:
    """Tell whether standard output is a pipe whose other end has been closed."""
    try:
        descriptor = sys.stdout.fileno()
    except OSError:  # it is no file
        return False
    poller = select.poll()
    poller.register(descriptor, 0)  # an error or a hang-up is reported without being asked for
    return bool(poller.poll(0))


def may_be_endless(source: str) -> bool:
    """Tell whether a source is a pipe or a device."""
    try:
        mode = os.stat(0 if source == "-" else source).st_mode
    except (OSError, ValueError):  # a typed puzzle, or a missing file
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _steady(stream: Any) -> Any:
    if stream is None:  # it was closed before we began
        return StringIO()
    if not isinstance(stream, TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")  # a title may hold what the terminal cannot
    with suppress(OSError):  # it is no file
        mode = os.fstat(stream.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            return TextIOWrapper(
                BufferedWriter(Outlet(stream.fileno(), "w", closefd=False)),
                stream.encoding,
                stream.errors,
                line_buffering=stream.line_buffering or stream.write_through,
            )
    return stream
