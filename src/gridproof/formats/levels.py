"""Writes a pack of puzzles for a game to load, each with a solution. Boards and pictures are matrices.

A click puzzle also has its *par*, which is its fewest clicks.

`levels` is a JSON list, which is read back as the native format. `levels-csv` is a table of click puzzles:

    level,name,kind,board,states,pattern,holes,par,start,target,solution
    1,Corner,lightsout,square:2x2,2,plus,,1,11|10,00|00,1
"""

import csv
import json
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.click_rules import Position
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.utilities.spreadsheets import spreadsheet_text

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


def write(puzzles: Iterable[Any], format_name: str) -> Iterator[str]:
    """Return the pieces of a pack. Each puzzle must have a solution, or a shortest one, in "x-solution"."""
    return _write_json(puzzles) if format_name == "levels" else _write_csv(puzzles)


def _write_json(puzzles: Iterable[ClickPuzzle | Nonogram]) -> Iterator[str]:
    for index, puzzle in enumerate(puzzles):
        separator = "[" if index == 0 else ",\n"
        matrices = puzzle.matrices(puzzle.notes["x-solution"])
        yield separator + json.dumps(puzzle.data() | puzzle.notes | matrices)
    yield "]\n"


def _write_csv(puzzles: Iterable[ClickPuzzle]) -> Iterator[str]:
    yield _csv_line(_COLUMNS)
    for number, puzzle in enumerate(puzzles, 1):
        yield _csv_line(_table_row(number, puzzle))


def _table_row(number: int, puzzle: ClickPuzzle) -> list[object]:
    """Return a level's value for each of the `_COLUMNS`."""
    clicks = puzzle.notes["x-solution"]
    left_out = [key for key in _NOT_IN_A_TABLE if key in puzzle.data()]
    if not puzzle.board.name:
        left_out.append("neighbour lists")
    if left_out:
        raise PuzzleError(f"a table cannot hold the {left_out[0]} of level {number}; the format levels can")
    return [
        number,
        spreadsheet_text(puzzle.name or ""),
        puzzle.kind,
        puzzle.board.name,
        puzzle.states,
        getattr(puzzle, "pattern", ""),
        " ".join(map(str, sorted(puzzle.holes))),
        len(clicks),
        _as_text(puzzle, puzzle.start),
        _as_text(puzzle, puzzle.target),
        " ".join(map(str, clicks)),
    ]


def _as_text(puzzle: ClickPuzzle, position: Position) -> str:
    """Return the rows of states between bars. A spreadsheet takes some rows with slashes for a date."""
    return "|".join("".join(map(str, row)) for row in puzzle.as_matrix(position))


def _csv_line(cells: Iterable[object]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()
