"""The public functions that read puzzles, and that write puzzles, prints and reports."""

from collections.abc import Iterable, Iterator
from os import fspath
from typing import TypedDict, Unpack, overload

from gridproof.api.arguments import OnWarning, Path, ignore, inputs_for
from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Item
from gridproof.core.result import Result, Verdict
from gridproof.formats.sources import SourceReader
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.files import Destination
from gridproof.system.limits import Limits, usable_cores
from gridproof.utilities.errors import UsageError


def load(
    source: Path | bytes,
    *,
    format: str | None = None,
    layout: str | None = None,
    strict: bool = False,
    on_warning: OnWarning = ignore,
) -> Iterator[Puzzle]:
    """Yield the puzzles in a file, a folder, "-" (standard input) or a typed puzzle, as they are asked for.

    A typed puzzle is one that is written in place of a file's name, such as "Mudcraft(2, 5, 6)".

    Bytes are the content of a file. Raises PuzzleError at the first puzzle that cannot be read. `on_warning`
    hears what the reader assumed about a puzzle, before it is yielded, and at the end of any skipped files.
    `format` names the format, where the content cannot tell. `layout` names the parts of a text file in their
    order, such as "title height width columns rows". With `strict`, a file in a folder that holds no puzzle
    is an error, and is not skipped.
    """
    reader = SourceReader(format, layout=layout, strict=strict)
    entries = reader.read_content(source) if isinstance(source, bytes) else reader.read(fspath(source))
    for entry in entries:
        if isinstance(entry.puzzle, PuzzleError):
            raise PuzzleError(f"{entry.source}: {entry.puzzle}")
        for warning in entry.warnings:
            on_warning(warning if isinstance(source, bytes) else f"{entry.source}: {warning}")
        yield entry.puzzle
    for path, reason in reader.files_skipped.items():
        on_warning(f"{path}: skipped: {reason}")


def save(
    puzzles: Puzzle | Mudcraft | Iterable[Puzzle | Mudcraft],
    destination: Destination,
    *,
    format: str | None = None,
    steps: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> tuple[str, ...]:
    """Write puzzles to a path, whole or not at all, or to a binary file. Return warnings.

    `format` names the format, in place of the path's extension. `steps` is the number of clicks that a
    click puzzle's .cnf allows, by default the minimum. docs/python.md explains the limits.

    Raises PuzzleError if the format cannot hold what the answers depend on, and Undecided at a limit.
    """
    from gridproof.commands.convert import write_puzzles

    if isinstance(puzzles, Puzzle | Mudcraft):
        puzzles = [puzzles]
    limits = Limits(time_limit, memory_limit)
    return write_puzzles(map(as_puzzle, puzzles), destination, format, steps=steps, limits=limits)


class _RenderKeywords(TypedDict, total=False):
    show: str
    format: str | None
    layout: str | None
    clues: str
    paper: str | None
    per_page: int | None
    order: str | None
    font: str | None
    title: str | None
    jobs: int | None
    time_limit: float | None
    memory_limit: float | None
    on_warning: OnWarning


@overload
def render(
    puzzle: Puzzle | Mudcraft, destination: Destination, **keywords: Unpack[_RenderKeywords]
) -> Result | None: ...
@overload
def render(
    puzzle: Path | Iterable[Item], destination: Destination, **keywords: Unpack[_RenderKeywords]
) -> list[Result]: ...
def render(
    puzzle: Item | Iterable[Item],
    destination: Destination,
    *,
    show: str = "puzzle",
    format: str | None = None,
    layout: str | None = None,
    clues: str = "left-above",
    paper: str | None = None,
    per_page: int | None = None,
    order: str | None = None,
    font: str | None = None,
    title: str | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    on_warning: OnWarning = ignore,
) -> Result | list[Result] | None:
    """Draw the `puzzle`, its `solution` or its `ambiguity`, as SVG or PNG; or many puzzles as a PDF booklet.

    It returns the result of the search, or None if none was needed. If the verdict is `none` or `undecided`,
    no picture is written. For a source or a list it returns a result for each puzzle, in the order of the
    booklet, and their `warnings` tell of problems in printing. Since there may be no result to hold warnings,
    `on_warning` hears of any letters that a PNG cannot show, and of problems with a cover or the rules.

    `show` chooses what is drawn, and `clues` on which sides the clues stand. `format` is "svg", "png" or
    "pdf", in place of the path's extension. `title`, `paper`, `per_page`, `order` and `font` are for a
    booklet: see docs/printing.md. `layout` says how its sources are read, as for `load`. docs/python.md
    explains `jobs` and the limits.
    """
    from gridproof.commands.render import ONLY_FOR_A_PDF, print_format, render_booklet, render_picture
    from gridproof.output.settings import PrintSettings

    is_one = isinstance(puzzle, Puzzle | Mudcraft)
    runner = Runner(Limits(time_limit, memory_limit), jobs or (1 if is_one else usable_cores()))
    inputs = inputs_for(puzzle, runner, layout=layout, output=destination)
    format = print_format(destination, format, inputs.reader)
    settings = PrintSettings(show, clues, paper, per_page, order, font, title)
    if format == "pdf":
        results = [
            printed.result for printed in render_booklet(inputs, destination, settings, runner, on_warning)
        ]
        return results[0] if is_one else results
    if not isinstance(puzzle, Puzzle | Mudcraft):
        raise UsageError(ONLY_FOR_A_PDF)
    return render_picture(as_puzzle(puzzle), destination, format, settings, runner.limits, on_warning)


def report(
    results: Path | Iterable[Result],
    destination: Destination,
    *,
    on_warning: OnWarning = ignore,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> dict[Verdict, int]:
    """Write one self-contained HTML page about a results file, or about some results. Return their tally.

    The tally is the number of results with each verdict. If the results file is cut off, the page says so,
    and so does a call of `on_warning`. docs/python.md explains the limits.
    """
    from gridproof.commands.report import write_report

    return write_report(results, destination, Limits(time_limit, memory_limit), on_warning)
