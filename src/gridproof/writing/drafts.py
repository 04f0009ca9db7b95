"""Writing a file or folder so that it appears whole, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from gridproof.writing.outlet import Outlet

_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


def resolved(output: str | os.PathLike[str]) -> Path:
    """Return the file or folder that writing to `output` changes.

    Every writer and every guard must take its path from here. The operating system finds nothing at
    `missing/../a.non` or at `a.non/`, and yet both name the file `a.non`.
    """
    is_device = os.path.exists(output) and not (os.path.isfile(output) or os.path.isdir(output))
    return Path(output if is_device else os.path.realpath(output))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write at, which takes the place of `path` if the block ends well."""
    path = resolved(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".gridproof-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        if draft.is_dir() and path.is_dir() and not any(path.iterdir()):  # a shell may be standing in it
            for file in sorted(draft.iterdir()):
                file.replace(path / file.name)
            return
        if path.is_file():
            shutil.copymode(path, draft)
        os.replace(draft, path)


@contextmanager
def opened_draft(destination: str | os.PathLike[str] | BinaryIO) -> Iterator[BinaryIO]:
    """A file to write to. One that is open already, or a device or a pipe, is written in place."""
    if not isinstance(destination, str | os.PathLike):
        yield destination
    elif os.fspath(destination).startswith(_OPEN_FILES) or (
        os.path.exists(destination) and not os.path.isfile(destination)
    ):
        with BufferedWriter(Outlet(destination, "a")) as file:
            yield file
    else:
        with draft_of(Path(destination)) as draft, open(draft, "wb") as file:
            yield file
