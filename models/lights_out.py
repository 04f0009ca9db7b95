"""Lights Out as users make, change and store it. lights_out_rules.py has its rules."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, Self

from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.lights_out_rules import DEFAULT_PATTERN, LightsOutRules, check_variant
from gridproof.models.pictures import Picture
from gridproof.models.positions import PositionLike, board_of_rows, materialised, rows_of_marks
from gridproof.models.user_input import items_of, whole_number
from gridproof.models.validation import MAX_BOARD_CELLS, PuzzleError
from gridproof.models.written_boards import BoardLike, as_board, cell_number, cell_set


class LightsOut(LightsOutRules, ClickPuzzle):
    """A click adds 1, modulo `states`, to each cell of its `pattern`. The order of the clicks is irrelevant.

    `effects`, if given, lists for each button all the cells that its click changes. Then `board` only says
    how to draw the puzzle, and may be left out. It may also be left out if `start` is given as rows.
    """

    kind = LightsOutRules.kind
    has_standard_rules = True
    has_compact_form = True
    game = "Lights Out"

    def __init__(
        self,
        *,
        start: PositionLike,
        board: BoardLike | None = None,
        target: PositionLike = (),
        effects: Iterable[Iterable[int]] | None = None,
        forbidden: Iterable[int] = (),
        max_clicks_per_cell: int | None = None,
        states: int = 2,
        pattern: str = DEFAULT_PATTERN,
        holes: Iterable[int] | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        start = materialised(start, "start")
        effect_lists = None if effects is None else _effects_as_lists(effects)
        board = _implied_board(rows_of_marks(start), effect_lists) if board is None else as_board(board)
        self._set(board=board, effects=None if effect_lists is None else _effects_on(board, effect_lists))
        states = whole_number(states, "states")
        check_variant(board, states, pattern, has_effects=effects is not None)
        self._set_unless_default(states=states, pattern=pattern)
        if self.states > 2 and effect_lists and any(len(set(cells)) < len(cells) for cells in effect_lists):
            raise PuzzleError("effects: a button lists a cell twice, and a click moves a cell on by only 1")
        self._set_shared_keys(board, start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    @classmethod
    def from_picture(cls, picture: Picture, *, target: Picture | None = None, **details: Any) -> Self:
        """Return the puzzle on a rectangle that starts as the picture shows: row strings, or rows of states.

        `details` are further keywords of the constructor.
        """
        from gridproof.models.from_pictures import lights_out_pictures

        states = whole_number(details.get("states", 2), "states")
        start_rows, target_rows = lights_out_pictures(picture, target, states)
        details.setdefault("board", f"square:{len(start_rows[0])}x{len(start_rows)}")
        return cls(start=start_rows, target=target_rows, **details)

    def scrambled(self, clicks: Sequence[int]) -> Self:
        """Return a puzzle that these clicks solve: the same one with another start."""
        undoing = list(clicks) * (self.states - 1)  # states - 1 clicks on a button undo one
        return self.replace(start=self.after(undoing, self.target))


def _effects_as_lists(effects: Iterable[Iterable[int]]) -> list[list[int]]:
    """Check that a user's `effects` are a list for each button, and return those lists."""
    lists = list(islice(items_of(effects, "effects"), MAX_BOARD_CELLS + 1))  # the input may be endless
    if not 0 < len(lists) <= MAX_BOARD_CELLS:
        raise PuzzleError(
            f"effects: there must be a list for each button, and the limit is {MAX_BOARD_CELLS:,}"
        )
    return [list(items_of(cells, f"the effect of button {button}")) for button, cells in enumerate(lists, 1)]


def _effects_on(board: Board, effects: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    """Check that the effects name only cells of the board, and return each sorted and without repeats."""
    return tuple(
        tuple(sorted(cell_set(cells, board, f"the effect of button {button}")))
        for button, cells in enumerate(effects, 1)
    )


def _implied_board(start_rows: list[str] | None, effects: list[list[int]] | None) -> Board:
    """Work out the board of a puzzle that does not give one.

    It has the shape of the start's rows, if that is a known shape. Otherwise, given `effects`, its cells do
    not touch. There are as many as the start's rows show or, without rows, enough for every button and for
    every cell that the effects name.
    """
    if start_rows:
        board = board_of_rows([len(row) for row in start_rows])
        if board is not None:
            return board
    if effects is None:
        raise PuzzleError('a Lights Out puzzle needs a "board", such as "square:5x5"')
    if start_rows:
        size = sum(map(len, start_rows))
    else:
        cells = [cell_number(cell, MAX_BOARD_CELLS, "effects") for cell in chain.from_iterable(effects)]
        size = max([len(effects), *cells])
    return as_board([()] * size)
