"""The puzzles in another program's data: two lists of clues or one matrix, known by their keys' names."""

import re
from collections.abc import Callable
from math import isqrt
from typing import Any

from gridproof.formats.clue_text import MISSING_CLUE, clue_in, ways_to_split
from gridproof.formats.consistency import is_consistent, is_misread, survivor
from gridproof.formats.credits import credited
from gridproof.formats.document import Noted, attempt
from gridproof.formats.grid import BACKGROUNDS, BLACKS, kind_assumed, picture_of
from gridproof.formats.labels import VAGUE, doubts, side_named
from gridproof.formats.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Clue
from gridproof.models.nonogram import Nonogram, require_size, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.models.wording import quoted

Record = dict[str, Any]
Results = list[Noted | PuzzleError]

_PART = re.compile("clue|hint|constraint|rule|number|size|dimension|meta|info")  # it belongs to its parent
_PICTURES = (
    "solution|goal|answer",
    "picture|image|pixel|bitmap",
    "grid|board|cell|matrix|data|pattern|map|rows",
)
_ASIDE = re.compile("solution|answer|move|hint|click|mask|progress|saved|palette|colou?r")
_CONTENT = {1: FILLED, -1: BLANK, 0: UNKNOWN}
_PLAIN_INKS = ("!", FILLED, "black", "#000", "#000000")  # "!" is nonogram-rs's
_DEEPEST = 8


def search(value: object, puzzle_in: Callable[[Record], Noted | None]) -> Results:
    """What `puzzle_in` finds in the records of `value`. A bare list is a record with the one key ""."""
    seen: set[int] = set()  # YAML can refer to one value any number of times

    def found_in(value: object, name: str, depth: int) -> Results:
        if not isinstance(value, dict | list) or depth > _DEEPEST or id(value) in seen:
            return []
        seen.add(id(value))
        if found := attempt(puzzle_in, _fields(value) if isinstance(value, dict) else {"": value}):
            if isinstance(found, Noted) and name and not found.puzzle.name:
                found = found._replace(puzzle=found.puzzle.replace(name=name))
            return [found]
        named = value if isinstance(value, dict) else {f"item {at}": item for at, item in enumerate(value, 1)}
        parts = {key: part for key, part in named.items() if not _ASIDE.search(key.lower())}
        results = {
            key: found_in(part, key if named is value else "", depth + 1) for key, part in parts.items()
        }
        # What looks like the puzzles beside it must not be lost without a word.
        shapes = {_shape(parts[key]) for key in parts if results[key]}
        for key in parts:
            if (
                not results[key]
                and _shape(parts[key]) in shapes
                and (named is not value or type(parts[key]) is list)
            ):
                results[key] = [PuzzleError(f"{quoted(key)} holds no puzzle, unlike those beside it")]
        return [each for result in results.values() for each in result]

    return found_in(value, "", 0)


def _shape(value: object) -> tuple[type, ...]:
    return (list, type(value[0])) if isinstance(value, list) and value else (type(value),)


def nonogram_in(record: Record) -> Noted | None:
    noted = _of_clues(record) or _of_picture(record)
    said = {"name": record.get("id")} | record
    return noted and noted._replace(puzzle=credited(noted.puzzle, said))


def _fields(record: Record) -> Record:
    parts = [part for key, part in record.items() if isinstance(part, dict) and _PART.search(key.lower())]
    return {key.strip(): value for part in [*parts, record] for key, value in part.items()}


def _of_clues(record: Record) -> Noted | None:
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
    if min(ranks) or isinstance(record[rows[0]], str):  # such keys and values may be anything
        is_flat = not any(isinstance(clue, list | str) for clue in record[rows[0]])
        if isinstance(puzzle, PuzzleError) or is_misread(puzzle) or (is_flat and not is_consistent(puzzle)):
            return None
    if isinstance(puzzle, PuzzleError):
        raise puzzle
    return Noted(puzzle, doubts(rows[0], [key for key, value in record.items() if isinstance(value, list)]))


def _may_be_clues(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.search(r"[0-9]\w?\W?\s*[,;|/\n]\W*[0-9]", value))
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
    return type(value) is int or (isinstance(value, str) and bool(re.fullmatch("[0-9]{1,9}", value)))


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
        puzzle = made_of(rows, columns)
    for name, told, size in zip(
        ("width", "height"), _size(record), (puzzle.width, puzzle.height), strict=True
    ):
        if told not in (None, size):
            raise PuzzleError(f'"{name}" is {quoted(told)}, and the clues make it {size}')
    return puzzle


def _clue(clue: Any, palette: Palette) -> Any:
    if clue is None:
        raise PuzzleError(MISSING_CLUE)
    blocks: list[Any] | Clue = (
        clue_in(clue) if isinstance(clue, str) else clue if isinstance(clue, list | tuple) else [clue]
    )
    if len(blocks) > MAX_SIDE:
        return blocks  # the model says that it is too long
    return [_block(block, palette) for block in blocks if block != 0 or block is False]  # zeros are filling


def _block(block: Any, palette: Palette) -> Any:
    """A coloured block is a length and a colour, in a list or in a record."""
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


def _of_picture(record: Record) -> Noted | None:
    if not (rows := matrix_in(record, _PICTURES, BLACKS + BACKGROUNDS + " ")):
        return None
    return kind_assumed(picture_of(rows, None))


def matrix_in(record: Record, keys: tuple[str, ...], marks: str) -> list[str] | None:
    """The rows of the matrix whose key matches the earliest of `keys`. It may use two of the `marks`."""
    for pattern in "^$", *keys:
        matrices = [
            rows for key in record if re.search(pattern, key.lower()) and (rows := _rows(record, key))
        ]
        if len(matrices) == 1:
            used = set("".join(matrices[0]))
            return matrices[0] if len(used) <= 2 and used <= set(marks) else None
    return None


def _rows(record: Record, key: str) -> list[str] | None:
    """A matrix may be a list of rows, or its cells in one list or one text."""
    value, (width, height) = record[key], _size(record)
    value = value.split() if isinstance(value, str) else value
    if not isinstance(value, list) or not value or len(value) > MAX_SIDE**2:
        return None
    cells = _marks(value[0] if len(value) == 1 and isinstance(value[0], str) else value)
    if cells:
        side = width if width else isqrt(len(cells))
        is_whole = len(cells) == side * (height or side)
        return list(rows_of(cells, side)) if is_whole and key and side > 1 else None
    rows = list(map(_marks, value[: MAX_SIDE + 1]))
    return rows if len(set(map(len, rows))) == 1 and min(len(rows), len(rows[0])) > 1 else None


def _marks(cells: object) -> str:
    """A character for each cell; or none at all, if these are no cells."""
    if not isinstance(cells, list):
        return str(cells) if isinstance(cells, str) or type(cells) is int else ""
    marks = [
        str(int(cell)) if isinstance(cell, int) else cell if isinstance(cell, str) else "" for cell in cells
    ]
    return "".join(marks) if set(map(len, marks)) == {1} else ""
