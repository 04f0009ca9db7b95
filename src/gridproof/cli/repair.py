"""`gridproof repair`, of one puzzle or of a collection."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial

from gridproof.cli import options as shared
from gridproof.cli.inputs import CommandLineInputs, the_puzzle
from gridproof.cli.limits import limits_of, within_own_limits
from gridproof.cli.messages import announce_output, complain, name_skipped_files, record_head, show
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.convert import write_puzzles
from gridproof.commands.repair import RepairOutcome, RepairRequest, repair_all, repair_one
from gridproof.commands.repaired_copy import names_a_folder, write_copy
from gridproof.core.question import GRADES
from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.models.puzzle import Puzzle
from gridproof.output.explanations import repair_lines, repair_sentence
from gridproof.output.reading_text import with_reading
from gridproof.output.result_text import label
from gridproof.system.terminal import wants_color
from gridproof.utilities.wording import plural


def add_options(parser: ArgumentParser, name: str) -> None:
    shared.add_sources(parser, several=True)
    shared.add_jobs(parser)
    shared.add_json(parser)
    shared.add_puzzle_output(
        parser, "the puzzle file to write; or, for a collection, a new folder for its copy"
    )
    shared.add_flag(parser, "--givens", "reveal cells, and leave the picture as it is")
    parser.add_argument("--grade", choices=GRADES, help="the hardest grade allowed (default: any)")
    shared.add_flag(parser, "--exact", "go on until the repair is proved smallest")
    shared.add_flag(parser, "--minimal", "also drop every clue that uniqueness does not need")


def run(options: Namespace) -> Status:
    request = RepairRequest.of(options.grade, options.givens, options.exact, options.minimal)
    inputs = CommandLineInputs(options, options.output)  # this refuses an output that would replace an input
    writes_a_folder = bool(options.output) and names_a_folder(options.output, options.to)
    # Even a single puzzle is treated as a collection if the output is a folder, and either that folder
    # exists already or one of the sources is a folder.
    needs_a_folder_copy = writes_a_folder and any(map(os.path.isdir, [options.output, *options.sources]))
    if not inputs.has_several() and not needs_a_folder_copy:
        # A collection's runner limits each puzzle. Here the limits cover the printing and writing too.
        return within_own_limits(partial(_repair_one, inputs, request, options), options)
    if options.output and not writes_a_folder:
        features = ["givens", "several puzzles"] if options.givens else ["several puzzles"]
        shared.require_writable(options.output, options.to, features)
    return _repair_collection(inputs, request, options)


def _repair_one(inputs: CommandLineInputs, request: RepairRequest, options: Namespace) -> Status:
    """Repair the only puzzle, print the repair, write any `--output`, and return the exit status."""
    if options.output:
        shared.require_writable(options.output, options.to)
    (entry,) = inputs.peek(1)
    puzzle = the_puzzle(inputs, options)
    repair = repair_one(puzzle, request, limits_of(options))
    headline, *details = repair_lines(repair, color=wants_color(sys.stdout))
    lines = [with_reading(headline, puzzle, entry.format, entry.layout), *details]
    show(options, record_head(options, puzzle) | repair.record(), lines)
    if options.output and repair.puzzle:
        announce_output(options, write_puzzles([repair.puzzle], options.output, options.to))
    return status_of(Result(verdict=repair.verdict, command="check"))


def _repair_collection(inputs: CommandLineInputs, request: RepairRequest, options: Namespace) -> Status:
    """Repair each puzzle that needs it, write any `--output` copy, and return the exit status."""
    warnings: list[str] = []
    with ProgressLine(inputs) as progress:
        printer = _OutcomePrinter(options, progress)
        with closing(repair_all(inputs, request, runner_of(options, progress))) as outcomes:
            if options.output:
                warnings = write_copy(printer.showing(outcomes), inputs, options.output, options.to)
            else:
                for outcome in outcomes:
                    printer.show(outcome)
    printer.sum_up()
    name_skipped_files(inputs.reader.files_skipped)
    if options.output:
        announce_output(options, warnings)
    return printer.status


class _OutcomePrinter:
    """Prints what became of each puzzle of a collection, and keeps the tally and the exit status."""

    def __init__(self, options: Namespace, progress: ProgressLine) -> None:
        self._options = options
        self._progress = progress
        self._tally: Counter[str] = Counter()
        self.status = Status.OK

    def showing(self, outcomes: Iterable[RepairOutcome]) -> Iterator[RepairOutcome]:
        """Pass the outcomes on, and print each as it passes."""
        for outcome in outcomes:
            self.show(outcome)
            yield outcome

    def show(self, outcome: RepairOutcome) -> None:
        entry, result, repair = outcome
        status = _status_of(outcome)
        self.status = max(self.status, status)
        if repair.has_changed_the_puzzle:
            fate, words = "repaired", repair_sentence(repair)
        elif status is not Status.OK:
            fate, words = str(result.verdict), repair_sentence(repair)
        else:
            fate, words = "needed no repair", "it needs no repair"
        self._tally[fate] += 1
        self._progress.erase()
        head = {"source": result.source, "index": result.index, "name": result.name, "kind": result.kind}
        line = with_reading(f"{label(result)}: {words}", entry.puzzle, entry.format, entry.layout)
        show(self._options, head | {"author": result.author, "command": "repair"} | repair.record(), [line])
        for warning in result.warnings:
            complain(f"{label(result)}: warning: {warning}")

    def sum_up(self) -> None:
        """Print how many puzzles had each outcome, unless `--json` is given."""
        if not self._options.json:
            fates = ", ".join(f"{times:,} {fate}" for fate, times in sorted(self._tally.items()))
            print(f"\n{plural(self._tally.total(), 'puzzle')}: {fates}")


def _status_of(outcome: RepairOutcome) -> Status:
    """Return the exit status for one puzzle of a collection.

    The verdict is that of the repaired puzzle if there is one, and the status is what `check` gives for that
    verdict. So every successful repair is OK, since it makes the puzzle `unique`. Two cases are OK even if
    `check` would fail their verdict: a puzzle that meets its `expect`, which counts as a smallest repair of
    no changes, and a click puzzle with several shortest solutions.
    """
    entry, result, repair = outcome
    is_a_click_puzzle = isinstance(entry.puzzle, Puzzle) and entry.puzzle.seeks_shortest
    if repair.proved_smallest or (is_a_click_puzzle and repair.verdict is Verdict.MULTIPLE):
        return Status.OK
    return status_of(result.replace(command="check"))
