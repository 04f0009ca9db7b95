"""`gridproof generate`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, takewhile

from gridproof.cli import options as shared
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import announce_output, complain, warn
from gridproof.cli.options import CLICK_RULES, add_flag, whole_number
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.convert import write_puzzles
from gridproof.commands.generate import Pack, Recipe, Size
from gridproof.commands.overwrite_guard import require_not_an_input
from gridproof.core.question import GRADES
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.formats.sources import SourceReader
from gridproof.models.positions import ALL
from gridproof.models.puzzle import Puzzle
from gridproof.output.explanations import bare_puzzle_lines
from gridproof.system.pipes import reader_has_left
from gridproof.system.terminal import is_terminal, wants_color
from gridproof.utilities.escaping import printable

_IMAGE_OPTIONS = ("image", "givens", "threshold", "invert", "trim")
_NONOGRAM_OPTIONS = ("size", "grade", "colors", "no_empty_lines", *_IMAGE_OPTIONS)
_GENERATOR_OPTIONS = (*_NONOGRAM_OPTIONS, *CLICK_RULES, "clicks", "target")


def add_options(parser: ArgumentParser, name: str) -> None:
    add = parser.add_argument
    shared.add_jobs(parser)
    shared.add_json(parser)
    add(
        "kind",
        nargs="?",
        default="nonogram",
        metavar="KIND",
        help="nonogram (default), mudcraft, lightsout, or an installed kind",
    )
    shared.add_puzzle_output(parser, "the puzzle file to write")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzle (default: any)")
    purpose = "how many, all different (default: 1, or one for each size or minimum in a range)"
    add("--count", type=whole_number, metavar="N", help=purpose)
    add("--order", choices=["difficulty"], help="put the easiest first (default: as they are made)")
    purpose = "of a nonogram; or its longer side (default: 15); or WxH-WxH for a pack that rises"
    add("--size", type=_size, metavar="WxH", help=purpose)
    add("--grade", choices=GRADES, help="of a nonogram (default: line)")
    add("--colors", type=whole_number, metavar="N", help="a nonogram's inks (default: 1)")
    add_flag(parser, "--no-empty-lines", "every row and column of a nonogram has a block")
    purpose = "for a nonogram, an image or a folder of them; for a kind with clues, its empty board"
    add("--from", dest="image", metavar="SOURCE", help=purpose)
    add_flag(parser, "--givens", "keep the image whole, and reveal cells in place of changing them")
    add("--threshold", type=int, metavar="GREY", help="the lightest grey that is ink, from 0 (black) to 254")
    add_flag(parser, "--invert", "take the light parts of the image for the ink")
    add_flag(parser, "--trim", "cut off the image's empty margins")
    shared.add_click_rules(parser)
    add("--clicks", type=_clicks, metavar="K", help="a click puzzle's minimum; or A-B for a pack that rises")
    add("--target", choices=[ALL], help="a click puzzle ends with every cell on")
    add_flag(parser, "--unique", "a click puzzle with a single shortest solution")


def _size(text: str) -> int | Size | tuple[Size, Size]:
    """Read `--size`: WxH as a pair, one number for the longer side, or a range as a pair of pairs."""
    smallest, to, largest = text.partition("-")
    if smallest and to:
        return _width_and_height(smallest), _width_and_height(largest)
    return _width_and_height(text) if "x" in text.lower() else whole_number(text)


def _width_and_height(text: str) -> Size:
    """Read WxH, or the side of a square."""
    width, by, height = text.lower().partition("x")
    return whole_number(width), whole_number(height if by else width)


def _clicks(text: str) -> int | tuple[int, int]:
    """Read `--clicks`: one minimum K, or the range A-B as a pair."""
    fewest, to, most = text.partition("-")
    return (whole_number(fewest), whole_number(most)) if to else whole_number(fewest)


def run(options: Namespace) -> Status:
    if options.output:
        if options.image:
            require_not_an_input(options.output, [options.image], SourceReader(limits=limits_of(options)))
        shared.require_writable(options.output, options.to, ["givens"] if options.givens else [])
    generator_options = {name: getattr(options, name) for name in _GENERATOR_OPTIONS}
    recipe = Recipe.of(options.kind, generator_options, options.unique, options.seed, limits_of(options))
    with ProgressLine() as progress:
        pack = Pack(recipe, options.count, runner_of(options, progress), options.order)
        puzzles = _shown_as_they_come(pack, options, progress)
        if options.output:
            if first := next(puzzles, None):  # without a puzzle, no file is written
                announce_output(options, write_puzzles(chain([first], puzzles), options.output, options.to))
        elif _prints_a_format(options):
            if first := next(puzzles, None):
                wanted = chain([first], takewhile(lambda _: not reader_has_left(), puzzles))
                for warning in write_puzzles(wanted, sys.stdout.buffer, options.to):
                    warn(warning)
        else:
            for _ in puzzles:
                if reader_has_left():
                    break
    for path, reason in pack.files_skipped.items():
        complain(f"{path}: skipped: {reason}")
    for failure in pack.failures:
        complain(_failure_in_words(failure))
    return max(map(status_of, pack.failures), default=Status.OK)


def _prints_a_format(options: Namespace) -> bool:
    """Tell whether standard output is to get the format of `--to`."""
    return bool(options.to and not (options.output or options.json))


def _shown_as_they_come(pack: Pack, options: Namespace, progress: ProgressLine) -> Iterator[Puzzle]:
    """Show each puzzle, with any remark or warning, and then yield it.

    Without `--output`, a pipe or a file gets JSON, which the other subcommands read. With `--output`, a list
    of puzzles is not drawn, unless `--count` is 1.
    """
    as_json = options.json or not (options.output or is_terminal(sys.stdout))
    is_drawn = not options.output or not pack.is_a_list or options.count == 1
    for puzzle, remark, warning in pack:
        progress.erase()
        if _prints_a_format(options):
            pass  # the format's writer prints it
        elif as_json:
            print(json.dumps(puzzle.data() | puzzle.notes))
        elif is_drawn:
            _draw(puzzle)
        sys.stdout.flush()
        if remark:
            complain(f"{puzzle.name}: {remark}")
        if warning:
            complain(f"{puzzle.name}: warning: {warning}")
        yield puzzle


def _draw(puzzle: Puzzle) -> None:
    """Print a puzzle's name, and draw it with its stored solution if it has one."""
    solution = puzzle.stored_solution()
    result = Result(command="solve", solutions=(solution,) if solution else ())
    print(printable(puzzle.name or ""))
    lines = list(view_of(puzzle).solution_lines(puzzle, result, color=wants_color(sys.stdout), replay=False))
    for line in lines or bare_puzzle_lines(puzzle):
        print(f"  {line}".rstrip())


def _failure_in_words(failure: Result) -> str:
    """Say why a puzzle could not be generated, after the path of its image if there is one."""
    words = str(failure.reason)
    if failure.verdict is Verdict.UNDECIDED and failure.cause:  # without a cause, there is no such puzzle
        words = f"undecided: {words}"
    return f"{failure.source}: {words}" if failure.source else words
