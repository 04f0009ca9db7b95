"""Writing a file or a folder so that it appears whole, or not at all.

It is first written as a *draft* in a hidden folder beside its place, and is then renamed.
"""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from time import monotonic, sleep
from typing import BinaryIO

from gridproof.system.pipes import PipeWriter

Destination = str | os.PathLike[str] | BinaryIO  # a path, or a file that is open already

DRAFT_PREFIX = ".gridproof-"  # of the hidden folder; a process that is killed leaves it behind

_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/")  # prefixes of paths that name an open descriptor

# On Windows a file would keep the private folder's permissions when it is moved out.
_MODE_OF_THE_FOLDER = 0o777 if sys.platform == "win32" else 0o700
_SECONDS_FOR_A_READER = 2 if sys.platform == "win32" else 0


def resolved(output: str | os.PathLike[str]) -> Path:
    """Return the file or folder that writing to `output` changes.

    Every writer and every guard must take its path from here. The operating system finds nothing at
    `missing/../a.non` or at `a.non/`, and yet both name the file `a.non`.
    """
    return Path(output if _is_a_device(output) else os.path.realpath(output))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Give a path to write at, which takes the place of `path` unless the block raises.

    The caller makes a file or a folder there. If both the draft and `path` are folders, the draft's contents
    are moved into `path` one by one, and a name that is taken there raises FileExistsError.
    """
    import shutil  # too slow to load on every run

    path = resolved(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # The name is chosen first, so that Ctrl-C cannot come between making the folder and knowing of it.
    folder = path.parent / f"{DRAFT_PREFIX}{os.urandom(6).hex()}"
    draft = folder / path.name
    try:
        try:
            _make_folder(folder, path)
            yield draft
            _even_if_interrupted(lambda: _put_in_place(draft, path))
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    finally:  # Ctrl-C may have come during the first removal
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def opened_draft(destination: Destination) -> Iterator[BinaryIO]:
    """Give a file to write to. An open file, a device or a pipe is written in place, without a draft."""
    if not isinstance(destination, str | os.PathLike):
        yield destination
        return
    is_open_already = os.fspath(destination).startswith(_OPEN_FILES)
    path = Path(destination) if is_open_already else resolved(destination)
    if is_open_already or (path.exists() and not path.is_file()):
        with BufferedWriter(PipeWriter(path, "a")) as file:
            yield file
    else:
        with draft_of(path) as draft, open(draft, "wb") as file:
            yield file


def move(source: str | Path, target: str | Path) -> None:
    """Rename a file or a folder in one step, and replace any file at `target`.

    Windows refuses while another program has either open. Virus scanners open every new file for a moment, so
    this tries for a while.
    """
    deadline = monotonic() + _SECONDS_FOR_A_READER
    while True:
        try:
            return os.replace(source, target)
        except PermissionError as error:
            if monotonic() >= deadline:  # the user knows the target's name, and not a draft's
                raise PermissionError(error.errno, error.strerror, str(target)) from None
            sleep(0.02)


def _is_a_device(path: str | os.PathLike[str]) -> bool:
    """Tell whether a path exists and is neither a regular file nor a folder, so a pipe counts too."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _make_folder(folder: Path, output: Path) -> None:
    try:
        folder.mkdir(mode=_MODE_OF_THE_FOLDER)
    except OSError as error:  # the user knows the output's name, and not the draft's
        raise OSError(error.errno, error.strerror, str(output)) from None


def _put_in_place(draft: Path, path: Path) -> None:
    """Move the draft to `path`. This can be called again after an interruption."""
    if not draft.exists():
        return
    if draft.is_dir() and path.is_dir():  # a shell may be standing in it, so the folder itself stays
        _move_contents(draft, path)
        return
    if path.is_file() and sys.platform != "win32":  # there, a read-only draft could not be removed
        draft.chmod(stat.S_IMODE(path.stat().st_mode))
    move(draft, path)


def _move_contents(draft: Path, folder: Path) -> None:
    names = sorted(os.listdir(draft))
    for name in names:
        if os.path.lexists(folder / name):
            raise FileExistsError(errno.EEXIST, "something else has been written there", str(folder / name))
    for name in names:
        move(draft / name, folder / name)


def _even_if_interrupted(step: Callable[[], None]) -> None:
    """Run `step`, and run it again if a signal or a limit cuts it off."""
    try:
        step()
    except Exception:  # an ordinary error; the interruptions derive only from BaseException
        raise
    except BaseException:
        step()
        raise
