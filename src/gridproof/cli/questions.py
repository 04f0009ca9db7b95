"""`gridproof solve`, `check` and `count`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from gridproof.cli import options as shared
from gridproof.cli.answers import answer_from
from gridproof.cli.inputs import CommandLineInputs, only_puzzle
from gridproof.cli.limits import limits_of, within_own_limits
from gridproof.cli.messages import complain, warn
from gridproof.cli.options import add_flag, whole_number
from gridproof.cli.printers import JsonPrinter, Printer, PuzzlePrinter, TextPrinter, TournamentPrinter
from gridproof.cli.progress import ProgressLine, runner_of
from gridproof.commands.questions import Storage, answer_all
from gridproof.core.kind import KIND_OPTIONS
from gridproof.core.question import GRADES, Question
from gridproof.core.registry import kind_of
from gridproof.core.status import Status, status_of
from gridproof.formats.catalogue import WITH_SOLUTIONS
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.output.result_text import label
from gridproof.output.summary import Summary
from gridproof.results.entries import Answer
from gridproof.system.files import resolved
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import within_limits
from gridproof.utilities.errors import UsageError

_READ_AHEAD = 200  # puzzles, on a terminal, so that the time left is known from the start
_GRACE_FOR_DRAWING = 0.6  # seconds for which a drawing may run past the time limit
_NOT_WITH_AN_ANSWER = (
    *("output", "junit", "scheduler", "grade", "require"),
    *("expect", "ambiguity", "duplicates", "no-duplicates"),
)


def add_options(parser: ArgumentParser, name: str) -> None:
    # The three share `run`, so each needs a value for the options of the other two.
    parser.set_defaults(max=None, all=False, replay=False, to=None, groups=False)
    parser.set_defaults(answer=None, grade=False, ambiguity=False, require=None)
    parser.set_defaults(duplicates=False, no_duplicates=False)
    shared.add_sources(parser, several=True)
    {"solve": _add_solve_options, "check": _add_check_options, "count": _add_count_options}[name](parser)
    add_flag(parser, "--draw", "draw every puzzle, also when there are many")
    shared.add_json(parser, "print one JSON record a line, and nothing else")
    shared.add_jobs(parser)
    shared.add_engines(parser)
    add = parser.add_argument
    add_flag(parser, "--expect", "hold each puzzle to the verdict, clicks and count under its expect")
    add("--junit", metavar="FILE", help="write JUnit XML, with a test case for each puzzle")
    add("--output", metavar="FILE", help="write the records to a .jsonl or .csv file, as they arrive")
    shared.add_scheduler(parser)
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="skip what the output file already answers")
    existing.add_argument("--overwrite", action="store_true", help="start the output file afresh")
    add_flag(parser, "--prune", "with --resume, drop the records of puzzles not in the sources")


def _add_solve_options(parser: ArgumentParser) -> None:
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("--max", type=whole_number, metavar="N", help="list up to N solutions")
    how_many.add_argument("--all", action="store_true", help="list every solution")
    add_flag(parser, "--replay", "draw a click puzzle's board after each click")
    shared.add_format(parser, "--to", WITH_SOLUTIONS, "print each puzzle with its solution, in this format")


def _add_check_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--answer", metavar="FILE", help="judge a player's grid or clicks, by the rules")
    add_flag(parser, "--grade", "rate a unique nonogram: line, probe or search")
    add_flag(parser, "--ambiguity", "find the cells on which solutions differ")
    # The hardest grade is not offered, since no puzzle is harder than that.
    add("--require", choices=GRADES[:2], help="fail a unique nonogram that is harder than this")
    add_flag(parser, "--duplicates", "find copies, mirror images and rotations of earlier puzzles")
    add_flag(parser, "--no-duplicates", "as --duplicates, and fail each of them")


def _add_count_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--max", type=whole_number, metavar="N", help="count exactly up to N; beyond, say only that")
    add_flag(parser, "--groups", "list Mudcraft's multisets of clicks, up to --max of them")


def run(options: Namespace) -> Status:
    _require_consistent(options)
    lists_only_one = options.command == "solve" and not (options.all or options.max)
    question = replace(
        shared.question_of(options, options.command),
        most=1 if lists_only_one else options.max,
        expect=options.expect,
        grade=options.grade,
        require=options.require,
        ambiguity=options.ambiguity,
        groups=options.groups,
    )
    if options.answer is not None:
        return within_own_limits(partial(_judge, question, options), options)
    try:
        return _answer_all(question, options)
    except KeyboardInterrupt:
        if options.output:
            advice = f"what is finished is in {options.output}; to go on, give the same command with --resume"
            raise KeyboardInterrupt(advice) from None
        raise


def _require_consistent(options: Namespace) -> None:
    """Raise UsageError for options that do not go together."""
    if options.output and options.junit and resolved(options.output) == resolved(options.junit):
        raise UsageError(f"{options.output}: it cannot be both the results file and the JUnit file")
    if (options.resume or options.overwrite) and not options.output:
        raise UsageError("--resume and --overwrite need --output FILE")
    if options.prune and not options.resume:
        raise UsageError("--prune needs --resume")
    if options.to and options.json:
        raise UsageError("give --json or --to, and not both")
    if options.answer is not None:
        for name in _NOT_WITH_AN_ANSWER:
            if getattr(options, name.replace("-", "_")):
                raise UsageError(f"--answer does not go with --{name}")


def _judge(question: Question, options: Namespace) -> Status:
    """Judge the player's answer of `--answer`, print the result, and return the exit status."""

    from gridproof.core.judging import judge

    inputs = CommandLineInputs(options)
    (entry,) = inputs.peek(1)
    puzzle = only_puzzle(inputs.entries, "--answer")
    result = judge(puzzle, answer_from(options.answer, puzzle), question)
    printer = JsonPrinter(ProgressLine()) if options.json else TextPrinter(ProgressLine())
    printer.add(
        puzzle, result.replace(source=options.sources[0], index=1, format=entry.format, layout=entry.layout)
    )
    return status_of(result)


def _answer_all(question: Question, options: Namespace) -> Status:
    """Answer the question about each puzzle, print the results, and return the largest exit status."""
    inputs = _QuestionInputs(options)
    if inputs.total_bytes:
        inputs.peek(_READ_AHEAD)
    # Text is laid out by whether a second puzzle comes. Records need not wait for that.
    is_batch = inputs.has_several(wait=not options.json)
    storage = None
    if options.output:
        storage = Storage(options.output, options.resume, options.overwrite, options.prune)
    status = Status.OK
    warnings: list[str] = []
    with ProgressLine(inputs, is_batch=is_batch) as progress:
        printer = _printer_for(options, progress, is_batch)
        answers = answer_all(
            inputs,
            question,
            runner_of(options, progress),
            duplicates=options.duplicates,
            no_duplicates=options.no_duplicates,
            junit=options.junit or None,
            storage=storage,
            warn=warnings.append,
        )
        with closing(answers):
            for answer in answers:
                status = max(status, _print(answer, printer, question.limits))
    for warning in warnings:
        warn(warning)
    printer.finish(inputs.reader.files_skipped)
    return status


class _QuestionInputs(CommandLineInputs):
    """Inputs that warn, once for each option, if an option does nothing for some puzzle's kind."""

    def __init__(self, options: Namespace) -> None:
        super().__init__(options, options.output, options.junit)
        self._options_to_watch = {name for name in KIND_OPTIONS if getattr(options, name)}
        self._has_warned_of_start = False

    def read(self, source: str) -> Iterator[Entry]:
        entries = super().read(source)
        return map(self._warn_of_idle_options, entries) if self._options_to_watch else entries

    def _warn_of_idle_options(self, entry: Entry) -> Entry:
        if isinstance(entry.puzzle, Puzzle):
            kind = kind_of(entry.puzzle)
            for name in sorted(self._options_to_watch - kind.options):
                warn(f"--{name} does nothing for {kind.title}, such as {entry.source}")
                self._options_to_watch.remove(name)
        return entry

    def _with_start(self, entry: Entry) -> Entry:
        """Judge `--start` by its effect, since Lights Out takes a matrix and ignores a Mudcraft map."""
        puzzle, started = entry.puzzle, super()._with_start(entry)
        if isinstance(puzzle, Puzzle) and started.puzzle is puzzle and not self._has_warned_of_start:
            warn(f"--start does nothing for {kind_of(puzzle).title}, such as {entry.source}")
            self._has_warned_of_start = True
        return started


def _printer_for(options: Namespace, progress: ProgressLine, is_batch: bool) -> Printer:
    """Choose the printer that the options ask for. Text for a batch ends with a summary."""
    if options.json:
        return JsonPrinter(progress)
    if options.to == "tournament":
        return TournamentPrinter(progress)
    if options.to:
        return PuzzlePrinter(progress, options.to, limits_of(options))
    if not is_batch:
        return TextPrinter(progress, draws=True, replays=options.replay)
    return TextPrinter(
        progress,
        lists=options.draw or not options.output,  # with a results file, the summary is enough
        draws=options.draw or options.ambiguity or options.groups or options.command == "solve",
        replays=options.replay,
        summary=Summary(options.output),
    )


def _print(answer: Answer, printer: Printer, limits: Limits) -> Status:
    """Print an answer, and return its exit status. Drawing has what is left of the puzzle's time."""
    puzzle, result = answer
    if not (printer.draws and limits.seconds):
        printer.add(puzzle, result)
        return status_of(result)
    # The watchdog's clock starts afresh, so the time already used is taken off the grace, even below 0.
    grace = _GRACE_FOR_DRAWING - min(result.seconds, limits.seconds)
    try:
        within_limits(partial(printer.add, puzzle, result), Limits(limits.seconds), grace=grace)
    except Stopped as stop:
        complain(f"{label(result)}: the drawing was cut short: {stop}")
        return max(status_of(result), Status.UNDECIDED)
    return status_of(result)
