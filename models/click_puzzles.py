"""Click puzzles, in which a target position must be reached from a start position in the fewest clicks.

`ClickPuzzle` has what Mudcraft and Lights Out share, and `MudcraftPuzzle` adds the rule of Mudcraft.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from gridproof.models.board import ORIGINAL_BOARD, Board, BoardLike, as_board, cell_number
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.positions import DIGITS, Position, PositionLike, as_position
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError, items_of, whole_number
from gridproof.utilities.wording import plural, quoted

if TYPE_CHECKING:
    from gridproof.models.mudcraft import Mudcraft

P = TypeVar("P", bound=Puzzle)


class ClickPuzzle(Puzzle):
    """The base class of the click puzzles. A subclass says what a click does, by defining `click`.

    A *button* is something that can be clicked. Usually the buttons are the cells. The *side constraints* are
    `forbidden` and `max_clicks_per_cell`, which is also called the *cap*. positions.py defines *position* and
    *on*.
    """

    seeks_shortest = True
    game: ClassVar[str]  # the game's name in messages
    position_word: ClassVar[str] = "position"  # what its players call a position

    board: Board
    start: Position
    target: Position
    forbidden: frozenset[int]  # the buttons that may not be clicked
    max_clicks_per_cell: int | None  # None means that there is no cap
    holes: frozenset[int] = frozenset()  # cells that are not there at all; the others keep their numbers
    states: int = 2  # the number of states that a cell can be in

    def _set_shared_keys(
        self,
        board: Board,
        start: PositionLike,
        target: PositionLike,
        forbidden: Iterable[int],
        max_clicks_per_cell: int | None,
        holes: Iterable[int] | None,
    ) -> None:
        """Check and store the keys that every click puzzle has.

        A subclass must first store `states`, and whatever its `buttons` depend on other than the board. If
        `holes` is None, the board keeps any holes that it has.
        """
        cap = _as_cap(max_clicks_per_cell)
        if holes is not None:
            board = board.with_holes(holes)
        self._set(board=board)  # first, because `buttons` reads it
        self._set(
            start=as_position(start, board, self.states, "start"),
            target=as_position(target, board, self.states, "target"),
            forbidden=self._button_set(forbidden, "forbidden"),
            max_clicks_per_cell=cap,
        )
        self._set_unless_default(holes=board.holes)

    def _button_set(self, buttons: Iterable[int], what: str) -> frozenset[int]:
        """Check that a user's list holds only buttons of this puzzle, and return it as a set."""
        button_count, noun = len(self.buttons), self.button_word
        return frozenset(cell_number(button, button_count, what, noun) for button in items_of(buttons, what))

    def _set_unless_default(self, **attributes: object) -> None:
        """Store the attributes that differ from the class's defaults. Only those are printed and saved."""
        self._set(**{key: value for key, value in attributes.items() if value != getattr(self, key)})

    # The rules

    @property
    def buttons(self) -> range:
        """The numbers of the buttons. If there are as many as there are cells, they are the cells."""
        return self.board.cells

    @property
    def button_word(self) -> str:
        """What messages call a button."""
        return "cell" if self.buttons == self.board.cells else "button"

    def may_click(self, cell: int) -> bool:
        """Return whether a button may be clicked at least once."""
        is_hole = cell in self.holes and self.buttons == self.board.cells
        return cell not in self.forbidden and not is_hole and self.max_clicks_per_cell != 0

    def effect(self, cell: int) -> tuple[int, ...]:
        """Return the cells that a click on `cell` can change."""
        return cell, *self.board.neighbours(cell)

    def click(self, on: set[int], cell: int) -> None:
        """Change `on`, the set of the cells that are on, as a click on `cell` does."""
        raise NotImplementedError

    def after(self, clicks: Iterable[int], start: Position | None = None) -> Position:
        """Return the position to which the clicks lead, from the puzzle's start or from another."""
        on = set(self.start if start is None else start)
        for cell in clicks:
            self.click(on, cell)
        return Position(on)

    def fault_in(self, answer: Sequence[int]) -> str | None:
        """Check that the clicks are allowed and lead to the target. They need not be the fewest."""
        cap, noun, buttons = self.max_clicks_per_cell, self.button_word, self.buttons
        for button, times in Counter(answer).items():
            if button not in buttons:
                return f"there is no {noun} {quoted(button)}"
            if cap is not None and times > cap and button not in self.forbidden:
                return f"{noun} {button} gets {plural(times, 'click')}, and the cap is {cap}"
            if not self.may_click(button):
                return f"{noun} {button} may not be clicked"
        end = self.after(answer)
        if end == self.target:
            return None
        wrong_cells = [cell for cell in self.board.cells if end.state_of(cell) != self.target.state_of(cell)]
        return f"cell {wrong_cells[0]} differs from the target after the last click"

    # Changed copies

    def scrambled(self, clicks: Sequence[int]) -> Self:
        """Return a puzzle that these clicks solve: the same one with another target."""
        return self.replace(target=self.after(clicks))

    def starting_at(self, matrix: list[Any]) -> Self:
        """Return the puzzle with these rows of states as its start."""
        self._check_start_is_empty()
        return self.replace(start=matrix)

    def _check_start_is_empty(self) -> None:
        if self.start:
            raise PuzzleError("the puzzle has a start of its own, so --start cannot apply")

    # Written forms

    def marks(self, position: Position) -> str:
        """Return a character for each cell: . or #, a digit with more than two states, a space for a hole."""
        symbols = DIGITS if self.states > 2 else BLANK + FILLED
        marks = [symbols[0]] * self.board.size
        for cell in position:
            marks[cell - 1] = symbols[position.higher.get(cell, 1)]
        for cell in self.holes:
            marks[cell - 1] = " "
        return "".join(marks)

    def _key_as_json(self, key: str, value: Any) -> object:
        if key == "board":
            return value.as_json
        if key in ("states", "pattern", "holes") and key not in vars(self):
            return None  # it has its default
        # A list of cells cannot hold more than two states, so rows of digits are written. An empty target is
        # left out in any case.
        if self.states > 2 and (key == "start" or (key == "target" and value)):
            return self.board.split_rows(self.marks(value).replace(" ", DIGITS[0]))
        return super()._key_as_json(key, value)

    def content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes: the board, start, target, side constraints and any holes."""
        content = (
            self.kind,
            self.board.as_json,
            sorted(self.start),
            sorted(self.target),
            sorted(self.forbidden),
            self.max_clicks_per_cell,
        )
        if self.holes:
            return *content, {"holes": sorted(self.holes)}
        return content


class MudcraftPuzzle(ClickPuzzle):
    """Reach the `target` map from the `start` map. Each is given by its forest cells; the others are mud.

    A click makes its cell forest, whatever it was, and flips every neighbour. So the order of the clicks
    matters, and a solution is a sequence.
    """

    kind = "mudcraft"
    has_standard_rules = True
    has_compact_form = True
    game = "Mudcraft"
    position_word = "map"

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
        board = as_board(board)
        _check_neighbours_are_mutual(board)
        self._set_shared_keys(board, start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    def click(self, on: set[int], cell: int) -> None:
        """Make the cell forest, and flip its neighbours."""
        on.add(cell)
        on.symmetric_difference_update(self.board.neighbours(cell))

    def most_clicks_on(self, cell: int) -> int:
        """Return how often a shortest solution can click a cell.

        A cell with d neighbours is clicked at most d + 1 times. docs/mudcraft.md has the argument, which
        holds only under the standard rules.
        """
        if not self.may_click(cell):
            return 0
        cap = self.max_clicks_per_cell
        if self.has_standard_rules:
            proven_cap = len(self.board.neighbours(cell)) + 1
            return proven_cap if cap is None else min(proven_cap, cap)
        if cap is None:
            raise ValueError(
                "under a rule of your own a cell may need any number of clicks: set max_clicks_per_cell"
            )
        return cap

    def most_clicks(self) -> int | None:
        """Return the sum of `most_clicks_on` over the cells, or None if nothing limits their clicks."""
        if not self.has_standard_rules and self.max_clicks_per_cell is None:
            return None
        return sum(map(self.most_clicks_on, self.board.cells))

    def plain_impossibility(self) -> str | None:
        """Look for a connected part of the board that must go from some forest to all mud.

        That cannot be done, because the cell of the part that is clicked last ends as forest. Under other
        rules it may not.
        """
        if not self.has_standard_rules:
            return None
        board = self.board
        is_surely_connected = board.name is not None and not self.holes
        parts = [board.cells] if is_surely_connected else board.components(board.cells)
        for part in parts:
            if self.target.isdisjoint(part) and not self.start.isdisjoint(part):
                where = f" in the part of the board that holds cell {part[0]}" if len(parts) > 1 else ""
                return f"there is no way back to all mud{where}: the cell clicked last is always forest"
        return None

    def starting_from(self, start: Puzzle) -> Self:
        """Return the puzzle with the target of another Mudcraft puzzle as its start."""
        assert isinstance(start, MudcraftPuzzle)
        self._check_start_is_empty()
        if self.board.as_json != start.board.as_json or not start.holes <= self.holes:
            raise PuzzleError("the puzzle is not on the same board as the --start map")
        return self.replace(start=start.target)


def as_puzzle(puzzle: "P | Mudcraft") -> P | MudcraftPuzzle:
    """Return a puzzle as it is, and turn a Mudcraft map into the puzzle of reaching it from all mud."""
    if isinstance(puzzle, Puzzle):
        return puzzle
    from gridproof.models.mudcraft import Mudcraft  # the verifier has no need of it

    if not isinstance(puzzle, Mudcraft):
        raise TypeError(
            f"expected a puzzle, not {type(puzzle).__name__}; load() yields the puzzles of a file"
        )
    return MudcraftPuzzle(target=puzzle)


def is_map(puzzle: Puzzle) -> bool:
    """Return whether this is a Mudcraft puzzle that starts from all mud. Its target can serve as a start."""
    return isinstance(puzzle, MudcraftPuzzle) and not puzzle.start


def _as_cap(max_clicks_per_cell: object) -> int | None:
    """Check that a user's cap is None or a whole number from 0 up, and return it."""
    if max_clicks_per_cell is None:
        return None
    cap = whole_number(max_clicks_per_cell, "max_clicks_per_cell")
    if cap < 0:
        raise PuzzleError(f"max_clicks_per_cell cannot be negative, and is {quoted(cap)}")
    return cap


def _check_neighbours_are_mutual(board: Board) -> None:
    """Refuse a board on which a cell lists a neighbour that does not list it back."""
    if board.name:
        return  # only a user's own lists can have this fault
    pairs = {(cell, other) for cell in board.cells for other in board.neighbours(cell)}
    one_way = [(cell, other) for cell, other in pairs if (other, cell) not in pairs]
    if one_way:
        cell, other = min(one_way)
        raise PuzzleError(f"cell {cell} lists {other} as a neighbour, but {other} does not list {cell}")
