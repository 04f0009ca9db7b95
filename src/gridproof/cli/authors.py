"""`explain` and `report`."""

import sys
from argparse import Namespace

from gridproof.api import authors
from gridproof.cli.answers import answer_from
from gridproof.cli.complaints import complain
from gridproof.cli.inputs import entries_of, limits_of, the_puzzle
from gridproof.cli.outputs import about, checking_arguments, show
from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.display.advice import explanation_lines
from gridproof.drawing.text import wants_color


@checking_arguments
def run(options: Namespace) -> Status:
    return _explain(options) if options.command == "explain" else _report(options)


def _explain(options: Namespace) -> Status:
    puzzle, progress = the_puzzle(entries_of(options), options), None
    if options.progress is not None:
        progress = answer_from(options.progress, puzzle, is_progress=True)
    explanation = authors.explain(puzzle, progress=progress, hint=options.hint, **limits_of(options))
    lines = explanation_lines(puzzle, explanation, hint=options.hint, color=wants_color(sys.stdout))
    show(options, about(options, puzzle) | explanation.record(), lines)
    return status_of(Result(verdict=explanation.verdict, command="check"))


def _report(options: Namespace) -> Status:
    def warn(warning: str) -> None:
        complain(f"warning: {warning}")

    tally = authors.report(options.results, options.outfile, on_warning=warn, **limits_of(options))
    show(
        options,
        {"source": options.results, "command": "report", "output": options.outfile, "tally": tally},
        [],
    )
    return Status.OK
