"""`generate` and `census`."""

import json
import random
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from itertools import chain

from gridproof.api import authors
from gridproof.api.packs import Pack, wishes_for
from gridproof.cli.complaints import complain
from gridproof.cli.inputs import limits_of, question_of, require_writable
from gridproof.cli.outputs import checking_arguments, save_all, show
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.cli.streams import reader_has_left
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.display.census import census_lines
from gridproof.drawing.text import printable, wants_color
from gridproof.models.puzzle import Puzzle

_CLICK_RULES = "board", "holes", "states", "pattern"
_WISHES = *_CLICK_RULES, "clicks", "size", "grade", "colors", "image", "givens", "threshold", "invert", "trim"


@checking_arguments
def run(options: Namespace) -> Status:
    return _census(options) if options.command == "census" else _generate(options)


def _generate(options: Namespace) -> Status:
    if options.output:
        require_writable(options.output, options.to, ["givens"] * options.givens)
    wishes = wishes_for(options.kind, **{name: getattr(options, name) for name in _WISHES})
    seed = random.randrange(10**6) if options.seed is None else options.seed
    with closing(ProgressLine(InputGauge(), many=True)) as progress:
        pack = Pack(
            options.kind, options.unique, wishes, seed, options.count, question_of(options), progress.add
        )
        puzzles = _shown(pack, options, progress)
        if options.output and (first := next(puzzles, None)):
            save_all(chain([first], puzzles), options)
        for _ in puzzles:
            sys.stdout.flush()
            if reader_has_left():
                break
    for path, reason in pack.files_skipped.items():
        complain(f"{path}: skipped: {reason}")
    for trouble in pack.troubles:
        is_open = trouble.verdict is Verdict.UNDECIDED and trouble.cause
        complain(": ".join(filter(None, [trouble.source, "undecided" * bool(is_open), trouble.reason])))
    return max(map(status_of, pack.troubles), default=Status.OK)


def _shown(pack: Pack, options: Namespace, progress: ProgressLine) -> Iterator[Puzzle]:
    """Each is shown as it is made. Into a pipe goes JSON, which the other commands read."""
    for puzzle, remark, warning in pack:
        progress.close()
        if options.json or not (options.output or sys.stdout.isatty()):
            print(json.dumps(puzzle.data() | puzzle.notes))
        elif options.count == 1 or not pack.is_many or not options.output:
            shown = Result(command="solve", solutions=tuple(filter(None, [puzzle.stored_solution()])))
            lines = view_of(puzzle).solution_lines(puzzle, shown, color=wants_color(sys.stdout), replay=False)
            print(printable(puzzle.name or ""), *(f"  {line}".rstrip() for line in lines), sep="\n")
        for words in filter(None, [remark, warning and f"warning: {warning}"]):
            sys.stdout.flush()
            complain(f"{puzzle.name}: {words}")
        yield puzzle


def _census(options: Namespace) -> Status:
    rules = {name: getattr(options, name) for name in _CLICK_RULES}
    with closing(ProgressLine(InputGauge(), many=False)) as progress:
        census = authors.census(options.kind, **rules, on_progress=progress.report, **limits_of(options))
    show(options, {"kind": options.kind, "command": options.command} | census.record(), census_lines(census))
    return Status.OK
