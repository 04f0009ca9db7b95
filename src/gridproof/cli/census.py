"""`gridproof census`."""

from argparse import ArgumentParser, Namespace

from gridproof.cli.limits import limits_of
from gridproof.cli.messages import show
from gridproof.cli.options import CLICK_RULES, add_click_rules, add_json
from gridproof.cli.progress import ProgressLine
from gridproof.commands.generate import take_census
from gridproof.core.status import Status
from gridproof.output.census import census_lines


def add_options(parser: ArgumentParser, name: str) -> None:
    add_json(parser)
    parser.add_argument("kind", metavar="KIND", help="mudcraft or lightsout")
    add_click_rules(parser)


def run(options: Namespace) -> Status:
    rules = {name: getattr(options, name) for name in CLICK_RULES}
    with ProgressLine(is_batch=False) as progress:
        census = take_census(options.kind, rules, limits_of(options), progress.report)
    show(options, {"kind": options.kind, "command": "census"} | census.record(), census_lines(census))
    return Status.OK
