"""Closes a stream of the C library that an extension module has opened, and would leave open."""

import ctypes
import sys

_c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
_fclose = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(("fclose", _c_library))
_pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def close_stream(capsule: object) -> None:
    """Close the `FILE *` in a capsule that has no name, and with it that stream's file descriptor."""
    _fclose(_pointer_in(capsule, None))
