"""A click puzzle as a CP-SAT model, whose optimum is the fewest clicks."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from gridproof.encoders import LightsOutModel, MudcraftParityModel
from gridproof.models.click_puzzles import LightsOut, MudcraftPuzzle
from gridproof.models.validation import PuzzleError


def write(puzzles: Iterable[LightsOut | MudcraftPuzzle]) -> Iterator[bytes]:
    return (_exported(puzzle, "model.pbtxt") for puzzle in puzzles)


def write_binary(puzzles: Iterable[LightsOut | MudcraftPuzzle]) -> Iterator[bytes]:
    return (_exported(puzzle, "model.pb") for puzzle in puzzles)


def _exported(puzzle: LightsOut | MudcraftPuzzle, name: str) -> bytes:
    """OR-Tools writes only to a file, and goes by its extension."""
    parity = (
        LightsOutModel(puzzle) if isinstance(puzzle, LightsOut) else MudcraftParityModel(puzzle, ordered=True)
    )
    parity.model.minimize(parity.total)
    with TemporaryDirectory() as folder:
        if not parity.model.export_to_file(str(path := Path(folder, name))):
            raise PuzzleError("the model could not be written to a temporary file")
        return path.read_bytes()
