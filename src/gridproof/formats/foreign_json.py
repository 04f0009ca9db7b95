"""The JSON of other programs: an object with two lists of clues, under one of several pairs of keys."""

from typing import Any

from gridproof.formats.clue_text import MISSING_CLUE, clue_in
from gridproof.formats.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram, require_size, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError, items_of
from gridproof.models.wording import quoted

_KEYS = (("rows", "columns"), ("rows", "cols"), ("rowsdef", "colsdef"), ("rowpatterns", "colpatterns"))
_CONTENT = {1: FILLED, -1: BLANK, 0: UNKNOWN}
_PLAIN_INK = "!"  # nonogram-rs's default colour


def puzzle_from(written: dict[str, Any]) -> Nonogram | None:
    """None if it has no known pair of keys. Other keys are ignored."""
    data = {key.strip().lower(): value for key, value in written.items()}
    keys = next((pair for pair in _KEYS if data.keys() >= set(pair)), None)
    if keys is None:
        return None
    palette = Palette()
    rows, columns = (list(items_of(data[key], key)) for key in keys)
    require_size(len(columns), len(rows))
    for key, size in ("width", len(columns)), ("height", len(rows)):
        if data.get(key) not in (None, size, str(size)):
            raise PuzzleError(f'"{key}" is {quoted(data[key])}, and the clues make it {size}')
    return Nonogram(
        [_clue(clue, palette) for clue in rows],
        [_clue(clue, palette) for clue in columns],
        colors=palette.colors,
        givens=_givens(data.get("content"), len(columns), len(rows)),
        name=_text(data, "name", "title", "id"),
        author=_text(data, "author"),
        copyright=_text(data, "copyright"),
    )


def _clue(clue: Any, palette: Palette) -> Any:
    if clue is None:
        raise PuzzleError(MISSING_CLUE)
    if isinstance(clue, str):
        return clue_in(clue)
    if not isinstance(clue, list):
        return [clue]
    return [_block(block, palette) for block in clue if block != 0 or block is False]  # zeros are filling


def _block(block: Any, palette: Palette) -> Any:
    """A coloured block is [colour, length]."""
    if not (isinstance(block, list) and len(block) == 2 and isinstance(block[0], str)):
        return block
    return block[1], FILLED if block[0] in (_PLAIN_INK, FILLED) else palette.key(block[0], wish=block[0])


def _givens(content: Any, width: int, height: int) -> Grid | None:
    if not isinstance(content, list) or not content:
        return None
    if len(content) != width * height or not all(type(cell) is int and cell in _CONTENT for cell in content):
        raise PuzzleError(f'"content" must list {width * height:,} cells: 1 filled, -1 blank, 0 unknown')
    return rows_of("".join(map(_CONTENT.__getitem__, content)), width)


def _text(data: dict[str, Any], *keys: str) -> str | None:
    return next((data[key] for key in keys if isinstance(data.get(key), str)), None)
