"""How a click puzzle is shown: in a terminal, in print, and on the web page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gridproof.core.result import Result, Verdict
from gridproof.core.view import View, difficulty_word, size_with_article
from gridproof.models.board_text import draw_board, draw_counts
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.click_rules import Position
from gridproof.models.rules import Clicks, Solution
from gridproof.models.validation import PuzzleError
from gridproof.output.panels import in_rows, side_by_side
from gridproof.utilities.wording import plural

if TYPE_CHECKING:
    from gridproof.core.figure import Figure
    from gridproof.core.outcomes import Step

_MOST_CELLS_ON_THE_PAGE = 1000
_CLICKS_OF_LABELS = (4, 7, 11)  # from which a puzzle is medium, hard and expert

# How to describe each rule that a puzzle's data may have.
_RULE_TEMPLATES = {
    "states": "{} states",
    "pattern": "the pattern {}",
    "max_clicks_per_cell": "at most {} on a cell",
}


class ClickView(View):
    """Shows a click puzzle.

    `game` is its name for people. `on_color` and `off_color` are the colours of the cells in print.
    `order_matters` says whether the same clicks in another order can give another position, as in Mudcraft.
    """

    progress_is_a_map = True
    is_printable = True

    def __init__(self, game: str, *, on_color: str, off_color: str, order_matters: bool) -> None:
        self._game = game
        self._on_color = on_color
        self._off_color = off_color
        self._order_matters = order_matters

    # In a terminal

    def describe(self, puzzle: ClickPuzzle, *, from_picture: bool) -> str:
        board = puzzle.board
        if board.has_squares and board.row_lengths:
            return f"{size_with_article(board.row_lengths[0], len(board.row_lengths))} {self._game} board"
        return f"a {self._game} board of {plural(board.size, 'cell')}"

    def puzzle_lines(self, puzzle: ClickPuzzle) -> Iterator[str]:
        yield from _rule_lines(puzzle)
        yield from side_by_side(_start_and_target(puzzle))

    def solution_lines(
        self, puzzle: ClickPuzzle, result: Result, *, color: bool, replay: bool
    ) -> Iterator[str]:
        """Yield the boards, and then each solution.

        If exactly two solutions show that the puzzle is ambiguous, the clicks where they differ are marked.
        """
        drawings = _start_and_target(puzzle)
        if result.witness:
            mark_for_once = "*" if puzzle.states == 2 else "1"
            drawings["witness"] = draw_counts(puzzle.board, result.witness, once=mark_for_once)
        yield from side_by_side(drawings)
        is_compared = result.verdict is Verdict.MULTIPLE and len(result.solutions) == 2
        for number, clicks in enumerate(result.solutions):
            if is_compared:
                words = self._mark_differences(clicks, result.solutions[1 - number])
            else:
                words = [str(button) for button in clicks]
            yield f"{_click_verb(puzzle, clicks)} {_joined(words)}"
            if replay:
                yield from _replay(puzzle, clicks)
        if is_compared:
            yield "These two solutions differ at the clicks marked *."

    def _mark_differences(self, clicks: Clicks, other: Clicks) -> list[str]:
        """Write each click, with a * if `other` does not have it; or, if order matters, not at that step."""
        unmatched = Counter(other)
        words = []
        for button, other_button in zip(clicks, other, strict=True):
            differs = button != other_button if self._order_matters else unmatched[button] <= 0
            unmatched[button] -= 1
            words.append(f"{button}*" if differs else str(button))
        return words

    def step_heading(self, puzzle: ClickPuzzle, step: "Step") -> str:
        return f"click {puzzle.button_word} {step.click}"

    def step_lines(self, puzzle: ClickPuzzle, step: "Step") -> Iterator[str]:
        board = puzzle.board
        return side_by_side(
            {"before": draw_board(board, step.before), "after": draw_board(board, step.after)}
        )

    # In print

    def figure(self, puzzle: ClickPuzzle, result: Result | None, clues: str) -> "Figure":
        from gridproof.kinds.clicks.figure import Colors, strip_figure

        clicks = None if result is None else result.solutions[0]
        return strip_figure(puzzle, clicks, Colors(off=self._off_color, on=self._on_color))

    def booklet_caption(self, puzzle: ClickPuzzle, result: Result) -> list[str]:
        heading = self.game_name(puzzle)
        if result.clicks:
            heading += f", in {plural(result.clicks, 'click')}"
        return [heading]

    def game_name(self, puzzle: ClickPuzzle) -> str:
        return puzzle.game if puzzle.has_standard_rules else super().game_name(puzzle)

    def difficulty_label(self, result: Result) -> str | None:
        return difficulty_word(result.clicks, _CLICKS_OF_LABELS) if result.clicks else None

    def booklet_rules(self, puzzles: Sequence[ClickPuzzle]) -> list[str]:
        from gridproof.kinds.clicks.rules_text import LIGHTS_OUT_RULES, MUDCRAFT_RULES

        return [
            *(MUDCRAFT_RULES if self._order_matters else LIGHTS_OUT_RULES),
            *super().booklet_rules(puzzles),
        ]

    def booklet_answer(self, puzzle: ClickPuzzle, solution: Clicks) -> tuple["Figure", list[str]]:
        """Draw the clicks on the start, if the buttons are cells and their order does not matter.

        Otherwise draw the target, and list the clicks in words.
        """
        from gridproof.kinds.clicks.figure import Colors, answer_figure

        colors = Colors(off=self._off_color, on=self._on_color)
        if puzzle.button_word == "cell" and not self._order_matters:
            return answer_figure(puzzle, puzzle.start, Counter(solution), colors), []
        return answer_figure(puzzle, puzzle.target, clicks=None, colors=colors), [
            f"click {_joined(map(str, solution))}"
        ]

    # From a player

    def read_answer(self, content: bytes, puzzle: ClickPuzzle) -> Clicks:
        from gridproof.kinds.clicks.answers import read_clicks

        return read_clicks(content, puzzle)

    def normalize_answer(self, puzzle: ClickPuzzle, answer: Iterable[object], find_example: object) -> Clicks:
        from gridproof.kinds.clicks.answers import as_clicks

        return as_clicks(answer, puzzle)

    def read_progress(self, content: bytes, puzzle: ClickPuzzle) -> Solution:
        from gridproof.kinds.clicks.answers import read_progress

        return read_progress(content, puzzle)

    # On the web page

    def require_fit_for_page(self, puzzle: ClickPuzzle) -> None:
        if max(puzzle.board.size, len(puzzle.buttons)) > _MOST_CELLS_ON_THE_PAGE:
            raise PuzzleError(
                f"the page takes {_MOST_CELLS_ON_THE_PAGE:,} cells on a board; the command line takes more"
            )

    def board_for_page(self, puzzle: ClickPuzzle) -> dict[str, object]:
        # If order matters, a click sets its own cell, so only the cell's neighbours are flipped.
        cells_flipped_by = puzzle.board.neighbours if self._order_matters else puzzle.effect
        return {
            "size": puzzle.board.size,
            "row_lengths": puzzle.board.row_lengths,
            "flips": [cells_flipped_by(button) for button in puzzle.buttons],
        }


def _rule_lines(puzzle: ClickPuzzle) -> list[str]:
    """Return a line with the rules that a drawing does not show, or no line if there are none."""
    data = puzzle.data()
    rules = [template.format(data[key]) for key, template in _RULE_TEMPLATES.items() if key in data]
    if puzzle.board.name is not None and puzzle.board.name.startswith("torus"):
        rules.append("opposite edges touch")
    if "effects" in data:
        for button in puzzle.buttons:
            rules.append(f"{button} changes {_joined(map(str, puzzle.effect(button)), separator=' ')}")
    return ["; ".join(rules)] if rules else []


def _click_verb(puzzle: ClickPuzzle, clicks: Clicks) -> str:
    """Return the words before a list of clicks. They say so if the numbers are not those of cells."""
    if not clicks or puzzle.button_word == "cell":
        return "click"
    return "click button" if len(clicks) == 1 else "click buttons"


def _joined(words: Iterable[str], separator: str = ", ") -> str:
    return separator.join(words) or "nothing"


def _start_and_target(puzzle: ClickPuzzle) -> dict[str, str]:
    """Return the drawings of the start and the target, by their captions."""
    return {"start": _drawing(puzzle, puzzle.start), "target": _drawing(puzzle, puzzle.target)}


def _drawing(puzzle: ClickPuzzle, position: Position) -> str:
    return draw_board(puzzle.board, puzzle.marks(position))


def _replay(puzzle: ClickPuzzle, clicks: Clicks) -> Iterator[str]:
    """Draw the board after each click, with as many boards in a row as fit."""
    drawings = {}
    position = puzzle.start
    for number, button in enumerate(clicks, 1):
        position = puzzle.after([button], position)
        drawings[f"{number}: {puzzle.button_word} {button}"] = _drawing(puzzle, position)
    return in_rows(drawings)
