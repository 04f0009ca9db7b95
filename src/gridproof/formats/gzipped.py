"""A gzip stream, unpacked as it is read."""

import zlib
from gzip import GzipFile
from io import BufferedIOBase, BufferedReader, RawIOBase
from typing import Any, BinaryIO, cast


def unpacked(first_bytes: bytes, rest: BufferedIOBase) -> BufferedIOBase:
    return BufferedReader(_Unpacking(first_bytes, rest))


class _Rejoined:
    """Standard input cannot go back to its start."""

    def __init__(self, first_bytes: bytes, rest: BufferedIOBase) -> None:
        self._first_bytes, self._rest = first_bytes, rest

    def read(self, size: int) -> bytes:
        data, self._first_bytes = self._first_bytes[:size], self._first_bytes[size:]
        return data or self._rest.read(size)


class _Unpacking(RawIOBase):
    def __init__(self, first_bytes: bytes, rest: BufferedIOBase) -> None:
        self._file = GzipFile(fileobj=cast(BinaryIO, _Rejoined(first_bytes, rest)), mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._file.readinto1(buffer)
        except (EOFError, zlib.error):
            raise OSError("the compressed data is damaged or cut off") from None
