"""`solve`, `check` and `count`: read the sources, answer each puzzle, report."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from gridproof.cli.reports import JsonReport, Report, TextReport
from gridproof.cli.status import FAULT, Status, UsageError, status_of
from gridproof.formats.sources import Entry, read_source
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.validation import PuzzleError
from gridproof.result import Result, Verdict
from gridproof.solvers.budget import usable_cores
from gridproof.solvers.decide import decide, puzzle_id
from gridproof.solvers.question import Question


def run(options: Namespace) -> Status:
    most = 1 if options.command == "solve" and not (options.all or options.max) else options.max
    question = Question(
        options.command,
        most,
        engine=options.engine,
        cross_check=options.cross_check,
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
    )
    skipped: list[str] = []
    entries: Iterator[Entry] = chain.from_iterable(
        read_source(source, options.format, skipped.append) for source in options.sources
    )
    if options.start is not None:
        start = _start_map(options.start)
        entries = (_starting_from(start, entry) for entry in entries)
    first = list(islice(entries, 2))
    many = len(first) > 1
    if not many:
        question = question.replace(jobs=options.jobs or usable_cores())
    draws = options.draw or options.command == "solve" or not many
    report: Report = JsonReport() if options.json else TextReport(draws=draws, sums_up=many)
    status = Status.OK
    for entry in chain(first, entries):
        result = _answer(entry, question)
        report.add(entry.puzzle, result)
        status = max(status, status_of(result))
    report.close(skipped=len(skipped))
    return status


def _answer(entry: Entry, question: Question) -> Result:
    source, index, puzzle = entry
    asked = partial(Result, source=source, index=index, command=question.command, limits=question.limits)
    if isinstance(puzzle, PuzzleError):
        return asked(verdict=Verdict.INVALID, reason=str(puzzle))
    try:
        return decide(puzzle, question, source, index)
    except Exception as error:  # one puzzle must never stop the others
        reason = f"{FAULT}: {error or type(error).__name__}"
        return asked(reason=reason, name=puzzle.name, kind=puzzle.kind, puzzle_id=puzzle_id(puzzle))


def _start_map(source: str) -> MudcraftPuzzle:
    puzzle, *more = (entry.puzzle for entry in islice(read_source(source), 2))
    if isinstance(puzzle, PuzzleError):
        raise UsageError(f"--start {source}: {puzzle}")
    if more or not isinstance(puzzle, MudcraftPuzzle) or puzzle.start:
        raise UsageError(f"--start {source}: it must be one Mudcraft map, such as 'Mudcraft(2, 5)'")
    return puzzle


def _starting_from(start: MudcraftPuzzle, entry: Entry) -> Entry:
    puzzle = entry.puzzle
    if not isinstance(puzzle, MudcraftPuzzle):
        return entry
    if puzzle.start:
        return entry._replace(
            puzzle=PuzzleError("the puzzle has a start of its own, so --start cannot apply")
        )
    if puzzle.board != start.board:
        return entry._replace(puzzle=PuzzleError("the puzzle is not on the same board as the --start map"))
    return entry._replace(puzzle=puzzle.replace(start=start.target))
