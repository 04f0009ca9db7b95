"""The public function that draws puzzles for print."""

from collections.abc import Callable, Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO, TypedDict, Unpack, overload

from gridproof.api.questions import Item, entries_of, limited, listed, paths_in
from gridproof.api.sparing import require_inputs_spared, require_no_puzzle_at
from gridproof.core.budget import Budget, usable_cores
from gridproof.core.decide import decide
from gridproof.core.question import Limits, Question
from gridproof.core.registry import kind_of, view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.watchdog import require_room
from gridproof.drawing.settings import CLUE_SIDES
from gridproof.formats.sources import Listener
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.writing.drafts import opened_draft

Destination = str | PathLike[str] | BinaryIO


class Settings(TypedDict, total=False):
    show: str
    format: str | None
    clues: str
    paper: str | None
    per_page: int | None
    order: str | None
    font: str | None
    jobs: int | None
    time_limit: float | None
    memory_limit: float | None
    on_warning: Callable[[str], None]


@overload
def render(
    puzzle: Puzzle | Mudcraft, destination: Destination, **settings: Unpack[Settings]
) -> Result | None: ...
@overload
def render(
    puzzle: str | PathLike[str] | Iterable[Item], destination: Destination, **settings: Unpack[Settings]
) -> list[Result]: ...
def render(
    puzzle: Item | Iterable[Item],
    destination: Destination,
    *,
    show: str = "puzzle",
    format: str | None = None,
    clues: str = CLUE_SIDES[0],
    paper: str | None = None,
    per_page: int | None = None,
    order: str | None = None,
    font: str | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    on_warning: Callable[[str], None] = lambda warning: None,
) -> Result | list[Result] | None:
    """Draw the `puzzle`, its `solution` or its `ambiguity`, as SVG or PNG; or many puzzles as a PDF booklet.

    It returns the result of any search that this took. If that is `none` or `undecided`, no picture is
    written. For a source or a list it returns one for each puzzle, in the order of the booklet; its
    `warnings` tell of the print. A PNG may have no result, so `on_warning` hears of letters that it lacks.
    """
    is_one = isinstance(puzzle, Puzzle | Mudcraft)
    question = Question(
        "check",
        time_limit=time_limit,
        memory_limit=memory_limit,
        jobs=jobs or (1 if is_one else usable_cores()),
    )
    format = print_format(destination, format, show, clues, question.time_and_memory)
    if format == "pdf":
        from gridproof.api.books import Booklet

        booklet = Booklet(show, clues, paper, per_page, order, font)
        items, listener = listed(puzzle), Listener(limits=question.time_and_memory)
        if isinstance(destination, str | PathLike):
            require_inputs_spared(fspath(destination), paths_in(items), None, listener.limits)
        puzzles, left_out = booklet.checked(entries_of(items, None, listener), question)
        with opened_draft(destination) as file:
            results = booklet.write(puzzles, file, question) + left_out
        return results[0] if is_one else results
    if not isinstance(puzzle, Puzzle | Mudcraft) or paper or per_page or order or font:
        raise ValueError("many puzzles, a paper, a number for each page, an order and a font are for a PDF")
    one = as_puzzle(puzzle)
    if show == "ambiguity" and show not in kind_of(one).options:
        raise ValueError(f"show must be puzzle, solution or, for a nonogram, ambiguity; not {show!r}")

    def draw(budget: Budget) -> Result | None:
        from gridproof.drawing.sheet import png_warnings

        asked = (
            question.replace(ambiguity=True)
            if show == "ambiguity"
            else question.replace(command="solve", most=1)
        )
        result = None if show == "puzzle" else decide(one, asked, budget)
        if result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED):
            figure = view_of(one).figure(one, result, clues)
            with opened_draft(destination) as file:
                file.write(figure.svg() if format == "svg" else figure.png(require_room))
            if format == "png":
                for warning in png_warnings(one):
                    on_warning(warning)
                    result = result and result.replace(warnings=(*result.warnings, warning))
        return result

    return limited(draw, time_limit, memory_limit)


def print_format(destination: Destination, format: str | None, show: str, clues: str, limits: Limits) -> str:
    """It also checks the settings that every print has."""
    extension = Path(destination).suffix[1:] if isinstance(destination, str | PathLike) else ""
    if (format := (format or extension).lower()) not in ("svg", "png", "pdf"):
        raise ValueError("a picture is written as svg, png or pdf; give one as the extension or the format")
    if show not in ("puzzle", "solution", "ambiguity"):
        raise ValueError(f"show must be puzzle, solution or, for a nonogram, ambiguity; not {show!r}")
    if clues not in CLUE_SIDES:
        raise ValueError(f"clues must be one of {', '.join(CLUE_SIDES)}, not {clues!r}")
    if isinstance(destination, str | PathLike):
        require_no_puzzle_at(fspath(destination), f"the {format.upper()}", limits)
    return format
