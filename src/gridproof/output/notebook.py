"""Puzzles and results at Python's prompt, and in a notebook."""

from html import escape

from gridproof.core.registry import view_of
from gridproof.core.result import Result
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.output.settings import CLUE_SIDES
from gridproof.output.svg import svg_of
from gridproof.output.words import outcome
from gridproof.utilities.escaping import printable

_MOST_PARTS = 50_000  # of a drawing; more would make a notebook crawl
_MOST_SOLUTIONS = 6


def display(thing: Puzzle | Mudcraft | tuple[Result, Puzzle | None], form: str) -> str | None:
    """As "text", "svg" or "html". None leaves it to `repr`."""
    if isinstance(thing, tuple):
        return _result_as_html(*thing)
    puzzle = as_puzzle(thing)
    if form == "text":
        lines = list(view_of(puzzle).puzzle_lines(puzzle))
        return (
            "\n".join(line.rstrip() for line in [*filter(None, [printable(puzzle.name or "")]), *lines])
            if lines
            else None
        )
    if isinstance(thing, Mudcraft):
        return svg_of(view_of(puzzle).answer(puzzle, ())[0]).decode()
    return _as_svg(puzzle, None)


def _as_svg(puzzle: Puzzle, result: Result | None) -> str | None:
    try:
        figure = view_of(puzzle).figure(puzzle, result, CLUE_SIDES[0])
    except PuzzleError:
        return None
    return svg_of(figure).decode() if len(figure.parts) <= _MOST_PARTS else None


def _result_as_html(result: Result, puzzle: Puzzle | None) -> str:
    """One from a batch or a file does not know its puzzle, and shows its solutions as text."""
    drawings = []
    for solution in result.solutions[:_MOST_SOLUTIONS]:
        svg = puzzle and _as_svg(puzzle.with_stored_solution(solution), result.replace(solutions=(solution,)))
        between = "\n" if all(isinstance(row, str) for row in solution) else ", "
        drawings.append(
            svg or f"<pre>{escape(between.join(printable(str(part)) for part in solution))}</pre>"
        )
    words = [
        f"{result.name}: " * bool(result.name) + outcome(result),
        *(f"warning: {text}" for text in result.warnings),
    ]
    paragraphs = "".join(
        f'<p class="tex2jax_ignore mathjax_ignore">{escape(printable(text))}</p>' for text in words
    )
    return f'{paragraphs}<div style="display: flex; flex-wrap: wrap; gap: 1em">{"".join(drawings)}</div>'
