"""How people see a kind's puzzles, and how they write down an answer."""

from bisect import bisect
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from gridproof.core.outcomes import Step
from gridproof.core.result import Result
from gridproof.models.rules import Solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.escaping import printable

if TYPE_CHECKING:
    from gridproof.core.figure import Figure

_DIFFICULTY_WORDS = ("Easy", "Medium", "Hard", "Expert")


class View:
    """The plain view, which suits any kind. A kind that can do better returns a subclass from `Kind.view`."""

    # Whether a player's progress is a board position (a "map"), and not a partly filled answer.
    progress_is_a_map = False
    is_printable = False  # whether `figure` is sure to succeed, whatever the puzzle

    # In a terminal

    def describe(self, puzzle: Any, *, from_picture: bool) -> str:
        """Say what a file was taken for, as in "a 5x4 nonogram". `from_picture` if it was a grid of marks."""
        return f"a {puzzle.kind} puzzle"

    def puzzle_lines(self, puzzle: Any) -> Iterator[str]:
        """Yield the lines that show the puzzle as a player gets it."""
        from gridproof.core.drawing import drawing_lines, has_drawing

        return drawing_lines(puzzle) if has_drawing(puzzle) else iter(())

    def solution_lines(self, puzzle: Any, result: Result, *, color: bool, replay: bool) -> Iterator[str]:
        """Yield the lines that show a result's solutions. `replay` asks for the board after each click."""
        from gridproof.core.plain_answers import plain_lines

        for number, solution in enumerate(result.solutions, 1):
            if len(result.solutions) > 1:
                yield f"solution {number:,}"
            yield from map(printable, plain_lines(solution))

    def ambiguity_lines(self, puzzle: Any, result: Result, *, color: bool) -> Iterator[str]:
        """Yield the lines that show `result.ambiguous`, for a puzzle with several solutions."""
        from gridproof.core.drawing import ambiguity_lines

        return ambiguity_lines(result)

    def step_heading(self, puzzle: Any, step: Step) -> str:
        """Say what one step of an explanation is about."""
        return f"{step.line} ({step.clue})"

    def step_lines(self, puzzle: Any, step: Step) -> Iterator[str]:
        """Yield the lines that show the state before and after one step of an explanation."""
        return iter(())

    def picture_lines(
        self, puzzle: Any, grid: Solution, marked: Container[tuple[int, int]], color: bool
    ) -> Iterator[str]:
        """Yield the lines that show a grid. `marked` has the (row, column), from 1, of each cell to mark."""
        return iter(())

    # In print

    def figure(self, puzzle: Any, result: Result | None, clues: str) -> "Figure":
        """Draw a result, or the bare puzzle if `result` is None. `clues` says where the clues stand.

        Its values are "left-above", "right-below" and "all".
        """
        from gridproof.core.drawing import draw

        return draw(puzzle, result)

    def booklet_caption(self, puzzle: Any, result: Result) -> list[str]:
        """Return the lines that a booklet prints above the puzzle."""
        return [self.game_name(puzzle)]

    def game_name(self, puzzle: Any) -> str:
        """Return what a booklet calls the puzzle's kind."""
        return str(puzzle.kind).capitalize()

    def difficulty_label(self, result: Result) -> str | None:
        """Say in a word or a few how hard the puzzle is, or return None if that is not known."""
        return None

    def booklet_rules(self, puzzles: Sequence[Any]) -> list[str]:
        """Return the paragraphs that teach a player to solve these puzzles, which are all of one kind."""
        rules = own_rules(puzzles[0])
        return [rules] if rules else []

    def booklet_answer(self, puzzle: Any, solution: Solution) -> tuple["Figure", list[str]]:
        """Return a small figure for the back of a booklet, and the lines of what must be said in words."""
        untitled = puzzle.replace(name=None, author=None, copyright=None)
        return self.figure(untitled, Result(solutions=(solution,)), "left-above"), []

    # A player's answer. It is read from a file, then put into the checker's form, and then judged.

    def read_answer(self, content: bytes, puzzle: Any) -> Any:
        """Read a player's answer from the bytes of a file."""
        from gridproof.core.plain_answers import read_answer

        return read_answer(content)

    def read_progress(self, content: bytes, puzzle: Any) -> Any:
        """Read where a player stands from the bytes of a file."""
        return self.read_answer(content, puzzle)

    def normalize_answer(
        self, puzzle: Any, answer: Any, find_example: Callable[[], Solution | None]
    ) -> Solution:
        """Return an answer in the form that the checker, `puzzle.fault_in`, takes.

        Text does not show whether `12` is a number, a string or two cells. So `find_example` searches for one
        solution of the puzzle, whose form the answer can then be given.
        """
        from gridproof.core.plain_answers import in_form_of_a_solution

        return in_form_of_a_solution(puzzle, answer, find_example)

    def judge_answer(self, puzzle: Any, answer: Any) -> tuple[Any, str | None]:
        """Return a normalized answer as the player means it, and its fault, or None if it is right.

        `normalize_answer` changes only the form, and this method may also interpret the content. For example,
        a nonogram's answer keeps its undecided cells (?) when it is normalized. Here they are taken as blank,
        since a player need not mark blanks.
        """
        return answer, puzzle.fault_in(answer)

    # In the browser, on the page that `gridproof serve` opens

    def require_fit_for_page(self, puzzle: Any) -> None:
        """Raise PuzzleError unless the page can show this puzzle."""
        raise PuzzleError(f"the page cannot show a {puzzle.kind} puzzle")

    def board_for_page(self, puzzle: Any) -> dict[str, object]:
        """Return the JSON from which the page draws and plays a click puzzle."""
        raise PuzzleError(f"a {puzzle.kind} has no board")


def own_rules(puzzle: Any) -> str:
    """Return the rules of a kind from another package: the first paragraph of its model's docstring."""
    if puzzle.has_standard_rules:
        return ""
    lines = (line.strip() for line in (type(puzzle).__doc__ or "").strip().splitlines())
    return " ".join(takewhile(bool, lines))


def difficulty_word(measure: float, bounds: tuple[int, int, int]) -> str:
    """Name a difficulty. `bounds` are the least measures that are medium, hard and expert."""
    return _DIFFICULTY_WORDS[bisect(bounds, measure)]


def size_with_article(width: int, height: int) -> str:
    """Write a grid's size after its indefinite article, as in "a 5x4" and "an 18x20"."""
    spoken_first = f"{width:,}".partition(",")[0]
    article = "an" if spoken_first.startswith("8") or spoken_first in ("11", "18") else "a"
    return f"{article} {width}x{height}"
