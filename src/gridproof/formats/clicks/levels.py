"""A pack of click puzzles as a game would load it: boards as matrices, each with its par and a solution."""

import csv
import json
from collections.abc import Iterable, Iterator
from io import StringIO

from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.positions import Position
from gridproof.models.validation import PuzzleError
from gridproof.utilities.escaping import spreadsheet_text

_COLUMNS = (
    "level",
    "name",
    "kind",
    "board",
    "states",
    "pattern",
    "holes",
    "par",
    "start",
    "target",
    "solution",
)
_NOT_IN_A_TABLE = ("effects", "forbidden", "max_clicks_per_cell")


def write(puzzles: Iterable[ClickPuzzle], name: str) -> Iterator[str]:
    """Each puzzle has a shortest solution among its notes."""
    if name == "levels":  # it is also the native format, and so is read back as that
        for number, puzzle in enumerate(puzzles):
            matrices = {"start": _matrix(puzzle, puzzle.start), "target": _matrix(puzzle, puzzle.target)}
            yield (",\n" if number else "[") + json.dumps(puzzle.data() | matrices | puzzle.notes)
        yield "]\n"
    else:
        yield _line(_COLUMNS)
        yield from (_line(_cells(number, puzzle)) for number, puzzle in enumerate(puzzles, 1))


def _matrix(puzzle: ClickPuzzle, position: Position) -> list[list[int]]:
    digits = "".join(str(position.state_of(cell)) for cell in puzzle.board.cells)
    return [list(map(int, row)) for row in puzzle.board.in_rows(digits)]


def _cells(number: int, puzzle: ClickPuzzle) -> list[object]:
    data, clicks = puzzle.data(), puzzle.notes["x-solution"]
    if not puzzle.board.name or data.keys() & _NOT_IN_A_TABLE:
        raise PuzzleError(f"a table of levels cannot hold neighbour lists, {', '.join(_NOT_IN_A_TABLE)}")
    # Bars, since a spreadsheet takes some rows with slashes for a date.
    boards = (
        "|".join("".join(map(str, row)) for row in _matrix(puzzle, end))
        for end in (puzzle.start, puzzle.target)
    )
    rules = (
        puzzle.kind,
        puzzle.board.name,
        puzzle.states,
        getattr(puzzle, "pattern", ""),
        _spaced(sorted(puzzle.holes)),
    )
    return [number, spreadsheet_text(puzzle.name or ""), *rules, len(clicks), *boards, _spaced(clicks)]


def _spaced(cells: Iterable[int]) -> str:
    return " ".join(map(str, cells))


def _line(cells: Iterable[object]) -> str:
    csv.writer(text := StringIO(), lineterminator="\n").writerow(cells)
    return text.getvalue()
