"""One run at a time for each results file, and for each folder of certificates."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from gridproof.utilities.errors import BatchError

_locked_folders: set[int] = set()  # their file descriptors


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Lock a file against other processes, or raise BatchError if one of them has it.

    The lock is on a hidden file beside `path`, since `path` may be replaced. The system releases the lock
    if the process dies. It does not keep out other threads of this process.
    """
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


@contextmanager
def lock_folder(path: Path) -> Iterator[None]:
    """Lock a folder against other processes and threads, or raise BatchError if one of them has it.

    The folder and its parents are made if they are missing, and those are removed again if left empty.
    The lock is on the folder itself, so even a run that is killed leaves no file behind.
    """
    missing = list(takewhile(lambda folder: not folder.exists(), [path, *path.parents]))
    while True:
        path.mkdir(parents=True, exist_ok=True)
        with _opened_folder(path) as descriptor:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BatchError(f"{path}: another run is writing to it") from None
            if not (path.exists() and os.path.samestat(os.fstat(descriptor), path.stat())):
                continue  # its last holder removed it as we opened it
            try:
                yield
            finally:
                with suppress(OSError):  # it is not empty
                    for folder in missing:
                        folder.rmdir()
            return


@contextmanager
def _opened_folder(path: Path) -> Iterator[int]:
    """Yield a file descriptor of a folder. A process that is forked meanwhile closes its copy."""
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    _locked_folders.add(descriptor)
    try:
        yield descriptor
    finally:
        if descriptor in _locked_folders:  # a forked process has closed it already
            _locked_folders.remove(descriptor)
            os.close(descriptor)


def _close_inherited_locks() -> None:
    """A forked worker shares its parent's locks, and would keep them if it outlived the run."""
    while _locked_folders:
        os.close(_locked_folders.pop())


os.register_at_fork(after_in_child=_close_inherited_locks)
