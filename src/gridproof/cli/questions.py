"""`solve`, `check` and `count`: read the sources, answer each puzzle, report."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain

from gridproof.api.questions import check
from gridproof.batch.jobs import Intake, Job, jobs_for
from gridproof.batch.ordering import Sorter
from gridproof.batch.runner import arrivals
from gridproof.cli.inputs import answer_from, entries_of, only_puzzle, solver_options
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.cli.reports import JsonReport, Report, TextReport, TournamentReport
from gridproof.cli.status import Status, UsageError, complain, status_of
from gridproof.formats.sources import Entry, is_missing, read_source, size_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import plural
from gridproof.solvers.question import Question
from gridproof.solvers.watchdog import within_limits

_READ_AHEAD = 200  # on a terminal, so that the time left is known from the start
_ONLY_FOR = {
    "grade": ["nonogram"],
    "ambiguity": ["nonogram"],
    "start": ["mudcraft"],
    "replay": ["mudcraft", "lightsout"],
}


def run(options: Namespace) -> Status:
    if (options.resume or options.overwrite) and not options.output:
        raise UsageError("--resume and --overwrite need --output FILE")
    if options.prune and not options.resume:
        raise UsageError("--prune needs --resume")
    most = 1 if options.command == "solve" and not (options.all or options.max) else options.max
    question = Question(
        options.command, most, grade=options.grade, ambiguity=options.ambiguity, **solver_options(options)
    )
    if options.to and options.json:
        raise UsageError("give --json or --to, and not both")
    if options.answer is not None:
        return within_limits(partial(_judge, options), options.time_limit, options.memory_limit)
    gauge, on_terminal = InputGauge(), sys.stderr.isatty()
    if options.output:
        _require_no_slip(options)
        gauge.leave_out(options.output)
    if on_terminal:
        gauge.total_bytes = size_of(options.sources)
    entries = gauge.counting(entries_of(options, gauge))
    jobs = jobs_for(_noting_idle_options(entries, options))
    # Text is laid out by whether a second puzzle comes. Records need not wait for that.
    intake = Intake(jobs, gauge.has_input) if options.json else Intake(jobs)
    first = intake.take(_READ_AHEAD if gauge.total_bytes else 2)
    many, jobs = len(first) > 1 or not intake.has_ended, chain(first, jobs)
    report = _report_for(options, many)
    progress = ProgressLine(gauge, many=many) if on_terminal else None
    try:
        status = _answer_all(jobs, gauge, question, options, report, progress)
    except KeyboardInterrupt:
        if options.output:
            advice = f"what is finished is in {options.output}; to go on, give the same command with --resume"
            raise KeyboardInterrupt(advice) from None
        raise
    report.close(skipped=gauge.files_skipped)
    return status


def _require_no_slip(options: Namespace) -> None:
    """A mistyped source must not cost the stored results."""
    if (options.overwrite or options.prune) and os.path.exists(options.output):
        for source in options.sources:
            if is_missing(source, options.format):
                cause = next(read_source(source, options.format)).puzzle
                raise UsageError(f"{source}: {cause}; {options.output} is left as it is")


def _noting_idle_options(entries: Iterator[Entry], options: Namespace) -> Iterator[Entry]:
    """Says once that an option does nothing for some of the puzzles."""
    unsaid = {name: kinds for name, kinds in _ONLY_FOR.items() if getattr(options, name)}
    for entry in entries:
        if unsaid and isinstance(entry.puzzle, Puzzle):
            for name in [name for name, kinds in unsaid.items() if entry.puzzle.kind not in kinds]:
                kinds = " and ".join(unsaid.pop(name))
                complain(f"warning: --{name} is for {kinds} puzzles, and does nothing for {entry.source}")
        yield entry


def _judge(options: Namespace) -> Status:
    if options.output or options.scheduler or options.grade or options.ambiguity:
        raise UsageError("--answer goes with none of --output, --scheduler, --grade and --ambiguity")
    puzzle = only_puzzle(entries_of(options), "--answer")
    result = check(puzzle, answer=answer_from(options.answer, puzzle), **solver_options(options))
    report = JsonReport() if options.json else TextReport(draws=False, sums_up=False)
    report.add(puzzle, result.replace(source=options.sources[0], index=1))
    return status_of(result)


def _answer_all(
    jobs: Iterator[Job],
    gauge: InputGauge,
    question: Question,
    options: Namespace,
    report: Report,
    progress: ProgressLine | None,
) -> Status:
    status, sorter, results = Status.OK, Sorter(), None
    with ExitStack() as stack:
        if options.output:
            from gridproof.batch.results_file import open_results

            opening = open_results(
                options.output, question, resume=options.resume, overwrite=options.overwrite
            )
            results = stack.enter_context(opening)
            jobs = map(results.resumed, jobs)
        if progress:
            stack.callback(progress.clear)
            report.make_room = progress.clear
        source = arrivals(
            Intake(jobs, gauge.has_input), question, options.scheduler, progress.report if progress else None
        )
        for arrived in stack.enter_context(closing(source)):
            if results:
                results.add(arrived)
            for job, result in sorter.in_order(arrived):
                report.add(job.puzzle, result)
                status = max(status, status_of(result))
            sys.stdout.flush()
            if progress:
                progress.add(arrived)
                progress.refresh()
        if results and options.prune:
            results.prune()
        elif results and (strays := results.strays()):
            report.make_room()
            stored = f"{options.output} also has {plural(strays, 'record')}"
            complain(f"warning: {stored} of puzzles that are not in these sources; --prune drops them")
    return status


def _report_for(options: Namespace, many: bool) -> Report:
    if options.json:
        return JsonReport()
    if options.to:
        return TournamentReport()
    lists = options.draw or not (options.output and many)  # with a results file, the summary is enough
    draws = options.draw or options.ambiguity or options.command == "solve" or not many
    return TextReport(lists=lists, draws=draws, sums_up=many, replays=options.replay)
