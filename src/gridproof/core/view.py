"""How people see a kind's puzzles, and how they write down an answer. This one suits any kind."""

from collections.abc import Callable, Container, Iterator
from typing import TYPE_CHECKING, Any

from gridproof.core.result import Result
from gridproof.models.puzzle import Solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.escaping import printable

if TYPE_CHECKING:
    from gridproof.core.figure import Figure
    from gridproof.core.outcomes import Step


class View:
    progress_is_a_map = False  # whether a player's progress is written otherwise than an answer
    is_printable = False

    def puzzle_lines(self, puzzle: Any) -> Iterator[str]:
        """The puzzle as a player gets it."""
        return iter(())

    def solution_lines(self, puzzle: Any, result: Result, *, color: bool, replay: bool) -> Iterator[str]:
        from gridproof.core.own_answers import plain_lines

        for number, solution in enumerate(result.solutions, 1):
            if len(result.solutions) > 1:
                yield f"solution {number:,}"
            yield from map(printable, plain_lines(solution))

    def step_heading(self, puzzle: Any, step: "Step") -> str:
        return f"{step.line} ({step.clue})"

    def step_lines(self, puzzle: Any, step: "Step") -> Iterator[str]:
        """The state before and after one step of an explanation."""
        return iter(())

    def picture_lines(
        self, puzzle: Any, grid: Solution, marked: Container[tuple[int, int]], color: bool
    ) -> Iterator[str]:
        """`marked` holds rows and columns, from 1."""
        return iter(())

    def figure(self, puzzle: Any, result: Result | None, clues: str) -> "Figure":
        """For print.

        Without a result, the puzzle as a player gets it. `clues` says on which sides they stand.
        """
        raise PuzzleError(f"a {puzzle.kind} puzzle cannot be drawn for print")

    def task(self, puzzle: Any, result: Result) -> list[str]:
        """What a book says above the puzzle."""
        return []

    def answer(self, puzzle: Any, solution: Solution) -> tuple["Figure", list[str]]:
        """For the back of a book: a small figure, and what must be said in words."""
        raise NotImplementedError

    def answer_in(self, content: bytes, puzzle: Any) -> Any:
        """Read a player's answer from the bytes of a file."""
        from gridproof.core.own_answers import answer_in

        return answer_in(content)

    def progress_in(self, content: bytes, puzzle: Any) -> Any:
        return self.answer_in(content, puzzle)

    def understood(self, puzzle: Any, answer: Any, find_example: Callable[[], Solution | None]) -> Solution:
        """Return an answer in the form that the checker takes. `find_example` searches for one solution."""
        from gridproof.core.own_answers import understood

        return understood(puzzle, answer, find_example)

    def judged(self, puzzle: Any, answer: Any) -> tuple[Any, str | None]:
        """A player's answer as it is meant, and what is wrong with it."""
        return answer, puzzle.fault_in(answer)

    def require_fit_for_page(self, puzzle: Any) -> None:
        raise PuzzleError(f"the page cannot show a {puzzle.kind} puzzle")

    def board_for_page(self, puzzle: Any) -> dict[str, object]:
        raise PuzzleError(f"a {puzzle.kind} has no board")
