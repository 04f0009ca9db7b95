"""A player's clicks, and a player's board."""

import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from gridproof.core.answer_json import answer_data, json_in
from gridproof.formats.input.document import Document
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.lights_out import LightsOut
from gridproof.models.pictures import as_lists, is_matrix
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT, Position, as_position
from gridproof.models.puzzle import Clicks, Solution
from gridproof.models.validation import PuzzleError, items_of, whole_number
from gridproof.utilities.wording import quoted


def clicks_in(content: bytes, puzzle: ClickPuzzle) -> Clicks:
    """Read a list of clicks, or a matrix that says how often each cell is clicked."""
    document = Document(BytesIO(content))
    data = answer_data(document.text())
    if is_matrix(data):
        return as_clicks(data or (), puzzle)
    if data is None:
        lines = [text for _, text in document.few_lines()]
    else:
        lines = list(map(str, items_of(data, "an answer")))
    rows = [re.sub(r"[\s,;]", "", row) for line in lines for row in line.split("|") if row.strip()]
    lengths = tuple(map(len, rows))
    is_drawn = data is None or all(isinstance(row, str) for row in data)
    # A single line of numbers, or one number on each line, is always a list of clicks.
    is_grid = lengths == puzzle.board.row_lengths and len(rows) > 1 and max(lengths) > 1
    if not (is_drawn and is_grid and isinstance(puzzle, LightsOut)) or "".join(rows).strip(DIGITS + "#.~"):
        return _numbers(lines)
    words = re.findall(r"[^\s,;|]+", " ".join(lines))
    is_a_list = all(word.isdigit() and word[0] != "0" and int(word) in puzzle.buttons for word in words)
    return _from_matrix(rows, tuple(map(int, words)) if is_a_list else None, puzzle)


def as_clicks(answer: Iterable[Any], puzzle: ClickPuzzle) -> Clicks:
    """Return the clicks of a list of cell numbers, or of a matrix of how often each cell is clicked."""
    written = as_lists(answer, "an answer")
    if is_matrix(written):
        return _from_matrix(written, _one_in_each_row(written, puzzle.buttons), puzzle)
    if written and all(isinstance(row, str) for row in written):
        return _from_matrix(written, None, puzzle)
    return tuple(whole_number(click, "a click") for click in written)


def _from_matrix(rows: list[Any], listed: Clicks | None, puzzle: ClickPuzzle) -> Clicks:
    """Return a matrix's clicks. `listed` is what the rows mean as a list of clicks, if they can be one."""
    try:
        clicks = _tallied(rows, puzzle)
    except PuzzleError:
        if listed is None:
            raise
        return listed
    if listed is not None and Counter(listed) != Counter(clicks):
        raise PuzzleError(
            f"as a matrix it clicks {quoted(list(clicks))}, and as a list of cells {quoted(list(listed))}; "
            "write the clicks that you mean as one flat list"
        )
    return clicks


def _tallied(rows: list[Any], puzzle: ClickPuzzle) -> Clicks:
    if not isinstance(puzzle, LightsOut):
        raise PuzzleError("a matrix does not give the order of the clicks; list the cells in order")
    if puzzle.buttons != puzzle.board.cells:
        raise PuzzleError("a matrix has a number for each cell, and here buttons are clicked; list those")
    # A click on a hole is a wrong answer, and so is left to the checker.
    board = puzzle.board if HOLE in str(rows) else puzzle.board.with_holes(())
    times = as_position(rows, board, puzzle.states, "the matrix of clicks")
    return tuple(cell for cell in sorted(times) for _ in range(times.state_of(cell)))


def _one_in_each_row(matrix: list[list[Any]], allowed: range) -> Clicks | None:
    """Return the numbers of a list such as [[2], [5]], if all of them are allowed."""
    if all(len(row) == 1 and type(row[0]) is int and row[0] in allowed for row in matrix):
        return tuple(row[0] for row in matrix)
    return None


def position_in(content: bytes, puzzle: ClickPuzzle) -> Solution:
    """Read the rows of a matrix or a drawing, or the cells that are on in `Mudcraft(2, 5)` or a list."""
    text = Document(BytesIO(content)).text()
    data = json_in(text)
    if isinstance(data, list) and is_matrix(data):
        cells = _one_in_each_row(data, puzzle.board.cells)
        if cells and len(set(cells)) == len(cells) and puzzle.states == 2:
            return cells
        return tuple(data)
    if isinstance(data, list) and data and all(isinstance(row, str) for row in data):
        return tuple(data)
    marks = "".join(line for line in text.split("\n") if not re.search(r"[^\W\dxX_]{2}", line))
    marks = re.sub(r"[\s,|]", "", marks)
    if len(marks) == puzzle.board.size - len(puzzle.holes):  # the holes are left blank
        drawn = iter(marks)
        marks = "".join([HOLE if cell in puzzle.holes else next(drawn) for cell in puzzle.board.cells])
    known = LIT + DARK + HOLE + DIGITS * (puzzle.states > 2)
    if len(marks) == puzzle.board.size and not marks.strip(known):
        return tuple(puzzle.board.in_rows(marks))
    if re.search(r"[#.]|[\[(]\s*[\[(]", marks) or puzzle.states > 2:
        raise PuzzleError(
            f"it is not a file, a JSON matrix or a drawing of the board's {puzzle.board.size:,} cells"
        )
    return _numbers([re.sub("(?i)mudcraft", "", text)])


def as_progress(progress: Iterable[Any], puzzle: ClickPuzzle) -> Position:
    """Return the position that a player has reached."""
    what = "the player's board"
    if not isinstance(progress, Position):
        progress = as_lists(progress, what)
        could_be_states = len(progress) == puzzle.board.size and all(
            not isinstance(item, list | str) and item in range(puzzle.states) for item in progress
        )
        if could_be_states and len(set(progress)) < len(progress):
            raise PuzzleError(
                f"{what}: a flat list names the cells that are on, and this one looks like the state of "
                "each cell; write states as a list of rows"
            )
    return as_position(progress, puzzle.board, puzzle.states, what)


def _numbers(lines: list[str]) -> Clicks:
    words = re.sub(r"(?i)\bclicks?\b|\bbuttons?\b|\bnothing\b|[,;:\[\]()*]", " ", " ".join(lines)).split()
    if stray := [word for word in words if not re.fullmatch("[0-9]{1,9}", word)]:
        raise PuzzleError(f"{quoted(stray[0])} is not a cell number")
    return tuple(map(int, words))
