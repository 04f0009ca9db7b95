"""`convert`: puzzles in another format."""

import sys
from argparse import Namespace

from gridproof.api.files import save
from gridproof.cli.complaints import complain
from gridproof.cli.inputs import (
    entries_of,
    limits_of,
    listener_for,
    name_the_skipped,
    only_puzzle,
    require_writable,
)
from gridproof.core.status import Status


def run(options: Namespace) -> Status:
    require_writable(options.outfile, options.to)
    listener = listener_for(options)
    puzzles = (only_puzzle(iter([entry]), "convert") for entry in entries_of(options, listener))
    destination = sys.stdout.buffer if options.outfile == "-" else options.outfile
    for warning in save(puzzles, destination, format=options.to, steps=options.steps, **limits_of(options)):
        complain(f"warning: {warning}")
    name_the_skipped(listener)
    return Status.OK
