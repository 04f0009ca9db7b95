"""What the commands for authors share."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable

from gridproof.api.files import save
from gridproof.cli.complaints import UsageError, complain
from gridproof.core.faults import fault_in_a_kind
from gridproof.core.status import Status
from gridproof.core.watchdog import next_puzzle
from gridproof.drawing.text import printable
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError

Command = Callable[[Namespace], Status]


def checking_arguments(command: Command) -> Command:
    """The functions check their own arguments, and what they object to is a slip in the command line."""

    def run(options: Namespace) -> Status:
        try:
            return command(options)
        except ValueError as error:
            if fault_in_a_kind(error) and not isinstance(error, PuzzleError):
                raise
            raise UsageError(str(error)) from None

    return run


def about(options: Namespace, puzzle: Puzzle) -> dict[str, object]:
    return {
        "source": options.sources[0],
        "name": puzzle.name,
        "kind": puzzle.kind,
        "command": options.command,
    }


def show(options: Namespace, record: dict[str, object], lines: Iterable[str]) -> None:
    if options.json:
        lines = [json.dumps(record)]
        next_puzzle()  # the answer is there, so the limit must not cut into its record
    sys.stdout.writelines(f"{line}\n" for line in lines)


def save_all(puzzles: Iterable[Puzzle], options: Namespace) -> None:
    announce(options, save(puzzles, options.output, format=options.to))


def announce(options: Namespace, warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")
    if not options.json:
        print(f"Written to {printable(options.output)}.")
