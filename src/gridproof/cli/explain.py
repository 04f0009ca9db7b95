"""`gridproof explain`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from gridproof.cli import options as shared
from gridproof.cli.answers import answer_from
from gridproof.cli.inputs import CommandLineInputs, puzzle_of, the_puzzle
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import complain, record_head, show
from gridproof.commands.explain import explain_puzzle
from gridproof.core.outcomes import Explanation
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.output.explanations import explanation_lines
from gridproof.system.limits import Stopped
from gridproof.system.terminal import wants_color
from gridproof.system.watchdog import restart_limits
from gridproof.utilities.errors import UsageError


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_sources(parser, several=False)
    shared.add_json(parser)
    purpose = "a player's grid, with ? for open cells; or their board"
    parser.add_argument("--from", dest="progress", metavar="GRID", help=purpose)
    shared.add_flag(parser, "--hint", "give only the next step, or point at a mistake")


def run(options: Namespace) -> Status:
    inputs = CommandLineInputs(options)
    if options.json and options.format == "jsonl" and options.progress != "-":
        return _answer_each_line(inputs, options)
    puzzle = the_puzzle(inputs, options)
    explanation = _explain(puzzle, options)
    lines = explanation_lines(puzzle, explanation, hint=options.hint, color=wants_color(sys.stdout))
    show(options, record_head(options, puzzle) | explanation.record(), lines)
    return _status(explanation)


def _answer_each_line(inputs: CommandLineInputs, options: Namespace) -> Status:
    """Print a record for each line before the next is read. A faulty line gets a record too."""
    status = Status.OK
    for entry in inputs.entries:
        restart_limits()
        head: dict[str, object] = {"source": entry.source, "index": entry.position}
        head |= {"name": None, "author": None, "kind": None, "command": options.command}
        try:
            puzzle = puzzle_of(entry)
            head |= record_head(options, puzzle)
            for warning in puzzle.warnings():
                complain(f"{entry.source}: warning: {warning}")
            explanation = _explain(puzzle, options)
        except (PuzzleError, UsageError) as error:
            explanation = Explanation(Verdict.INVALID, str(error))
        except Stopped as stop:
            explanation = Explanation(Verdict.UNDECIDED, str(stop))
        show(options, head | explanation.record())
        sys.stdout.flush()
        status = max(status, _status(explanation))
    return status


def _explain(puzzle: Puzzle, options: Namespace) -> Explanation:
    """Explain from the position of `--from` or else of the puzzle's key `x-progress`, if there is either."""
    progress = puzzle.notes.get("x-progress")
    if options.progress is not None:
        progress = answer_from(options.progress, puzzle, is_progress=True)
    elif progress is not None:
        # A string is read as a typed `--from` is. It is never taken for a path, since a player may send it.
        text = progress.replace("/", "\n") if isinstance(progress, str) else json.dumps(progress)
        try:
            progress = view_of(puzzle).read_progress(text.encode(errors="replace"), puzzle)
        except PuzzleError as error:
            raise UsageError(f"x-progress: {error}") from None
    return explain_puzzle(puzzle, progress, options.hint, limits_of(options))


def _status(explanation: Explanation) -> Status:
    """Return the exit status of `check`, for which several solutions are a failure."""
    return status_of(Result(verdict=explanation.verdict, command="check"))
