"""The options of each command."""

import argparse
from collections.abc import Callable
from functools import partial
from math import inf

from gridproof.core.budget import DEFAULT_MEMORY_LIMIT
from gridproof.core.kind import BUILT_IN
from gridproof.core.question import ENGINES, GRADES, SOLVERS
from gridproof.drawing.settings import CLUE_SIDES, ORDERS, PAPERS
from gridproof.formats.catalogue import READABLE, WITH_SOLUTIONS, WRITABLE, Format, named
from gridproof.models.lights_out import MOST_STATES, PATTERNS


def add_limit_options(parser: argparse.ArgumentParser) -> None:
    """Every command has them, and is held to them unless it says that it `limits_each_task` by itself."""
    each = "for each request" if parser.get_default("module") == "serve" else "for each puzzle"
    seconds, megabytes = parser.get_default("time_limit"), parser.get_default("memory_limit")
    add = partial(parser.add_argument, type=_positive(float))
    add(
        "--time-limit", metavar="SECONDS", help=f"{each}; then it is undecided (default: {seconds or 'none'})"
    )
    add("--memory-limit", metavar="MB", help=f"{each} (default: {megabytes or DEFAULT_MEMORY_LIMIT})")


def add_question_options(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(
        module="questions",
        limits_each_task=lambda options: options.answer is None,
        max=None,
        all=False,
        replay=False,
        to=None,
        answer=None,
        grade=False,
        ambiguity=False,
        groups=False,
        require=None,
        duplicates=False,
    )
    _add_sources(parser, "+")
    if command == "solve":
        how_many = parser.add_mutually_exclusive_group()
        how_many.add_argument("--max", type=_positive(int), metavar="N", help="list up to N solutions")
        how_many.add_argument("--all", action="store_true", help="list every solution")
        parser.add_argument(
            "--replay", action="store_true", help="draw a click puzzle's board after each click"
        )
        _add_format(parser, "--to", WITH_SOLUTIONS, "print each puzzle with its solution, in this format")
    if command == "check":
        parser.add_argument("--answer", metavar="FILE", help="judge a player's grid or clicks, by the rules")
        parser.add_argument(
            "--grade", action="store_true", help="rate a unique nonogram: line, probe or search"
        )
        parser.add_argument(
            "--ambiguity", action="store_true", help="find the cells on which solutions differ"
        )
        parser.add_argument(
            "--require", choices=GRADES[:2], help="fail a unique nonogram that is harder than this"
        )
        parser.add_argument(
            "--duplicates",
            action="store_true",
            help="find copies, mirror images and rotations of earlier puzzles",
        )
    if command == "count":
        parser.add_argument(
            "--max", type=_positive(int), metavar="N", help="count exactly up to N; beyond, say only that"
        )
        parser.add_argument(
            "--groups", action="store_true", help="list Mudcraft's multisets of clicks, up to --max of them"
        )
    parser.add_argument("--draw", action="store_true", help="draw every puzzle, also when there are many")
    _add_solver_options(parser)
    add = parser.add_argument
    add(
        "--expect",
        action="store_true",
        help="hold each puzzle to the verdict, clicks and count under its expect",
    )
    add("--junit", metavar="FILE", help="write JUnit XML, with a test case for each puzzle")
    add("--output", metavar="FILE", help="write the records to a .jsonl or .csv file, as they arrive")
    _add_scheduler(parser)
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="skip what the output file already answers")
    existing.add_argument("--overwrite", action="store_true", help="start the output file afresh")
    add("--prune", action="store_true", help="with --resume, drop the records of puzzles not in the sources")


def add_prove_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="certificates", limits_each_task=lambda options: True)
    _add_sources(parser, "+")
    add = parser.add_argument
    add(
        "--output",
        required=True,
        metavar="DIR",
        help="a new or empty folder; many puzzles get one each in it",
    )
    add("--count", action="store_true", help="claim the exact number of solutions, or of shortest ones")
    add("--compact", action="store_true", help="write the smallest evidence, as is done for many puzzles")
    add("--resume", action="store_true", help="keep the certificates in DIR that still hold")
    _add_scheduler(parser)
    _add_solver_options(parser)


def add_verify_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="certificates", limits_each_task=lambda options: True)
    add = parser.add_argument
    add("folders", nargs="+", metavar="DIR", help="a folder that prove wrote, with one certificate or many")
    add(
        "--against",
        nargs="+",
        action="extend",
        metavar="SOURCE",
        help="each of these puzzles must have a certificate that holds",
    )
    add("--expect", action="store_true", help="the claims must also show each of those puzzles' expect")
    _add_format(parser, "--format", READABLE, "what those sources are, where their content cannot tell")
    _add_strict(parser)
    add("--json", action="store_true", help="print a line of JSON for each outcome")
    _add_jobs(parser)
    _add_scheduler(parser)


def add_convert_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(module="convert")
    _add_sources(parser, 1)
    add = parser.add_argument
    add("outfile", metavar="OUTFILE", help="the file to write, or - for standard output")
    _add_format(parser, "--to", WRITABLE, "what to write, if not by the extension")
    add(
        "--steps",
        type=_positive(int),
        metavar="K",
        help="the clicks that a Mudcraft .cnf allows (default: the minimum)",
    )


def add_explain_options(parser: argparse.ArgumentParser) -> None:
    _add_sources(parser, 1)
    add = _add_author_options(parser)
    add(
        "--from",
        dest="progress",
        metavar="GRID",
        help="a player's grid, with ? for open cells; or their board",
    )
    add("--hint", action="store_true", help="give only the next step, or point at a mistake")


def add_repair_options(parser: argparse.ArgumentParser) -> None:
    _add_sources(parser, "+")
    add = _add_batch_options(parser, "repairing")
    _add_output(parser, "the puzzle file to write; or, for a collection, a new folder for its copy")
    add("--givens", action="store_true", help="reveal cells, and leave the picture as it is")
    add("--grade", choices=GRADES, help="the hardest grade allowed (default: any)")
    add("--exact", action="store_true", help="go on until the repair is proved smallest")


def add_generate_options(parser: argparse.ArgumentParser) -> None:
    add, whole = _add_batch_options(parser, "generating"), _positive(int)
    add("kind", nargs="?", default=BUILT_IN[0], choices=BUILT_IN)
    _add_output(parser, "the puzzle file to write")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzle (default: any)")
    add(
        "--count",
        type=whole,
        metavar="N",
        help="how many, all different (default: 1, or one for each minimum)",
    )
    add(
        "--size",
        type=_size,
        metavar="WxH",
        help="of a nonogram; or one number, its longer side (default: 15)",
    )
    add("--grade", choices=GRADES, help="of a nonogram (default: line)")
    add("--colors", type=whole, metavar="N", help="a nonogram's inks (default: 1)")
    add("--from", dest="image", metavar="IMAGE", help="a photograph or drawing, or a folder of them")
    add(
        "--givens",
        action="store_true",
        help="keep the image whole, and reveal cells in place of changing them",
    )
    add("--threshold", type=int, metavar="GREY", help="the lightest grey that is ink, from 0 (black) to 254")
    add("--invert", action="store_true", help="take the light parts of the image for the ink")
    add("--trim", action="store_true", help="cut off the image's empty margins")
    _add_click_rules(parser)
    add("--clicks", type=_span, metavar="K", help="a click puzzle's minimum; or A-B for a pack that rises")
    add("--unique", action="store_true", help="a click puzzle with a single shortest solution")


def add_census_options(parser: argparse.ArgumentParser) -> None:
    _add_author_options(parser, "generating")("kind", choices=BUILT_IN[1:])
    _add_click_rules(parser)


def _add_click_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--board", help="of a click puzzle: hex:N, triangle:N, square:WxH or torus:WxH")
    add("--holes", type=_cells, metavar="CELLS", help="the board's cells that are not there, such as 1,5")
    add(
        "--states",
        type=_positive(int),
        metavar="N",
        help=f"of a Lights Out cell: 2, the default, to {MOST_STATES}",
    )
    add(
        "--pattern",
        choices=PATTERNS,
        help=f"the cells that a Lights Out click changes (default: {PATTERNS[0]})",
    )


def _cells(text: str) -> list[float]:
    return list(map(_positive(int), text.replace(",", " ").split()))


def add_render_options(parser: argparse.ArgumentParser) -> None:
    _add_sources(parser, "+")
    add = _add_batch_options(parser, "rendering")
    add("outfile", metavar="OUTFILE", help="an .svg or .png file; or a .pdf, which takes many puzzles")
    add("--to", choices=["svg", "png", "pdf"], help="what to write, if not by the extension")
    add(
        "--clues",
        choices=CLUE_SIDES,
        default=CLUE_SIDES[0],
        help=f"where they stand (default: {CLUE_SIDES[0]})",
    )
    add("--paper", choices=PAPERS, type=str.lower, help="of a PDF (default: a4)")
    add("--per-page", type=_positive(int), metavar="N", help="puzzles on a page of a PDF (default: 1)")
    add("--order", choices=ORDERS, help="of the puzzles in a PDF (default: given)")
    add(
        "--font", metavar="FILE", help="a TrueType font for titles in a PDF that the usual fonts cannot print"
    )
    parser.set_defaults(show="puzzle")
    show = partial(parser.add_mutually_exclusive_group().add_argument, dest="show", action="store_const")
    show("--solution", const="solution", help="draw a solution; of a click puzzle, click by click")
    show("--ambiguity", const="ambiguity", help="mark the cells on which the solutions differ")


def add_report_options(parser: argparse.ArgumentParser) -> None:
    add = _add_author_options(parser)
    add("results", metavar="RESULTS", help="a .jsonl or .csv file of records")
    add("outfile", metavar="OUTFILE", help="the HTML page to write")


def add_serve_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(
        module="serve", limits_each_task=lambda options: True, time_limit=10, memory_limit=1024
    )
    add = parser.add_argument
    add(
        "--port", type=int, default=8765, metavar="N", help="on 127.0.0.1; 0 takes a free one (default: 8765)"
    )
    add("--no-browser", action="store_true", help="only print the address")


def _add_batch_options(parser: argparse.ArgumentParser, module: str) -> Callable[..., object]:
    parser.set_defaults(limits_each_task=lambda options: True)
    _add_jobs(parser)
    return _add_author_options(parser, module)


def _add_author_options(parser: argparse.ArgumentParser, module: str = "authors") -> Callable[..., object]:
    parser.set_defaults(module=module)
    parser.add_argument("--json", action="store_true", help="print JSON, and nothing else")
    return parser.add_argument


def _add_output(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--output", metavar="FILE", help=purpose)
    _add_format(parser, "--to", WRITABLE, "what to write, if not by the extension")


def _span(text: str) -> float | tuple[float, float]:
    fewest, to, most = text.partition("-")
    return (_positive(int)(fewest), _positive(int)(most)) if to else _positive(int)(fewest)


def _size(text: str) -> float | tuple[float, float]:
    width, by, height = text.lower().partition("x")
    return (_positive(int)(width), _positive(int)(height)) if by else _positive(int)(width)


def _add_sources(parser: argparse.ArgumentParser, how_many: int | str) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs=how_many,
        metavar="SOURCE",
        help="a file, a folder, - for standard input, or a typed puzzle",
    )
    _add_format(parser, "--format", READABLE, "what the input is, where its content cannot tell")
    _add_strict(parser)
    add("--start", metavar="MAP", help="the Mudcraft map to start from (default: all mud)")


def _add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strict", action="store_true", help="a file in a folder that holds no puzzle is invalid"
    )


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
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON record a line, and nothing else")
    _add_jobs(parser)
    add("--engine", choices=ENGINES, default="auto", help="auto, the default, takes the fastest")
    add("--solver", metavar="NAME", help=f"python-sat's solver for the engine sat: {', '.join(SOLVERS)}")
    add("--cross-check", action="store_true", help="decide with two independent engines, which must agree")


def _add_jobs(parser: argparse.ArgumentParser) -> None:
    help = "the cores to use (default: all that are allowed)"
    parser.add_argument("--jobs", type=_positive(int), metavar="N", help=help)


def _add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the batch on this Dask cluster")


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
