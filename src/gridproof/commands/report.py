"""`report`: turn the results of a batch into one HTML page."""

from collections.abc import Callable, Iterable
from os import PathLike, fspath
from pathlib import Path

from gridproof.commands.limited import run_limited
from gridproof.commands.overwrite_guard import require_no_puzzle_at, require_not_an_input
from gridproof.core.result import Result, Verdict
from gridproof.formats.catalogue import FORMATS, by_extension
from gridproof.formats.sources import SourceReader
from gridproof.output.report import Report
from gridproof.results.lines import results_in
from gridproof.system.budget import Budget
from gridproof.system.files import Destination, opened_draft
from gridproof.system.limits import Limits
from gridproof.utilities.errors import UsageError


def write_report(
    results: str | PathLike[str] | Iterable[Result],
    destination: Destination,
    limits: Limits,
    warn: Callable[[str], None],
) -> dict[Verdict, int]:
    """Write the page about a results file or some results, and return the tally of their verdicts."""
    page = Report()

    def warn_here_and_on_the_page(warning: str) -> None:
        page.warnings.append(warning)
        warn(warning)

    results_files = []
    if isinstance(results, str | PathLike):
        results_files.append(fspath(results))
        results = results_in(Path(results), warn_here_and_on_the_page)
    if isinstance(destination, str | PathLike):
        _require_fit_for_a_report(fspath(destination), results_files, limits)

    def write(budget: Budget) -> None:
        for result in results:
            budget.check()
            page.add(result)
        with opened_draft(destination) as file:
            file.write(page.html().encode(errors="replace"))

    run_limited(write, limits)
    return dict(page.tally)


def _require_fit_for_a_report(path: str, results_files: list[str], limits: Limits) -> None:
    """Raise UsageError if `path` is a results file being read, holds a puzzle, or names another format."""
    reader = SourceReader(limits=limits)
    require_not_an_input(path, results_files, reader)
    if by_extension(path, FORMATS) or path.lower().endswith((".pdf", ".svg")):
        raise UsageError(f"{path}: a report is an HTML page, so name it .html")
    require_no_puzzle_at(path, "a report", reader)
