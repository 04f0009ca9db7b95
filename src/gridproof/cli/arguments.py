"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable
from math import inf
from typing import Any, NoReturn

from gridproof.cli.status import UsageError
from gridproof.formats.table import FORMATS
from gridproof.solvers.budget import DEFAULT_MEMORY_LIMIT
from gridproof.solvers.question import ENGINES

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

_QUESTIONS = {
    "solve": (
        "find a solution; for a click puzzle, one proved shortest",
        "gridproof solve puzzles/nonograms/heart.non",
        "gridproof solve 'Mudcraft(10)' --start 'Mudcraft(1, 2)' --all",
    ),
    "check": (
        "say whether the solution, or the shortest solution, is unique",
        "gridproof check puzzles/nonograms --time-limit 10",
        "gridproof check puzzles/nonograms/two-diagonals.non --cross-check",
    ),
    "count": (
        "count the solutions, or the shortest solutions, exactly",
        "gridproof count puzzles/mudcraft/christmas-tree.mud",
        "gridproof count puzzles/nonograms/rooks.non --max 100 --json",
    ),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could become ambiguous with tomorrow's option.
        super().__init__(**settings, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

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


def build_parser() -> argparse.ArgumentParser:
    summary = "Fewest clicks, uniqueness and exact counts for nonograms and click puzzles."
    parser = _Parser(prog="gridproof", description=summary, epilog=_OVERVIEW)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=_CommandParser
    )
    for name, (purpose, *examples) in _QUESTIONS.items():
        epilog = "\n  ".join(["examples:", *examples])
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose.capitalize()}.", epilog=epilog
        )
        _add_question_options(command, name)
    return parser


def _add_question_options(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a file, a folder, - for standard input, or a typed puzzle",
    )
    parser.set_defaults(max=None, all=False)
    if command == "solve":
        how_many = parser.add_mutually_exclusive_group()
        how_many.add_argument("--max", type=_positive(int), metavar="N", help="list up to N solutions")
        how_many.add_argument("--all", action="store_true", help="list every solution")
    if command == "count":
        add("--max", type=_positive(int), metavar="N", help="count exactly up to N; beyond, say only that")
    add("--json", action="store_true", help="print one JSON record a line, and nothing else")
    add("--draw", action="store_true", help="draw every puzzle, also when there are many")
    add(
        "--time-limit", type=_positive(float), metavar="SECONDS", help="for each puzzle; then it is undecided"
    )
    add(
        "--memory-limit",
        type=_positive(float),
        metavar="MB",
        help=f"for each puzzle (default: {DEFAULT_MEMORY_LIMIT})",
    )
    add("--jobs", type=_positive(int), metavar="N", help="the cores to use (default: all that are allowed)")
    add("--engine", choices=ENGINES, default="auto", help="auto, the default, takes the fastest")
    add("--cross-check", action="store_true", help="decide with two independent engines, which must agree")
    add("--start", metavar="MAP", help="the Mudcraft map to start from (default: all mud)")
    names = [format.name for format in FORMATS]
    add("--format", choices=names, metavar="NAME", help=f"what the input is: {', '.join(names)}")


def _positive(number_type: Callable[[str], float]) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if 0 < (number := number_type(text)) < inf:
                return number
        except ValueError:
            pass
        kind = "a whole number" if number_type is int else "a number"
        raise argparse.ArgumentTypeError(f"must be {kind} above 0, not {text!r}")

    return convert
