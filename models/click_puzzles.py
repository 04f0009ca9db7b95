"""Click puzzles: reach a target map from a start map in the fewest clicks."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gridproof.models.board import Board, BoardLike, as_board
from gridproof.models.mudcraft import ORIGINAL_BOARD
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError, plural, quoted, whole_number


class ClickPuzzle(Puzzle):
    """`start` and `target` hold the cells that are on. `forbidden` cells may not be clicked."""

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

    def click(self, on: set[int], cell: int) -> None:
        """Change the map `on` as a click on `cell` does."""
        raise NotImplementedError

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
        safe = len(self.board.neighbours(cell)) + 1
        return safe if self.max_clicks_per_cell is None else min(safe, self.max_clicks_per_cell)

    def most_clicks(self) -> int:
        """If there is a solution at all, there is one of at most this length."""
        return sum(map(self.most_clicks_on, self.board.cells))

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where the last click shows it."""
        parts = [self.board.cells] if self.board.name else self.board.parts(self.board.cells)
        for part in parts:
            if self.target.isdisjoint(part) and not self.start.isdisjoint(part):
                where = f" in the part of the board that holds cell {part[0]}" if len(parts) > 1 else ""
                return f"there is no way back to all mud{where}: the cell clicked last is always forest"
        return None


def _mutual(board: Board) -> Board:
    if not board.name:
        pairs = {(cell, other) for cell in board.cells for other in board.neighbours(cell)}
        if one_way := sorted(pair for pair in pairs if pair[::-1] not in pairs):
            cell, other = one_way[0]
            raise PuzzleError(f"cell {cell} lists {other} as a neighbour, but {other} does not list {cell}")
    return board
