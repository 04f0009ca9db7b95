"""Showing puzzles and results at Python's prompt, and in a notebook."""

from html import escape

from gridproof.core.registry import view_of
from gridproof.core.result import Result
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution
from gridproof.models.validation import PuzzleError
from gridproof.output.result_text import outcome
from gridproof.output.settings import CLUE_SIDES
from gridproof.output.svg import svg_of
from gridproof.utilities.escaping import printable

_MOST_PARTS = 50_000  # shapes and texts in one figure; more would make a notebook crawl
_MOST_SOLUTIONS = 6
_NO_MATHJAX = "tex2jax_ignore mathjax_ignore"  # or a notebook would typeset a title that has $ in it


def display(value: Puzzle | Mudcraft | tuple[Result, Puzzle | None], form: str) -> str | None:
    """Show a puzzle or a Mudcraft map in the `form` "text" or "svg", or a result with its puzzle as "html".

    Return None if the value cannot be shown in that form, so that its `repr` is shown instead.
    """
    if isinstance(value, tuple):
        return _result_as_html(*value)
    puzzle = as_puzzle(value)
    if form == "text":
        return _puzzle_as_text(puzzle)
    if isinstance(value, Mudcraft):  # a map is drawn as one board, and not as a start and a target
        figure, _ = view_of(puzzle).booklet_answer(puzzle, ())  # () is a solution without clicks
        return svg_of(figure).decode()
    return _puzzle_as_svg(puzzle, result=None)


def _puzzle_as_text(puzzle: Puzzle) -> str | None:
    lines = list(view_of(puzzle).puzzle_lines(puzzle))
    if not lines:
        return None
    if puzzle.name:
        lines.insert(0, printable(puzzle.name))
    return "\n".join(line.rstrip() for line in lines)


def _puzzle_as_svg(puzzle: Puzzle, result: Result | None) -> str | None:
    """Draw a puzzle, solved if there is a result. Return None if it has no figure, or too large a one."""
    try:
        figure = view_of(puzzle).figure(puzzle, result, CLUE_SIDES[0])
    except PuzzleError:
        return None
    return svg_of(figure).decode() if len(figure.parts) <= _MOST_PARTS else None


def _result_as_html(result: Result, puzzle: Puzzle | None) -> str:
    """Show the outcome and the warnings, and below them the first few solutions."""
    headline = f"{result.name}: {outcome(result)}" if result.name else outcome(result)
    texts = [headline, *(f"warning: {warning}" for warning in result.warnings)]
    paragraphs = "".join(f'<p class="{_NO_MATHJAX}">{escape(printable(text))}</p>' for text in texts)
    drawings = [
        _solution_as_html(solution, result, puzzle) for solution in result.solutions[:_MOST_SOLUTIONS]
    ]
    return f'{paragraphs}<div style="display: flex; flex-wrap: wrap; gap: 1em">{"".join(drawings)}</div>'


def _solution_as_html(solution: Solution, result: Result, puzzle: Puzzle | None) -> str:
    """Draw a solution, or else show it as text: a result from a batch or a file does not know its puzzle."""
    if puzzle:
        svg = _puzzle_as_svg(puzzle.with_stored_solution(solution), result.replace(solutions=(solution,)))
        if svg:
            return svg
    is_grid = all(isinstance(row, str) for row in solution)
    separator = "\n" if is_grid else ", "
    text = separator.join(printable(str(item)) for item in solution)
    return f"<pre>{escape(text)}</pre>"
