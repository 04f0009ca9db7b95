"""Checks that keep a command from writing over a puzzle."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gridproof.formats.catalogue import by_extension
from gridproof.formats.input.document import NotAPuzzle, Reading
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.sources import SourceReader, files_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.system.files import resolved
from gridproof.system.limits import Limits
from gridproof.utilities.errors import UsageError

# A file with one of these that fails to read may be earlier output, and not a damaged puzzle.
_EXTENSIONS_OF_OUTPUTS = (".xml", ".png", ".csv", ".jsonl")


def require_not_an_input(output: str, sources: Iterable[str], reader: SourceReader) -> None:
    """Raise UsageError if `output` is one of the sources, or is a puzzle file in one of their folders.

    If `output` is a folder, raise it also for a source that is the edited puzzle of a certificate in there.
    `reader` is what the sources are read with.
    """
    target = resolved(output)
    for source in sources:
        is_the_output = target.is_file() and _reads(source, target, reader)
        if is_the_output or _is_an_edited_puzzle_of_a_certificate(source, target, reader.limits):
            raise UsageError(f"{output}: gridproof does not overwrite its input")


def require_no_puzzle_at(output: str, what: str, reader: SourceReader) -> None:
    """Raise UsageError if `output` holds a puzzle, even a damaged one. `what` is what would be written there.

    With `*.non` and a forgotten file name, the shell puts a puzzle where the output belongs. `reader` is
    what the command's sources are read with.
    """
    target = resolved(output)
    if not target.is_file() or _is_a_print(target):
        return
    reading = _first_reading(target, reader.limits)
    has_a_typo = not isinstance(reading, NotAPuzzle) and target.suffix.lower() not in _EXTENSIONS_OF_OUTPUTS
    is_a_puzzle = isinstance(reading, Puzzle | ReadingStopped) or _reads_as_stated(target, reader)
    if is_a_puzzle or (has_a_typo and by_extension(target.name)):
        raise UsageError(f"{output}: it holds a puzzle, so {what} is not written over it")


def _reads(source: str, target: Path, reader: SourceReader) -> bool:
    """Tell whether reading `source` takes a puzzle from the file `target`."""
    if source == "-":
        with suppress(OSError, ValueError, AttributeError):  # closed, or not a real file
            return os.path.samestat(os.fstat(sys.stdin.fileno()), target.stat())
        return False
    if not any(os.path.exists(file) and target.samefile(file) for file in files_of(source)):
        return False
    # A folder may also hold the output of an earlier run.
    return not os.path.isdir(source) or _holds_puzzle(target, reader)


def _is_an_edited_puzzle_of_a_certificate(source: str, output: Path, limits: Limits) -> bool:
    """Tell whether `source` is the puzzle file of a certificate under `output`, and has been edited.

    It counts as edited if it has notes, or is no longer the puzzle that the certificate names.
    """
    if not output.is_dir():
        return False
    from gridproof.proofs.folders import read_puzzle_id
    from gridproof.verifier.folder import PUZZLE_FILE

    path = resolved(source)
    if path.name != PUZZLE_FILE or not path.is_relative_to(output):
        return False
    certified_id = read_puzzle_id(str(path.parent))
    puzzle = _first_reading(path, limits)
    if certified_id is None or not isinstance(puzzle, Puzzle):
        return False
    return bool(puzzle.notes) or puzzle_id(puzzle) != certified_id


def _holds_puzzle(path: Path, reader: SourceReader) -> bool:
    """Tell whether a file holds a puzzle, or a damaged one.

    Damage that only --format or --layout sees does not count.
    """
    if _is_a_print(path):
        return False
    if not isinstance(_first_reading(path, reader.limits), NotAPuzzle):
        return True
    return _reads_as_stated(path, reader)


def _reads_as_stated(path: Path, reader: SourceReader) -> bool:
    """Tell whether the reader was given a format or a layout by which the file holds a puzzle."""
    if reader.format_name is None and reader.layout is None:
        return False
    reading = _first_reading(path, reader.limits, reader.format_name, reader.layout)
    return isinstance(reading, Puzzle | ReadingStopped)


def _first_reading(
    path: Path, limits: Limits, format_name: str | None = None, layout: str | None = None
) -> Reading:
    """Return a file's first puzzle, or the error that is read in its place."""
    return next(SourceReader(format_name, layout=layout, limits=limits).read(str(path))).puzzle


def _is_a_print(path: Path) -> bool:
    """Guess whether the file is a PNG that `render` made. Such a picture could be read as a puzzle."""

    from gridproof.output.png import is_a_print

    return is_a_print(path)
