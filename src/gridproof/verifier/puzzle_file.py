"""Reads puzzle.json, in the one form in which `prove` writes it.

gridproof's other readers allow many ways of writing a puzzle. This one allows few, so that it is short, and
so that a person who reads the file cannot take it for another puzzle. It accepts nothing that they refuse.
"""

import re
from collections.abc import Mapping
from typing import Any

from gridproof.models.board import Board, named_board
from gridproof.models.click_rules import ClickRules, MudcraftRules, Position, check_neighbours_are_mutual
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Block, Clue, outline
from gridproof.models.lights_out_rules import DEFAULT_PATTERN, LightsOutRules, check_variant
from gridproof.models.nonogram_rules import NonogramRules
from gridproof.models.rules import Rules
from gridproof.models.validation import MAX_BLOCK_LENGTH, MAX_BOARD_CELLS, MAX_COLORS, MAX_SIDE
from gridproof.utilities.wording import quoted
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import list_of

Keys = dict[str, Any]  # those of puzzle.json that have not been read yet


def read_puzzle(data: Mapping[str, object]) -> Rules:
    """Return the puzzle that a JSON object describes. Raise PuzzleError or CertificateError otherwise."""
    readers = {"nonogram": _read_nonogram, "mudcraft": _read_mudcraft, "lightsout": _read_lights_out}
    keys: Keys = dict(data)
    kind = str(keys.pop("kind", None))
    _require(kind in readers, f"the kind {quoted(kind)} is not built in")
    puzzle = readers[kind](keys)
    puzzle.name = keys.get("name")
    credits = [keys.pop(key, "") for key in ("name", "author", "copyright")]
    _require(all(isinstance(text, str) for text in credits), "its name, author and copyright must be text")
    _require(not keys, f"it has keys that `prove` does not write: {quoted(list(keys))}")
    return puzzle


def _read_nonogram(keys: Keys) -> Rules:
    puzzle = NonogramRules()
    list_of(str, keys.pop("goal", []), "puzzle")  # the stored picture is no part of the rules
    puzzle.colors = _read_colors(keys.pop("colors", {}))
    inks = [FILLED, *puzzle.colors]
    puzzle.rows = _read_clues(keys.pop("rows", None), inks)
    puzzle.columns = _read_clues(keys.pop("columns", None), inks)
    puzzle._outline = outline(puzzle.rows + puzzle.columns)
    puzzle.givens = None
    if "givens" in keys:
        puzzle.givens = list_of(str, keys.pop("givens"), "puzzle")
        is_a_grid = list(map(len, puzzle.givens)) == [puzzle.width] * puzzle.height
        marks = set("".join(puzzle.givens)) - {UNKNOWN}
        _require(is_a_grid and set() < marks <= {BLANK, *inks}, "its givens must be a grid of its colours")
    return puzzle


def _read_colors(colors: Any) -> dict[str, str]:
    """Read an object such as {"r": "#cc2222"}."""
    _require(isinstance(colors, dict) and len(colors) <= MAX_COLORS, f"it may have {MAX_COLORS} colours")
    for key, color in colors.items():
        is_key = len(key) == 1 and key.isprintable() and key not in FILLED + BLANK + UNKNOWN
        _require(is_key, "a colour's key must be one character other than # . and ?")
        _require(re.fullmatch("#([0-9a-fA-F]{3}){1,2}", str(color)), "a colour must look like #cc2222")
    return dict(colors)


def _read_clues(lines: Any, inks: list[str]) -> tuple[Clue, ...]:
    """Read a list of clues, each of which is a list of blocks, or null if it is missing."""
    _require(isinstance(lines, list) and 0 < len(lines) <= MAX_SIDE, "it needs lists of rows and columns")
    for clue in lines:
        is_clue = clue is None or (isinstance(clue, list) and len(clue) <= MAX_SIDE)
        _require(is_clue, f"a clue must be null, or a list of up to {MAX_SIDE:,} blocks")
    return tuple(MISSING if clue is None else tuple(_read_block(b, inks) for b in clue) for clue in lines)


def _read_block(block: Any, inks: list[str]) -> Block:
    """Read 3, "?" for a blotted block, or either of those with a colour, as in [3, "r"]."""
    length, color = block if isinstance(block, list) and len(block) == 2 else (block, FILLED)
    is_length = length == UNKNOWN or (type(length) is int and 0 < length <= MAX_BLOCK_LENGTH)
    _require(is_length and color in inks, "a block must have a length, and a colour that is declared")
    return Block(BLOTTED if length == UNKNOWN else length, color)


def _read_mudcraft(keys: Keys) -> Rules:
    puzzle = MudcraftRules()
    _require("target" in keys, "it needs a target")
    board = _read_board(keys.pop("board", None))
    check_neighbours_are_mutual(board)
    _read_shared_keys(keys, puzzle, board)
    return puzzle


def _read_lights_out(keys: Keys) -> Rules:
    puzzle = LightsOutRules()
    _require("start" in keys, "it needs a start")
    board = _read_board(keys.pop("board", None))
    puzzle.effects = None
    if "effects" in keys:
        puzzle.effects = tuple(_read_numbers(cells, board.cells) for cells in _lists(keys.pop("effects")))
    puzzle.states = keys.pop("states", 2)
    _require(type(puzzle.states) is int, "its number of states must be a whole number")
    puzzle.pattern = keys.pop("pattern", DEFAULT_PATTERN)
    check_variant(board, puzzle.states, puzzle.pattern, has_effects=puzzle.effects is not None)
    _read_shared_keys(keys, puzzle, board)
    return puzzle


def _read_board(written: Any) -> Board:
    """Read a name such as "hex:3", or a list of the neighbours of each cell."""
    if isinstance(written, str):
        board = named_board(written)
        _require(board.name == written, f"its board must be written as {board.name}")
        return board
    cells = range(1, len(_lists(written)) + 1)
    board = Board(tuple(_read_numbers(neighbours, cells) for neighbours in written))
    _require(all(cell not in board.neighbours(cell) for cell in cells), "a cell is its own neighbour")
    return board


def _read_shared_keys(keys: Keys, puzzle: ClickRules, board: Board) -> None:
    """Read what every click puzzle has. The puzzle must already have its states and its effects."""
    puzzle.board = board.with_holes(_read_numbers(keys.pop("holes", []), board.cells))
    puzzle.holes = puzzle.board.holes
    puzzle.start = _read_position(keys.pop("start", []), puzzle)
    puzzle.target = _read_position(keys.pop("target", []), puzzle)
    _require(puzzle.holes.isdisjoint(puzzle.start | puzzle.target), "a hole cannot be on")
    puzzle.forbidden = frozenset(_read_numbers(keys.pop("forbidden", []), puzzle.buttons))
    cap = puzzle.max_clicks_per_cell = keys.pop("max_clicks_per_cell", None)
    _require(cap is None or (type(cap) is int and cap >= 0), "its cap must be a whole number from 0 up")


def _read_position(written: Any, puzzle: ClickRules) -> Position:
    """Read a list of the cells that are on. With more than two states, read rows of a digit for each cell."""
    if puzzle.states == 2 or written == []:
        return Position(_read_numbers(written, puzzle.board.cells))
    rows = list_of(str, written, "puzzle")
    digits = "".join(rows)
    _require(len(digits) == puzzle.board.size, "a position needs a digit for each cell")
    _require(list(rows) == puzzle.board.split_rows(digits), "a position must have the board's rows")
    _require(set(digits) <= set(map(str, range(puzzle.states))), "a position has a digit that is no state")
    return Position.of({cell: int(digit) for cell, digit in enumerate(digits, 1)})


def _read_numbers(written: Any, allowed: range) -> tuple[int, ...]:
    """Read a list of cells or of buttons. They must rise, since [1, 1, 1] looks like three lit cells."""
    numbers = list_of(int, written, "puzzle")
    _require(all(number in allowed for number in numbers), "it names a cell or a button that it lacks")
    _require(list(numbers) == sorted(set(numbers)), "the numbers in a list of cells or buttons must rise")
    return numbers


def _lists(written: Any) -> tuple[Any, ...]:
    """Return the lists of a board's neighbours or of the effects, of which there must be at least one."""
    lists = list_of(list, written, "puzzle")
    _require(0 < len(lists) <= MAX_BOARD_CELLS, f"it must have 1 to {MAX_BOARD_CELLS:,} cells and buttons")
    return lists


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise CertificateError("puzzle", reason)
