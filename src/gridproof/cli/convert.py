"""`convert`: puzzles in another format."""

import sys
from argparse import Namespace

from gridproof.api import save
from gridproof.cli.inputs import entries_of, only_puzzle, require_not_input
from gridproof.cli.status import Status, UsageError, complain
from gridproof.formats.sources import Listener
from gridproof.formats.table import WRITABLE, by_extension


def run(options: Namespace) -> Status:
    if not options.to and not by_extension(options.outfile, WRITABLE):
        names = "|".join(format.name for format in WRITABLE)
        raise UsageError(
            f"{options.outfile}: its extension names no format that can be written; give --to {names}"
        )
    require_not_input(options.outfile, options.sources)
    listener = Listener()
    listener.leave_out(options.outfile)
    puzzles = (only_puzzle(iter([entry]), "convert") for entry in entries_of(options, listener))
    destination = sys.stdout.buffer if options.outfile == "-" else options.outfile
    for warning in save(
        puzzles, destination, format=options.to, steps=options.steps, time_limit=options.time_limit
    ):
        complain(f"warning: {warning}")
    return Status.OK
