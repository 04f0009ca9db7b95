"""`solve`, `check` and `count`: read the sources, answer each puzzle, report."""

from argparse import Namespace
from functools import partial
from itertools import chain, islice

from gridproof.cli.inputs import entries_of, solver_options
from gridproof.cli.progress import ProgressLine
from gridproof.cli.reports import JsonReport, Report, TextReport
from gridproof.cli.status import FAULT, Status, status_of
from gridproof.formats.sources import Entry
from gridproof.models.validation import PuzzleError
from gridproof.result import Result, Verdict, puzzle_id
from gridproof.solvers.decide import decide
from gridproof.solvers.question import Question


def run(options: Namespace) -> Status:
    most = 1 if options.command == "solve" and not (options.all or options.max) else options.max
    question = Question(options.command, most, **solver_options(options))
    skipped: list[str] = []
    entries = entries_of(options, skipped.append)
    first = list(islice(entries, 2))
    many = len(first) > 1
    if many:
        question = question.replace(jobs=1)
    draws = options.draw or options.command == "solve" or not many
    report: Report = (
        JsonReport() if options.json else TextReport(draws=draws, sums_up=many, replays=options.replay)
    )
    status, progress = Status.OK, ProgressLine()
    for entry in chain(first, entries):
        result = _answer(entry, question, progress)
        report.add(entry.puzzle, result)
        status = max(status, status_of(result))
    report.close(skipped=len(skipped))
    return status


def _answer(entry: Entry, question: Question, progress: ProgressLine) -> Result:
    source, index, puzzle = entry
    asked = partial(Result, source=source, index=index, command=question.command, limits=question.limits)
    if isinstance(puzzle, PuzzleError):
        return asked(verdict=Verdict.INVALID, reason=str(puzzle))
    try:
        return decide(puzzle, question, source, index, progress.show)
    except Exception as error:  # one puzzle must never stop the others
        reason = f"{FAULT}: {str(error) or type(error).__name__}"
        return asked(reason=reason, name=puzzle.name, kind=puzzle.kind, puzzle_id=puzzle_id(puzzle))
    finally:
        progress.clear()
