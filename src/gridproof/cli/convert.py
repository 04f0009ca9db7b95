"""`gridproof convert`."""

import sys
from argparse import ArgumentParser, Namespace

from gridproof.cli import options as shared
from gridproof.cli.inputs import CommandLineInputs, puzzle_of
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import name_skipped_files, warn
from gridproof.commands.convert import write_puzzles
from gridproof.core.status import Status
from gridproof.formats.catalogue import WRITABLE


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_sources(parser, several=False)  # one source, which may still hold many puzzles
    parser.add_argument("outfile", metavar="OUTFILE", help="the file to write, or - for standard output")
    shared.add_format(parser, "--to", WRITABLE, "what to write, if not by the extension")
    purpose = "the clicks that a click puzzle's .cnf allows (default: the minimum)"
    parser.add_argument("--steps", type=shared.whole_number, metavar="K", help=purpose)


def run(options: Namespace) -> Status:
    inputs = CommandLineInputs(options, options.outfile)
    shared.require_writable(options.outfile, options.to)
    destination = sys.stdout.buffer if options.outfile == "-" else options.outfile
    puzzles = map(puzzle_of, inputs.entries)
    warnings = write_puzzles(puzzles, destination, options.to, steps=options.steps, limits=limits_of(options))
    for warning in warnings:
        warn(warning)
    name_skipped_files(inputs.reader.files_skipped)
    return Status.OK
