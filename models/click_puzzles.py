"""Click puzzles as users make, change and store them. click_rules.py has their rules."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar

from gridproof.models.board import Board
from gridproof.models.click_rules import ClickRules, MudcraftRules, Position, check_neighbours_are_mutual
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.positions import DIGITS, PositionLike, as_position
from gridproof.models.puzzle import Puzzle
from gridproof.models.user_input import items_of, whole_number
from gridproof.models.validation import PuzzleError
from gridproof.models.written_boards import ORIGINAL_BOARD, BoardLike, as_board, cell_number, cell_set
from gridproof.utilities.wording import quoted

P = TypeVar("P", bound=Puzzle)


class ClickPuzzle(ClickRules, Puzzle):
    """The base class of the click puzzles. A subclass says what a click does, by defining `click`."""

    game: ClassVar[str]  # the game's name in messages
    position_word: ClassVar[str] = "position"  # what its players call a position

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
            board = board.with_holes(cell_set(holes, board, "holes"))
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

    # Changed copies

    def scrambled(self, clicks: Sequence[int]) -> Self:
        """Return a puzzle that these clicks solve: the same one with another target."""
        return self.replace(target=self.after(clicks))

    def starting_at(self, matrix: list[Any] | str) -> Self:
        """Return the puzzle with these rows of states, or "all", as its start."""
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

    def as_matrix(self, position: Position) -> list[list[int]]:
        """Return the state of each cell, row by row."""
        digits = "".join(str(position.state_of(cell)) for cell in self.board.cells)
        return [list(map(int, row)) for row in self.board.split_rows(digits)]

    def matrices(self, solution: Sequence[int]) -> dict[str, object]:
        """Return the keys that a game's level has as matrices. The solution stays a list of clicks."""
        return {"start": self.as_matrix(self.start), "target": self.as_matrix(self.target)}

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


class MudcraftPuzzle(MudcraftRules, ClickPuzzle):
    """Reach the `target` map from the `start` map. Each is given by its forest cells; the others are mud.

    A click makes its cell forest, whatever it was, and flips every neighbour. So the order of the clicks
    matters, and a solution is a sequence.
    """

    kind = MudcraftRules.kind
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
        check_neighbours_are_mutual(board)
        self._set_shared_keys(board, start, target, forbidden, max_clicks_per_cell, holes)
        self._set_credits(name, author, copyright)

    def starting_from(self, start: Puzzle) -> Self:
        """Return the puzzle with the target of another Mudcraft puzzle as its start."""
        assert isinstance(start, MudcraftPuzzle)
        self._check_start_is_empty()
        if self.board.as_json != start.board.as_json or not start.holes <= self.holes:
            raise PuzzleError("the puzzle is not on the same board as the --start map")
        return self.replace(start=start.target)


def as_puzzle(puzzle: P | Mudcraft) -> P | MudcraftPuzzle:
    """Return a puzzle as it is, and turn a Mudcraft map into the puzzle of reaching it from all mud."""
    if isinstance(puzzle, Puzzle):
        return puzzle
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
