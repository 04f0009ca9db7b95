"""`convert`: puzzles in another format."""

import sys
from argparse import Namespace

from gridproof.api.files import save
from gridproof.cli.inputs import entries_of, limits_of, only_puzzle, require_writable
from gridproof.cli.status import Status, complain


def run(options: Namespace) -> Status:
    require_writable(options.outfile, options.to)
    puzzles = (only_puzzle(iter([entry]), "convert") for entry in entries_of(options))
    destination = sys.stdout.buffer if options.outfile == "-" else options.outfile
    for warning in save(puzzles, destination, format=options.to, steps=options.steps, **limits_of(options)):
        complain(f"warning: {warning}")
    return Status.OK
