"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable
from math import inf
from typing import Any, NoReturn

from gridproof.cli.status import UsageError
from gridproof.formats.table import READABLE, WRITABLE, Format, named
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

# For each command, its purpose and some examples.
_COMMANDS = {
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
        "gridproof check puzzles --output results.csv --resume",
    ),
    "count": (
        "count the solutions, or the shortest solutions, exactly",
        "gridproof count puzzles/mudcraft/christmas-tree.mud",
        "gridproof count puzzles/nonograms/rooks.non --max 100 --json",
    ),
    "prove": (
        "write a certificate of a minimum, or of a nonogram's verdict",
        "gridproof prove puzzles/mudcraft/christmas-tree.mud --output tree",
    ),
    "verify": (
        "check a certificate, trusting none of the searches",
        "gridproof prove puzzles/nonograms/anchor.non --output anchor",
        "gridproof verify anchor",
    ),
    "convert": (
        "write puzzles in another format, or one puzzle as a solver's model",
        "gridproof convert puzzles/nonograms/duck.json duck.xml",
        "gridproof convert puzzles/nonograms/heart.non - --to puzzlink",
        "gridproof convert puzzles/nonograms all.jsonl",
        "gridproof convert puzzles/nonograms/heart.non heart.cnf",
        "gridproof convert puzzles/mudcraft/christmas-tree.mud tree.pbtxt",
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
    for name, (purpose, *examples) in _COMMANDS.items():
        epilog = "\n  ".join(["examples:", *examples])
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", epilog=epilog
        )
        _ADD_OPTIONS.get(name, _add_question_options)(command, name)
    return parser


def _add_question_options(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(module="questions", max=None, all=False, replay=False, to=None, answer=None)
    _add_sources(parser, "+")
    if command == "solve":
        how_many = parser.add_mutually_exclusive_group()
        how_many.add_argument("--max", type=_positive(int), metavar="N", help="list up to N solutions")
        how_many.add_argument("--all", action="store_true", help="list every solution")
        parser.add_argument(
            "--replay", action="store_true", help="draw a click puzzle's board after each click"
        )
        parser.add_argument(
            "--to", choices=["tournament"], help="print the solutions as a tournament's answers"
        )
    if command == "check":
        parser.add_argument("--answer", metavar="FILE", help="judge a player's grid or clicks, by the rules")
    if command == "count":
        parser.add_argument(
            "--max", type=_positive(int), metavar="N", help="count exactly up to N; beyond, say only that"
        )
    parser.add_argument("--draw", action="store_true", help="draw every puzzle, also when there are many")
    _add_solver_options(parser)
    add = parser.add_argument
    add("--output", metavar="FILE", help="write the records to a .jsonl or .csv file, as they arrive")
    add("--scheduler", metavar="ADDRESS", help="run the batch on this Dask cluster")
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="skip what the output file already answers")
    existing.add_argument("--overwrite", action="store_true", help="start the output file afresh")


def _add_prove_options(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(module="certificates")
    _add_sources(parser, 1)
    parser.add_argument("--output", required=True, metavar="DIR", help="a new or empty folder")
    _add_solver_options(parser)


def _add_verify_options(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(module="certificates")
    parser.add_argument("folder", metavar="DIR", help="a folder that prove wrote")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def _add_convert_options(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(module="convert")
    _add_sources(parser, 1)
    add = parser.add_argument
    add("outfile", metavar="OUTFILE", help="the file to write, or - for standard output")
    add("--time-limit", type=_positive(float), metavar="SECONDS", help="for a format that needs a solution")
    _add_format(parser, "--to", WRITABLE, "what to write, if not by the extension")
    add(
        "--steps",
        type=_positive(int),
        metavar="K",
        help="the clicks that a Mudcraft .cnf allows (default: the minimum)",
    )


_ADD_OPTIONS = {"prove": _add_prove_options, "verify": _add_verify_options, "convert": _add_convert_options}


def _add_sources(parser: argparse.ArgumentParser, how_many: int | str) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs=how_many,
        metavar="SOURCE",
        help="a file, a folder, - for standard input, or a typed puzzle",
    )
    _add_format(parser, "--format", READABLE, "what the input is, where its content cannot tell")
    add("--start", metavar="MAP", help="the Mudcraft map to start from (default: all mud)")


def _add_format(
    parser: argparse.ArgumentParser, option: str, formats: tuple[Format, ...], purpose: str
) -> None:
    def known(name: str) -> str:
        try:
            return named(name, formats).name
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    parser.add_argument(
        option, type=known, metavar="NAME", help=f"{purpose}: {', '.join(f.name for f in formats)}"
    )


def _add_solver_options(parser: argparse.ArgumentParser) -> None:
    add, seconds = parser.add_argument, _positive(float)
    add("--json", action="store_true", help="print one JSON record a line, and nothing else")
    add("--time-limit", type=seconds, metavar="SECONDS", help="for each puzzle; then it is undecided")
    add(
        "--memory-limit",
        type=_positive(float),
        metavar="MB",
        help=f"for each puzzle (default: {DEFAULT_MEMORY_LIMIT})",
    )
    add("--jobs", type=_positive(int), metavar="N", help="the cores to use (default: all that are allowed)")
    add("--engine", choices=ENGINES, default="auto", help="auto, the default, takes the fastest")
    add("--cross-check", action="store_true", help="decide with two independent engines, which must agree")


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
