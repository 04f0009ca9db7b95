"""`render`: draw one puzzle as SVG or PNG, or many as a PDF booklet."""

from collections.abc import Callable
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Inputs
from gridproof.commands.limited import run_limited
from gridproof.commands.overwrite_guard import require_no_puzzle_at, require_not_an_input
from gridproof.commands.questions import answer_all
from gridproof.core.decide import decide
from gridproof.core.question import Question
from gridproof.core.registry import kind_of, view_of
from gridproof.core.result import Result, Undecided, Verdict
from gridproof.formats.sources import SourceReader
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.output.png import png_of
from gridproof.output.settings import PrintSettings
from gridproof.output.sheet import png_warnings
from gridproof.output.svg import svg_of
from gridproof.system.budget import Budget
from gridproof.system.files import Destination, opened_draft
from gridproof.system.limits import Limits
from gridproof.system.watchdog import within_limits
from gridproof.utilities.errors import UsageError

ONLY_FOR_A_PDF = "many puzzles, a paper, a number for each page, an order, a font and a title are for a PDF"


class Printed(NamedTuple):
    """What became of one input of a booklet."""

    number: int | None  # in the booklet, from 1; None if it is left out
    result: Result  # with the warnings about its print


def print_format(destination: Destination, format_name: str | None, reader: SourceReader) -> str:
    """Return "svg", "png" or "pdf". Raise UsageError if it is none of them, or would replace a puzzle."""
    path = fspath(destination) if isinstance(destination, str | PathLike) else None
    format_name = (format_name or Path(path or "").suffix[1:]).lower()
    if format_name not in ("svg", "png", "pdf"):
        raise UsageError("a picture is written as svg, png or pdf; give one as the extension or the format")
    if path is not None:
        require_no_puzzle_at(path, f"the {format_name.upper()}", reader)
    return format_name


def is_drawn(result: Result | None) -> bool:
    """Tell from what `render_picture` returned whether it wrote a picture."""
    return result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED)


def render_picture(
    puzzle: Puzzle,
    destination: Destination,
    format_name: str,
    settings: PrintSettings,
    limits: Limits,
    warn: Callable[[str], None],
) -> Result | None:
    """Draw a puzzle as SVG or PNG. Return the result of the search, or None if no search was needed.

    Nothing is written if the search finds no solution or is undecided; `is_drawn` tells.
    """
    if settings.is_for_a_booklet:
        raise UsageError(ONLY_FOR_A_PDF)
    kind = kind_of(puzzle)
    if settings.show == "ambiguity" and (puzzle.seeks_shortest or "ambiguity" not in kind.options):
        raise UsageError(f"show must be puzzle or solution for {kind.title}, not 'ambiguity'")

    def draw(budget: Budget) -> Result | None:
        result = None
        if settings.show == "ambiguity":
            result = decide(puzzle, Question("check", ambiguity=True, limits=limits), budget)
        elif settings.show == "solution":
            result = decide(puzzle, Question("solve", most=1, limits=limits), budget)
        if not is_drawn(result):
            return result
        figure = view_of(puzzle).figure(puzzle, result, settings.clues)
        with opened_draft(destination) as file:
            file.write(svg_of(figure) if format_name == "svg" else png_of(figure))
        warnings = list(png_warnings(puzzle, figure)) if format_name == "png" else []
        for warning in warnings:
            warn(warning)
        if result and warnings:
            return result.replace(warnings=(*result.warnings, *warnings))
        return result

    return run_limited(draw, limits)


def render_booklet(
    inputs: Inputs,
    destination: Destination,
    settings: PrintSettings,
    runner: Runner,
    warn: Callable[[str], None],
) -> list[Printed]:
    """Check each puzzle, and print them as a PDF. Return what became of each, with those left out last.

    `warn` hears of the problems that concern no single puzzle.
    """
    from gridproof.output.booklet import Booklet  # it loads reportlab

    if settings.font and isinstance(destination, str | PathLike):
        require_not_an_input(fspath(destination), [settings.font], SourceReader(limits=runner.limits))
    booklet = Booklet(settings)
    puzzles, left_out = _checked(inputs, settings, runner)
    with opened_draft(destination) as file:
        within_limits(partial(booklet.lay_out, puzzles, file), runner.limits)
        booklet.close()
    for warning in booklet.general_warnings:
        warn(warning)
    printed = [
        Printed(number, result.replace(warnings=(*result.warnings, *booklet.warnings[number])))
        for number, (_, result) in enumerate(puzzles, 1)
    ]
    return printed + [Printed(number=None, result=result) for result in left_out]


def _checked(
    inputs: Inputs, settings: PrintSettings, runner: Runner
) -> tuple[list[tuple[Puzzle, Result]], list[Result]]:
    """Return the puzzles and their results in the booklet's order, and the results of what is left out."""
    by_difficulty = settings.order == "difficulty"
    wants_ambiguity = settings.show == "ambiguity"
    question = Question("check", limits=runner.limits, grade=True, ambiguity=wants_ambiguity)
    puzzles, left_out = [], []
    for puzzle, result in answer_all(inputs, question, runner):
        if not isinstance(puzzle, Puzzle):
            left_out.append(result)
        elif reason := _why_unprintable(puzzle, result, settings):
            left_out.append(result.replace(verdict=Verdict.INVALID, reason=reason))
        else:
            puzzles.append((puzzle, result if by_difficulty else _without_need_of_a_grade(result)))
    if not puzzles:
        raise _why_nothing_is_printed(left_out)
    if by_difficulty:
        puzzles.sort(key=lambda puzzle_and_result: _difficulty(puzzle_and_result[1]))
    return puzzles, left_out


def _without_need_of_a_grade(result: Result) -> Result:
    """Give its verdict back to a unique puzzle that could not be graded, since that costs only its label."""
    if result.unfinished != "grade" or not result.solutions:  # without a solution, the search was stopped
        return result
    return result.replace(verdict=Verdict.UNIQUE, reason=None, cause=None, unfinished=None, at_least=None)


def _why_unprintable(puzzle: Puzzle, result: Result, settings: PrintSettings) -> str | None:
    """Say why a booklet cannot show a puzzle, or return None if it can."""
    view = view_of(puzzle)
    if not view.is_printable:
        is_shown_solved = settings.show != "puzzle" and result.solutions
        try:
            view.figure(puzzle, result if is_shown_solved else None, settings.clues)
        except PuzzleError as error:
            return str(error)
    return None


def _why_nothing_is_printed(left_out: list[Result]) -> Exception:
    """Return the error for an empty booklet, with the reason why the first input was left out."""
    if not left_out:
        return PuzzleError("there is no puzzle")
    first = left_out[0]
    message = f"{first.source or 'puzzle'}: {first.reason}"
    return (
        Undecided(message, cause=first.cause) if first.verdict is Verdict.UNDECIDED else PuzzleError(message)
    )


def _difficulty(result: Result) -> tuple[bool, str, float]:
    """Rank a puzzle. Kinds cannot be compared, so each kind is grouped. Unscored puzzles come last."""
    score = result.difficulty["score"] if result.difficulty else result.clicks
    return score is None, str(result.kind), score or 0
