"""Writing to a pipe or a device."""

from io import FileIO
from typing import Any


class Outlet(FileIO):
    """Once its reader has left, as `head` does, what is written is dropped."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except ConnectionError:
            return len(data)
