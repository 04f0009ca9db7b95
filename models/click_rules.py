"""The rules of the click puzzles, in which the fewest clicks must lead from a start position to a target.

A *position* is the state of every cell. The states are numbered from 0, and a cell is *on* if its state is
not 0. In Mudcraft, on means forest. A *button* is something that can be clicked, which is usually a cell.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from gridproof.models.board import Board
from gridproof.models.rules import Rules
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted


class Position(frozenset[int]):
    """The set of the cells that are on."""

    higher: Mapping[int, int] = {}  # the state of each cell whose state is above 1

    @classmethod
    def of(cls, states: Mapping[int, int]) -> Self:
        """Return the position in which the cells have these states. A cell that is left out has state 0."""
        position = cls([cell for cell, state in states.items() if state != 0])
        position.higher = {cell: state for cell, state in states.items() if state > 1}
        return position

    def state_of(self, cell: int) -> int:
        """Return the state of a cell, which is 0 if it is off."""
        return self.higher.get(cell, 1) if cell in self else 0

    def __eq__(self, other: object) -> bool:
        """Compare the states. A plain set stands for the position in which its cells have state 1."""
        has_same_cells = super().__eq__(other) is True  # and not NotImplemented
        return has_same_cells and self.higher == getattr(other, "higher", {})

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()  # a class that defines __eq__ does not inherit __hash__

    def __repr__(self) -> str:
        if self.higher:
            states = {cell: self.state_of(cell) for cell in sorted(self)}
            return f"Position.of({states})"
        return repr(frozenset(self))


class ClickRules(Rules):
    """What Mudcraft and Lights Out share. A subclass says what a click does, by defining `click`.

    The *side constraints* are `forbidden` and `max_clicks_per_cell`, which is also called the *cap*.
    """

    seeks_shortest = True

    board: Board
    start: Position
    target: Position
    forbidden: frozenset[int]  # the buttons that may not be clicked
    max_clicks_per_cell: int | None  # None means that there is no cap
    holes: frozenset[int] = frozenset()  # cells that are not there at all; the others keep their numbers
    states: int = 2  # the number of states that a cell can be in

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


class MudcraftRules(ClickRules):
    """A click makes its cell forest, whatever it was, and flips every neighbour. So their order matters."""

    kind = "mudcraft"
    has_standard_rules = True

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


def check_neighbours_are_mutual(board: Board) -> None:
    """Refuse a board on which a cell lists a neighbour that does not list it back."""
    if board.name:
        return  # only a user's own lists can have this fault
    pairs = {(cell, other) for cell in board.cells for other in board.neighbours(cell)}
    one_way = [(cell, other) for cell, other in pairs if (other, cell) not in pairs]
    if one_way:
        cell, other = min(one_way)
        raise PuzzleError(f"cell {cell} lists {other} as a neighbour, but {other} does not list {cell}")
