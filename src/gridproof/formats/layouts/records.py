"""Finds the puzzle in another program's record: two lists of clues or one matrix, known by their keys.

{"rowHints": [[2], [1]], "colHints": [[2], [1]]}
{"clues": [[[2], [1]], [[2], [1]]]}
{"solution": [[1, 1], [1, 0]]}
"""

import re
from math import isqrt
from typing import Any

from gridproof.formats.credits import add_credits
from gridproof.formats.input.document import ParsedPuzzle, attempt
from gridproof.formats.layouts.consistency import (
    FIRST_LIST_FOR_ROWS,
    are_different,
    is_consistent,
    is_misread,
)
from gridproof.formats.layouts.grid import BACKGROUNDS, BLACKS, doubts_about_marks, picture_of
from gridproof.formats.layouts.labels import VAGUE_RANK, label_warnings, side_named
from gridproof.formats.layouts.nested import AUXILIARY_KEYS, Record, is_named
from gridproof.formats.nonogram.clue_text import parse_clue, ways_to_split
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.models.user_input import check_size, items_of
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.utilities.wording import quoted

# Each of these is a regular expression of the words that a key may be, for `is_named`.
MATRIX_KEYS = "grid|board|cell|tile|matrix|data|pattern|layout|map|row|level|puzzle"
_PICTURE_KEYS = ("solution|goal|answer|target", "picture|image|pixel|bitmap", MATRIX_KEYS)  # the surest first
_PAIR_KEYS = "|clue|hint"  # the empty key is that of a bare list

_WIDTH_KEY = r"(grid_?)?(width|w|(n|num)?_?col(umn)?s?_?(count)?)"  # gridWidth, num_cols
_HEIGHT_KEY = r"(grid_?)?(height|h|(n|num)?_?rows?_?(count)?)"
_CLUES_IN_A_TEXT = r"[0-9]\w?\W+[0-9]|[0-9][;|/]|[;|/][0-9]"  # two numbers, or one beside a separator
_GIVEN_CELLS = {1: FILLED, -1: BLANK, 0: UNKNOWN}
_PLAIN_INKS = ("!", FILLED, "black", "#000", "#000000")  # the program nonogram-rs writes "!" for black


def nonogram_in(record: Record) -> ParsedPuzzle | None:
    """Return the nonogram that a record describes, or None if it describes no nonogram."""
    parsed = _from_named_lists(record) or _from_pair_of_lists(record) or _from_picture(record)
    if not parsed:
        return None
    return parsed._replace(puzzle=add_credits(parsed.puzzle, {"name": record.get("id")} | record))


def _from_named_lists(record: Record) -> ParsedPuzzle | None:
    """Read the lists of clues whose keys name the rows and the columns."""
    keys = _keys_of_clues(record)
    if not keys:
        return None
    rows_key, columns_key, rank = keys
    # Vague keys, such as x and y, are the other way round if only that fits the declared size.
    width, height = _declared_size(record)
    fits_if_swapped = (width, height) == (len(record[rows_key]), len(record[columns_key]))
    if rank == VAGUE_RANK and fits_if_swapped and width != height:
        rows_key, columns_key = columns_key, rows_key
    rows = record[rows_key]
    puzzle = attempt(_build_nonogram, record, rows, record[columns_key])

    # Keys of a less sure rank, a flat list of numbers, or a text may hold something other than clues.
    # Then a poor reading means that the record is no puzzle, and is not an error.
    has_unsure_keys = rank > 0
    is_flat = all(type(clue) is int for clue in rows)
    if has_unsure_keys and is_flat:
        return None
    must_be_plausible = has_unsure_keys or is_flat or isinstance(rows, str)
    if must_be_plausible and (isinstance(puzzle, PuzzleError) or not puzzle.is_exact or is_misread(puzzle)):
        return None
    if isinstance(puzzle, PuzzleError):
        raise puzzle
    keys_of_lists = [key for key, value in record.items() if isinstance(value, list)]
    return ParsedPuzzle(puzzle, label_warnings(rows_key, keys_of_lists))


def _keys_of_clues(record: Record) -> tuple[str, str, int] | None:
    """Return the keys of the rows and of the columns, and their rank (see labels.py). The best rank wins.

    Return None if no rank has a key for both sides.
    """
    meanings = {key: side_named(key) for key in record}
    meanings = {key: meaning for key, meaning in meanings.items() if meaning and _may_be_clues(record[key])}
    for rank in range(VAGUE_RANK + 1):
        rows_keys = [key for key, meaning in meanings.items() if meaning == ("rows", rank)]
        columns_keys = [key for key, meaning in meanings.items() if meaning == ("columns", rank)]
        if rows_keys and columns_keys:
            keys = rows_keys + columns_keys
            if len(keys) > 2:
                raise PuzzleError(f"the keys {', '.join(map(quoted, keys))} may all hold clues; keep two")
            return rows_keys[0], columns_keys[0], rank
    return None


def _may_be_clues(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.search(_CLUES_IN_A_TEXT, value))
    return isinstance(value, list) and not (value and isinstance(value[0], bool | dict))


def _from_pair_of_lists(record: Record) -> ParsedPuzzle | None:
    """Read two lists of clues in a list, or return None if they are not plainly a consistent puzzle.

    Some block of the rows must be longer than 1, since the lists may otherwise be two pictures.
    """
    for key, pair in record.items():
        if isinstance(pair, list) and list(map(type, pair)) == [list, list] and is_named(key, _PAIR_KEYS):
            rows, columns = pair
            puzzle = attempt(_build_nonogram, record, rows, columns)
            if isinstance(puzzle, PuzzleError) or not all(type(clue) is list for clue in rows):
                return None
            has_long_block = any(block.length > 1 for clue in puzzle.rows for block in clue)
            if puzzle.is_exact and is_consistent(puzzle) and has_long_block:
                return ParsedPuzzle(puzzle, (FIRST_LIST_FOR_ROWS,))
    return None


def _declared_size(record: Record) -> tuple[int | None, int | None]:
    """Return the width and the height, as far as a record states them."""
    return _number_under(_WIDTH_KEY, record), _number_under(_HEIGHT_KEY, record)


def _number_under(key_pattern: str, record: Record) -> int | None:
    """Return the first number whose key, in lower case, matches the pattern, or None."""
    numbers = {key.lower(): int(value) for key, value in record.items() if _is_number(value)}
    return next((number for key, number in numbers.items() if re.fullmatch(key_pattern, key)), None)


def _is_number(value: object) -> bool:
    """Tell whether a value is a whole number from 0 on, or a text that spells one."""
    if type(value) is int:
        return value >= 0
    return isinstance(value, str) and bool(re.fullmatch("[0-9]{1,9}", value))


def _build_nonogram(record: Record, rows: object, columns: object) -> Nonogram:
    """Build a puzzle from two lists of clues, or two texts, and check it against the declared size."""
    if isinstance(rows, str) and isinstance(columns, str):
        readings = [_build_from_lists(record, *lists) for lists in ways_to_split(rows, columns)]
        consistent = list(filter(is_consistent, readings))
        if are_different(consistent):
            raise PuzzleError(
                "it can be read as more than one puzzle; put a comma and a space between its clues"
            )
        puzzle = (consistent or readings)[0]
    else:
        puzzle = _build_from_lists(record, list(items_of(rows, "rows")), list(items_of(columns, "columns")))
    width, height = _declared_size(record)
    for name, declared, actual in ("width", width, puzzle.width), ("height", height, puzzle.height):
        if declared not in (None, actual):
            raise PuzzleError(f'"{name}" is {quoted(declared)}, and the clues make it {actual}')
    return puzzle


def _build_from_lists(record: Record, rows: list[Any], columns: list[Any]) -> Nonogram:
    """Build a puzzle from two lists of clues, with the record's givens."""
    width, height = len(columns), len(rows)
    check_size(width, height)
    palette = Palette()
    row_clues = [_normalise_clue(clue, palette) for clue in rows]
    column_clues = [_normalise_clue(clue, palette) for clue in columns]
    return Nonogram(row_clues, column_clues, colors=palette.colors, givens=_givens_in(record, width, height))


def _normalise_clue(clue: Any, palette: Palette) -> Any:
    """Turn a text, a list or a single block into a list of blocks. `Nonogram` reports any fault."""
    if clue is None:  # a missing clue, which is not the same as an empty one
        return None
    if isinstance(clue, str):
        clue = parse_clue(clue)
    blocks = clue if isinstance(clue, list | tuple) else [clue]
    if len(blocks) > MAX_SIDE:  # too many for any line, so they are not worth converting
        return blocks
    # Zeros are padding. False equals 0, and is an error.
    return [_normalise_block(block, palette) for block in blocks if block != 0 or block is False]


def _normalise_block(block: Any, palette: Palette) -> Any:
    """Return a length, or a length and a colour's key. A coloured block has both in a list or in a record."""
    if _is_number(block):
        return int(block)
    parts = list(block.values()) if isinstance(block, dict) else block
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        return block
    length, color = reversed(parts) if isinstance(parts[0], str) else parts
    if isinstance(length, str) or not isinstance(color, str):
        return block
    if color in _PLAIN_INKS:
        return length, FILLED
    is_hex = re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color)
    return length, palette.key(color, color if is_hex else None, preferred_key=color)


def _givens_in(record: Record, width: int, height: int) -> Grid | None:
    """Return the givens that a record lists, cell by cell, under "content", or None if it has none."""
    content = next((value for key, value in record.items() if key.lower() == "content"), None)
    if not isinstance(content, list) or not content:
        return None
    are_cells = all(type(cell) is int and cell in _GIVEN_CELLS for cell in content)
    if len(content) != width * height or not are_cells:
        raise PuzzleError(f'"content" must list {width * height:,} cells: 1 filled, -1 blank, 0 unknown')
    return rows_of("".join(_GIVEN_CELLS[cell] for cell in content), width)


def _from_picture(record: Record) -> ParsedPuzzle | None:
    """Read the matrix that is the solution. A matrix without ink is only a grid to play on."""
    matrices = {key: rows for key, rows in matrices_in(record).items() if "".join(rows).strip("0._- ")}
    rows = choose_matrix(matrices, _PICTURE_KEYS, BLACKS + BACKGROUNDS + " ")
    if not rows:
        return None
    puzzle = picture_of(rows)
    return ParsedPuzzle(puzzle, doubts_about_marks(puzzle))


def matrices_in(record: Record) -> dict[str, list[str]]:
    """Return each value that is a matrix of at least 2x2, by its key, as rows with a character for each cell.

    A matrix may be a list of rows, or its cells in one list or one text. It must fit the declared size.
    """
    width, height = (declared or _number_under("size", record) for declared in _declared_size(record))
    matrices = {}
    for key, value in record.items():
        items = _words_or_rows(value, width) if isinstance(value, str) else value
        if not isinstance(items, list) or not 0 < len(items) <= MAX_SIDE**2:
            continue
        is_one_text = len(items) == 1 and isinstance(items[0], str)
        cells = _as_marks(items[0] if is_one_text else items)
        if cells:  # flat cells without a width need a key, and three rows or more
            rows = list(rows_of(cells, width or isqrt(len(cells))))
            fits = len(rows) == (height or len(rows[0])) and bool(width or (key and len(rows) > 2))
        else:  # the size may be declared either way round
            rows = list(map(_as_marks, items[: MAX_SIDE + 1]))
            fits = all(length in (len(rows), len(rows[0])) for length in (width, height) if length)
        is_rectangle = len(set(map(len, rows))) == 1
        if fits and is_rectangle and len(rows) > 1 and len(rows[0]) > 1:
            matrices[key] = rows
    return matrices


def _words_or_rows(text: str, width: int | None) -> list[str]:
    """Split a text at white space. Without a width, even lines of spaced cells are the rows."""
    words = text.split()
    if width or any(len(word) > 1 for word in words):
        return words
    rows = ["".join(line.split()) for line in text.strip().split("\n")]
    return rows if len(set(map(len, rows))) == 1 and len(rows[0]) > 1 else words


def choose_matrix(
    matrices: dict[str, list[str]], roles: tuple[str, ...], marks: str, most_marks: int = 2
) -> list[str] | None:
    """Return the matrix for the first of the `roles` that exactly one key names, or None.

    A role is a pattern of keys for `is_named`, such as "solution|goal". A bare list comes before any role.
    The matrix must use only `marks`, and at most `most_marks` different ones; if it does not, no later role
    is tried. A matrix under an unknown key makes the record a collection of puzzles by their titles, and
    then no matrix is chosen.
    """
    known_keys = "|".join(["", AUXILIARY_KEYS, *roles])
    if not all(is_named(key, known_keys) for key in matrices):
        return None
    for role in "^$", *roles:  # ^$ matches the empty key of a bare list
        candidates = [rows for key, rows in matrices.items() if is_named(key, role)]
        if len(candidates) == 1:
            used = set("".join(candidates[0]))
            return candidates[0] if len(used) <= most_marks and used <= set(marks) else None
    return None


def _as_marks(cells: object) -> str:
    """Return a character for each cell of a list, a text or a number; or "" if these are not cells."""
    if not isinstance(cells, list):
        return str(cells) if isinstance(cells, str) or type(cells) is int else ""
    marks = [str(int(cell)) if isinstance(cell, int) else cell for cell in cells]  # True is 1
    return "".join(marks) if all(isinstance(mark, str) and len(mark) == 1 for mark in marks) else ""
