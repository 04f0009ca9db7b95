"""The few calls to Windows that neither Python's library nor psutil offers. Only Windows can import this."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"  # on other systems, mypy skips the rest

import msvcrt  # noqa: E402

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateFileW.restype = wintypes.HANDLE
_kernel32.CreateJobObjectW.restype = wintypes.HANDLE

# These have the names and the values of Windows' own headers.
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_ERROR_SHARING_VIOLATION = 32
_FILE_FLAG_DELETE_ON_CLOSE = 0x04000000
_GENERIC_WRITE = 0x40000000
_INVALID_HANDLE_VALUE = wintypes.HANDLE(-1).value
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_PROCESS_MEMORY = 0x100
_OPEN_ALWAYS = 4

_THIS_PROCESS = wintypes.HANDLE(-1)


def prepare_console(descriptor: int) -> bool:
    """Have a console obey the escape codes of terminals. Return False if the file is not a console."""
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
    mode = wintypes.DWORD()
    if not _kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
        return False
    _kernel32.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
    return True


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C in the block. A process that is started in the block ignores it for all its life."""
    try:
        _kernel32.SetConsoleCtrlHandler(None, True)
        yield
    finally:
        _kernel32.SetConsoleCtrlHandler(None, False)


class ExclusiveFile:
    """An empty file that nobody else can open. Windows removes it when it is closed or its process dies."""

    def __init__(self, path: Path) -> None:
        """Raise BlockingIOError if another process or thread has the file."""
        shared_with_nobody = 0
        handle = _kernel32.CreateFileW(
            str(path),
            _GENERIC_WRITE,
            shared_with_nobody,
            None,
            _OPEN_ALWAYS,
            _FILE_FLAG_DELETE_ON_CLOSE,
            None,
        )
        if handle == _INVALID_HANDLE_VALUE:
            code = ctypes.get_last_error()
            if code == _ERROR_SHARING_VIOLATION:
                raise BlockingIOError
            raise OSError(None, ctypes.FormatError(code), str(path), code)
        self._handle = wintypes.HANDLE(handle)

    def close(self) -> None:
        _kernel32.CloseHandle(self._handle)


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows. The fields that stay zero are run together."""

    _fields_ = (
        ("time_limits", ctypes.c_uint64 * 2),
        ("flags", wintypes.DWORD),
        ("other_limits_and_counters", ctypes.c_uint64 * 11),
        ("process_memory_limit", ctypes.c_uint64),
        ("job_memory_limit_and_peaks", ctypes.c_uint64 * 3),
    )


def cap_memory(most_bytes: int) -> bool:
    """Make this process's allocations fail beyond so many bytes in all. Tell whether that worked."""
    job = wintypes.HANDLE(_kernel32.CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_JOB_OBJECT_LIMIT_PROCESS_MEMORY, process_memory_limit=min(most_bytes, 2**62))
    is_set = _kernel32.SetInformationJobObject(
        job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    return bool(is_set and _kernel32.AssignProcessToJobObject(job, _THIS_PROCESS))
