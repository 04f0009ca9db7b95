"""`explain`, `repair`, `generate`, `census`, `render` and `report`."""

import json
import random
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from gridproof.api import authors
from gridproof.api.files import save
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import (
    answer_from,
    entries_of,
    limits_of,
    only_puzzle,
    require_writable,
)
from gridproof.cli.progress import InputGauge, ProgressLine
from gridproof.cli.streams import output_is_read
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.core.watchdog import next_puzzle
from gridproof.display.advice import explanation_lines, repair_lines
from gridproof.display.census import census_lines
from gridproof.drawing.text import printable, wants_color
from gridproof.models.puzzle import Puzzle

_CLICK_RULES = "board", "holes", "states", "pattern"


def run(options: Namespace) -> Status:
    commands = {
        "explain": _explain,
        "repair": _repair,
        "generate": _generate,
        "census": _census,
        "render": _render,
        "report": _report,
    }
    try:
        return commands[options.command](options)
    except ValueError as error:  # the functions check their own arguments
        raise UsageError(str(error)) from None


def _explain(options: Namespace) -> Status:
    puzzle, progress = _the_puzzle(options), None
    if options.progress is not None:
        progress = answer_from(options.progress, puzzle, is_progress=True)
    explanation = authors.explain(puzzle, progress=progress, hint=options.hint, **limits_of(options))
    lines = explanation_lines(puzzle, explanation, hint=options.hint, color=wants_color(sys.stdout))
    _show(options, _about(options, puzzle) | explanation.record(), lines)
    return status_of(Result(verdict=explanation.verdict, command="check"))


def _repair(options: Namespace) -> Status:
    if options.output:
        require_writable(options.output, options.to)
    puzzle: Any = _the_puzzle(options)
    repair = authors.repair(
        puzzle, givens=options.givens, grade=options.grade, exact=options.exact, **limits_of(options)
    )
    _show(
        options,
        _about(options, puzzle) | repair.record(),
        repair_lines(repair, color=wants_color(sys.stdout)),
    )
    if options.output and repair.puzzle:
        _save([repair.puzzle], options)
    return status_of(Result(verdict=repair.verdict))


def _generate(options: Namespace) -> Status:
    if options.output:
        require_writable(options.output, options.to)
    puzzles = _generated(options)
    if options.output:
        _save(puzzles, options)
    else:
        for _ in puzzles:
            if not output_is_read():
                break
    return Status.OK


def _generated(options: Namespace) -> Iterator[Puzzle]:
    """Each is shown as it is made. Into a pipe goes JSON, which the other commands read."""
    first = random.randrange(10**6) if options.seed is None else options.seed
    names = (
        "size",
        "grade",
        "colors",
        "image",
        *_CLICK_RULES,
        "clicks",
        "unique",
        "time_limit",
        "memory_limit",
    )
    for seed in range(first, first + options.count):
        next_puzzle()
        puzzle = authors.generate(options.kind, seed=seed, **{name: getattr(options, name) for name in names})
        if options.json or not (options.output or sys.stdout.isatty()):
            print(json.dumps(puzzle.data()))
        elif options.count == 1 or not options.output:
            shown = Result(command="solve", solutions=tuple(filter(None, [puzzle.stored_solution()])))
            lines = view_of(puzzle).solution_lines(puzzle, shown, color=wants_color(sys.stdout), replay=False)
            print(printable(puzzle.name or ""), *(f"  {line}".rstrip() for line in lines), sep="\n")
        yield puzzle


def _census(options: Namespace) -> Status:
    rules = {name: getattr(options, name) for name in _CLICK_RULES}
    with closing(ProgressLine(InputGauge(), many=False)) as progress:
        on_progress = progress.report if sys.stderr.isatty() else None
        census = authors.census(options.kind, **rules, on_progress=on_progress, **limits_of(options))
    _show(options, {"kind": options.kind, "command": options.command} | census.record(), census_lines(census))
    return Status.OK


def _render(options: Namespace) -> Status:
    puzzle = _the_puzzle(options)
    result = authors.render(
        puzzle, options.outfile, show=options.show, format=options.to, **limits_of(options)
    )
    drawn = result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED)
    if result and not drawn:
        complain(f"{options.sources[0]}: nothing was drawn; {result.verdict}: {result.reason}")
    record = {
        "output": options.outfile if drawn else None,
        "show": options.show,
        "verdict": result and result.verdict,
        "reason": result and result.reason,
    }
    _show(options, _about(options, puzzle) | record, [])
    return status_of(result) if result and not drawn else Status.OK


def _report(options: Namespace) -> Status:
    tally = authors.report(options.results, options.outfile, **limits_of(options))
    _show(
        options,
        {"source": options.results, "command": "report", "output": options.outfile, "tally": tally},
        [],
    )
    return Status.OK


def _the_puzzle(options: Namespace) -> Puzzle:
    puzzle = only_puzzle(entries_of(options), options.command)
    for warning in puzzle.warnings():
        complain(f"{options.sources[0]}: warning: {warning}")
    return puzzle


def _about(options: Namespace, puzzle: Puzzle) -> dict[str, object]:
    return {
        "source": options.sources[0],
        "name": puzzle.name,
        "kind": puzzle.kind,
        "command": options.command,
    }


def _show(options: Namespace, record: dict[str, object], lines: Iterable[str]) -> None:
    if options.json:
        lines = [json.dumps(record)]
        next_puzzle()  # the answer is there, so the limit must not cut into its record
    sys.stdout.writelines(f"{line}\n" for line in lines)


def _save(puzzles: Iterable[Puzzle], options: Namespace) -> None:
    for warning in save(puzzles, options.output, format=options.to, **limits_of(options)):
        complain(f"warning: {warning}")
    if not options.json:
        print(f"Written to {printable(options.output)}.")
