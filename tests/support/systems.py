"""Every reason for which a test is skipped on Windows, or under Wine."""

import ctypes
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gridproof.core.question import SOLVERS
from gridproof.system.solvers import UNUSABLE_SOLVERS

ON_WINDOWS = sys.platform == "win32"
ON_WINE = ON_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def _can_link():
    with TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to(folder)
        except OSError:
            return False
        return link.is_symlink()  # Wine reports success, and makes nothing


CAN_LINK = _can_link()

needs_links = pytest.mark.skipif(
    not CAN_LINK, reason="Wine makes no symbolic links, and Windows makes them only with a privilege"
)


def _unix_only(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


needs_a_pseudo_terminal = _unix_only("Python cannot open a pseudo-terminal on Windows")
needs_a_fifo = _unix_only("a folder on Windows cannot hold a named pipe")
needs_a_file_size_limit = _unix_only("Windows has no limit on a file's size, which stands in for a full disk")
needs_unix_signals = _unix_only("Windows cannot send SIGTERM or SIGHUP to a process")
needs_unix_files = _unix_only("Windows has neither /dev/stdout nor Unix's permissions")
needs_unix_names = _unix_only("Windows does not allow a file to have such a name")
needs_long_paths = _unix_only("by default, a path on Windows may have only 260 characters")
needs_dask = pytest.mark.skipif(
    ON_WINE, reason="on Windows, Dask waits at its start for a coarse tick of the clock, which Wine lacks"
)
_unusable = pytest.mark.skip(reason="python-sat's build for Windows has no usable solver of this name")
needs_windows = pytest.mark.skipif(not ON_WINDOWS, reason="it is about Windows")

EVERY_SOLVER = [pytest.param(name, marks=[_unusable] if name in UNUSABLE_SOLVERS else []) for name in SOLVERS]
