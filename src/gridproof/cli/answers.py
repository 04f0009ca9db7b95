"""The player's answer or progress that a command line names."""

import os
import re
import sys
from typing import Any

from gridproof.cli.complaints import UsageError
from gridproof.core.answer_json import json_in
from gridproof.core.registry import view_of
from gridproof.models.pictures import is_matrix
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, PuzzleError


def answer_from(source: str, puzzle: Puzzle, *, is_progress: bool = False) -> Any:
    """A player's answer or progress: in a file, on standard input, or typed as JSON or as rows."""
    view = view_of(puzzle)
    if source == "-":
        content = sys.stdin.buffer.read(MAX_PUZZLE_BYTES)
    elif not os.path.lexists(source) and source.lstrip().startswith(("[", "{")):
        content = os.fsencode(source)
    elif not os.path.lexists(source) and ((is_progress and view.progress_is_a_map) or _looks_typed(source)):
        content = os.fsencode(source.replace("/", "\n"))
    else:
        with open(source, "rb") as file:
            content = file.read(MAX_PUZZLE_BYTES)
    try:
        return (view.progress_in if is_progress else view.answer_in)(content, puzzle)
    except PuzzleError as error:
        raise UsageError(f"{source}: {error}") from None


def matrix_in(source: str) -> list[Any] | None:
    """Return the JSON matrix that is typed or is in a file, or None if it is anything else."""
    if os.path.isfile(source):
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            source = file.read(MAX_PUZZLE_BYTES)
    data = json_in(source)
    return list(data) if data and is_matrix(data) else None


def _looks_typed(source: str) -> bool:
    """Numbers, or rows of one length. Anything else is the name of a file that is missing."""
    is_even = len(set(map(len, source.split("/")))) == 1
    return is_even and bool(re.fullmatch(r"[\d,\s|]*|[^/]?[#.?][#.?]*|([^/]+/)+[^/]+", source))
