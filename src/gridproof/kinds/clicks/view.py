"""Click puzzles in a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridproof.core.result import Result, Verdict
from gridproof.core.view import View
from gridproof.drawing.text import GAP, side_by_side
from gridproof.models.board import drawing, laid_out
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.models.validation import PuzzleError

if TYPE_CHECKING:
    from gridproof.core.outcomes import Step
    from gridproof.drawing.figure import Figure

_PAGE_WIDTH = 80
_MOST_CELLS_ON_THE_PAGE = 1000


class ClickView(View):
    """`on` and `off` are the colours of the cells in print."""

    progress_is_a_map = True

    def __init__(self, *, on: str, off: str, order_matters: bool) -> None:
        self._colors, self._order_matters = (on, off), order_matters

    def solution_lines(
        self, puzzle: ClickPuzzle, result: Result, *, color: bool, replay: bool
    ) -> Iterator[str]:
        maps = {"start": drawing(puzzle.board, puzzle.start), "target": drawing(puzzle.board, puzzle.target)}
        if result.witness:
            maps["witness"] = drawing(puzzle.board, result.witness, "*")
        yield from side_by_side(maps)
        sequences = result.solutions
        compared = result.verdict is Verdict.MULTIPLE and len(sequences) == 2
        for clicks, other in zip(sequences, reversed(sequences) if compared else sequences, strict=True):
            shared = () if self._order_matters else set(other)  # a set has no places to compare
            steps = [
                f"{cell}{'*' * (cell != twin and cell not in shared)}"
                for cell, twin in zip(clicks, other, strict=True)
            ]
            yield f"click {', '.join(steps) or 'nothing'}"
            if replay:
                yield from _replay(puzzle, clicks)
        if compared:
            yield "These two solutions differ at the clicks marked *."

    def step_lines(self, puzzle: ClickPuzzle, step: "Step") -> Iterator[str]:
        board = puzzle.board
        return side_by_side({"before": laid_out(board, step.before), "after": laid_out(board, step.after)})

    def figure(self, puzzle: ClickPuzzle, result: Result | None) -> "Figure":
        from gridproof.kinds.clicks.figure import figure_of

        return figure_of(puzzle, None if result is None else result.solutions[0], self._colors)

    def answer_in(self, content: bytes, puzzle: ClickPuzzle) -> Clicks:
        from gridproof.kinds.clicks.answers import clicks_in

        return clicks_in(content)

    def progress_in(self, content: bytes, puzzle: ClickPuzzle) -> Clicks:
        from gridproof.kinds.clicks.answers import cells_in

        return cells_in(content, puzzle)

    def require_fit_for_page(self, puzzle: ClickPuzzle) -> None:
        if puzzle.board.size > _MOST_CELLS_ON_THE_PAGE:
            raise PuzzleError(
                f"the page takes {_MOST_CELLS_ON_THE_PAGE:,} cells on a board; the command line takes more"
            )

    def board_for_page(self, puzzle: ClickPuzzle) -> dict[str, object]:
        flips = puzzle.board.neighbours if self._order_matters else puzzle.effect
        return {"row_lengths": puzzle.board.row_lengths, "flips": list(map(flips, puzzle.board.cells))}


def _replay(puzzle: ClickPuzzle, clicks: Clicks) -> Iterator[str]:
    """The board after each click, with as many in a row as fit."""
    on, boards = set(puzzle.start), {}
    in_a_row = max(
        1, _PAGE_WIDTH // max(2 * max(puzzle.board.row_lengths or [puzzle.board.size]) + len(GAP), 16)
    )
    for number, cell in enumerate(clicks, 1):
        puzzle.click(on, cell)
        boards[f"{number}: cell {cell}"] = drawing(puzzle.board, on)
        if len(boards) == in_a_row or number == len(clicks):
            yield ""
            yield from side_by_side(boards)
            boards = {}
