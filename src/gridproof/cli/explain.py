"""`gridproof explain`."""

import sys
from argparse import ArgumentParser, Namespace

from gridproof.cli import options as shared
from gridproof.cli.answers import answer_from
from gridproof.cli.inputs import CommandLineInputs, the_puzzle
from gridproof.cli.limits import limits_of
from gridproof.cli.messages import record_head, show
from gridproof.commands.explain import explain_puzzle
from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.output.explanations import explanation_lines
from gridproof.system.terminal import wants_color


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_sources(parser, several=False)
    shared.add_json(parser)
    purpose = "a player's grid, with ? for open cells; or their board"
    parser.add_argument("--from", dest="progress", metavar="GRID", help=purpose)
    shared.add_flag(parser, "--hint", "give only the next step, or point at a mistake")


def run(options: Namespace) -> Status:
    puzzle = the_puzzle(CommandLineInputs(options), options)
    progress = None if options.progress is None else answer_from(options.progress, puzzle, is_progress=True)
    explanation = explain_puzzle(puzzle, progress, options.hint, limits_of(options))
    lines = explanation_lines(puzzle, explanation, hint=options.hint, color=wants_color(sys.stdout))
    show(options, record_head(options, puzzle) | explanation.record(), lines)
    # The exit status is that of `check`, for which several solutions are a failure.
    return status_of(Result(verdict=explanation.verdict, command="check"))
