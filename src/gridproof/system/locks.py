"""One run at a time for each results file, and for each folder of certificates.

The system releases a lock if its process dies.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from gridproof.system.files import DRAFT_PREFIX
from gridproof.utilities.errors import BatchError


def lock_file(path: Path) -> AbstractContextManager[object]:
    """Lock a file against other processes, or raise BatchError if one of them has it.

    The lock is on a hidden file beside `path`, since `path` may be replaced. Only on Windows does it keep out
    other threads of this process.
    """
    held = ExitStack()
    with _refused_as_batch_error(path):
        held.enter_context(_locked_file(path.with_name(f".{path.name}.lock")))
    return held


def lock_folder(path: Path) -> AbstractContextManager[object]:
    """Lock a folder against other processes and threads, or raise BatchError if one of them has it.

    The folder and its parents are made if they are missing, and those are removed again if left empty.
    Even a run that is killed leaves no file behind.
    """
    missing = list(takewhile(lambda folder: not folder.exists(), [path, *path.parents]))
    held = ExitStack()
    with _refused_as_batch_error(path):
        held.enter_context(_locked_folder(path, missing))
    return held


@contextmanager
def _refused_as_batch_error(path: Path) -> Iterator[None]:
    try:
        yield
    except BlockingIOError:
        raise BatchError(f"{path}: another run is writing to it") from None


def _remove_if_empty(folders: list[Path]) -> None:
    with suppress(OSError):  # it is not empty
        for folder in folders:
            folder.rmdir()


if sys.platform == "win32":
    from gridproof.system.windows import ExclusiveFile

    def _locked_file(path: Path) -> AbstractContextManager[object]:
        return closing(ExclusiveFile(path))

    @contextmanager
    def _locked_folder(path: Path, missing: list[Path]) -> Iterator[None]:
        """Lock a file in the folder. It is named like a draft, so the folder still counts as empty."""
        path.mkdir(parents=True, exist_ok=True)
        try:
            with _locked_file(path / f"{DRAFT_PREFIX}lock"):
                yield
        finally:
            _remove_if_empty(missing)  # if another run has the folder, its lock is in there

else:
    import fcntl

    _locked_folders: set[int] = set()  # their file descriptors

    @contextmanager
    def _locked_file(path: Path) -> Iterator[None]:
        while True:
            with open(path, "ab") as lock:
                try:
                    fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except PermissionError:  # POSIX allows either error for a lock that is held
                    raise BlockingIOError from None
                if os.fstat(lock.fileno()).st_nlink == 0:  # its last holder removed it as we opened it
                    continue
                try:
                    yield
                finally:
                    with suppress(OSError):
                        path.unlink()
                return

    @contextmanager
    def _locked_folder(path: Path, missing: list[Path]) -> Iterator[None]:
        while True:
            path.mkdir(parents=True, exist_ok=True)
            with _opened_folder(path) as descriptor:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if not (path.exists() and os.path.samestat(os.fstat(descriptor), path.stat())):
                    continue  # its last holder removed it as we opened it
                try:
                    yield
                finally:
                    _remove_if_empty(missing)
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
