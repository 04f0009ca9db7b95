"""`prove` and `verify`."""

import json
import os
from argparse import Namespace
from collections import Counter
from contextlib import closing

from gridproof.batch.certificates import EXPECTATION, Auditor, Prover, Verification, reserved, warnings_of
from gridproof.batch.jobs import jobs_for
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import (
    entries_in,
    entries_of,
    gauge_for,
    limits_of,
    name_the_skipped,
    solver_options,
)
from gridproof.cli.printers import JsonPrinter, TextPrinter
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.core.budget import usable_cores
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.display.words import label
from gridproof.drawing.text import printable
from gridproof.models.wording import plural
from gridproof.verifier.folder import PUZZLE_FILE


def run(options: Namespace) -> Status:
    if options.command == "verify":
        return _verify(options)
    with reserved(options.output, resume=options.resume):
        return _prove(options)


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
        example = os.path.join(options.output, strays[0])
        complain(f"warning: {stored} of puzzles that are not in these sources, such as {example}")
    if proved and not options.json:
        what = (
            f"{plural(proved, 'certificate')} {'is' if proved == 1 else 'are'}"
            if many
            else "The certificate is"
        )
        print(f"{what} in {printable(options.output)}.")
    return status


def _verify(options: Namespace) -> Status:
    against = options.against or []
    if options.expect and not against:
        raise UsageError("--expect needs --against SOURCE, whose puzzles say what is expected")
    cores = options.jobs or usable_cores()
    question = Question("verify", jobs=cores, expect=options.expect, **limits_of(options))
    gauge = InputGauge(strict=options.strict, limits=limits_of(options))
    auditor = Auditor(options.folders, gauge.counting(entries_in(against, options, gauge)), against, question)
    printer, tally = _VerificationPrinter(options), Counter[Status]()
    with closing(ProgressLine(InputGauge(), many=True)) as progress:
        for verification in auditor.certificates(options.scheduler, progress.add):
            progress.close()
            tally[printer.show(verification)] += 1
    lacking = list(map(printer.show, auditor.uncertified()))
    short = list(map(printer.show, auditor.falling_short()))
    emptied = list(map(printer.show, auditor.emptied(gauge.files_skipped)))
    name_the_skipped(gauge)
    if not options.json and (tally.total() > 1 or against):
        print(f"\n{tally[Status.OK]:,} of {plural(tally.total(), 'certificate')} verified.")
        if against:
            total = int(gauge.estimate or 0)
            print(f"{total - len(lacking):,} of {plural(total, 'puzzle')} certified.")
        if short:
            print(f"The certificates do not show what is expected of {plural(len(short), 'puzzle')}.")
    return max([*tally, *lacking, *short, *emptied])


class _VerificationPrinter:
    """Prints each claim beside the puzzle that it is about. A folder's name says nothing of that."""

    def __init__(self, options: Namespace) -> None:
        self._as_json, self._has_sources = options.json, bool(options.against)
        self._claims_shown: set[tuple[str | None, str]] = set()  # a puzzle may have several certificates

    def show(self, verification: Verification) -> Status:
        result, statement, failed, matches = verification
        if self._as_json:
            print(json.dumps(verification.record()))
            return status_of(result)
        if statement and matches:
            if (result.puzzle_id, statement) in self._claims_shown:
                verification = verification._replace(matches=())
            self._claims_shown.add((result.puzzle_id, statement))
            for match in verification.matches:
                print(f"{label(match)}: verified: {printable(statement)}")
        elif statement:
            stored = result.replace(source=os.path.join(str(result.source), PUZZLE_FILE))
            remark = " (this puzzle is not in the sources)" if self._has_sources else ""
            print(f"{label(stored)}: verified: {printable(statement)}{remark}")
        else:
            print(f"{label(result)}: {_outcome(result, failed)}: {printable(str(result.reason))}")
        for puzzle, warning in warnings_of(verification):
            complain(f"{label(puzzle)}: warning: {warning}")
        return status_of(result)


def _outcome(result: Result, failed: str | None) -> str:
    if failed is None:
        return "undecided"
    if failed == EXPECTATION:
        return "FALLS SHORT"
    is_a_source = result.index is not None
    return "NOT certified" if is_a_source else f"NOT verified: the {failed} fails"
