"""A pipe that is read a line at a time, for a program that waits for each answer before it writes on."""

import re
from io import BufferedIOBase
from select import select

_CHUNK = 2**16
_LINE = re.compile(rb"\s*+[^\n]*+\n")  # with the blank lines before it


class LineStream(BufferedIOBase):
    def __init__(self, pipe: BufferedIOBase) -> None:
        # What the pipe has buffered already would not wake `select`.
        self._pipe, self._buffer, self._ended = pipe, bytearray(pipe.read1(_CHUNK)), False

    def has_line(self, timeout: float | None = 0) -> bool:
        """Whether `read1` would return at once."""
        while not (self._ended or _LINE.match(self._buffer) or len(self._buffer) >= _CHUNK):
            if not select([self._pipe], [], [], timeout)[0]:
                return False
            self._buffer += (chunk := self._pipe.read1(_CHUNK))
            self._ended = not chunk
        return True

    def read1(self, size: int = -1) -> bytes:
        self.has_line(timeout=None)
        line = _LINE.match(self._buffer)
        data = bytes(line[0] if line else self._buffer)
        del self._buffer[: len(data)]
        return data
