"""`prove` and `verify`."""

import json
from argparse import Namespace

from gridproof.api.questions import prove, verify
from gridproof.cli.inputs import entries_of, limits_of, only_puzzle, solver_options
from gridproof.cli.printers import JsonPrinter, TextPrinter
from gridproof.cli.status import Status
from gridproof.core.result import CertificateError, Undecided, Verdict
from gridproof.drawing.text import printable


def run(options: Namespace) -> Status:
    return _prove(options) if options.command == "prove" else _verify(options)


def _prove(options: Namespace) -> Status:
    puzzle = only_puzzle(entries_of(options), "prove")
    result = prove(puzzle, options.output, **solver_options(options)).replace(
        source=options.sources[0], index=1
    )
    printer = JsonPrinter() if options.json else TextPrinter(draws=True, sums_up=False)
    printer.add(puzzle, result)
    if result.verdict is Verdict.UNDECIDED:
        return Status.UNDECIDED
    if not options.json:
        print(f"The certificate is in {printable(options.output)}.")
    return Status.OK


def _verify(options: Namespace) -> Status:
    record = {"source": options.folder, "verified": False, "statement": None, "failed": None, "reason": None}
    try:
        record |= {"verified": True, "statement": verify(options.folder, **limits_of(options))}
        text = f"verified: {record['statement']}"
    except CertificateError as error:
        record |= {"failed": error.part, "reason": error.reason}
        text = f"NOT verified: {error}"
    except Undecided as error:
        record |= {"reason": str(error)}
        text = f"undecided: {error}"
    print(json.dumps(record) if options.json else printable(f"{options.folder}: {text}"))
    return Status.OK if record["verified"] else Status.NEGATIVE if record["failed"] else Status.UNDECIDED
