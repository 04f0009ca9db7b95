"""The player's answer, progress or start that a command line names."""

import os
import re
import sys
from typing import Any

from gridproof.core.answer_json import json_in
from gridproof.core.registry import view_of
from gridproof.models.pictures import is_matrix
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError
from gridproof.system.paths import is_taken
from gridproof.utilities.errors import UsageError

# These are the forms of an answer that is typed in place of a file name. A slash separates the rows.
_NUMBERS = r"[\d,\s|]*"
_ONE_ROW = r"[^/]?[#.?][#.?]*|\w*\?[\w?]*"
_SEVERAL_ROWS = r"([^/]+/)+[^/]+"


def answer_from(source: str, puzzle: Puzzle, *, is_progress: bool = False) -> Any:
    """Read a player's answer or progress: from a file, from standard input ("-"), or typed as JSON or rows.

    Progress is where a player stands: a partly filled grid, or a click puzzle's present position.
    """
    view = view_of(puzzle)
    is_a_path = is_taken(source)
    if source == "-":
        content = sys.stdin.buffer.read(MAX_PUZZLE_BYTES)
    elif not is_a_path and source.lstrip().startswith(("[", "{")):
        content = os.fsencode(source)
    elif not is_a_path and ((is_progress and view.progress_is_a_map) or _looks_typed(source)):
        content = os.fsencode(source.replace("/", "\n"))
    else:
        with open(source, "rb") as file:
            content = file.read(MAX_PUZZLE_BYTES)
    try:
        return view.read_progress(content, puzzle) if is_progress else view.read_answer(content, puzzle)
    except PuzzleError as error:
        raise UsageError(f"{source}: {error}") from None


def matrix_in(source: str) -> list[Any] | None:
    """Return the JSON matrix that is typed or is in a file, or None if it is anything else."""
    text = source
    if os.path.isfile(source):
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_PUZZLE_BYTES)
    data = json_in(text)
    return list(data) if data and is_matrix(data) else None


def _looks_typed(source: str) -> bool:
    """Tell whether `source` is numbers, or rows of one length, and not the name of a missing file."""
    rows_are_even = len({len(row) for row in source.split("/")}) == 1
    return rows_are_even and bool(re.fullmatch(f"{_NUMBERS}|{_ONE_ROW}|{_SEVERAL_ROWS}", source))
