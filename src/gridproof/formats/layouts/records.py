"""The puzzle in another program's record: two lists of clues or one matrix, known by their keys' names."""

import re
from math import isqrt
from typing import Any

from gridproof.formats.credits import credited
from gridproof.formats.input.document import ParsedPuzzle, attempt
from gridproof.formats.layouts.consistency import FIRST_LIST_FOR_ROWS, is_consistent, is_misread, survivor
from gridproof.formats.layouts.grid import BACKGROUNDS, BLACKS, noted_picture, picture_of
from gridproof.formats.layouts.labels import VAGUE, doubts, side_named
from gridproof.formats.layouts.nested import ASIDE, Record, is_named
from gridproof.formats.nonogram.clue_text import clue_in, ways_to_split
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError, items_of, require_size
from gridproof.utilities.wording import quoted

MATRICES = "grid|board|cell|tile|matrix|data|pattern|layout|map|row|level|puzzle"
_PICTURES = ("solution|goal|answer|target", "picture|image|pixel|bitmap", MATRICES)
_CONTENT = {1: FILLED, -1: BLANK, 0: UNKNOWN}
_PLAIN_INKS = ("!", FILLED, "black", "#000", "#000000")  # "!" is nonogram-rs's


def nonogram_in(record: Record) -> ParsedPuzzle | None:
    noted = _of_clues(record) or _of_a_pair(record) or _of_picture(record)
    return noted and noted._replace(puzzle=credited(noted.puzzle, {"name": record.get("id")} | record))


def _of_a_pair(record: Record) -> ParsedPuzzle | None:
    """Two lists in a list. They may be two pictures instead, but only if no block is longer than 1."""
    for key, pair in record.items():
        if isinstance(pair, list) and list(map(type, pair)) == [list, list] and is_named(key, "|clue|hint"):
            puzzle = attempt(_nonogram, record, *pair)
            if isinstance(puzzle, PuzzleError) or not all(type(clue) is list for clue in pair[0]):
                return None
            if (
                puzzle.is_exact
                and is_consistent(puzzle)
                and any(length > 1 for clue in puzzle.rows for length, _ in clue)
            ):
                return ParsedPuzzle(puzzle, (FIRST_LIST_FOR_ROWS,))
    return None


def _of_clues(record: Record) -> ParsedPuzzle | None:
    lists = {key: side for key, value in record.items() if (side := side_named(key)) and _may_be_clues(value)}
    ranks = [rank for side, rank in lists.values() if side == "rows" and ("columns", rank) in lists.values()]
    if not ranks:
        return None
    rows, columns = (
        [key for key in lists if lists[key] == (side, min(ranks))] for side in ("rows", "columns")
    )
    if len(rows + columns) > 2:
        raise PuzzleError(f"the keys {', '.join(map(quoted, rows + columns))} may all hold clues; keep two")
    size = _size(record)
    if min(ranks) == VAGUE and size == [len(record[rows[0]]), len(record[columns[0]])]:
        rows, columns = (columns, rows) if size[0] != size[1] else (rows, columns)
    puzzle = attempt(_nonogram, record, record[rows[0]], record[columns[0]])
    is_flat = all(type(clue) is int for clue in record[rows[0]])
    # Such keys and values may be anything.
    if (min(ranks) or is_flat or isinstance(record[rows[0]], str)) and (
        (min(ranks) and is_flat)
        or isinstance(puzzle, PuzzleError)
        or not puzzle.is_exact
        or is_misread(puzzle)
    ):
        return None
    if isinstance(puzzle, PuzzleError):
        raise puzzle
    return ParsedPuzzle(
        puzzle, doubts(rows[0], [key for key, value in record.items() if isinstance(value, list)])
    )


def _may_be_clues(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.search(r"[0-9]\w?\W+[0-9]|[0-9][;|/]|[;|/][0-9]", value))
    return isinstance(value, list) and not any(isinstance(clue, bool | dict) for clue in value[:1])


def _size(record: Record) -> list[int | None]:
    """The width and the height, each of which may be None."""
    patterns = (
        r"(grid_?)?(width|w|(n|num)?_?col(umn)?s?_?(count)?)",
        r"(grid_?)?(height|h|(n|num)?_?rows?_?(count)?)",
    )
    numbers = {key.lower(): int(value) for key, value in record.items() if _is_number(value)}
    return [
        next((n for key, n in numbers.items() if re.fullmatch(pattern, key)), None) for pattern in patterns
    ]


def _is_number(value: object) -> bool:
    return (
        value >= 0
        if type(value) is int
        else isinstance(value, str) and bool(re.fullmatch("[0-9]{1,9}", value))
    )


def _nonogram(record: Record, rows: Any, columns: Any) -> Nonogram:
    def made_of(rows: list[Any], columns: list[Any]) -> Nonogram:
        require_size(len(columns), len(rows))
        palette = Palette()
        clues = [[_clue(clue, palette) for clue in side] for side in (rows, columns)]
        return Nonogram(*clues, colors=palette.colors, givens=_givens(record, len(columns), len(rows)))

    if isinstance(rows, str) and isinstance(columns, str):
        readings = [made_of(*lists) for lists in ways_to_split(rows, columns)]
        puzzle = survivor(readings, "put a comma and a space between its clues") or readings[0]
    else:
        puzzle = made_of(list(items_of(rows, "rows")), list(items_of(columns, "columns")))
    for name, told, size in zip(
        ("width", "height"), _size(record), (puzzle.width, puzzle.height), strict=True
    ):
        if told not in (None, size):
            raise PuzzleError(f'"{name}" is {quoted(told)}, and the clues make it {size}')
    return puzzle


def _clue(clue: Any, palette: Palette) -> Any:
    if clue is None:
        return None
    blocks = clue_in(clue) if isinstance(clue, str) else clue if isinstance(clue, list | tuple) else [clue]
    if len(blocks) > MAX_SIDE:
        return blocks  # the model says that it is too long
    return [_block(block, palette) for block in blocks if block != 0 or block is False]  # zeros are filling


def _block(block: Any, palette: Palette) -> Any:
    """A coloured block is a length and a colour, in a list or in a record."""
    block = int(block) if _is_number(block) else block
    parts = list(block.values()) if isinstance(block, dict) else block
    if not isinstance(parts, list | tuple) or len(parts) != 2 or sum(isinstance(p, str) for p in parts) != 1:
        return block
    length, color = sorted(parts, key=lambda part: isinstance(part, str))
    is_hex = re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color)
    return length, FILLED if color in _PLAIN_INKS else palette.key(color, color if is_hex else None, color)


def _givens(record: Record, width: int, height: int) -> Grid | None:
    content = next((value for key, value in record.items() if key.lower() == "content"), None)
    if not isinstance(content, list) or not content:
        return None
    if len(content) != width * height or not all(type(cell) is int and cell in _CONTENT for cell in content):
        raise PuzzleError(f'"content" must list {width * height:,} cells: 1 filled, -1 blank, 0 unknown')
    return rows_of("".join(map(_CONTENT.__getitem__, content)), width)


def _of_picture(record: Record) -> ParsedPuzzle | None:
    """A matrix without ink is a grid to play on."""
    matrices = {key: rows for key, rows in matrices_in(record).items() if "".join(rows).strip("0._- ")}
    rows = chosen(matrices, _PICTURES, BLACKS + BACKGROUNDS + " ")
    return noted_picture(picture_of(rows, None)) if rows else None


def matrices_in(record: Record) -> dict[str, list[str]]:
    """Each may be a list of rows, or its cells in one list or one text."""
    size = next((int(n) for key, n in record.items() if key.lower() == "size" and _is_number(n)), None)
    width, height = (side or size for side in _size(record))
    found = {}
    for key, value in record.items():
        value = value.split() if isinstance(value, str) else value
        if not isinstance(value, list) or not 0 < len(value) <= MAX_SIDE**2:
            continue
        if cells := _marks(value[0] if len(value) == 1 and isinstance(value[0], str) else value):
            rows = list(rows_of(cells, width or isqrt(len(cells))))
            is_whole = len(rows) == (height or len(rows[0])) and bool(width or (key and len(rows) > 2))
        else:
            rows = list(map(_marks, value[: MAX_SIDE + 1]))
            is_whole = {width or len(rows), height or len(rows)} <= {len(rows), len(rows[0])}
        if is_whole and len(set(map(len, rows))) == 1 and min(len(rows), len(rows[0])) > 1:
            found[key] = rows
    return found


def chosen(
    matrices: dict[str, list[str]], roles: tuple[str, ...], marks: str, most: int = 2
) -> list[str] | None:
    """The one that has the earliest of the `roles`, if it uses at `most` so many of the `marks`.

    A matrix under some other key makes the record a collection of puzzles by their titles.
    """
    if all(is_named(key, "|".join(["", ASIDE, *roles])) for key in matrices):
        for role in "^$", *roles:
            if len(keys := [key for key in matrices if is_named(key, role)]) == 1:
                used = set("".join(matrices[keys[0]]))
                return matrices[keys[0]] if len(used) <= most and used <= set(marks) else None
    return None


def _marks(cells: object) -> str:
    """A character for each cell; or none at all, if these are no cells."""
    if not isinstance(cells, list):
        return str(cells) if isinstance(cells, str) or type(cells) is int else ""
    marks = [
        str(int(cell)) if isinstance(cell, int) else cell if isinstance(cell, str) else "" for cell in cells
    ]
    return "".join(marks) if set(map(len, marks)) == {1} else ""
