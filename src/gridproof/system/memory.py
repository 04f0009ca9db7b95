"""How much memory this process holds."""

import os
import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil


def resident_bytes() -> int:
    """Return the resident set size of this process, which Windows calls its working set."""
    # Nearly every run asks, and loading psutil would add a fifth to a short one. So Linux is asked directly.
    if sys.platform == "linux" and (statm := _opened_statm(os.getpid())) is not None:
        resident_pages = int(os.pread(statm, 128, 0).split()[1])
        return resident_pages * os.sysconf("SC_PAGE_SIZE")
    return _process(os.getpid()).memory_info().rss


@cache
def _opened_statm(pid: int) -> int | None:
    """Return a descriptor of Linux's account of this process's memory. After a fork, `pid` is new.

    It is kept open, because after each system call the watchdog must wait for a busy thread to yield the GIL.
    """
    try:
        return os.open("/proc/self/statm", os.O_RDONLY)
    except OSError:
        return None


@cache
def _process(pid: int) -> "psutil.Process":
    import psutil

    return psutil.Process(pid)
