"""The rules of Lights Out and its variants, in which a click moves some cells on to their next state."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain

from gridproof.models.board import Board
from gridproof.models.click_rules import ClickRules, Position
from gridproof.models.validation import PuzzleError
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

DEFAULT_PATTERN = "plus"
_PATTERNS_FOR_ANY_BOARD = ("plus", "neighbours")  # the others need square cells
_OFFSETS = {
    "block": [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)],
    "diagonal": [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
}


class LightsOutRules(ClickRules):
    """A click adds 1, modulo `states`, to each cell of its `pattern`, or else of its list in `effects`."""

    kind = "lightsout"
    has_standard_rules = True

    effects: tuple[tuple[int, ...], ...] | None
    pattern: str = DEFAULT_PATTERN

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

    def content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes. The states and the pattern are left out if both are the default."""
        content = (*super().content(), self.effects)
        if self.states == 2 and self.pattern == DEFAULT_PATTERN:
            return content
        higher_states = [sorted(self.start.higher.items()), sorted(self.target.higher.items())]
        return *content, self.states, self.pattern, higher_states


def changed(puzzle: LightsOutRules, **attributes: object) -> LightsOutRules:
    """Return a copy of a puzzle with other values for some attributes, which are not checked."""
    puzzle = copy(puzzle)
    vars(puzzle).update(attributes)
    return puzzle


def check_variant(board: Board, states: int, pattern: object, *, has_effects: bool) -> None:
    """Refuse a number of states or a pattern that there are no rules for."""
    if not 2 <= states <= MAX_STATES:
        raise PuzzleError(f"states must be from 2 to {MAX_STATES}, not {quoted(states)}")
    if pattern not in PATTERNS:
        raise PuzzleError(f"the pattern must be one of {', '.join(PATTERNS)}, not {quoted(pattern)}")
    if pattern != DEFAULT_PATTERN and has_effects:
        raise PuzzleError('"effects" says what each click does, so there can be no "pattern" too')
    if pattern not in _PATTERNS_FOR_ANY_BOARD and not board.has_squares:
        raise PuzzleError(f"the pattern {pattern} needs a board of squares")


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
