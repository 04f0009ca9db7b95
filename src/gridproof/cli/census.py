"""`gridproof census`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from gridproof.cli import options as shared
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import announce_output, show
from gridproof.cli.progress import ProgressLine
from gridproof.commands.convert import write_puzzles
from gridproof.commands.generate import take_census
from gridproof.core.status import Status
from gridproof.models.puzzle import Puzzle
from gridproof.output.census import census_lines
from gridproof.utilities.errors import UsageError


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_json(parser)
    parser.add_argument("kind", metavar="KIND", help="mudcraft or lightsout")
    shared.add_click_rules(parser)
    purpose = "find only the most clicks that any position needs; for two-state Lights Out, on large boards"
    shared.add_flag(parser, "--worst", purpose)
    shared.add_puzzle_output(parser, "write all the hardest positions; with --worst, one")


def run(options: Namespace) -> Status:
    if options.output:
        shared.require_writable(options.output, options.to)
    elif options.to:
        raise UsageError("--to needs --output FILE")
    rules = {name: getattr(options, name) for name in shared.CLICK_RULES}
    warnings: list[str] = []

    def write(puzzles: Iterator[Puzzle]) -> None:
        warnings.extend(write_puzzles(puzzles, options.output, options.to))

    with ProgressLine(is_batch=False) as progress:
        writer = write if options.output else None
        census = take_census(options.kind, rules, options.worst, writer, limits_of(options), progress.report)
    show(options, {"kind": options.kind, "command": "census"} | census.record(), census_lines(census))
    if options.output:
        announce_output(options, warnings)
    return Status.UNDECIDED if census.most_clicks is None else Status.OK
