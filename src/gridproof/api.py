"""The public functions."""

from collections.abc import Iterator
from os import PathLike, fspath
from typing import Unpack

from gridproof.formats.sources import read_source
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.result import Result
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Options, Question


def solve(
    puzzle: Puzzle | Mudcraft, *, max: int | None = None, all: bool = False, **options: Unpack[Options]
) -> Result:
    """Find a solution; for a click puzzle, one proved shortest. `max` or `all` lists more."""
    if all and max is not None:
        raise ValueError("give max or all, not both")
    most = None if all else 1 if max is None else max
    return decide(as_puzzle(puzzle), Question("solve", most, **options))


def check(puzzle: Puzzle | Mudcraft, **options: Unpack[Options]) -> Result:
    """Say whether the solution is unique; for a click puzzle, the shortest solution."""
    return decide(as_puzzle(puzzle), Question("check", **options))


def count(puzzle: Puzzle | Mudcraft, *, max: int | None = None, **options: Unpack[Options]) -> Result:
    """Count the solutions exactly; for a click puzzle, the shortest ones. Beyond `max`, say only that."""
    return decide(as_puzzle(puzzle), Question("count", max, **options))


def prove(puzzle: Puzzle | Mudcraft, output: str | PathLike[str], **options: Unpack[Options]) -> Result:
    """Decide a nonogram's uniqueness or a click puzzle's minimum, and write a certificate to a new folder.

    If the verdict is `undecided`, nothing is written.
    """
    from pathlib import Path

    from gridproof.proofs.proving import make_certificate

    return make_certificate(as_puzzle(puzzle), Path(output), options)


def verify(folder: str | PathLike[str]) -> str:
    """Check a certificate, and return what it proves in words. Raises CertificateError if any part fails."""
    from pathlib import Path

    from gridproof.proofs.verifying import check_certificate

    return check_certificate(Path(folder))


def load(source: str | PathLike[str], *, format: str | None = None) -> Iterator[Puzzle]:
    """The puzzles in a file, a folder, "-" (standard input) or a typed puzzle, read as they are asked for.

    Raises PuzzleError at the first that cannot be read.
    """
    for entry in read_source(fspath(source), format):
        if isinstance(entry.puzzle, PuzzleError):
            raise PuzzleError(f"{entry.source}: {entry.puzzle}")
        yield entry.puzzle


def as_puzzle(puzzle: Puzzle | Mudcraft) -> Puzzle:
    if isinstance(puzzle, Mudcraft):
        return MudcraftPuzzle(target=puzzle)
    if not isinstance(puzzle, Puzzle):
        raise TypeError(
            f"expected a puzzle, not {type(puzzle).__name__}; load() yields the puzzles of a file"
        )
    return puzzle
