"""From a SOURCE (a file, a folder, standard input or a typed puzzle) to puzzles, one at a time."""

import os
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase, BytesIO
from typing import NamedTuple, cast

from gridproof.formats import table
from gridproof.formats.document import Document, Reading
from gridproof.models.validation import PuzzleError


class Entry(NamedTuple):
    source: str
    position: int  # from 1 within the source
    puzzle: Reading


class NotAPuzzle(PuzzleError):
    """The text is in no known format. In a folder that is no error."""


def read_source(
    source: str, format_name: str | None = None, on_skip: Callable[[str], object] = lambda path: None
) -> Iterator[Entry]:
    """Whatever cannot be read comes as an entry too. `on_skip` hears of a folder's other files."""
    format = table.named(format_name) if format_name else None
    if not os.path.isdir(source):
        yield from _entries(source, format)
        return
    empty = True
    for path in _files_under(source, set()):
        for entry in _entries(path, format):
            if isinstance(entry.puzzle, NotAPuzzle):
                on_skip(path)
            else:
                empty = False
                yield entry
    if empty:
        yield Entry(source, 1, PuzzleError("the folder holds no puzzles"))


def _files_under(folder: str, ancestors: set[str]) -> Iterator[str]:
    if (real := os.path.realpath(folder)) in ancestors:  # a link that leads back up
        return
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError:
        yield folder  # opening it fails too, and that is reported like any unreadable file
        return
    for child in children:
        if child.name.startswith("."):
            continue
        if child.is_dir():
            yield from _files_under(child.path, ancestors | {real})
        elif child.is_file() or not os.path.exists(child.path):  # not a pipe, which would block
            yield child.path


def _entries(source: str, format: table.Format | None) -> Iterator[Entry]:
    position = 0
    try:
        for position, puzzle in enumerate(_readings(source, format), 1):
            yield Entry(source, position, puzzle)
        if position == 0:
            raise PuzzleError("it holds no puzzle")
    except PuzzleError as error:
        yield Entry(source, position + 1, error)
    except OSError as error:
        yield Entry(source, position + 1, PuzzleError(f"cannot be read: {error.strerror or error}"))


def _readings(source: str, format: table.Format | None) -> Iterator[Reading]:
    if source == "-":
        if sys.stdin is None:
            raise PuzzleError("standard input is closed")
        yield from _read(cast(BufferedIOBase, sys.stdin.buffer), source, format)
    elif not os.path.lexists(source) and (typed := _typed_text(source, format)):
        yield from _read(BytesIO(os.fsencode(typed)), "", format)
    else:
        with open(source, "rb") as stream:
            yield from _read(stream, source, format)


def _typed_text(source: str, format: table.Format | None) -> str | None:
    if format and format.name == "lightsout" and not source.strip("#1*xX.0-_/, \n"):
        return source.replace("/", "\n")
    return source if any(known.typed and known.recognises(source) for known in table.FORMATS) else None


def _read(stream: BufferedIOBase, path: str, format: table.Format | None) -> Iterator[Reading]:
    document = Document(stream)
    format = format or table.detect(document.head, path)
    if format is None:
        if not document.head.strip():
            raise NotAPuzzle("it is empty")
        names = ", ".join(format.name for format in table.FORMATS if format.signature)
        raise NotAPuzzle(f"line 1: this is not the start of a puzzle in any known format ({names})")
    return format.read(document)
