"""`convert`: puzzles in another format."""

import sys
from argparse import Namespace

from gridproof.api.files import save
from gridproof.cli.inputs import entries_of, only_puzzle, require_not_input, require_writable
from gridproof.cli.status import Status, complain
from gridproof.formats.sources import Listener


def run(options: Namespace) -> Status:
    require_writable(options.outfile, options.to)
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
