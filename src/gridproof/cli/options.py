"""The options that several subcommands share, and the types of their values."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from math import inf

from gridproof.cli.limits import limits_of
from gridproof.core.question import ENGINES, SOLVERS, Command, Question
from gridproof.formats.catalogue import READABLE, WRITABLE, Format, by_extension, format_named
from gridproof.models.lights_out_rules import MAX_STATES, PATTERNS
from gridproof.system.limits import DEFAULT_MEMORY_LIMIT
from gridproof.utilities.errors import UsageError

CLICK_RULES = ("board", "holes", "states", "pattern")  # the options of `add_click_rules`


def add_limits(parser: ArgumentParser, unit_of_work: str) -> None:
    """Add `--time-limit` and `--memory-limit`. The help says that they apply to each `unit_of_work`."""
    seconds = parser.get_default("time_limit") or "none"
    megabytes = parser.get_default("memory_limit") or DEFAULT_MEMORY_LIMIT
    parser.add_argument(
        "--time-limit",
        type=positive_number,
        metavar="SECONDS",
        help=f"for each {unit_of_work}; then it is undecided (default: {seconds})",
    )
    parser.add_argument(
        "--memory-limit",
        type=positive_number,
        metavar="MB",
        help=f"for each {unit_of_work} (default: {megabytes})",
    )


def add_sources(parser: ArgumentParser, *, several: bool) -> None:
    """Add the SOURCE argument, which may be repeated if `several`, and the options for reading it."""
    add = parser.add_argument
    add(
        "sources",
        nargs="+" if several else 1,
        metavar="SOURCE",
        help="a file, a folder, - for standard input, or a typed puzzle",
    )
    add_reading(parser, "what the input is, where its content cannot tell")
    add("--start", metavar="MAP", help="a click puzzle's start: a Mudcraft map, a matrix, or all")


def add_reading(parser: ArgumentParser, purpose_of_format: str) -> None:
    """Add `--format`, with `purpose_of_format` as its help, and `--layout` and `--strict`."""
    add_format(parser, "--format", READABLE, purpose_of_format)
    purpose = (
        'the parts of a text file in their order, such as "title height width columns rows". The words are '
        "width, height, side, rows, columns, picture, givens, title and skip; rows and columns may end in "
        ":counted or :reversed"
    )
    parser.add_argument("--layout", metavar="WORDS", help=purpose)
    add_flag(parser, "--strict", "a file in a folder that holds no puzzle is invalid")


def add_puzzle_output(parser: ArgumentParser, purpose: str) -> None:
    """Add `--output`, with `purpose` as its help, and `--to`."""
    parser.add_argument("--output", metavar="FILE", help=purpose)
    add_format(parser, "--to", WRITABLE, "what to write, if not by the extension")


def add_json(parser: ArgumentParser, purpose: str = "print JSON, and nothing else") -> None:
    add_flag(parser, "--json", purpose)


def add_jobs(parser: ArgumentParser) -> None:
    """Add `--jobs`. A subcommand that has it runs a batch, which enforces the limits on each puzzle."""
    parser.set_defaults(keeps_limits_itself=True, scheduler=None)
    purpose = "the cores to use (default: all that are allowed)"
    parser.add_argument("--jobs", type=whole_number, metavar="N", help=purpose)


def add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the batch on this Dask cluster")


def add_engines(parser: ArgumentParser) -> None:
    """Add `--engine`, `--solver` and `--cross-check`."""
    add = parser.add_argument
    add("--engine", choices=ENGINES, default="auto", help="auto, the default, takes the fastest")
    add("--solver", metavar="NAME", help=f"python-sat's solver for the engine sat: {', '.join(SOLVERS)}")
    add_flag(parser, "--cross-check", "decide with two independent engines, which must agree")


def question_of(options: Namespace, command: Command) -> Question:
    """Return the question for `command`, with only the limits and the options of `add_engines` set."""
    return Question(
        command,
        limits=limits_of(options),
        engine=options.engine,
        solver=options.solver,
        cross_check=options.cross_check,
    )


def add_click_rules(parser: ArgumentParser) -> None:
    """Add the options that describe a click puzzle's board, and what a click does."""
    add = parser.add_argument
    purpose = "of a click puzzle: hex:N, triangle:N, square:WxH, torus:WxH, or neighbour lists in JSON"
    add("--board", type=_board, help=purpose)
    add("--holes", type=_cells, metavar="CELLS", help="the board's cells that are not there, such as 1,5")
    add(
        "--states",
        type=whole_number,
        metavar="N",
        help=f"of a Lights Out cell: 2, the default, to {MAX_STATES}",
    )
    add(
        "--pattern",
        choices=PATTERNS,
        help=f"the cells that a Lights Out click changes (default: {PATTERNS[0]})",
    )


def add_flag(parser: ArgumentParser, option: str, purpose: str) -> None:
    parser.add_argument(option, action="store_true", help=purpose)


def add_format(parser: ArgumentParser, option: str, formats: tuple[Format, ...], purpose: str) -> None:
    """Add an option whose value is the name of one of these formats."""

    def format_name(text: str) -> str:
        try:
            return format_named(text, formats).name
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    names = ", ".join(format.name for format in formats)
    parser.add_argument(option, type=format_name, metavar="NAME", help=f"{purpose}: {names}")


def require_writable(output: str, format_name: str | None, features: Sequence[str] = ()) -> None:
    """Raise UsageError, before any work is done, unless the output's format can hold these features."""
    format = format_named(format_name, WRITABLE) if format_name else by_extension(output, WRITABLE)
    if format is None:
        names = "|".join(writable.name for writable in WRITABLE)
        raise UsageError(f"{output}: its extension names no format that can be written; give --to {names}")
    if lacking := [feature for feature in features if feature not in format.holds]:
        raise UsageError(f"{output}: the format {format.name} cannot hold {' or '.join(lacking)}")


def whole_number(text: str) -> int:
    """Read the value of an option that takes a whole number above 0."""
    try:
        if int(text) > 0:
            return int(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a whole number above 0, not {text!r}")


def positive_number(text: str) -> float:
    """Read the value of an option that takes any number above 0."""
    try:
        if 0 < float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number above 0, not {text!r}")


def _board(text: str) -> object:
    """Read `--board`: a name stays as it is, and neighbour lists are JSON."""
    if not text.lstrip().startswith("["):
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ArgumentTypeError("neighbour lists are written in JSON, as in [[2], [1, 3], [2]]") from None


def _cells(text: str) -> list[int]:
    """Read cell numbers that are separated by commas or spaces."""
    return [whole_number(word) for word in text.replace(",", " ").split()]
