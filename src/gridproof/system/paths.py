"""Paths that mean the same, and are written the same, on every system."""

import os
import re
import sys

# Windows takes these for devices, in any case and with any extension.
_DEVICE_NAME = r"(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)"


def with_slashes(path: str) -> str:
    """Return a path as gridproof shows and stores it. Windows accepts slashes too."""
    return path.replace(os.sep, "/")


def joined(folder: str, name: str) -> str:
    """Return the path of a name in a folder, with slashes. An empty name gives the prefix of all of them."""
    return with_slashes(os.path.join(folder, name))


def is_taken(path: str) -> bool:
    """Tell whether there is a file, a folder or a link at a path, read exactly as it is written.

    Windows drops trailing dots, and cancels `name/..` unseen. So it finds the current folder at the typed
    boards `...` and `#./..`.
    """
    if sys.platform == "win32":
        parts = with_slashes(path).split("/")
        for number, part in enumerate(parts):
            if part.endswith(".") and part not in (".", ".."):
                return False
            if part == ".." and number > 0 and not os.path.isdir("/".join(parts[:number]) + "/"):
                return False
    return os.path.lexists(path)


def is_folder(path: str) -> bool:
    """Tell whether a path, read exactly as it is written, leads to a folder."""
    return os.path.isdir(path) and is_taken(path)


def legal_name(text: str) -> str:
    """Turn text into a name that a file can have on every system. It may come out empty."""
    name = re.sub(r"[^\w.-]+", "-", text).lstrip(".-").rstrip(".")
    return re.sub(_DEVICE_NAME, r"\1_", name)


def expand_wildcards(argument: str) -> list[str]:
    """Return the paths that match an argument with * or ?, on Windows, whose shells leave that to programs.

    An argument that matches nothing stays as it is, as it does in other shells.
    """
    if sys.platform == "win32" and ("*" in argument or "?" in argument):
        from glob import glob

        pattern = argument.replace("[", "[[]")  # brackets are no wildcards on Windows
        return sorted(map(with_slashes, glob(pattern))) or [argument]
    return [argument]
