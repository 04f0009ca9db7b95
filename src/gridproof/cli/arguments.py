"""The commands, with their examples."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from gridproof.cli import options
from gridproof.cli.complaints import UsageError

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

# For each command, its purpose and some examples.
COMMANDS = {
    "solve": (
        "find a solution; for a click puzzle, one proved shortest",
        "gridproof solve puzzles/nonograms/heart.non",
        "gridproof solve 'Mudcraft(10)' --start 'Mudcraft(1, 2)' --all",
        "gridproof solve '#.#/.#./#.#' --format lightsout --replay",
    ),
    "check": (
        "say whether the solution, or the shortest solution, is unique",
        "gridproof check puzzles/nonograms --time-limit 10",
        "gridproof check puzzles/nonograms/two-diagonals.non --cross-check",
        "gridproof check puzzles/nonograms/kite.non --grade --ambiguity",
        "gridproof check puzzles --output results.csv --resume",
    ),
    "count": (
        "count the solutions, or the shortest solutions, exactly",
        "gridproof count puzzles/mudcraft/christmas-tree.mud --groups",
        "gridproof count puzzles/nonograms/rooks.non --max 100 --json",
    ),
    "prove": (
        "write a certificate of a verdict, a minimum or a count",
        "gridproof prove puzzles/mudcraft/christmas-tree.mud --count --output tree",
        "gridproof prove puzzles --output certificates --resume",
    ),
    "verify": (
        "check certificates, trusting none of the searches",
        "gridproof prove puzzles/nonograms/anchor.non --output anchor",
        "gridproof verify anchor",
        "gridproof verify anchor --against puzzles/nonograms/anchor.non",
    ),
    "convert": (
        "write puzzles in another format, or one puzzle as a solver's model",
        "gridproof convert puzzles/nonograms/duck.json duck.xml",
        "gridproof convert puzzles/nonograms/heart.non - --to puzzlink",
        "gridproof convert puzzles/nonograms all.jsonl",
        "gridproof convert puzzles/nonograms/heart.non heart.cnf",
        "gridproof convert puzzles/mudcraft/christmas-tree.mud tree.pbtxt",
    ),
    "explain": (
        "solve step by step, as a person would; or give a player a hint",
        "gridproof explain puzzles/nonograms/heart.non",
        "gridproof explain puzzles/mudcraft/christmas-tree.mud --from 'Mudcraft(1, 2)' --hint",
    ),
    "repair": (
        "make nonograms unique with few changes, or find why they are impossible",
        "gridproof repair puzzles/nonograms/kite.non --output kite.non",
        "gridproof repair puzzles/nonograms/smile.non --givens --output smile.json",
        "gridproof repair puzzles/nonograms --output repaired",
    ),
    "generate": (
        "make puzzles: unique nonograms, or click puzzles with a given minimum",
        "gridproof generate --size 20x15 --grade probe --seed 7 --output new.non",
        "gridproof generate mudcraft --clicks 5 --unique --count 3 --output maps.jsonl",
        "gridproof generate lightsout --clicks 3-15 --count 26 --output levels.csv",
    ),
    "census": (
        "count the positions of a click board that take 0, 1, 2, ... clicks",
        "gridproof census mudcraft",
        "gridproof census lightsout --board square:4x4 --states 3 --pattern lines --json",
    ),
    "render": (
        "draw a puzzle for print, as SVG or PNG; or many as a PDF booklet",
        "gridproof render puzzles/nonograms/duck.json duck.svg",
        "gridproof render puzzles/mudcraft/christmas-tree.mud tree.png --solution",
        "gridproof render puzzles/mudcraft/wreath.mud puzzles/nonograms/cat.non book.pdf --per-page 2",
    ),
    "report": (
        "turn a results file into one HTML page",
        "gridproof check puzzles --output results.jsonl",
        "gridproof report results.jsonl report.html",
    ),
    "serve": (
        "open a local page to draw and play puzzles, with live verdicts",
        "gridproof serve --port 8000",
    ),
}


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Left to find the width itself, argparse would import shutil on every run."""
    width = os.get_terminal_size(1).columns if os.isatty(1) else 0
    return argparse.RawDescriptionHelpFormatter(prog, width=(width or 80) - 2)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could become ambiguous with tomorrow's option.
        super().__init__(**settings, allow_abbrev=False, formatter_class=_formatter)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


class _CommandParser(_Parser):
    """Lets options stand between the sources, which argparse allows only in a parser without commands."""

    _busy = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._busy:
            return super().parse_known_args(args, namespace)
        self._busy = True
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._busy = False


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: Any, **more: Any) -> None:
        from importlib.metadata import version  # too slow to load on every run

        print(f"gridproof {version('gridproof')}")
        sys.exit()


def parsed(arguments: Sequence[str]) -> argparse.Namespace:
    # Only the command that is given is set up, which keeps a cold start short.
    names = [name for name in arguments[:1] if name in COMMANDS] or COMMANDS
    summary = "Fewest clicks, uniqueness and exact counts for nonograms and click puzzles."
    parser = _Parser(prog="gridproof", description=summary, epilog=_OVERVIEW)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    parser.set_defaults(limits_each_task=lambda options: False)
    commands = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=_CommandParser
    )
    for name in names:
        purpose, *examples = COMMANDS[name]
        epilog = "\n  ".join(["examples:", *examples])
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", epilog=epilog
        )
        if name in ("solve", "check", "count"):
            options.add_question_options(command, name)
        else:
            getattr(options, f"add_{name}_options")(command)
        options.add_limit_options(command)
    return parser.parse_args(arguments)
