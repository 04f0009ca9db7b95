"""`solve`, `check` and `count`: read the sources, answer each puzzle, report."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice

from gridproof.api.questions import check
from gridproof.batch.jobs import Job
from gridproof.batch.ordering import Sorter
from gridproof.batch.runner import arrivals
from gridproof.cli.inputs import answer_from, entries_of, only_puzzle, require_not_input, solver_options
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.cli.reports import JsonReport, Report, TextReport, TournamentReport
from gridproof.cli.status import Status, UsageError, status_of
from gridproof.formats.sources import size_of
from gridproof.solvers.question import Question

_READ_AHEAD = 200  # on a terminal, so that the time left is known from the start


def run(options: Namespace) -> Status:
    if (options.resume or options.overwrite) and not options.output:
        raise UsageError("--resume and --overwrite need --output FILE")
    most = 1 if options.command == "solve" and not (options.all or options.max) else options.max
    question = Question(
        options.command, most, grade=options.grade, ambiguity=options.ambiguity, **solver_options(options)
    )
    if options.to and options.json:
        raise UsageError("give --json or --to, and not both")
    if options.answer is not None:
        return _judge(options)
    gauge, on_terminal = InputGauge(), sys.stderr.isatty()
    if options.output:
        require_not_input(options.output, options.sources)
        gauge.leave_out(options.output)
    if on_terminal:
        gauge.total_bytes = size_of(options.sources)
    entries = gauge.counting(entries_of(options, gauge))
    first = list(islice(entries, _READ_AHEAD if gauge.total_bytes else 2))
    jobs = (Job(number, *entry) for number, entry in enumerate(chain(first, entries)))
    report = _report_for(options, many=len(first) > 1)
    progress = ProgressLine(gauge, many=len(first) > 1) if on_terminal else None
    try:
        status = _answer_all(jobs, question, options, report, progress)
    except KeyboardInterrupt:
        if options.output:
            advice = f"what is finished is in {options.output}; to go on, give the same command with --resume"
            raise KeyboardInterrupt(advice) from None
        raise
    report.close(skipped=gauge.files_skipped)
    return status


def _judge(options: Namespace) -> Status:
    if options.output or options.scheduler or options.grade or options.ambiguity:
        raise UsageError("--answer goes with none of --output, --scheduler, --grade and --ambiguity")
    puzzle = only_puzzle(entries_of(options), "--answer")
    result = check(puzzle, answer=answer_from(options.answer, puzzle), **solver_options(options))
    report = JsonReport() if options.json else TextReport(draws=False, sums_up=False)
    report.add(puzzle, result.replace(source=options.sources[0], index=1))
    return status_of(result)


def _answer_all(
    jobs: Iterator[Job], question: Question, options: Namespace, report: Report, progress: ProgressLine | None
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
        source = arrivals(jobs, question, options.scheduler, progress.report if progress else None)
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
    return status


def _report_for(options: Namespace, many: bool) -> Report:
    if options.json:
        return JsonReport()
    if options.to:
        return TournamentReport()
    lists = options.draw or not (options.output and many)  # with a results file, the summary is enough
    draws = options.draw or options.ambiguity or options.command == "solve" or not many
    return TextReport(lists=lists, draws=draws, sums_up=many, replays=options.replay)
