"""Click puzzles: reach a target map from a start map in the fewest clicks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar

from gridproof.models.board import Board, BoardLike, as_board, cell_number
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.mudcraft import ORIGINAL_BOARD, Mudcraft
from gridproof.models.positions import DIGITS, Position, PositionLike, as_position
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError, items_of, whole_number
from gridproof.utilities.wording import plural, quoted

P = TypeVar("P", bound=Puzzle)


class ClickPuzzle(Puzzle):
    """`start` and `target` hold the cells that are on. `forbidden` cells may not be clicked.

    `holes` are not there at all, and the other cells keep their numbers.
    """

    seeks_shortest = True
    game: ClassVar[str]
    position_word: ClassVar[str] = "position"

    board: Board
    start: Position
    target: Position
    forbidden: frozenset[int]
    max_clicks_per_cell: int | None
    holes: frozenset[int] = frozenset()
    states: int = 2

    def _set_task(
        self,
        board: Board,
        start: PositionLike,
        target: PositionLike,
        forbidden: Iterable[int],
        max_clicks_per_cell: int | None,
        holes: Iterable[int] | None,
    ) -> None:
        cap = max_clicks_per_cell
        if cap is not None and (cap := whole_number(cap, "max_clicks_per_cell")) < 0:
            raise PuzzleError(f"max_clicks_per_cell cannot be negative, and is {quoted(cap)}")
        self._set(board=(board := board if holes is None else board.with_holes(holes)))
        buttons = len(self.buttons), "forbidden", self.button_word
        self._set(
            start=as_position(start, board, self.states, "start"),
            target=as_position(target, board, self.states, "target"),
            forbidden=frozenset(cell_number(cell, *buttons) for cell in items_of(forbidden, "forbidden")),
            max_clicks_per_cell=cap,
        )
        self._set_unless_usual(holes=board.holes)

    def _set_unless_usual(self, **fields: object) -> None:
        """So a usual value is neither printed nor written to a file."""
        self._set(**{key: value for key, value in fields.items() if value != getattr(self, key)})

    @property
    def buttons(self) -> range:
        """What can be clicked. Unless there are more or fewer of them, they are the cells."""
        return self.board.cells

    @property
    def button_word(self) -> str:
        return "cell" if self.buttons == self.board.cells else "button"

    def may_click(self, cell: int) -> bool:
        is_hole = cell in self.holes and self.buttons == self.board.cells
        return cell not in self.forbidden and not is_hole and self.max_clicks_per_cell != 0

    def effect(self, cell: int) -> tuple[int, ...]:
        """The cells that a click on `cell` can change."""
        return cell, *self.board.neighbours(cell)

    def click(self, on: set[int], cell: int) -> None:
        """Change the map `on` as a click on `cell` does."""
        raise NotImplementedError

    def after(self, clicks: Iterable[int], start: Position | None = None) -> Position:
        """Where the clicks lead, from the puzzle's start or from another."""
        on = set(self.start if start is None else start)
        for cell in clicks:
            self.click(on, cell)
        return Position(on)

    def scrambled(self, clicks: Sequence[int]) -> Self:
        """The puzzle that these clicks solve. It keeps the end of this one that is usually empty."""
        return self.replace(target=self.after(clicks))

    def starting_at(self, matrix: list[Any]) -> Self:
        if self.start:
            raise PuzzleError("the puzzle has a start of its own, so --start cannot apply")
        return self.replace(start=matrix)

    def marks(self, position: Position) -> str:
        """A character for each cell: a digit if there are more than two states, and a space for a hole."""
        symbols = DIGITS if self.states > 2 else BLANK + FILLED
        marks = [symbols[0]] * self.board.size
        for cell in position:
            marks[cell - 1] = symbols[position.higher.get(cell, 1)]
        for cell in self.holes:
            marks[cell - 1] = " "
        return "".join(marks)

    def _as_json(self, key: str, value: Any) -> object:
        if self.states > 2 and (key == "start" or (key == "target" and value)):
            return self.board.in_rows(self.marks(value).replace(" ", DIGITS[0]))
        if key in ("states", "pattern", "holes") and key not in vars(self):
            return None
        return value.written if key == "board" else super()._as_json(key, value)

    def content(self) -> tuple[object, ...]:
        cell_lists = map(sorted, (self.start, self.target, self.forbidden))
        holes = [{"holes": sorted(self.holes)}] if self.holes else []
        return self.kind, self.board.written, *cell_lists, self.max_clicks_per_cell, *holes

    def fault_in(self, answer: Sequence[int]) -> str | None:
        cap, word, buttons = self.max_clicks_per_cell, self.button_word, self.buttons
        for cell, times in Counter(answer).items():
            if cell not in buttons:
                return f"there is no {word} {quoted(cell)}"
            if cap is not None and times > cap and cell not in self.forbidden:
                return f"{word} {cell} gets {plural(times, 'click')}, and the cap is {cap}"
            if not self.may_click(cell):
                return f"{word} {cell} may not be clicked"
        if (end := self.after(answer)) != self.target:
            wrong = next(
                cell for cell in self.board.cells if end.state_of(cell) != self.target.state_of(cell)
            )
            return f"cell {wrong} differs from the target after the last click"
        return None


class MudcraftPuzzle(ClickPuzzle):
    """A click makes its cell forest and flips every neighbour, so a solution is a sequence."""

    kind = "mudcraft"
    has_standard_rules = True
    has_compact_form = True
    game, position_word = "Mudcraft", "map"

    def __init__(
        self,
        *,
        target: PositionLike,
        start: PositionLike = (),
        board: BoardLike = ORIGINAL_BOARD,
        forbidden: Iterable[int] = (),
        max_clicks_per_cell: int | None = None,
        holes: Iterable[int] | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        self._set_task(_mutual(as_board(board)), start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    def click(self, on: set[int], cell: int) -> None:
        on.add(cell)
        on.symmetric_difference_update(self.board.neighbours(cell))

    def must_change(self, cell: int) -> bool:
        """Return whether the cell's target state differs from its start state."""
        return (cell in self.start) != (cell in self.target)

    def most_clicks_on(self, cell: int) -> int:
        """How often a shortest solution can click `cell`. docs/mudcraft.md has the argument."""
        if not self.may_click(cell):
            return 0
        cap, safe = self.max_clicks_per_cell, len(self.board.neighbours(cell)) + 1
        if self.has_standard_rules:
            return safe if cap is None else min(safe, cap)
        if cap is None:
            raise ValueError(
                "under a rule of your own a cell may need any number of clicks: set max_clicks_per_cell"
            )
        return cap

    def most_clicks(self) -> int | None:
        if not self.has_standard_rules and self.max_clicks_per_cell is None:
            return None
        return sum(map(self.most_clicks_on, self.board.cells))

    def starting_from(self, start: Puzzle) -> Self:
        assert isinstance(start, MudcraftPuzzle)
        if self.start:
            raise PuzzleError("the puzzle has a start of its own, so --start cannot apply")
        if self.board.written != start.board.written or not start.holes <= self.holes:
            raise PuzzleError("the puzzle is not on the same board as the --start map")
        return self.replace(start=start.target)

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where the last click shows it."""
        parts = (
            [self.board.cells] if self.board.name and not self.holes else self.board.parts(self.board.cells)
        )
        for part in parts:
            if self.target.isdisjoint(part) and not self.start.isdisjoint(part):
                where = f" in the part of the board that holds cell {part[0]}" if len(parts) > 1 else ""
                return f"there is no way back to all mud{where}: the cell clicked last is always forest"
        return None


def as_puzzle(puzzle: P | Mudcraft) -> P | MudcraftPuzzle:
    """A map stands for the puzzle of reaching it from all mud."""
    if isinstance(puzzle, Mudcraft):
        return MudcraftPuzzle(target=puzzle)
    if not isinstance(puzzle, Puzzle):
        raise TypeError(
            f"expected a puzzle, not {type(puzzle).__name__}; load() yields the puzzles of a file"
        )
    return puzzle


def is_map(puzzle: Puzzle) -> bool:
    """Whether it is no more than a Mudcraft map, and so can be a start."""
    return isinstance(puzzle, MudcraftPuzzle) and not puzzle.start


def _mutual(board: Board) -> Board:
    if not board.name:
        pairs = {(cell, other) for cell in board.cells for other in board.neighbours(cell)}
        if one_way := sorted(pair for pair in pairs if pair[::-1] not in pairs):
            cell, other = one_way[0]
            raise PuzzleError(f"cell {cell} lists {other} as a neighbour, but {other} does not list {cell}")
    return board
