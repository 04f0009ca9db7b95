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
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.system.files import resolved
from gridproof.system.limits import Limits
from gridproof.utilities.errors import UsageError

# A file with one of these that fails to read may be earlier output, and not a damaged puzzle.
_EXTENSIONS_OF_OUTPUTS = (".xml", ".png", ".csv", ".jsonl")


def require_not_an_input(
    output: str, sources: Iterable[str], format_name: str | None, limits: Limits
) -> None:
    """Raise UsageError if `output` is one of the sources, or is a puzzle file in one of their folders.

    If `output` is a folder, raise it also for a source that is the edited puzzle of a certificate in there.
    `format_name` is the format in which the sources are read. None lets each file's content tell.
    """
    target = resolved(output)
    for source in sources:
        is_the_output = target.is_file() and _reads(source, target, format_name, limits)
        if is_the_output or _is_an_edited_puzzle_of_a_certificate(source, target, limits):
            raise UsageError(f"{output}: gridproof does not overwrite its input")


def require_no_puzzle_at(output: str, what: str, limits: Limits) -> None:
    """Raise UsageError if `output` holds a puzzle, even a damaged one. `what` is what would be written there.

    With `*.non` and a forgotten file name, the shell puts a puzzle where the output belongs.
    """
    target = resolved(output)
    if not target.is_file() or _is_a_print(target):
        return
    reading = _first_reading(target, format_name=None, limits=limits)
    has_a_typo = not isinstance(reading, NotAPuzzle) and target.suffix.lower() not in _EXTENSIONS_OF_OUTPUTS
    if isinstance(reading, Puzzle | ReadingStopped) or (has_a_typo and by_extension(target.name)):
        raise UsageError(f"{output}: it holds a puzzle, so {what} is not written over it")


def _reads(source: str, target: Path, format_name: str | None, limits: Limits) -> bool:
    """Tell whether reading `source` takes a puzzle from the file `target`."""
    if source == "-":
        with suppress(OSError, ValueError, AttributeError):  # closed, or not a real file
            return os.path.samestat(os.fstat(sys.stdin.fileno()), target.stat())
        return False
    if not any(os.path.exists(file) and target.samefile(file) for file in files_of(source)):
        return False
    # A folder may also hold the output of an earlier run.
    return not os.path.isdir(source) or _holds_puzzle(target, format_name, limits)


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
    puzzle = _first_reading(path, format_name=None, limits=limits)
    if certified_id is None or not isinstance(puzzle, Puzzle):
        return False
    return bool(puzzle.notes) or puzzle_id(puzzle) != certified_id


def _holds_puzzle(path: Path, format_name: str | None, limits: Limits) -> bool:
    """Tell whether a file holds a puzzle, or a damaged one. Damage that only --format sees does not count."""
    if _is_a_print(path):
        return False
    if not isinstance(_first_reading(path, format_name=None, limits=limits), NotAPuzzle):
        return True
    return isinstance(_first_reading(path, format_name, limits), Puzzle | ReadingStopped)


def _first_reading(path: Path, format_name: str | None, limits: Limits) -> Reading:
    """Return a file's first puzzle, or the error that is read in its place."""
    return next(SourceReader(format_name, limits=limits).read(str(path))).puzzle


def _is_a_print(path: Path) -> bool:
    """Guess whether the file is a PNG that `render` made. Such a picture could be read as a puzzle."""

    from gridproof.output.png import is_a_print

    return is_a_print(path)
