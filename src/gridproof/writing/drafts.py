"""Writing a file or folder so that it appears whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from gridproof.writing.outlet import Outlet


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write at, which takes the place of `path` if the block ends well."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".gridproof-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        os.replace(draft, path)


@contextmanager
def opened_draft(destination: str | os.PathLike[str] | BinaryIO) -> Iterator[BinaryIO]:
    """A file to write to. One that is open already, or a device or a pipe, is written in place."""
    if not isinstance(destination, str | os.PathLike):
        yield destination
    elif os.path.exists(destination) and not os.path.isfile(destination):
        with BufferedWriter(Outlet(destination, "w")) as file:
            yield file
    else:
        with draft_of(Path(destination)) as draft, open(draft, "wb") as file:
            yield file
