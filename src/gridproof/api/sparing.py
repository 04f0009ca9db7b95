"""No output takes the place of an input, or of a puzzle that was named by mistake."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gridproof.core.question import Limits
from gridproof.formats.catalogue import by_extension
from gridproof.formats.document import NotAPuzzle, Reading
from gridproof.formats.interruptions import ReadingStopped
from gridproof.formats.sources import Listener, files_of, read_source
from gridproof.models.puzzle import Puzzle, puzzle_id
from gridproof.models.validation import MAX_SIDE
from gridproof.writing.drafts import resolved

_DOTS_PER_INCH_OF_A_PRINT = 300
_SMALLEST_PRINT, _MARGIN_OF_A_PRINT = 100, 20  # pixels
# A file with one of these that fails to read may be earlier output, and not a damaged puzzle.
_EXTENSIONS_OF_OUTPUTS = (".xml", ".png", ".csv", ".jsonl")


def require_inputs_spared(
    output: str, sources: Iterable[str], format_name: str | None, limits: Limits
) -> None:
    """Raise ValueError if `output` is one of the sources, or is a puzzle file in one of their folders."""
    target = resolved(output)
    for source in sources:
        is_the_output = target.is_file() and _reads(source, target, format_name, limits)
        if is_the_output or _is_an_edited_puzzle_of_a_certificate(source, target, limits):
            raise ValueError(f"{output}: gridproof does not overwrite its input")


def require_no_puzzle_at(output: str, what: str, limits: Limits) -> None:
    """Raise ValueError if `output` holds a puzzle.

    With `*.non` and a forgotten file name, the shell puts a puzzle where the output belongs.
    """
    target = resolved(output)
    if not target.is_file() or _is_a_print(target):
        return
    reading = _first_reading(target, None, limits)
    has_a_typo = not isinstance(reading, NotAPuzzle) and target.suffix.lower() not in _EXTENSIONS_OF_OUTPUTS
    if isinstance(reading, Puzzle | ReadingStopped) or (has_a_typo and by_extension(target.name)):
        raise ValueError(f"{output}: it holds a puzzle, so {what} is not written over it")


def _reads(source: str, target: Path, format_name: str | None, limits: Limits) -> bool:
    """Tell whether reading `source` takes a puzzle from the file `target`."""
    if source == "-":
        with suppress(OSError, ValueError, AttributeError):  # closed, or no real file
            return os.path.samestat(os.fstat(sys.stdin.fileno()), target.stat())
        return False
    if not any(os.path.exists(file) and target.samefile(file) for file in files_of(source)):
        return False
    # A folder may also hold the output of an earlier run.
    return not os.path.isdir(source) or _holds_puzzle(target, format_name, limits)


def _is_an_edited_puzzle_of_a_certificate(source: str, output: Path, limits: Limits) -> bool:
    """Tell whether `source` is in a certificate under `output`, and has more than `prove` wrote there."""
    if not output.is_dir():
        return False
    from gridproof.proofs.folders import id_in
    from gridproof.verifier.folder import PUZZLE_FILE

    path = resolved(source)
    if path.name != PUZZLE_FILE or not path.is_relative_to(output):
        return False
    certified_id = id_in(str(path.parent))
    puzzle = _first_reading(path, None, limits)
    if certified_id is None or not isinstance(puzzle, Puzzle):
        return False
    return bool(puzzle.notes) or puzzle_id(puzzle) != certified_id


def _holds_puzzle(path: Path, format_name: str | None, limits: Limits) -> bool:
    """Tell whether a file holds a puzzle, or a damaged one. Damage that only --format sees does not count."""
    if _is_a_print(path):
        return False
    if not isinstance(_first_reading(path, None, limits), NotAPuzzle):
        return True
    return isinstance(_first_reading(path, format_name, limits), Puzzle | ReadingStopped)


def _first_reading(path: Path, format_name: str | None, limits: Limits) -> Reading:
    return next(read_source(str(path), format_name, Listener(limits=limits))).puzzle


def _is_a_print(path: Path) -> bool:
    """Tell whether `render` made this PNG. A print has so few colours that it may read as a puzzle."""
    with open(path, "rb") as file:
        if file.read(4) != b"\x89PNG":
            return False
    from PIL import Image

    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        resolution = [round(dots) for dots in image.info.get("dpi", ())]
        if resolution == [_DOTS_PER_INCH_OF_A_PRINT] * 2 and min(image.size) >= _SMALLEST_PRINT:
            is_too_large_for_a_puzzle = max(image.size) > MAX_SIDE
            tops = 0, image.height - _MARGIN_OF_A_PRINT
            margins = (image.crop((0, top, image.width, top + _MARGIN_OF_A_PRINT)) for top in tops)
            are_white = (margin.convert("L").getextrema() == (255, 255) for margin in margins)
            return is_too_large_for_a_puzzle or all(are_white)
    return False
