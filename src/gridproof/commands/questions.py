"""`solve`, `check` and `count`: answer one question about each puzzle."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from hashlib import blake2b
from importlib import import_module
from typing import NamedTuple

from gridproof.batch.runner import Runner
from gridproof.batch.tasks import Job, Task
from gridproof.commands.inputs import Inputs
from gridproof.commands.overwrite_guard import require_no_puzzle_at
from gridproof.core.decide import decide, interrupted
from gridproof.core.faults import stop_for
from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.question import Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.formats.sources import Entry, SourceReader
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.results.entries import Answer, result_of_unread, with_origin
from gridproof.system.budget import Budget
from gridproof.system.files import resolved
from gridproof.utilities.errors import UsageError
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import plural

_LIBRARY_OF_ENGINE = {"sat": "pysat.solvers", "cpsat": "gridproof.core.cpsat_solver"}


class Storage(NamedTuple):
    """A results file, and what is to happen with the records that it has already."""

    path: str
    resume: bool = False
    overwrite: bool = False
    prune: bool = False  # whether to drop the records of puzzles that are not among the inputs


class Answering(Task[Entry, Result]):
    """The task of answering a question about an entry's puzzle."""

    def __init__(self, question: Question) -> None:
        self._question = question

    def run(self, entry: Entry, budget: Budget) -> Result:
        assert isinstance(entry.puzzle, Puzzle)
        if entry.reading_seconds:
            budget.charge(entry.reading_seconds)
        return with_origin(decide(entry.puzzle, self._question, budget), entry)

    def failed(self, entry: Entry, error: Exception, seconds: float) -> Result:
        assert isinstance(entry.puzzle, Puzzle)
        stop = stop_for(error, entry.puzzle)
        return with_origin(interrupted(entry.puzzle, self._question, stop, seconds), entry)

    def prepare(self, entry: Entry) -> None:
        """Import now the libraries that the engines would import while the puzzle's clock runs."""
        assert isinstance(entry.puzzle, Puzzle)
        kind = kind_of(entry.puzzle)
        first = kind.first_engine(self._question.engine)
        second = kind.second_opinion(first) if self._question.cross_check else None
        for engine, library in _LIBRARY_OF_ENGINE.items():
            if engine in (first, second) and engine in kind.engines:
                import_module(library)

    @property
    def is_hard_to_stop(self) -> bool:
        # gridproof's own C++ kernel stops at once, but python-sat and CP-SAT may not.
        is_by_the_kernel = HAS_KERNEL and self._question.engine in ("auto", "native")
        return self._question.cross_check or not is_by_the_kernel


def answer_one(puzzle: Puzzle, question: Question, runner: Runner) -> Result:
    """Answer the question in this process.

    Unlike a batch, this raises on an internal fault, and warns of options that do nothing for the kind.
    """
    result = decide(puzzle, question, Budget(runner.limits, runner.cores))
    options = kind_of(puzzle).options
    idle = []
    if question.grade and "grade" not in options:
        idle.append("grade is for nonograms only")
    if question.ambiguity and "ambiguity" not in options:
        idle.append(f"ambiguity does nothing for {kind_of(puzzle).title}")
    if question.groups and "groups" not in options:
        idle.append("groups are for Mudcraft only")
    return result.replace(warnings=(*result.warnings, *idle)) if idle else result


def answer_all(
    inputs: Inputs,
    question: Question,
    runner: Runner,
    *,
    duplicates: bool = False,
    no_duplicates: bool = False,
    junit: str | None = None,
    storage: Storage | None = None,
    warn: Callable[[str], None] = lambda warning: None,
) -> Generator[Answer, None, None]:
    """Answer the question about each of the inputs, and yield the answers in the order of the input.

    With `duplicates`, a result names any earlier puzzle that is the same. With `no_duplicates`, it also fails
    for that. `junit` is the path of a JUnit XML file to write, and `storage` is the results file.
    """
    entries: Iterator[Entry] = inputs.entries
    if question.expect:
        entries = map(_with_expectation_validated, entries)
    if duplicates or no_duplicates:
        entries = _with_duplicates_noted(entries, are_failures=no_duplicates)
    jobs = (_job(number, entry, question) for number, entry in enumerate(entries))

    with ExitStack() as stack:
        add_test_case = None
        if junit is not None:
            from gridproof.output.junit import junit_file

            require_no_puzzle_at(junit, "JUnit XML", inputs.reader)
            add_test_case = stack.enter_context(junit_file(junit))
        file = None
        if storage:
            from gridproof.results.file import open_results

            _require_nothing_lost(inputs, storage)
            opening = open_results(storage.path, question, resume=storage.resume, overwrite=storage.overwrite)
            file = stack.enter_context(opening)
            jobs = (file.with_stored_result(job) for job in jobs)

        batch = runner.run(
            Answering(question),
            jobs,
            has_input=inputs.entries.is_ready,
            on_arrival=file.add if file else None,
        )
        last = None
        for last in stack.enter_context(closing(batch)):
            if add_test_case:
                add_test_case(last.outcome, _advice(last.job.item, last.outcome, question))
            yield Answer(last.job.item.puzzle, last.outcome)

        if storage and file:
            if last and inputs.reader.files_skipped:
                file.note_skipped(last, inputs.reader.files_skipped)
            if storage.prune:
                file.index.drop_unmatched()
            elif unmatched := file.index.count_unmatched():
                warn(
                    f"{storage.path} also has {plural(unmatched, 'record')} "
                    "of puzzles that are not in these sources; --prune drops them"
                )


def _job(number: int, entry: Entry, question: Question) -> Job[Entry, Result]:
    """Make an entry's job. If the entry could not be read, the job has its outcome already."""
    if not isinstance(entry.puzzle, PuzzleError):
        return Job(number, entry)
    result = result_of_unread(entry, entry.puzzle)
    return Job(number, entry, result.replace(command=question.command, limits=question.recorded_limits))


def _advice(entry: Entry, result: Result, question: Question) -> list[str]:
    """Return the lines that say what to fix, if the puzzle has failed."""
    from gridproof.commands.what_to_fix import what_to_fix

    if status_of(result) is Status.NEGATIVE and isinstance(entry.puzzle, Puzzle):
        return what_to_fix(entry.puzzle, result, question)
    return []


def _with_expectation_validated(entry: Entry) -> Entry:
    """Put an error in the place of a puzzle whose `expect` is malformed."""
    from gridproof.core.standards import expectation_of

    try:
        if isinstance(entry.puzzle, Puzzle):
            expectation_of(entry.puzzle)
    except PuzzleError as error:
        return entry._replace(puzzle=error)
    return entry


def _with_duplicates_noted(entries: Iterator[Entry], are_failures: bool) -> Iterator[Entry]:
    """Set each duplicate's `duplicate_of` to the source and index of the first such puzzle."""
    first_places: dict[bytes, tuple[str | None, int]] = {}  # by a hash of the canonical form
    for entry in entries:
        if isinstance(entry.puzzle, Puzzle):
            form = repr((entry.puzzle.kind, kind_of(entry.puzzle).canonical_form(entry.puzzle)))
            key = blake2b(form.encode(), digest_size=16).digest()
            if key in first_places:
                source, position = first_places[key]
                original = FrozenDict(source=source, index=position)
                entry = entry._replace(duplicate_of=original, fails_as_duplicate=are_failures)
            else:
                first_places[key] = entry.source, entry.position
        yield entry


def _require_nothing_lost(inputs: Inputs, storage: Storage) -> None:
    """Raise UsageError if a slip in typing would cost the stored results, or a puzzle file."""
    if storage.overwrite:
        require_no_puzzle_at(storage.path, "a results file", inputs.reader)
    if not ((storage.overwrite or storage.prune) and os.path.exists(resolved(storage.path))):
        return
    reader = SourceReader(inputs.reader.format_name, layout=inputs.reader.layout, limits=inputs.reader.limits)
    for source in inputs.sources:
        if error := reader.why_missing(source):
            raise UsageError(f"{source}: {error}; {storage.path} is left as it is")
    # `why_missing` passes over standard input, which cannot be read twice, so look at its first entry.
    first, *more = inputs.peek(2, wait=False)
    if first.source == "-" and isinstance(first.puzzle, PuzzleError) and not more:
        raise UsageError(f"-: {first.puzzle}; {storage.path} is left as it is")
