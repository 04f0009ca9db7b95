"""One run at a time for each results file."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridproof.batch.jobs import BatchError


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """The lock is on a file beside `path`, since that may be replaced. It ends when the process does."""
    lock_path = path.with_name(f".{path.name}.lock")
    while True:
        with open(lock_path, "ab") as lock:
            try:
                fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise BatchError(f"{path}: another run is writing to it") from None
            if os.fstat(lock.fileno()).st_nlink == 0:  # its last holder removed it as we opened it
                continue
            try:
                yield
            finally:
                with suppress(OSError):
                    lock_path.unlink()
            return
