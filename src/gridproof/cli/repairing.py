"""`repair`, of one puzzle or of a collection."""

import os
import sys
from argparse import Namespace
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from gridproof.api import authors
from gridproof.api.repairs import Mended, each_repaired, is_for_a_folder, write_copy
from gridproof.cli.complaints import complain
from gridproof.cli.inputs import (
    entries_of,
    gauge_for,
    limits_of,
    name_the_skipped,
    peeked,
    question_of,
    require_writable,
    the_puzzle,
)
from gridproof.cli.limits import within_own_limits
from gridproof.cli.outputs import about, announce, checking_arguments, save_all, show
from gridproof.cli.progress import ProgressLine
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.display.advice import repair_lines, repair_sentence
from gridproof.display.words import label
from gridproof.drawing.text import wants_color
from gridproof.formats.sources import Entry
from gridproof.models.wording import plural


@checking_arguments
def run(options: Namespace) -> Status:
    gauge = gauge_for(options, options.output)
    first, entries = peeked(gauge.counting(entries_of(options, gauge)))
    to_folder = options.output and is_for_a_folder(options.output, options.to)
    if len(first) == 1 and not (to_folder and any(map(os.path.isdir, [options.output, *options.sources]))):
        return within_own_limits(partial(_repair_one, first[0], options), options)
    if options.output and not to_folder:
        require_writable(options.output, options.to, ["givens"] * options.givens + ["several puzzles"])
    tally, statuses = Counter[str](), {Status.OK}

    def shown(mended: Iterator[Mended]) -> Iterator[Mended]:
        for each in mended:
            progress.close()
            statuses.add(_shown(each, options, tally))
            yield each

    with closing(ProgressLine(gauge, many=True)) as progress:
        how = options.grade or "search", options.givens, options.exact
        mended = shown(each_repaired(entries, *how, question_of(options), progress.add))
        warnings = (
            write_copy(mended, options.sources, gauge, options.output, options.to) if options.output else []
        )
        deque(mended, maxlen=0)  # if nothing is written, nothing has gone through them yet
    if not options.json:
        fates = ", ".join(f"{times:,} {fate}" for fate, times in sorted(tally.items()))
        print(f"\n{plural(tally.total(), 'puzzle')}: {fates}")
    name_the_skipped(gauge)
    if options.output:
        announce(options, warnings)
    return max(statuses)


def _repair_one(entry: Entry, options: Namespace) -> Status:
    if options.output:
        require_writable(options.output, options.to)
    puzzle: Any = the_puzzle(iter([entry]), options)
    how = {"givens": options.givens, "grade": options.grade, "exact": options.exact}
    repair = authors.repair(puzzle, **how, **limits_of(options))
    show(
        options, about(options, puzzle) | repair.record(), repair_lines(repair, color=wants_color(sys.stdout))
    )
    if options.output and repair.puzzle:
        save_all([repair.puzzle], options)
    return status_of(Result(verdict=repair.verdict))


def _shown(mended: Mended, options: Namespace, tally: Counter[str]) -> Status:
    """A click puzzle with several shortest solutions, or a puzzle that is as it expects, is no failure."""
    job, result, repair = mended
    is_fine = repair.proved_smallest or (
        repair.verdict is Verdict.MULTIPLE and getattr(job.puzzle, "seeks_shortest", False)
    )
    status = Status.OK if is_fine else status_of(result.replace(command="check"))
    tally["repaired" if repair.changes else result.verdict if status else "needed no repair"] += 1
    record = {name: getattr(result, name) for name in ("source", "index", "name", "kind")}
    words = repair_sentence(repair) if repair.changes or status else "it needs no repair"
    show(options, record | {"command": "repair"} | repair.record(), [f"{label(result)}: {words}"])
    for warning in result.warnings:
        complain(f"{label(result)}: warning: {warning}")
    return status
