"""`solve`, `check` and `count`: read the sources, answer each puzzle, report."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain

from gridproof.api.questions import check, junit_adder
from gridproof.batch.duplicates import with_duplicates_noted
from gridproof.batch.jobs import Intake, Job, jobs_for
from gridproof.batch.ordering import Sorter
from gridproof.batch.runner import arrivals
from gridproof.cli.answers import answer_from
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import entries_of, gauge_for, limits_of, only_puzzle, solver_options
from gridproof.cli.printers import JsonPrinter, Printer, PuzzlePrinter, TextPrinter, TournamentPrinter
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.core.budget import Stopped
from gridproof.core.kind import Kind
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.core.watchdog import within_limits
from gridproof.display.words import label
from gridproof.formats.sources import Entry, is_missing, read_source
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural
from gridproof.writing.drafts import resolved

_READ_AHEAD = 200  # on a terminal, so that the time left is known from the start
_DRAWING_GRACE = 0.6  # seconds


def run(options: Namespace) -> Status:
    if (options.resume or options.overwrite) and not options.output:
        raise UsageError("--resume and --overwrite need --output FILE")
    if options.prune and not options.resume:
        raise UsageError("--prune needs --resume")
    most = 1 if options.command == "solve" and not (options.all or options.max) else options.max
    extras = {name: getattr(options, name) for name in ("grade", "require", "ambiguity", "groups", "expect")}
    question = Question(options.command, most, **solver_options(options)).replace(**extras)
    if options.to and options.json:
        raise UsageError("give --json or --to, and not both")
    if options.answer is not None:
        return _judge(options)
    gauge, on_terminal = gauge_for(options, options.output, options.junit), sys.stderr.isatty()
    entries = gauge.counting(entries_of(options, gauge))
    jobs = jobs_for(_noting_idle_options(entries, options), question)
    jobs = with_duplicates_noted(jobs) if options.duplicates else jobs
    # Text is laid out by whether a second puzzle comes. Records need not wait for that.
    intake = Intake(jobs, gauge.has_input) if options.json else Intake(jobs)
    first = intake.take(_READ_AHEAD if gauge.total_bytes else 2)
    _require_no_slip(options, first)
    many, jobs = len(first) > 1 or not intake.has_ended, chain(first, jobs)
    printer = _printer_for(options, many)
    progress = ProgressLine(gauge, many=many) if on_terminal else None
    try:
        status = _answer_all(jobs, gauge, question, options, printer, progress)
    except KeyboardInterrupt:
        if options.output:
            advice = f"what is finished is in {options.output}; to go on, give the same command with --resume"
            raise KeyboardInterrupt(advice) from None
        raise
    printer.close(gauge)
    return status


def _require_no_slip(options: Namespace, first: list[Job]) -> None:
    """A mistyped source must not cost the stored results."""
    if (options.overwrite or options.prune) and resolved(options.output).exists():
        missing = (
            source for source in options.sources if is_missing(source, options.format, limits_of(options))
        )
        causes = [(source, next(read_source(source, options.format)).puzzle) for source in missing]
        if len(first) == 1 and first[0].source == "-" and isinstance(first[0].puzzle, PuzzleError):
            causes.append(("-", first[0].puzzle))
        if causes:
            raise UsageError(f"{causes[0][0]}: {causes[0][1]}; {options.output} is left as it is")


def _noting_idle_options(entries: Iterator[Entry], options: Namespace) -> Iterator[Entry]:
    """Says once that an option does nothing for some of the puzzles."""
    unsaid = {name for name in Kind.OPTIONAL if getattr(options, name)}
    for entry in entries:
        if unsaid and isinstance(entry.puzzle, Puzzle):
            kind = kind_of(entry.puzzle)
            for name in sorted(unsaid - kind.options):
                complain(f"warning: --{name} does nothing for {kind.title}, such as {entry.source}")
            unsaid &= kind.options
        yield entry


def _judge(options: Namespace) -> Status:
    others = "output", "junit", "scheduler", "grade", "require", "expect", "ambiguity", "duplicates"
    if other := next((name for name in others if getattr(options, name)), None):
        raise UsageError(f"--answer does not go with --{other}")
    puzzle = only_puzzle(entries_of(options), "--answer")
    result = check(puzzle, answer=answer_from(options.answer, puzzle), **solver_options(options))
    printer = JsonPrinter() if options.json else TextPrinter(draws=False, sums_up=False)
    printer.add(puzzle, result.replace(source=options.sources[0], index=1))
    return status_of(result)


def _answer_all(
    jobs: Iterator[Job],
    gauge: InputGauge,
    question: Question,
    options: Namespace,
    printer: Printer,
    progress: ProgressLine | None,
) -> Status:
    status, sorter, results, last = Status.OK, Sorter(), None, None
    with ExitStack() as stack:
        add_test_case = stack.enter_context(junit_adder(options.junit, limits_of(options)))
        if options.output:
            from gridproof.batch.results_file import open_results

            opening = open_results(
                options.output, question, resume=options.resume, overwrite=options.overwrite
            )
            results = stack.enter_context(opening)
            jobs = map(results.resumed, jobs)
        if progress:
            stack.callback(progress.close)
            printer.make_room = progress.close
        source = arrivals(
            Intake(jobs, gauge.has_input), question, options.scheduler, progress.report if progress else None
        )
        for arrived in stack.enter_context(closing(source)):
            if results:
                results.add(arrived)
            for job, result in sorter.in_order(arrived):
                status = max(status, status_of(result), _shown(job, result, printer, question))
                add_test_case(result)
                last = job, result
            sys.stdout.flush()
            if progress:
                progress.add(arrived)
        if results and last and gauge.files_skipped:
            results.note_skipped(*last, gauge.files_skipped)
        if results and options.prune:
            results.prune()
        elif results and (strays := results.strays()):
            printer.make_room()
            stored = f"{options.output} also has {plural(strays, 'record')}"
            complain(f"warning: {stored} of puzzles that are not in these sources; --prune drops them")
    return status


def _shown(job: Job, result: Result, printer: Printer, question: Question) -> Status:
    """Drawing a puzzle's solutions has what is left of its time."""
    if not (printer.draws and question.time_limit):
        printer.add(job.puzzle, result)
        return Status.OK
    try:
        grace = _DRAWING_GRACE - min(result.seconds, question.time_limit)
        within_limits(partial(printer.add, job.puzzle, result), question.time_limit, None, grace=grace)
    except Stopped as stop:
        complain(f"{label(result)}: the drawing was cut short: {stop}")
        return Status.UNDECIDED
    return Status.OK


def _printer_for(options: Namespace, many: bool) -> Printer:
    if options.json:
        return JsonPrinter()
    if options.to:
        return (
            TournamentPrinter()
            if options.to == "tournament"
            else PuzzlePrinter(options.to, limits_of(options))
        )
    lists = options.draw or not (options.output and many)  # with a results file, the summary is enough
    draws = options.draw or options.ambiguity or options.groups or options.command == "solve" or not many
    return TextPrinter(
        lists=lists, draws=draws, sums_up=many, replays=options.replay, stored_in=options.output
    )
