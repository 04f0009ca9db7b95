"""The public functions that read and write puzzles."""

from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from typing import BinaryIO

from gridproof.api.questions import as_puzzle, limited
from gridproof.formats.sources import read_content, read_source
from gridproof.formats.table import WRITABLE, by_extension, named
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def load(source: str | PathLike[str] | bytes, *, format: str | None = None) -> Iterator[Puzzle]:
    """The puzzles in a file, a folder, "-" (standard input) or a typed puzzle, read as they are asked for.

    Bytes are the content of a file. Raises PuzzleError at the first puzzle that cannot be read.
    """
    for entry in (
        read_content(source, format) if isinstance(source, bytes) else read_source(fspath(source), format)
    ):
        if isinstance(entry.puzzle, PuzzleError):
            raise PuzzleError(f"{entry.source}: {entry.puzzle}")
        yield entry.puzzle


def save(
    puzzles: Puzzle | Mudcraft | Iterable[Puzzle | Mudcraft],
    destination: str | PathLike[str] | BinaryIO,
    *,
    format: str | None = None,
    steps: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> tuple[str, ...]:
    """Write puzzles to a path, whole or not at all, or to a binary file. Returns warnings.

    Raises PuzzleError if the format cannot hold what the answers depend on, and Undecided at a limit.
    """
    from gridproof.converting import write_puzzles
    from gridproof.writing.drafts import opened_draft

    path = fspath(destination) if isinstance(destination, str | PathLike) else ""
    target = named(format, WRITABLE) if format else by_extension(path, WRITABLE)
    if target is None:
        raise ValueError("give a format, or a path whose extension names one that can be written")
    each = map(as_puzzle, [puzzles] if isinstance(puzzles, Puzzle | Mudcraft) else puzzles)
    with opened_draft(destination) as file:
        return limited(
            lambda budget: write_puzzles(each, target, file, budget, steps), time_limit, memory_limit
        )
