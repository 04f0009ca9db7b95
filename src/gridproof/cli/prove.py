"""`gridproof prove`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from gridproof.cli import options as shared
from gridproof.cli.inputs import CommandLineInputs
from gridproof.cli.messages import warn
from gridproof.cli.options import add_flag
from gridproof.cli.printers import JsonPrinter, Printer, TextPrinter
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.prove import Output, is_collection, prove_all, reserve
from gridproof.core.result import Verdict
from gridproof.core.status import Status, status_of
from gridproof.output.summary import Summary
from gridproof.proofs.proving import ProofRequest
from gridproof.utilities.errors import UsageError
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_sources(parser, several=True)
    purpose = "a new or empty folder; many puzzles get one each in it"
    parser.add_argument("--output", required=True, metavar="DIR", help=purpose)
    add_flag(parser, "--count", "claim the exact number of solutions, or of shortest ones")
    add_flag(parser, "--compact", "write the smallest evidence, as is done for many puzzles")
    add_flag(parser, "--full", "write a formula, and its refutation in DRAT and LRAT, for other checkers")
    add_flag(parser, "--resume", "keep the certificates in DIR that still hold")
    shared.add_scheduler(parser)
    shared.add_json(parser, "print one JSON record a line, and nothing else")
    shared.add_jobs(parser)
    shared.add_engines(parser)


def run(options: Namespace) -> Status:
    request = ProofRequest(shared.question_of(options, "check"), options.count, options.compact, options.full)
    inputs = CommandLineInputs(options, options.output)
    with reserve(options.output, resume=options.resume) as output:
        return _prove(inputs, output, request, options)


def _prove(inputs: CommandLineInputs, output: Output, request: ProofRequest, options: Namespace) -> Status:
    """Write the certificates into the reserved folder, print the results, and return the exit status."""
    is_batch = is_collection(inputs, output)
    status = Status.OK
    proved = 0
    warnings: list[str] = []
    with ProgressLine(inputs, is_batch=is_batch) as progress:
        printer = _printer_for(options, progress, is_batch)
        runner = runner_of(options, progress)
        answers = prove_all(inputs, output, request, runner, as_collection=is_batch, warn=warnings.append)
        with closing(answers):
            for puzzle, result in answers:
                if result.verdict is Verdict.INVALID and not is_batch:
                    raise UsageError(f"{result.source}: {result.reason}")
                printer.add(puzzle, result)
                status = max(status, status_of(result))
                if status_of(result) is Status.OK:
                    proved += 1
    printer.finish(inputs.reader.files_skipped)
    for warning in warnings:
        warn(warning)
    if proved and not options.json:
        subject = plural(proved, "certificate") if is_batch else "The certificate"
        print(f"{subject} {'is' if proved == 1 else 'are'} in {printable(options.output)}.")
    return status


def _printer_for(options: Namespace, progress: ProgressLine, is_batch: bool) -> Printer:
    """Choose JSON records, a summary for a batch, or a drawing for one puzzle."""
    if options.json:
        return JsonPrinter(progress)
    if is_batch:
        return TextPrinter(progress, lists=False, summary=Summary())
    return TextPrinter(progress, draws=True)
