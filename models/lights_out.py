"""Lights Out and its kin: a click moves some cells on to their next state."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, Self

from gridproof.models.board import Board, BoardLike, as_board, board_of_rows, cell_number
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.pictures import Picture, as_grid
from gridproof.models.positions import DARK, DIGITS, LIT, Position, PositionLike, as_written, rows_in
from gridproof.models.validation import MAX_BOARD_CELLS, PuzzleError, items_of, whole_number
from gridproof.utilities.wording import quoted

PATTERNS = ("plus", "neighbours", "block", "diagonal", "lines")
MOST_STATES = 10

_STEPS = {
    "block": [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)],
    "diagonal": [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
}


class LightsOut(ClickPuzzle):
    """A click adds 1, modulo `states`, to each cell of its `pattern`. Order is irrelevant.

    `effects`, if given, lists for each button all the cells that its click changes. Then `board` only says
    how to draw the puzzle, and may be left out. It may also be left out if `start` is given as rows.
    """

    kind = "lightsout"
    has_standard_rules = True
    has_compact_form = True
    game = "Lights Out"
    effects: tuple[tuple[int, ...], ...] | None
    pattern: str = PATTERNS[0]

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
        pattern: str = PATTERNS[0],
        holes: Iterable[int] | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        start, lists = as_written(start, "start"), None if effects is None else _lists(effects)
        board = _implied_board(rows_in(start), lists) if board is None else as_board(board)
        self._set(board=board, effects=None if lists is None else _effects(lists, board))
        self._set_rules(whole_number(states, "states"), pattern)
        if self.states > 2 and lists and list(map(len, lists)) != list(map(len, self.effects or ())):
            raise PuzzleError("effects: a button lists a cell twice, and a click moves a cell on by only 1")
        self._set_task(board, start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    def _set_rules(self, states: int, pattern: str) -> None:
        if not 2 <= states <= MOST_STATES:
            raise PuzzleError(f"states must be from 2 to {MOST_STATES}, not {quoted(states)}")
        if pattern not in PATTERNS:
            raise PuzzleError(f"the pattern must be one of {', '.join(PATTERNS)}, not {quoted(pattern)}")
        if pattern != PATTERNS[0] and self.effects:
            raise PuzzleError('"effects" says what each click does, so there can be no "pattern" too')
        if pattern not in PATTERNS[:2] and not self.board.has_squares:
            raise PuzzleError(f"the pattern {pattern} needs a board of squares")
        self._set_unless_usual(states=states, pattern=pattern)

    @classmethod
    def from_picture(cls, picture: Picture, *, target: Picture | None = None, **details: Any) -> Self:
        """The rectangle on which `picture` shows the cells' states: row strings, or rows of numbers."""
        marks = DIGITS[: max(2, whole_number(details.get("states", 2), "states"))]
        maps = [as_grid(picture, marks), as_grid(target, marks) if target is not None else ()]
        if len(marks) == 2 and (stray := "".join(maps[0] + maps[1]).strip(LIT + DARK)):
            advice = 'give "states" if there are more'
            raise PuzzleError(
                f"a cell is lit (1 or #) or dark (0 or .), and {quoted(stray[0])} is neither; {advice}"
            )
        if maps[1] and list(map(len, maps[1])) != list(map(len, maps[0])):
            raise PuzzleError("the target and the start differ in size")
        details.setdefault("board", f"square:{len(maps[0][0])}x{len(maps[0])}")
        return cls(start=maps[0], target=maps[1], **details)

    @property
    def buttons(self) -> range:
        return range(1, len(self.effects) + 1) if self.effects else self.board.cells

    def effect(self, cell: int) -> tuple[int, ...]:
        if self.effects:
            reached = self.effects[cell - 1]
        elif self.pattern in PATTERNS[:2]:
            reached = (cell,) * (self.pattern == "plus") + self.board.neighbours(cell)
        else:
            reached = _on_squares(self.board, self.pattern, cell)
        return tuple(other for other in reached if other not in self.holes) if self.holes else reached

    def click(self, on: set[int], cell: int) -> None:
        if self.states > 2:
            raise ValueError("a set of cells cannot hold more than two states; use after()")
        on.symmetric_difference_update(self.effect(cell))

    def after(self, clicks: Iterable[int], start: Position | None = None) -> Position:
        if self.states == 2:
            return super().after(clicks, start)
        start = self.start if start is None else start
        steps = Counter(chain.from_iterable(map(self.effect, clicks)))
        return Position.of(
            {cell: (start.state_of(cell) + steps[cell]) % self.states for cell in {*start, *steps}}
        )

    def scrambled(self, clicks: Sequence[int]) -> Self:
        return self.replace(start=self.after([*clicks] * (self.states - 1), self.target))

    def steps_needed(self, cell: int) -> int:
        """From its start to its target."""
        return (self.target.state_of(cell) - self.start.state_of(cell)) % self.states

    def most_clicks_on(self, cell: int) -> int:
        """In a shortest solution. As many clicks as there are states change nothing."""
        cap = self.max_clicks_per_cell
        return (
            0 if not self.may_click(cell) else self.states - 1 if cap is None else min(cap, self.states - 1)
        )

    def fault_in(self, answer: Sequence[int]) -> str | None:
        # A player may go round in a circle. But under another kind's rule that could be a way round the rule.
        if not self.has_standard_rules and max(Counter(answer).values(), default=0) >= self.states:
            return "a solution never takes a cell round a full circle of clicks, and this one repeats a cell"
        return super().fault_in(answer)

    def content(self) -> tuple[object, ...]:
        higher = [sorted(position.higher.items()) for position in (self.start, self.target)]
        is_usual = self.states == 2 and self.pattern == PATTERNS[0]
        return *super().content(), self.effects, *(() if is_usual else (self.states, self.pattern, higher))

    def fault_in_witness(self, cells: Iterable[int]) -> str | None:
        """Why `cells` do not prove the puzzle impossible; None if they do.

        Add up their states, each as often as it is listed. They prove it if no allowed click changes that
        sum, modulo the number of states, while the start's sum is not the target's.
        """
        weights = Counter(cells)
        for button in filter(self.may_click, self.buttons):
            if sum(weights[cell] for cell in self.effect(button)) % self.states:
                return f"a click on {self.button_word} {button} changes the sum of its cells"
        needed = sum(weight * self.steps_needed(cell) for cell, weight in weights.items())
        return None if needed % self.states else "the sum of its cells need not change"


def _lists(effects: Iterable[Iterable[int]]) -> list[list[int]]:
    lists = list(islice(items_of(effects, "effects"), MAX_BOARD_CELLS + 1))
    if not 0 < len(lists) <= MAX_BOARD_CELLS:
        raise PuzzleError(
            f"effects: there must be a list for each button, and the limit is {MAX_BOARD_CELLS:,}"
        )
    return [list(items_of(cells, f"the effect of button {at}")) for at, cells in enumerate(lists, 1)]


def _implied_board(rows: list[str] | None, effects: list[list[int]] | None) -> Board:
    if rows and (board := board_of_rows(list(map(len, rows)))):
        return board
    if effects is None:
        raise PuzzleError('a Lights Out puzzle needs a "board", such as "square:5x5"')
    named = (cell_number(cell, MAX_BOARD_CELLS, "effects") for cell in chain.from_iterable(effects))
    return as_board([()] * (sum(map(len, rows)) if rows else max(len(effects), max(named, default=0))))


def _effects(lists: list[list[int]], board: Board) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(sorted(board.cell_set(cells, f"the effect of button {at}")))
        for at, cells in enumerate(lists, 1)
    )


def _on_squares(board: Board, pattern: str, cell: int) -> tuple[int, ...]:
    """A cell that a narrow torus brings round twice counts once."""
    assert board.row_lengths
    width, height = board.row_lengths[0], len(board.row_lengths)
    y, x = divmod(cell - 1, width)
    if pattern == "lines":
        return tuple(
            sorted({*range(y * width + 1, (y + 1) * width + 1), *range(x + 1, board.size + 1, width)})
        )
    places = [(x + dx, y + dy) for dx, dy in _STEPS[pattern]]
    if not str(board.name).startswith("torus"):
        places = [(x, y) for x, y in places if 0 <= x < width and 0 <= y < height]
    return tuple(sorted({y % height * width + x % width + 1 for x, y in places}))
