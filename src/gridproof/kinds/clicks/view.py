"""Click puzzles in a terminal."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gridproof.core.result import Result, Verdict
from gridproof.core.view import View
from gridproof.models.board import laid_out, tally_drawing
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.positions import Position
from gridproof.models.puzzle import Clicks, Solution
from gridproof.models.validation import PuzzleError
from gridproof.output.panels import in_rows, side_by_side
from gridproof.utilities.wording import plural

if TYPE_CHECKING:
    from gridproof.core.figure import Figure
    from gridproof.core.outcomes import Step

_MOST_CELLS_ON_THE_PAGE = 1000


class ClickView(View):
    """`on` and `off` are the colours of the cells in print."""

    progress_is_a_map = is_printable = True

    def __init__(self, *, on: str, off: str, order_matters: bool) -> None:
        self._colors, self._order_matters = (on, off), order_matters

    def puzzle_lines(self, puzzle: ClickPuzzle) -> Iterator[str]:
        yield from _rules_of(puzzle)
        yield from side_by_side(
            {"start": _drawn(puzzle, puzzle.start), "target": _drawn(puzzle, puzzle.target)}
        )

    def solution_lines(
        self, puzzle: ClickPuzzle, result: Result, *, color: bool, replay: bool
    ) -> Iterator[str]:
        maps = {"start": _drawn(puzzle, puzzle.start), "target": _drawn(puzzle, puzzle.target)}
        if result.witness:
            maps["witness"] = tally_drawing(
                puzzle.board, result.witness, once="*" if puzzle.states == 2 else "1"
            )
        yield from side_by_side(maps)
        sequences = result.solutions
        compared = result.verdict is Verdict.MULTIPLE and len(sequences) == 2
        for clicks, other in zip(sequences, reversed(sequences) if compared else sequences, strict=True):
            verb = (
                f"click button{'s' * (len(clicks) > 1)}"
                if clicks and puzzle.button_word != "cell"
                else "click"
            )
            yield f"{verb} {self._listed(clicks, other)}"
            if replay:
                yield from _replay(puzzle, clicks)
        if compared:
            yield "These two solutions differ at the clicks marked *."

    def _listed(self, clicks: Clicks, other: Clicks) -> str:
        """With a mark on each click that `other` does not have."""
        spare, words = Counter(other), []
        for cell, twin in zip(clicks, other, strict=True):
            spare[cell] -= 1
            words.append(f"{cell}{'*' * (cell != twin if self._order_matters else spare[cell] < 0)}")
        return ", ".join(words) or "nothing"

    def step_heading(self, puzzle: ClickPuzzle, step: "Step") -> str:
        return f"click {puzzle.button_word} {step.click}"

    def step_lines(self, puzzle: ClickPuzzle, step: "Step") -> Iterator[str]:
        board = puzzle.board
        return side_by_side({"before": laid_out(board, step.before), "after": laid_out(board, step.after)})

    def figure(self, puzzle: ClickPuzzle, result: Result | None, clues: str) -> "Figure":
        from gridproof.kinds.clicks.figure import figure_of

        return figure_of(puzzle, None if result is None else result.solutions[0], self._colors)

    def task(self, puzzle: ClickPuzzle, result: Result) -> list[str]:
        par = [f"in {plural(result.clicks, 'click')}"] if result.clicks else []
        return [", ".join([puzzle.game, *par]), *_rules_of(puzzle)]

    def answer(self, puzzle: ClickPuzzle, solution: Clicks) -> tuple["Figure", list[str]]:
        """Where order does not matter, the start with its clicks is all that it takes."""
        from gridproof.kinds.clicks.figure import answer_of

        if self._order_matters or puzzle.button_word != "cell":
            return answer_of(puzzle, puzzle.target, None, self._colors), [
                f"click {self._listed(solution, solution)}"
            ]
        return answer_of(puzzle, puzzle.start, Counter(solution), self._colors), []

    def answer_in(self, content: bytes, puzzle: ClickPuzzle) -> Clicks:
        from gridproof.kinds.clicks.answers import clicks_in

        return clicks_in(content, puzzle)

    def understood(self, puzzle: ClickPuzzle, answer: Any, find_example: object) -> Clicks:
        from gridproof.kinds.clicks.answers import as_clicks

        return as_clicks(answer, puzzle)

    def progress_in(self, content: bytes, puzzle: ClickPuzzle) -> Solution:
        from gridproof.kinds.clicks.answers import position_in

        return position_in(content, puzzle)

    def require_fit_for_page(self, puzzle: ClickPuzzle) -> None:
        if max(puzzle.board.size, len(puzzle.buttons)) > _MOST_CELLS_ON_THE_PAGE:
            raise PuzzleError(
                f"the page takes {_MOST_CELLS_ON_THE_PAGE:,} cells on a board; the command line takes more"
            )

    def board_for_page(self, puzzle: ClickPuzzle) -> dict[str, object]:
        flips = puzzle.board.neighbours if self._order_matters else puzzle.effect
        return {
            "size": puzzle.board.size,
            "row_lengths": puzzle.board.row_lengths,
            "flips": list(map(flips, puzzle.buttons)),
        }


def _rules_of(puzzle: ClickPuzzle) -> list[str]:
    """Those that a drawing does not show."""
    data = puzzle.data()
    names = {
        "states": "{} states",
        "pattern": "the pattern {}",
        "max_clicks_per_cell": "at most {} on a cell",
    }
    rules = [words.format(data[key]) for key, words in names.items() if key in data]
    rules += ["opposite edges touch"] * str(puzzle.board.name).startswith("torus")
    if "effects" in data:
        rules += [
            f"{button} changes {' '.join(map(str, puzzle.effect(button))) or 'nothing'}"
            for button in puzzle.buttons
        ]
    return ["; ".join(rules)] if rules else []


def _drawn(puzzle: ClickPuzzle, position: Position) -> str:
    return laid_out(puzzle.board, puzzle.marks(position))


def _replay(puzzle: ClickPuzzle, clicks: Clicks) -> Iterator[str]:
    """The board after each click, with as many in a row as fit."""
    position, boards = puzzle.start, {}
    for number, cell in enumerate(clicks, 1):
        position = puzzle.after([cell], position)
        boards[f"{number}: {puzzle.button_word} {cell}"] = _drawn(puzzle, position)
    return in_rows(boards)
