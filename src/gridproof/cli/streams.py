"""Standard output and error, made so that a reader such as `head` may leave without harming the command."""

import os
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


def output_is_read() -> bool:
    sys.stdout.flush()
    return not getattr(getattr(getattr(sys.stdout, "buffer", None), "raw", None), "reader_has_left", False)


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
