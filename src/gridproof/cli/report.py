"""`gridproof report`."""

from argparse import ArgumentParser, Namespace

from gridproof.cli.limits import limits_of
from gridproof.cli.messages import show, warn
from gridproof.cli.options import add_json
from gridproof.commands.report import write_report
from gridproof.core.status import Status


def add_options(parser: ArgumentParser, name: str) -> None:
    add_json(parser)
    parser.add_argument("results", metavar="RESULTS", help="a .jsonl or .csv file of records")
    parser.add_argument("outfile", metavar="OUTFILE", help="the HTML page to write")


def run(options: Namespace) -> Status:
    tally = write_report(options.results, options.outfile, limits_of(options), warn)
    show(options, {"source": options.results, "command": "report", "output": options.outfile, "tally": tally})
    return Status.OK
