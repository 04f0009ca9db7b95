"""Lights Out and its variants, in which a click moves some cells on to their next state."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, Self

from gridproof.models.board import Board, BoardLike, as_board, board_of_rows, cell_number
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.pictures import Picture
from gridproof.models.positions import Position, PositionLike, materialised, rows_of_marks
from gridproof.models.validation import MAX_BOARD_CELLS, PuzzleError, items_of, whole_number
from gridproof.utilities.wording import quoted

# A pattern says which cells a click changes.
PATTERNS = (
    "plus",  # the cell and its neighbours
    "neighbours",  # its neighbours alone
    "block",  # the 3x3 block around it, including the cell
    "diagonal",  # the cell and the four that touch its corners
    "lines",  # its whole row and column
)
MAX_STATES = 10  # a state is written as one digit

_DEFAULT_PATTERN = "plus"
_PATTERNS_FOR_ANY_BOARD = ("plus", "neighbours")  # the others need square cells
_OFFSETS = {
    "block": [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)],
    "diagonal": [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
}


class LightsOut(ClickPuzzle):
    """A click adds 1, modulo `states`, to each cell of its `pattern`. The order of the clicks is irrelevant.

    `effects`, if given, lists for each button all the cells that its click changes. Then `board` only says
    how to draw the puzzle, and may be left out. It may also be left out if `start` is given as rows.
    """

    kind = "lightsout"
    has_standard_rules = True
    has_compact_form = True
    game = "Lights Out"

    effects: tuple[tuple[int, ...], ...] | None
    pattern: str = _DEFAULT_PATTERN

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
        pattern: str = _DEFAULT_PATTERN,
        holes: Iterable[int] | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        start = materialised(start, "start")
        effect_lists = None if effects is None else _effects_as_lists(effects)
        board = _implied_board(rows_of_marks(start), effect_lists) if board is None else as_board(board)
        self._set(board=board, effects=None if effect_lists is None else _effects_on(board, effect_lists))
        self._set_rules(whole_number(states, "states"), pattern)
        if self.states > 2 and effect_lists and any(len(set(cells)) < len(cells) for cells in effect_lists):
            raise PuzzleError("effects: a button lists a cell twice, and a click moves a cell on by only 1")
        self._set_shared_keys(board, start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    def _set_rules(self, states: int, pattern: str) -> None:
        """Check and store the number of states and the pattern."""
        if not 2 <= states <= MAX_STATES:
            raise PuzzleError(f"states must be from 2 to {MAX_STATES}, not {quoted(states)}")
        if pattern not in PATTERNS:
            raise PuzzleError(f"the pattern must be one of {', '.join(PATTERNS)}, not {quoted(pattern)}")
        if pattern != _DEFAULT_PATTERN and self.effects:
            raise PuzzleError('"effects" says what each click does, so there can be no "pattern" too')
        if pattern not in _PATTERNS_FOR_ANY_BOARD and not self.board.has_squares:
            raise PuzzleError(f"the pattern {pattern} needs a board of squares")
        self._set_unless_default(states=states, pattern=pattern)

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

    # The rules

    @property
    def buttons(self) -> range:
        """The numbers of the buttons: one for each list in `effects`, or else one for each cell."""
        return range(1, len(self.effects) + 1) if self.effects else self.board.cells

    def effect(self, cell: int) -> tuple[int, ...]:
        """Return the cells that a click on this button changes."""
        if self.effects:
            changed = self.effects[cell - 1]
        elif self.pattern == "plus":
            changed = (cell, *self.board.neighbours(cell))
        elif self.pattern == "neighbours":
            changed = self.board.neighbours(cell)
        else:
            changed = _pattern_on_squares(self.board, self.pattern, cell)
        if self.holes:
            return tuple(other for other in changed if other not in self.holes)
        return changed

    def click(self, on: set[int], cell: int) -> None:
        """Flip the cells that the button changes. This works only with two states."""
        if self.states > 2:
            raise ValueError("a set of cells cannot hold more than two states; use after()")
        on.symmetric_difference_update(self.effect(cell))

    def after(self, clicks: Iterable[int], start: Position | None = None) -> Position:
        """Return the position to which the clicks lead, from the puzzle's start or from another."""
        if self.states == 2:
            return super().after(clicks, start)
        if start is None:
            start = self.start
        steps = Counter(chain.from_iterable(map(self.effect, clicks)))  # how often each cell is moved on
        return Position.of(
            {cell: (start.state_of(cell) + steps[cell]) % self.states for cell in {*start, *steps}}
        )

    def steps_needed(self, cell: int) -> int:
        """Return how often the cell must be moved on to get from its start state to its target state."""
        return (self.target.state_of(cell) - self.start.state_of(cell)) % self.states

    def most_clicks_on(self, cell: int) -> int:
        """Return how often a shortest solution can click a button. `states` clicks on it change nothing."""
        if not self.may_click(cell):
            return 0
        if self.max_clicks_per_cell is None:
            return self.states - 1
        return min(self.max_clicks_per_cell, self.states - 1)

    def most_clicks(self) -> int:
        """Return the sum of `most_clicks_on` over the buttons."""
        return sum(map(self.most_clicks_on, self.buttons))

    def fault_in(self, answer: Sequence[int]) -> str | None:
        """Check that the clicks are allowed, and that they lead to the target."""
        # Clicking a button `states` times changes nothing, and a player may do it. But under another kind's
        # rule, such clicks could be a way round that rule.
        if not self.has_standard_rules and max(Counter(answer).values(), default=0) >= self.states:
            return "a solution never takes a cell round a full circle of clicks, and this one repeats a cell"
        return super().fault_in(answer)

    def fault_in_witness(self, cells: Iterable[int]) -> str | None:
        """Say why the cells do not prove the puzzle impossible, or return None if they do.

        Add up their states, each as often as its cell is listed, modulo the number of states. The cells are
        a *witness*, which is such a proof, if no allowed click changes that sum, and the start's sum is not
        the target's.
        """
        weights = Counter(cells)
        for button in filter(self.may_click, self.buttons):
            change = sum(weights[cell] for cell in self.effect(button))
            if change % self.states != 0:
                return f"a click on {self.button_word} {button} changes the sum of its cells"
        change_needed = sum(weight * self.steps_needed(cell) for cell, weight in weights.items())
        if change_needed % self.states == 0:
            return "the sum of its cells need not change"
        return None

    def scrambled(self, clicks: Sequence[int]) -> Self:
        """Return a puzzle that these clicks solve: the same one with another start."""
        undoing = list(clicks) * (self.states - 1)  # states - 1 clicks on a button undo one
        return self.replace(start=self.after(undoing, self.target))

    def content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes. The states and the pattern are left out if both are the default."""
        content = (*super().content(), self.effects)
        if self.states == 2 and self.pattern == _DEFAULT_PATTERN:
            return content
        higher_states = [sorted(self.start.higher.items()), sorted(self.target.higher.items())]
        return *content, self.states, self.pattern, higher_states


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
        tuple(sorted(board.cell_set(cells, f"the effect of button {button}")))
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


def _pattern_on_squares(board: Board, pattern: str, cell: int) -> tuple[int, ...]:
    """Return the cells that "block", "diagonal" or "lines" covers around a cell, in rising order.

    On a narrow torus, a pattern can wrap round and cover a cell twice. That cell counts once.
    """
    assert board.name
    assert board.row_lengths
    width, height = board.row_lengths[0], len(board.row_lengths)
    row, column = divmod(cell - 1, width)
    if pattern == "lines":
        row_cells = range(row * width + 1, (row + 1) * width + 1)
        column_cells = range(column + 1, board.size + 1, width)
        return tuple(sorted({*row_cells, *column_cells}))
    points = [(column + dx, row + dy) for dx, dy in _OFFSETS[pattern]]
    if board.name.startswith("torus"):
        points = [(x % width, y % height) for x, y in points]
    else:
        points = [(x, y) for x, y in points if 0 <= x < width and 0 <= y < height]
    return tuple(sorted({y * width + x + 1 for x, y in points}))
