"""What a player gives for a click puzzle: an *answer*, which is clicks, or *progress*, which is a position.

Each can be written as a list of cell numbers, or as a matrix with an entry for each cell of the board. The
`read_` functions take the bytes of a file, and the `as_` functions take Python values.
"""

import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from gridproof.core.answer_json import answer_data, json_in
from gridproof.formats.input.document import Document
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.click_rules import Position
from gridproof.models.lights_out import LightsOut
from gridproof.models.pictures import as_lists, is_matrix
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT, as_position
from gridproof.models.rules import Clicks, Solution
from gridproof.models.user_input import items_of, whole_number
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_Rows = list[Any]  # each row is a string of marks or a list of entries, and is not yet checked

_MARKS_IN_A_CLICK_MATRIX = DIGITS + "#." + HOLE
# What may stand among the numbers of a list, as in "click buttons 3, 5" or "[3, 5*]".
_FILLER = re.compile(r"(?i)\bclicks?\b|\bbuttons?\b|\bnothing\b|[,;:\[\]()*]")
# Two letters in a row make a line a caption. The letter x does not count, since it can mark a cell.
_WORD = re.compile(r"[^\W\dxX_]{2}")
# The marks of a drawing, or nested brackets. A list of cell numbers has neither.
_SIGN_OF_A_GRID = re.compile(r"[#.]|[\[(]\s*[\[(]")


def read_clicks(content: bytes, puzzle: ClickPuzzle) -> Clicks:
    """Read a list of clicks, or a matrix that says how often each cell is clicked, as JSON or as text."""
    document = Document(BytesIO(content))
    data = answer_data(document.text())
    if data is None:
        return _clicks_in_lines([text for _, text in document.all_lines()], puzzle)
    if is_matrix(data):
        return as_clicks(data, puzzle)
    lines = [str(item) for item in items_of(data, "an answer")]
    if _are_strings(data):
        return _clicks_in_lines(lines, puzzle)
    return _cell_numbers(" ".join(lines))


def as_clicks(answer: Iterable[object], puzzle: ClickPuzzle) -> Clicks:
    """Return the clicks of a list of cell numbers, or of a matrix of how often each cell is clicked."""
    items = as_lists(answer, "an answer")
    if is_matrix(items):
        return _matrix_or_list(items, _single_column(items, puzzle.buttons), puzzle)
    if items and _are_strings(items):
        return _clicks_of_matrix(items, puzzle)
    return tuple(whole_number(click, "a click") for click in items)


def read_progress(content: bytes, puzzle: ClickPuzzle) -> Solution:
    """Read a position: a matrix, a drawing, or a list of the cells that are on such as `Mudcraft(2, 5)`."""
    text = Document(BytesIO(content)).text()
    data = json_in(text)
    if isinstance(data, list) and is_matrix(data):
        cells = _single_column(data, puzzle.board.cells)
        # A column such as [[2], [5]] lists the cells that are on. Such a list has no repeats, and cannot
        # give more than two states.
        if cells is not None and len(set(cells)) == len(cells) and puzzle.states == 2:
            return cells
        return tuple(data)
    if isinstance(data, list) and data and _are_strings(data):
        return tuple(data)
    marks = _drawn_marks(text, puzzle)
    known_marks = LIT + DARK + HOLE
    if puzzle.states > 2:
        known_marks += DIGITS
    if len(marks) == puzzle.board.size and set(marks) <= set(known_marks):
        return tuple(puzzle.board.split_rows(marks))
    if _SIGN_OF_A_GRID.search(marks) or puzzle.states > 2:  # a list of cells cannot give higher states
        raise PuzzleError(
            f"it is not a file, a JSON matrix or a drawing of the board's {puzzle.board.size:,} cells"
        )
    return _cell_numbers(re.sub("(?i)mudcraft", "", text))


def as_progress(progress: Iterable[object], puzzle: ClickPuzzle) -> Position:
    """Return the position that a player has reached."""
    what = "the player's board"
    if isinstance(progress, Position):
        return as_position(progress, puzzle.board, puzzle.states, what)
    items = as_lists(progress, what)
    if _looks_like_states(items, puzzle):
        raise PuzzleError(
            f"{what}: a flat list names the cells that are on, and this one looks like the state of "
            "each cell; write states as a list of rows"
        )
    return as_position(items, puzzle.board, puzzle.states, what)


def _clicks_in_lines(lines: list[str], puzzle: ClickPuzzle) -> Clicks:
    """Read lines of text as a matrix if they have the board's shape, and otherwise as a list of clicks."""
    rows = [re.sub(r"[\s,;]", "", row) for line in lines for row in line.split("|") if row.strip()]
    text = " ".join(lines)
    if not _is_click_matrix(rows, puzzle):
        return _cell_numbers(text)
    words = re.findall(r"[^\s,;|]+", text)
    # Each word could also be the number of a button, so the text may be a list as well as a matrix.
    if all(word.isdigit() and word[0] != "0" and int(word) in puzzle.buttons for word in words):
        return _matrix_or_list(rows, tuple(map(int, words)), puzzle)
    return _clicks_of_matrix(rows, puzzle)


def _is_click_matrix(rows: list[str], puzzle: ClickPuzzle) -> bool:
    """Tell whether rows of text have a mark for each cell of a puzzle in which order does not matter."""
    lengths = tuple(map(len, rows))
    if not isinstance(puzzle, LightsOut) or lengths != puzzle.board.row_lengths:
        return False
    if len(rows) <= 1 or max(lengths) <= 1:  # one line of numbers, or one number on each line, is a list
        return False
    return set("".join(rows)) <= set(_MARKS_IN_A_CLICK_MATRIX)


def _matrix_or_list(rows: _Rows, as_list: Clicks | None, puzzle: ClickPuzzle) -> Clicks:
    """Return the clicks of rows that can be read as a matrix, as a list, or as both if the two agree.

    `as_list` is what the rows mean as a list of clicks, or None if they cannot be one.
    """
    if as_list is None:
        return _clicks_of_matrix(rows, puzzle)
    try:
        as_matrix = _clicks_of_matrix(rows, puzzle)
    except PuzzleError:
        return as_list
    if Counter(as_list) != Counter(as_matrix):
        raise PuzzleError(
            f"as a matrix it clicks {quoted(list(as_matrix))}, "
            f"and as a list of cells {quoted(list(as_list))}; "
            "write the clicks that you mean as one flat list"
        )
    return as_matrix


def _clicks_of_matrix(rows: _Rows, puzzle: ClickPuzzle) -> Clicks:
    """Return each cell, in rising order, as often as its entry in the matrix says."""
    if not isinstance(puzzle, LightsOut):
        raise PuzzleError("a matrix does not give the order of the clicks; list the cells in order")
    if puzzle.buttons != puzzle.board.cells:
        raise PuzzleError("a matrix has a number for each cell, and here buttons are clicked; list those")
    # Unless the matrix marks the holes, it may click on one. That wrong answer is left to the checker.
    board = puzzle.board if HOLE in str(rows) else puzzle.board.with_holes(())
    times = as_position(rows, board, puzzle.states, "the matrix of clicks")
    return tuple(cell for cell in sorted(times) for _ in range(times.state_of(cell)))


def _single_column(matrix: _Rows, allowed: range) -> tuple[int, ...] | None:
    """Return the numbers of a matrix such as [[2], [5]] if all are allowed, and None for any other matrix."""
    if all(len(row) == 1 and type(row[0]) is int and row[0] in allowed for row in matrix):
        return tuple(row[0] for row in matrix)
    return None


def _drawn_marks(text: str, puzzle: ClickPuzzle) -> str:
    """Return the marks of a drawing, without captions and separators. Blank holes get the mark HOLE."""
    lines = [line for line in text.split("\n") if not _WORD.search(line)]
    marks = re.sub(r"[\s,|]", "", "".join(lines))
    if len(marks) != puzzle.board.size - len(puzzle.holes):
        return marks
    drawn = iter(marks)
    return "".join([HOLE if cell in puzzle.holes else next(drawn) for cell in puzzle.board.cells])


def _looks_like_states(items: list[object], puzzle: ClickPuzzle) -> bool:
    """Tell whether a flat list has a state for each cell, and repeats one, as no list of cells would."""
    if len(items) != puzzle.board.size:
        return False
    are_states = all(not isinstance(item, list | str) and item in range(puzzle.states) for item in items)
    return are_states and len(set(items)) < len(items)


def _are_strings(items: Iterable[object]) -> bool:
    return all(isinstance(item, str) for item in items)


def _cell_numbers(text: str) -> tuple[int, ...]:
    """Read the numbers of a list. Raise PuzzleError for any word that does not belong in one."""
    words = _FILLER.sub(" ", text).split()
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise PuzzleError(f"{quoted(word)} is not a cell number")
    return tuple(map(int, words))
