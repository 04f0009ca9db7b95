"""Reads puzzle.json, in the one form in which `prove` writes it.

gridproof's other readers allow many ways of writing a puzzle. This one allows few, so that it is short, and
so that a person who reads the file cannot take it for another puzzle.
"""

from collections.abc import Mapping
from typing import Any

from gridproof.models.board import Board, as_board
from gridproof.models.click_rules import ClickRules, MudcraftRules, Position, check_neighbours_are_mutual
from gridproof.models.clues import BLANK, BLOTTED, FILLED, MISSING, UNKNOWN, Block, Clue, outline
from gridproof.models.lights_out_rules import DEFAULT_PATTERN, LightsOutRules, check_variant
from gridproof.models.nonogram_rules import NonogramRules
from gridproof.models.rules import Rules
from gridproof.models.validation import MAX_SIDE, optional_text, whole_number
from gridproof.utilities.wording import quoted
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import list_of

Keys = dict[str, Any]  # those of puzzle.json that have not been read yet


def read_puzzle(data: Mapping[str, object]) -> Rules:
    """Return the puzzle that a JSON object describes. Raise PuzzleError or CertificateError otherwise."""
    readers = {"nonogram": _read_nonogram, "mudcraft": _read_mudcraft, "lightsout": _read_lights_out}
    keys = {key: value for key, value in data.items() if key not in ("author", "copyright")}
    kind = str(keys.pop("kind", None))
    _require(kind in readers, f"the kind {quoted(kind)} is not built in")
    puzzle = readers[kind](keys)
    puzzle.name = optional_text(keys.pop("name", None), "name")
    _require(not keys, f"it has keys that `prove` does not write: {quoted(list(keys))}")
    return puzzle


def _read_nonogram(keys: Keys) -> Rules:
    puzzle = NonogramRules()
    keys.pop("goal", None)  # the stored picture is no part of the rules
    puzzle.colors = keys.pop("colors", {})
    _require(isinstance(puzzle.colors, dict), "its colours must be a JSON object")
    are_keys = all(len(key) == 1 and key not in FILLED + BLANK + UNKNOWN for key in puzzle.colors)
    _require(are_keys, "a colour's key must be one character other than # . and ?")
    inks = [FILLED, *puzzle.colors]
    puzzle.rows = _read_clues(keys.pop("rows", None), inks)
    puzzle.columns = _read_clues(keys.pop("columns", None), inks)
    puzzle._outline = outline(puzzle.rows + puzzle.columns)
    puzzle.givens = list_of(str, keys.pop("givens", []), "puzzle") or None
    if puzzle.givens:
        is_a_grid = list(map(len, puzzle.givens)) == [puzzle.width] * puzzle.height
        marks = set("".join(puzzle.givens)) - {UNKNOWN}
        _require(is_a_grid and set() < marks <= {BLANK, *inks}, "its givens must be a grid of its colours")
    return puzzle


def _read_clues(lines: Any, inks: list[str]) -> tuple[Clue, ...]:
    """Read a list of clues, each of which is a list of blocks, or null if it is missing."""
    _require(isinstance(lines, list) and 0 < len(lines) <= MAX_SIDE, "it needs lists of rows and columns")
    _require(all(clue is None or isinstance(clue, list) for clue in lines), "a clue must be a list or null")
    return tuple(MISSING if clue is None else tuple(_read_block(b, inks) for b in clue) for clue in lines)


def _read_block(block: Any, inks: list[str]) -> Block:
    """Read 3, "?" for a blotted block, or either of those with a colour, as in [3, "r"]."""
    length, color = block if isinstance(block, list) and len(block) == 2 else (block, FILLED)
    is_length = length == UNKNOWN or (type(length) is int and length > 0)
    _require(is_length and color in inks, "a block must have a length, and a colour that is declared")
    return Block(BLOTTED if length == UNKNOWN else length, color)


def _read_mudcraft(keys: Keys) -> Rules:
    puzzle = MudcraftRules()
    board = as_board(keys.pop("board", None))
    check_neighbours_are_mutual(board)
    _read_shared_keys(keys, puzzle, board)
    return puzzle


def _read_lights_out(keys: Keys) -> Rules:
    puzzle = LightsOutRules()
    board = as_board(keys.pop("board", None))
    effects = list_of(list, keys.pop("effects", []), "puzzle")
    puzzle.effects = tuple(tuple(sorted(board.cell_set(cells, "effects"))) for cells in effects) or None
    _require(list(map(tuple, effects)) == list(puzzle.effects or ()), "an effect's cells must rise")
    puzzle.states = whole_number(keys.pop("states", 2), "states")
    puzzle.pattern = keys.pop("pattern", DEFAULT_PATTERN)
    check_variant(board, puzzle.states, puzzle.pattern, has_effects=bool(effects))
    _read_shared_keys(keys, puzzle, board)
    return puzzle


def _read_shared_keys(keys: Keys, puzzle: ClickRules, board: Board) -> None:
    """Read what every click puzzle has. The puzzle must already have its states and its effects."""
    puzzle.board = board.with_holes(keys.pop("holes", []))
    puzzle.holes = puzzle.board.holes
    puzzle.start = _read_position(keys.pop("start", []), puzzle)
    puzzle.target = _read_position(keys.pop("target", []), puzzle)
    _require(puzzle.holes.isdisjoint(puzzle.start | puzzle.target), "a hole cannot be on")
    forbidden = list_of(int, keys.pop("forbidden", []), "puzzle")
    _require(all(button in puzzle.buttons for button in forbidden), "it forbids a button that it lacks")
    puzzle.forbidden = frozenset(forbidden)
    cap = puzzle.max_clicks_per_cell = keys.pop("max_clicks_per_cell", None)
    _require(cap is None or (type(cap) is int and cap >= 0), "its cap must be a whole number from 0 up")


def _read_position(written: Any, puzzle: ClickRules) -> Position:
    """Read a list of the cells that are on. With more than two states, read rows of a digit for each cell."""
    if puzzle.states == 2 or written == []:
        return Position(puzzle.board.cell_set(written, "a position"))
    rows = list_of(str, written, "puzzle")
    digits = "".join(rows)
    _require(len(digits) == puzzle.board.size, "a position needs a digit for each cell")
    _require(list(rows) == puzzle.board.split_rows(digits), "a position must have the board's rows")
    _require(set(digits) <= set(map(str, range(puzzle.states))), "a position has a digit that is no state")
    return Position.of({cell: int(digit) for cell, digit in enumerate(digits, 1)})


def _require(holds: bool, reason: str) -> None:
    if not holds:
        raise CertificateError("puzzle", reason)
