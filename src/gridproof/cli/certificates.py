"""`prove` and `verify`."""

import json
from argparse import Namespace
from collections import Counter
from contextlib import closing
from itertools import chain

from gridproof.batch.certificates import Auditor, Prover, Verification
from gridproof.batch.jobs import jobs_for
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import entries_of, gauge_for, limits_of, name_the_skipped, solver_options
from gridproof.cli.printers import JsonPrinter, TextPrinter
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.core.budget import usable_cores
from gridproof.core.question import Question
from gridproof.core.result import Verdict
from gridproof.core.status import Status, status_of
from gridproof.display.words import label
from gridproof.drawing.text import printable
from gridproof.formats.sources import read_source
from gridproof.models.wording import plural


def run(options: Namespace) -> Status:
    return _prove(options) if options.command == "prove" else _verify(options)


def _prove(options: Namespace) -> Status:
    question = Question("prove", counts=options.count, compact=options.compact, **solver_options(options))
    gauge = gauge_for(options, options.output)
    jobs = jobs_for(gauge.counting(entries_of(options, gauge)), question)
    prover = Prover(jobs, options.sources, options.output, resume=options.resume, many=False)
    many, status, proved = prover.is_collection, Status.OK, 0
    printer = JsonPrinter() if options.json else TextPrinter(draws=not many, sums_up=many, lists=not many)
    with closing(ProgressLine(gauge, many=many)) as progress:
        printer.make_room = progress.close
        for job, result in prover.results(question, options.scheduler, progress.add):
            if result.verdict is Verdict.INVALID and not many:
                raise UsageError(f"{result.source}: {result.reason}")
            printer.add(job.puzzle, result)
            status, proved = max(status, status_of(result)), proved + (not status_of(result))
    printer.close(gauge)
    if strays := prover.strays():
        stored = f"{options.output} also has {plural(len(strays), 'folder')}"
        complain(f"warning: {stored} of puzzles that are not in these sources, such as {strays[0]}")
    if proved and not options.json:
        what = (
            f"{plural(proved, 'certificate')} {'is' if proved == 1 else 'are'}"
            if many
            else "The certificate is"
        )
        print(f"{what} in {printable(options.output)}.")
    return status


def _verify(options: Namespace) -> Status:
    question = Question("verify", jobs=options.jobs or usable_cores(), **limits_of(options))
    auditor, against, tally = Auditor(options.folders), options.against or [], Counter[Status]()
    gauge = InputGauge(strict=options.strict)
    puzzles = gauge.counting(
        chain.from_iterable(read_source(source, options.format, gauge) for source in against)
    )
    with closing(ProgressLine(InputGauge(), many=True)) as progress:
        for verification in auditor.certificates(question, options.scheduler, progress.add):
            progress.close()
            tally[_shown(verification, options)] += 1
    lacking = Counter(_shown(verification, options) for verification in auditor.uncertified(puzzles, against))
    emptied = [
        _shown(verification, options) for verification in auditor.emptied(gauge.files_skipped, against)
    ]
    name_the_skipped(gauge)
    if not options.json and (tally.total() > 1 or against):
        print(f"\n{tally[Status.OK]:,} of {plural(tally.total(), 'certificate')} verified.")
        if against:
            total = int(gauge.estimate or 0)
            print(f"{total - lacking.total():,} of {plural(total, 'puzzle')} certified.")
    return max([*tally, *lacking, *emptied])


def _shown(verification: Verification, options: Namespace) -> Status:
    result, statement, failed = verification
    if options.json:
        print(json.dumps(verification.record()))
    elif statement:
        print(printable(f"{result.source}: verified: {statement}"))
    elif result.index:  # a puzzle, and not a certificate
        print(f"{label(result)}: NOT certified: {printable(str(result.reason))}")
    else:
        outcome = f"NOT verified: the {failed} fails" if failed else "undecided"
        print(printable(f"{result.source}: {outcome}: {result.reason}"))
    return status_of(result)
