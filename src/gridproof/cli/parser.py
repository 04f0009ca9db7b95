"""The subcommands with their examples, and the parser of a command line.

The module of a subcommand has `add_options(parser, name)` and `run(options)`. `name` is the subcommand's,
since one module may serve several. `run` returns the exit status.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from gridproof.cli.options import add_limits
from gridproof.core.kernel import HAS_KERNEL, SLOWER_WITHOUT_KERNEL
from gridproof.system.paths import expand_wildcards
from gridproof.system.terminal import terminal_width
from gridproof.utilities.errors import UsageError

_SUMMARY = "Fewest clicks, uniqueness and exact counts for nonograms and click puzzles."
_OVERVIEW = """\
examples:
  gridproof count 'Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)'
  gridproof check puzzles/nonograms
  gridproof solve puzzles/nonograms/heart.non --json

exit status, the largest that applies:
  0  every puzzle solved, unique or counted
  1  some puzzle has no solution or, for check, several
  2  bad usage or unreadable input
  3  some puzzle undecided
  4  an internal fault
"""


class Subcommand(NamedTuple):
    purpose: str
    examples: list[str]
    module: str | None = None  # in cli/, if it is not named like the subcommand


COMMANDS = {
    "solve": Subcommand(
        "find a solution; for a click puzzle, one proved shortest",
        [
            "gridproof solve puzzles/nonograms/heart.non",
            "gridproof solve 'Mudcraft(10)' --start 'Mudcraft(1, 2)' --all",
            "gridproof solve '#.#/.#./#.#' --format lightsout --replay",
        ],
        module="questions",
    ),
    "check": Subcommand(
        "say whether the solution, or the shortest solution, is unique",
        [
            "gridproof check puzzles/nonograms --time-limit 10",
            "gridproof check puzzles/nonograms/two-diagonals.non --cross-check",
            "gridproof check puzzles/nonograms/kite.non --grade --ambiguity",
            "gridproof check puzzles --output results.csv --resume",
        ],
        module="questions",
    ),
    "count": Subcommand(
        "count the solutions, or the shortest solutions, exactly",
        [
            "gridproof count puzzles/mudcraft/christmas-tree.mud --groups",
            "gridproof count puzzles/nonograms/rooks.non --max 100 --json",
        ],
        module="questions",
    ),
    "prove": Subcommand(
        "write a certificate of a verdict, a minimum or a count",
        [
            "gridproof prove puzzles/mudcraft/christmas-tree.mud --count --output tree",
            "gridproof prove puzzles --output certificates --resume",
        ],
    ),
    "verify": Subcommand(
        "check certificates, trusting none of the searches",
        [
            "gridproof prove puzzles/nonograms/anchor.non --output anchor",
            "gridproof verify anchor",
            "gridproof verify anchor --against puzzles/nonograms/anchor.non",
        ],
    ),
    "convert": Subcommand(
        "write puzzles in another format, or one puzzle as a solver's model",
        [
            "gridproof convert puzzles/nonograms/duck.json duck.xml",
            "gridproof convert puzzles/nonograms/heart.non - --to puzzlink",
            "gridproof convert puzzles/nonograms all.jsonl",
            "gridproof convert puzzles/nonograms/heart.non heart.cnf",
            "gridproof convert puzzles/mudcraft/christmas-tree.mud tree.pbtxt",
        ],
    ),
    "explain": Subcommand(
        "solve step by step, as a person would; or give a player a hint",
        [
            "gridproof explain puzzles/nonograms/heart.non",
            "gridproof explain puzzles/mudcraft/christmas-tree.mud --from 'Mudcraft(1, 2)' --hint",
        ],
    ),
    "repair": Subcommand(
        "make nonograms unique with few changes, or find why they are impossible",
        [
            "gridproof repair puzzles/nonograms/kite.non --output kite.non",
            "gridproof repair puzzles/nonograms/smile.non --givens --output smile.json",
            "gridproof repair puzzles/nonograms --output repaired",
        ],
    ),
    "generate": Subcommand(
        "make puzzles: unique nonograms, or click puzzles with a given minimum",
        [
            "gridproof generate --size 20x15 --grade probe --seed 7 --output new.non",
            "gridproof generate --size 5x5-15x15 --count 20 --order difficulty --output pack.jsonl",
            "gridproof generate mudcraft --clicks 5 --unique --count 3 --output maps.jsonl",
            "gridproof generate lightsout --clicks 3-15 --count 26 --output levels.csv",
        ],
    ),
    "census": Subcommand(
        "count the positions of a click board that take 0, 1, 2, ... clicks",
        [
            "gridproof census mudcraft",
            "gridproof census lightsout --board square:4x4 --states 3 --pattern lines --json",
            "gridproof census lightsout --board square:11x11 --worst --output worst.json",
        ],
    ),
    "render": Subcommand(
        "draw a puzzle for print, as SVG or PNG; or many as a PDF booklet",
        [
            "gridproof render puzzles/nonograms/duck.json duck.svg",
            "gridproof render puzzles/mudcraft/christmas-tree.mud tree.png --solution",
            "gridproof render puzzles/mudcraft/wreath.mud puzzles/nonograms/cat.non book.pdf --per-page 2",
        ],
    ),
    "report": Subcommand(
        "turn a results file into one HTML page",
        ["gridproof check puzzles --output results.jsonl", "gridproof report results.jsonl report.html"],
    ),
    "serve": Subcommand(
        "open a local page to draw and play puzzles, with live verdicts",
        ["gridproof serve --port 8000"],
    ),
}


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    """Parse a command line. In the options that this returns, `run` is the subcommand's function."""
    parser = _Parser(prog="gridproof", description=_SUMMARY, epilog=_OVERVIEW)
    parser.add_argument(
        "--version",
        action=_ShowVersion,
        nargs=0,
        help="show the version, and whether the C++ kernel is there",
    )
    # What the shared code reads, for the subcommands that have no such option.
    parser.set_defaults(keeps_limits_itself=False, json=False, sources=[], start=None)
    subparsers = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=_SubcommandParser
    )
    if arguments and arguments[0] in COMMANDS:  # only this one is set up, which keeps a cold start short
        _set_up(subparsers.add_parser(arguments[0]), arguments[0])
    else:
        for name, subcommand in COMMANDS.items():
            subparsers.add_parser(name, help=subcommand.purpose)
    options = parser.parse_args(arguments)
    for name in vars(options).keys() & {"sources", "folders"}:
        setattr(options, name, [path for given in getattr(options, name) for path in _expanded(given)])
    return options


def _expanded(source: str) -> list[str]:
    """Expand wildcards, where the shell has not. A typed board such as **./.** is no pattern."""
    rows = source.split("/")
    is_a_rectangle = len(rows) > 1 and all(len(row) == len(rows[0]) > 1 for row in rows)
    if is_a_rectangle and re.fullmatch(r"[-#*xX._~0-9/]+", source):
        return [source]
    return expand_wildcards(source)


def _set_up(parser: argparse.ArgumentParser, name: str) -> None:
    """Give a subcommand's parser its help and its options."""
    purpose, examples, module_name = COMMANDS[name]
    parser.description = f"{purpose[0].upper()}{purpose[1:]}."
    parser.epilog = "\n  ".join(["examples:", *examples])
    module = import_module(f"{__package__}.{module_name or name}")
    parser.set_defaults(run=module.run)
    module.add_options(parser, name)
    add_limits(parser, "request" if name == "serve" else "puzzle")


class _Parser(argparse.ArgumentParser):
    """A parser that takes no abbreviations, and raises UsageError where argparse would exit."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could become ambiguous with tomorrow's option.
        super().__init__(**settings, allow_abbrev=False, formatter_class=_formatter)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Return a help formatter that keeps the line breaks of the examples, and fits the terminal."""
    # Left to find the width itself, argparse would import shutil on every run. It too leaves 2 columns free.
    return argparse.RawDescriptionHelpFormatter(prog, width=terminal_width(sys.stdout) - 2)


class _SubcommandParser(_Parser):
    """Lets options stand between the sources, which argparse allows only in a parser without subcommands."""

    _is_parsing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._is_parsing:  # `parse_known_intermixed_args` calls this method in turn
            return super().parse_known_args(args, namespace)
        self._is_parsing = True
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._is_parsing = False


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: object, **also_ignored: object) -> None:
        from importlib.metadata import version  # too slow to load on every run

        print(f"gridproof {version('gridproof')}")
        print(f"kernel: {'yes' if HAS_KERNEL else 'no'}")
        if SLOWER_WITHOUT_KERNEL:
            print(SLOWER_WITHOUT_KERNEL, file=sys.stderr)
        sys.exit()
