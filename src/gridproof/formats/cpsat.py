"""A puzzle as a CP-SAT model. For a click puzzle, its optimum is the fewest clicks."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.core.registry import kind_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def write(puzzles: Iterable[Puzzle], name: str) -> Iterator[bytes]:
    return (_exported(puzzle, "model.pbtxt" if name == "cpsat" else "model.pb") for puzzle in puzzles)


def _exported(puzzle: Puzzle, name: str) -> bytes:
    """OR-Tools writes only to a file, and goes by its extension."""
    encoding = kind_of(puzzle).exported_model(puzzle)
    if puzzle.seeks_shortest:
        encoding.model.minimize(encoding.total)
    with TemporaryDirectory() as folder:
        if not encoding.model.export_to_file(str(path := Path(folder, name))):
            raise PuzzleError("the model could not be written to a temporary file")
        return path.read_bytes()
