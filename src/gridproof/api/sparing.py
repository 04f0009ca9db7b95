"""No output takes the place of an input, or of a puzzle that was named by mistake."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from gridproof.formats.document import NotAPuzzle
from gridproof.formats.sources import files_of, read_source
from gridproof.models.puzzle import Puzzle


def require_inputs_spared(output: str, sources: Iterable[str], format_name: str | None) -> None:
    if os.path.isfile(output) and any(_reads(source, output, format_name) for source in sources):
        raise ValueError(f"{output}: gridproof does not overwrite its input")


def require_no_puzzle_at(output: str, what: str) -> None:
    """With `*.non` and a forgotten file name, the shell puts a puzzle where the output belongs."""
    if os.path.isfile(output) and isinstance(next(read_source(output)).puzzle, Puzzle):
        raise ValueError(f"{output}: it holds a puzzle, so {what} is not written over it")


def _reads(source: str, path: str, format_name: str | None) -> bool:
    if source == "-":
        with suppress(OSError, ValueError, AttributeError):  # closed, or no real file
            return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(path))
    same = (file for file in files_of(source) if os.path.exists(file) and os.path.samefile(file, path))
    return any(file == source or _holds_puzzle(file, format_name) for file in same)  # or else earlier output


def _holds_puzzle(path: str, format_name: str | None) -> bool:
    """A damaged puzzle counts too, but not a file that only --format makes look like one."""
    by_content, as_named = (next(read_source(path, name)).puzzle for name in (None, format_name))
    return not isinstance(by_content, NotAPuzzle) or isinstance(as_named, Puzzle)
