"""Writes a puzzle as a model for another solver. These formats cannot be read back.

`cnf` is DIMACS CNF, with comment lines that say what the variables mean. `cpsat` and `cpsat-binary` are a
CP-SAT model, as text and as a protocol buffer. For a click puzzle, its optimum is the fewest clicks.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.core.registry import kind_of
from gridproof.encoders.dimacs import dimacs_lines
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError


def write(puzzles: Iterable[Puzzle], format_name: str, steps: int | None = None) -> Iterator[str | bytes]:
    """Return the model of a single puzzle, in pieces. `steps` bounds the clicks in a CNF formula.

    A CNF formula needs `steps` if the puzzle seeks the shortest solution. CP-SAT models ignore it.
    """
    if format_name == "cnf":
        (puzzle,) = puzzles
        encode = partial(kind_of(puzzle).exported_clauses, puzzle, steps)
        return dimacs_lines(encode(), lambda: encode().clauses())
    file_name = "model.pbtxt" if format_name == "cpsat" else "model.pb"
    return (_cpsat_model(puzzle, file_name) for puzzle in puzzles)


def _cpsat_model(puzzle: Puzzle, file_name: str) -> bytes:
    """Export a puzzle's model. OR-Tools writes only to a file, and chooses the form by its extension."""
    encoding = kind_of(puzzle).exported_model(puzzle)
    if puzzle.seeks_shortest:
        encoding.model.minimize(encoding.total)
    with TemporaryDirectory() as folder:
        path = Path(folder, file_name)
        if not encoding.model.export_to_file(str(path)):
            raise PuzzleError("the model could not be written to a temporary file")
        return path.read_bytes()
