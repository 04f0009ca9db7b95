"""`gridproof render`: one puzzle as a picture, or many as a booklet."""

from argparse import ArgumentParser, Namespace
from functools import partial

from gridproof.cli import options as shared
from gridproof.cli.inputs import CommandLineInputs, the_puzzle
from gridproof.cli.limits import limits_of, within_own_limits
from gridproof.cli.messages import complain, record_head, show, warn
from gridproof.cli.printers import Printer
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.render import is_drawn, print_format, render_booklet, render_picture
from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.output.settings import CLUE_SIDES, ORDERS, PAPERS, PrintSettings
from gridproof.utilities.errors import UsageError
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural


def add_options(parser: ArgumentParser, name: str) -> None:
    add = parser.add_argument
    shared.add_sources(parser, several=True)
    shared.add_jobs(parser)
    shared.add_json(parser)
    add("outfile", metavar="OUTFILE", help="an .svg or .png file; or a .pdf, which takes many puzzles")
    add("--to", choices=["svg", "png", "pdf"], help="what to write, if not by the extension")
    purpose = f"where they stand (default: {CLUE_SIDES[0]})"
    add("--clues", choices=CLUE_SIDES, default=CLUE_SIDES[0], help=purpose)
    add("--title", metavar="TEXT", help="of a PDF, which then has a cover and a page of rules")
    add("--paper", choices=PAPERS, type=str.lower, help="of a PDF (default: a4)")
    add("--per-page", type=shared.whole_number, metavar="N", help="puzzles on a page of a PDF (default: 1)")
    add("--order", choices=ORDERS, help="of the puzzles in a PDF (default: given)")
    purpose = "a TrueType font for titles in a PDF that the usual fonts cannot print"
    add("--font", metavar="FILE", help=purpose)
    parser.set_defaults(show="puzzle")
    add_show = partial(parser.add_mutually_exclusive_group().add_argument, dest="show", action="store_const")
    add_show("--solution", const="solution", help="draw a solution; of a click puzzle, click by click")
    add_show("--ambiguity", const="ambiguity", help="mark the cells on which the solutions differ")


def run(options: Namespace) -> Status:
    inputs = CommandLineInputs(options, options.outfile)
    format_name = print_format(options.outfile, options.to, inputs.reader)
    settings = PrintSettings(
        options.show,
        options.clues,
        options.paper,
        options.per_page,
        options.order,
        options.font,
        options.title,
    )
    if format_name == "pdf":
        return _booklet(inputs, settings, options)
    return within_own_limits(partial(_picture, inputs, format_name, settings, options), options)


def _picture(
    inputs: CommandLineInputs, format_name: str, settings: PrintSettings, options: Namespace
) -> Status:
    """Draw the one puzzle as SVG or PNG, report on it, and return the exit status."""
    source = options.sources[0]
    if inputs.has_several():
        raise UsageError(f"{source}: there is more than one puzzle, and only a .pdf takes many")
    puzzle = the_puzzle(inputs, options)
    warnings: list[str] = []
    result = render_picture(
        puzzle, options.outfile, format_name, settings, limits_of(options), warnings.append
    )
    for warning in warnings:
        complain(f"{source}: warning: {warning}")
    status = Status.OK
    if result and not is_drawn(result):
        complain(f"{source}: nothing was drawn; {result.verdict}: {result.reason}")
        status = status_of(result)
    head = record_head(options, puzzle) | {"warnings": [*puzzle.warnings(), *warnings]}
    show(options, head | _record_tail(options, result, is_drawn(result)))
    return status


def _booklet(inputs: CommandLineInputs, settings: PrintSettings, options: Namespace) -> Status:
    """Write the puzzles as a PDF, report on each, and return the exit status."""
    warnings: list[str] = []
    with ProgressLine(inputs) as progress:
        outcomes = render_booklet(
            inputs, options.outfile, settings, runner_of(options, progress), warnings.append
        )
    for warning in warnings:
        warn(warning)
    printer = Printer(progress)
    for number, result in outcomes:
        head: dict[str, object] = {
            "source": result.source,
            "index": result.index,
            "name": result.name,
            "author": result.author,
            "kind": result.kind,
            "warnings": result.warnings,
            "command": "render",
            "number": number,
        }
        show(options, head | _record_tail(options, result, number is not None))
        printer.add(puzzle=None, result=result)
    printer.finish(inputs.reader.files_skipped)
    if not options.json:
        printed = sum(number is not None for number, _ in outcomes)
        print(f"{plural(printed, 'puzzle')} written to {printable(options.outfile)}.")
    return max(status_of(result.replace(command="render")) for _, result in outcomes)


def _record_tail(options: Namespace, result: Result | None, was_drawn: bool) -> dict[str, object]:
    """Return the last keys of a JSON record, which a picture and a booklet have in common."""
    return {
        "output": options.outfile if was_drawn else None,
        "show": options.show,
        "verdict": result.verdict if result else None,
        "reason": result.reason if result else None,
    }
