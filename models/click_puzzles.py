"""Click puzzles: reach a target map from a start map in the fewest clicks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Self, TypeVar

from gridproof.models.board import Board, BoardLike, as_board
from gridproof.models.mudcraft import ORIGINAL_BOARD, Mudcraft
from gridproof.models.pictures import Picture, as_grid
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_BOARD_CELLS, PuzzleError, items_of, whole_number
from gridproof.models.wording import plural, quoted

P = TypeVar("P", bound=Puzzle)

# In a drawing. The letter O is left out: some mean a lit lamp by it, and others a zero.
LIT, DARK = "#1*xX", ".0-_"


class ClickPuzzle(Puzzle):
    """`start` and `target` hold the cells that are on. `forbidden` cells may not be clicked."""

    seeks_shortest = True

    board: Board
    start: frozenset[int]
    target: frozenset[int]
    forbidden: frozenset[int]
    max_clicks_per_cell: int | None

    def _set_task(
        self,
        board: Board,
        start: Iterable[int],
        target: Iterable[int],
        forbidden: Iterable[int],
        max_clicks_per_cell: int | None,
    ) -> None:
        cap = max_clicks_per_cell
        if cap is not None and (cap := whole_number(cap, "max_clicks_per_cell")) < 0:
            raise PuzzleError(f"max_clicks_per_cell cannot be negative, and is {quoted(cap)}")
        self._set(
            board=board,
            start=board.cell_set(start, "start"),
            target=board.cell_set(target, "target"),
            forbidden=board.cell_set(forbidden, "forbidden"),
            max_clicks_per_cell=cap,
        )

    def effect(self, cell: int) -> tuple[int, ...]:
        """The cells that a click on `cell` can change."""
        return cell, *self.board.neighbours(cell)

    def click(self, on: set[int], cell: int) -> None:
        """Change the map `on` as a click on `cell` does."""
        raise NotImplementedError

    def _plain(self, key: str, value: Any) -> object:
        return value.written if key == "board" else super()._plain(key, value)

    def content(self) -> tuple[object, ...]:
        cell_lists = map(sorted, (self.start, self.target, self.forbidden))
        return self.kind, self.board.written, *cell_lists, self.max_clicks_per_cell

    def fault_in(self, answer: Sequence[int]) -> str | None:
        cap = self.max_clicks_per_cell
        for cell, times in Counter(answer).items():
            if cell not in self.board.cells:
                return f"there is no cell {quoted(cell)}"
            if cell in self.forbidden:
                return f"cell {cell} may not be clicked"
            if cap is not None and times > cap:
                return f"cell {cell} gets {plural(times, 'click')}, and the cap is {cap}"
        on = set(self.start)
        for cell in answer:
            self.click(on, cell)
        if wrong := on ^ self.target:
            return f"cell {min(wrong)} differs from the target after the last click"
        return None


class MudcraftPuzzle(ClickPuzzle):
    """A click makes its cell forest and flips every neighbour, so a solution is a sequence."""

    kind = "mudcraft"

    def __init__(
        self,
        *,
        target: Iterable[int],
        start: Iterable[int] = (),
        board: BoardLike = ORIGINAL_BOARD,
        forbidden: Iterable[int] = (),
        max_clicks_per_cell: int | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        self._set_task(_mutual(as_board(board)), start, target, forbidden, max_clicks_per_cell)
        self._set_credits(name, author, copyright)

    def click(self, on: set[int], cell: int) -> None:
        on.add(cell)
        on.symmetric_difference_update(self.board.neighbours(cell))

    def most_clicks_on(self, cell: int) -> int:
        """How often a shortest solution can click `cell`. docs/mudcraft.md has the argument."""
        if cell in self.forbidden:
            return 0
        cap, safe = self.max_clicks_per_cell, len(self.board.neighbours(cell)) + 1
        if self.is_built_in:
            return safe if cap is None else min(safe, cap)
        if cap is None:
            raise ValueError(
                "under a rule of your own a cell may need any number of clicks: set max_clicks_per_cell"
            )
        return cap

    def most_clicks(self) -> int | None:
        if not self.is_built_in and self.max_clicks_per_cell is None:
            return None
        return sum(map(self.most_clicks_on, self.board.cells))

    def starting_from(self, start: Puzzle) -> Self:
        assert isinstance(start, MudcraftPuzzle)
        if self.start:
            raise PuzzleError("the puzzle has a start of its own, so --start cannot apply")
        if self.board != start.board:
            raise PuzzleError("the puzzle is not on the same board as the --start map")
        return self.replace(start=start.target)

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where the last click shows it."""
        parts = [self.board.cells] if self.board.name else self.board.parts(self.board.cells)
        for part in parts:
            if self.target.isdisjoint(part) and not self.start.isdisjoint(part):
                where = f" in the part of the board that holds cell {part[0]}" if len(parts) > 1 else ""
                return f"there is no way back to all mud{where}: the cell clicked last is always forest"
        return None


class LightsOut(ClickPuzzle):
    """A click flips its cell and every neighbour, so order is irrelevant and a solution is a set of cells.

    `effects`, if given, lists for each cell all the cells that its click flips. Then `board` only says how
    to draw the puzzle, and may be left out.
    """

    kind = "lightsout"
    effects: tuple[tuple[int, ...], ...] | None

    def __init__(
        self,
        *,
        start: Iterable[int],
        board: BoardLike | None = None,
        target: Iterable[int] = (),
        effects: Iterable[Iterable[int]] | None = None,
        forbidden: Iterable[int] = (),
        max_clicks_per_cell: int | None = None,
        name: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
    ) -> None:
        lists = None if effects is None else list(islice(items_of(effects, "effects"), MAX_BOARD_CELLS + 1))
        if board is None and lists is None:
            raise PuzzleError('a Lights Out puzzle needs a "board", such as "square:5x5"')
        board = as_board([()] * len(lists or ()) if board is None else board)
        self._set_task(board, start, target, forbidden, max_clicks_per_cell)
        self._set(effects=None if lists is None else _effects(lists, board))
        self._set_credits(name, author, copyright)

    @classmethod
    def from_picture(cls, picture: Picture, *, target: Picture | None = None, **details: Any) -> Self:
        """The rectangle on which `picture` shows the lights: row strings, or rows of 1 and 0."""
        maps = [as_grid(picture), as_grid(target) if target is not None else ()]
        if stray := "".join(maps[0] + maps[1]).strip(LIT + DARK):
            raise PuzzleError(f"a cell is lit (1 or #) or dark (0 or .), and {quoted(stray[0])} is neither")
        if maps[1] and list(map(len, maps[1])) != list(map(len, maps[0])):
            raise PuzzleError("the target and the start differ in size")
        start, lit = ([cell for cell, mark in enumerate("".join(grid), 1) if mark in LIT] for grid in maps)
        details.setdefault("board", f"square:{len(maps[0][0])}x{len(maps[0])}")
        return cls(start=start, target=lit, **details)

    def effect(self, cell: int) -> tuple[int, ...]:
        return self.effects[cell - 1] if self.effects else super().effect(cell)

    def fault_in(self, answer: Sequence[int]) -> str | None:
        # A player may click a cell twice. But under another kind's rule that could be a way round the rule.
        if not self.is_built_in and len(set(answer)) < len(answer):
            return "a solution is a set of cells, and this one repeats a cell"
        return super().fault_in(answer)

    def may_click(self, cell: int) -> bool:
        return cell not in self.forbidden and self.max_clicks_per_cell != 0

    def click(self, on: set[int], cell: int) -> None:
        on.symmetric_difference_update(self.effect(cell))

    def content(self) -> tuple[object, ...]:
        return *super().content(), self.effects

    def fault_in_witness(self, cells: Iterable[int]) -> str | None:
        """Why `cells` do not prove the puzzle impossible; None if they do.

        They do if every allowed click flips an even number of them, while an odd number must change.
        """
        witness = set(cells)
        for cell in filter(self.may_click, self.board.cells):
            if len(witness.intersection(self.effect(cell))) % 2:
                return f"a click on cell {cell} flips an odd number of its cells"
        return (
            None
            if len(witness & (self.start ^ self.target)) % 2
            else "an even number of its cells must change"
        )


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


def _effects(lists: list[Iterable[int]], board: Board) -> tuple[tuple[int, ...], ...]:
    if len(lists) != board.size:
        raise PuzzleError(f"effects: {plural(len(lists), 'list')}, and the board has {board.size:,} cells")
    return tuple(
        tuple(sorted(board.cell_set(cells, f"the effect of cell {at}"))) for at, cells in enumerate(lists, 1)
    )


def _mutual(board: Board) -> Board:
    if not board.name:
        pairs = {(cell, other) for cell in board.cells for other in board.neighbours(cell)}
        if one_way := sorted(pair for pair in pairs if pair[::-1] not in pairs):
            cell, other = one_way[0]
            raise PuzzleError(f"cell {cell} lists {other} as a neighbour, but {other} does not list {cell}")
    return board
