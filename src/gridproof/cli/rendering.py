"""`render`: one puzzle as a picture, or many as a booklet."""

from argparse import Namespace
from contextlib import closing
from functools import partial

from gridproof.api.printing import print_format, render
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import entries_of, gauge_for, limits_of, peeked, question_of, the_puzzle
from gridproof.cli.limits import within_own_limits
from gridproof.cli.outputs import about, checking_arguments, show
from gridproof.cli.printers import Printer
from gridproof.cli.progress import ProgressLine
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.drawing.text import printable
from gridproof.models.wording import plural
from gridproof.writing.drafts import opened_draft

_FOR_A_BOOKLET = "paper", "per_page", "order", "font"


@checking_arguments
def run(options: Namespace) -> Status:
    if print_format(options.outfile, options.to, options.show, options.clues, limits_of(options)) == "pdf":
        return _booklet(options)
    return within_own_limits(partial(_picture, options), options)


def _picture(options: Namespace) -> Status:
    first, entries = peeked(entries_of(options, gauge_for(options, options.outfile)))
    if len(first) > 1:
        raise UsageError(f"{options.sources[0]}: there is more than one puzzle, and only a .pdf takes many")
    puzzle, settings = (
        the_puzzle(entries, options),
        {name: getattr(options, name) for name in ("show", "clues", *_FOR_A_BOOKLET)},
    )
    warnings: list[str] = []
    result = render(
        puzzle,
        options.outfile,
        format=options.to,
        on_warning=warnings.append,
        **settings,
        **limits_of(options),
    )
    for warning in warnings:
        complain(f"{options.sources[0]}: warning: {warning}")
    drawn = result is None or result.verdict not in (Verdict.NONE, Verdict.UNDECIDED)
    if result and not drawn:
        complain(f"{options.sources[0]}: nothing was drawn; {result.verdict}: {result.reason}")
    record = about(options, puzzle) | {"warnings": [*puzzle.warnings(), *warnings]}
    show(options, record | _record(options, result, drawn), [])
    return status_of(result) if result and not drawn else Status.OK


def _booklet(options: Namespace) -> Status:
    from gridproof.api.books import Booklet

    booklet = Booklet(options.show, options.clues, *(getattr(options, name) for name in _FOR_A_BOOKLET))
    gauge, question, printer = gauge_for(options, options.outfile), question_of(options), Printer()
    with closing(ProgressLine(gauge, many=True)) as progress:
        puzzles, left_out = booklet.checked(
            gauge.counting(entries_of(options, gauge)), question, progress.add
        )
    with opened_draft(options.outfile) as file:
        results = booklet.write(puzzles, file, question)
    for number, result in [*enumerate(results, 1), *((None, result) for result in left_out)]:
        record = {name: getattr(result, name) for name in ("source", "index", "name", "kind", "warnings")}
        show(
            options,
            record | {"command": "render", "number": number} | _record(options, result, bool(number)),
            [],
        )
        printer.add(None, result)
    printer.close(gauge)
    if not options.json:
        print(f"{plural(len(results), 'puzzle')} written to {printable(options.outfile)}.")
    return max(status_of(result.replace(command="render")) for result in results + left_out)


def _record(options: Namespace, result: Result | None, drawn: bool) -> dict[str, object]:
    return {
        "output": options.outfile if drawn else None,
        "show": options.show,
        "verdict": result and result.verdict,
        "reason": result and result.reason,
    }
