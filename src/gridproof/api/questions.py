"""The public functions that answer questions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from os import PathLike, fspath
from typing import TypeVar, Unpack

from gridproof.api.sparing import require_no_puzzle_at
from gridproof.batch.duplicates import with_duplicates_noted
from gridproof.batch.jobs import jobs_for
from gridproof.batch.runner import in_order
from gridproof.core.budget import Budget, Stopped, as_stop, usable_cores
from gridproof.core.decide import decide
from gridproof.core.question import Command, Limits, Options, Question
from gridproof.core.registry import kind_of
from gridproof.core.result import Result, Undecided
from gridproof.core.watchdog import within_limits
from gridproof.formats.sources import Entry, Listener, read_source
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle

T = TypeVar("T")
Item = Puzzle | Mudcraft | str | PathLike[str]  # a puzzle, or a source as `load` takes it

_ONLY_FOR_SOME = {
    "grade and ambiguity are for nonograms only": ("grade", "ambiguity"),
    "groups are for Mudcraft only": ("groups",),
}


def solve(
    puzzle: Puzzle | Mudcraft, *, max: int | None = None, all: bool = False, **options: Unpack[Options]
) -> Result:
    """Find a solution; for a click puzzle, one proved shortest. `max` or `all` lists more."""
    return _answer(as_puzzle(puzzle), question_for("solve", max, all, options))


def check(
    puzzle: Puzzle | Mudcraft,
    *,
    answer: Sequence[str] | Sequence[int] | Sequence[Sequence[int]] | None = None,
    grade: bool = False,
    require: str | None = None,
    ambiguity: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Say whether the solution is unique; for a click puzzle, the shortest solution.

    `grade` rates a unique nonogram, and `ambiguity` finds the cells on which solutions differ.
    `require` is the hardest grade allowed; what falls short of it, or of `expect`, is in the result's
    `unmet`. With `answer`, row strings or clicks, judge that instead: the verdict is `solved` or `wrong`.
    """
    question = question_for("check", None, False, options).replace(
        grade=grade, require=require, ambiguity=ambiguity
    )
    if answer is None:
        return _answer(as_puzzle(puzzle), question)
    from gridproof.core.judging import judge

    return judge(as_puzzle(puzzle), answer, question).knowing(as_puzzle(puzzle))


def count(
    puzzle: Puzzle | Mudcraft, *, max: int | None = None, groups: bool = False, **options: Unpack[Options]
) -> Result:
    """Count the solutions exactly; for a click puzzle, the shortest ones. Beyond `max`, say only that.

    `groups` also lists Mudcraft's multisets of clicks, each with its number of orders. `max` then caps that
    list.
    """
    return _answer(as_puzzle(puzzle), question_for("count", max, False, options).replace(groups=groups))


def _answer(puzzle: Puzzle, question: Question) -> Result:
    result = decide(puzzle, question)
    for words, names in _ONLY_FOR_SOME.items():
        if any(getattr(question, name) and name not in kind_of(puzzle).options for name in names):
            result = result.replace(warnings=(*result.warnings, words))
    return result.knowing(puzzle)


def run_batch(
    command: Command,
    puzzles: Iterable[Item],
    *,
    max: int | None = None,
    all: bool = False,
    grade: bool = False,
    ambiguity: bool = False,
    groups: bool = False,
    require: str | None = None,
    duplicates: bool = False,
    junit: str | PathLike[str] | None = None,
    format: str | None = None,
    strict: bool = False,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """Answer "solve", "check" or "count" for many puzzles, and yield the results in input order.

    Each item is a puzzle, or a source as `load` takes it. `jobs` defaults to all the usable cores. Unreadable
    input, a limit or a worker's death spoils only the one puzzle's result.
    """
    options.setdefault("jobs", usable_cores())
    question = question_for(command, max, all, options)
    question = question.replace(grade=grade, require=require, ambiguity=ambiguity, groups=groups)
    items = [puzzles] if isinstance(puzzles, str | PathLike) else puzzles
    listener = Listener(strict=strict, limits=question.time_and_memory)
    jobs = jobs_for(entries_of(items, format, listener), question)
    done = in_order(with_duplicates_noted(jobs) if duplicates else jobs, question, scheduler)
    with closing(done), junit_adder(junit, question.time_and_memory) as add_test_case:
        for _, result in done:
            add_test_case(result)
            yield result


def junit_adder(
    path: str | PathLike[str] | None, limits: Limits
) -> AbstractContextManager[Callable[[Result], None]]:
    if path is None:
        return nullcontext(lambda result: None)
    from gridproof.display.junit import junit_file

    require_no_puzzle_at(fspath(path), "JUnit XML", limits)
    return junit_file(path)


def limited(
    work: Callable[[Budget], T],
    time_limit: float | None,
    memory_limit: float | None,
    report: Callable[[str], None] | None = None,
) -> T:
    """How a function without a verdict keeps its limits: it raises Undecided."""
    question = Question("check", time_limit=time_limit, memory_limit=memory_limit)  # it checks the numbers
    try:
        budget = Budget(question.time_limit, question.memory_limit, report=report)
        return within_limits(lambda: work(budget), time_limit, memory_limit)
    except (Stopped, MemoryError) as stop:
        raise Undecided(str(as_stop(stop)), cause=as_stop(stop).cause) from None


def question_for(command: Command, most: int | None, everything: bool, options: Options) -> Question:
    if unknown := options.keys() - Options.__optional_keys__:
        name, known = min(unknown), ", ".join(sorted(Options.__optional_keys__))
        advice = "a start belongs to the puzzle, as in MudcraftPuzzle(start=..., target=...)"
        raise TypeError(f"there is no option {name!r}; {advice if name == 'start' else f'there are {known}'}")
    if command not in ("solve", "check", "count"):
        raise ValueError(f"the command must be solve, check or count, not {command!r}")
    if everything and (most is not None or command != "solve"):
        raise ValueError("all is for solve only, and in place of max")
    if command == "check" and most is not None:
        raise ValueError("check takes no max")
    return Question(command, 1 if command == "solve" and most is None and not everything else most, **options)


def entries_of(
    items: Iterable[Item], format: str | None, listener: Listener | None = None
) -> Iterator[Entry]:
    for position, item in enumerate(items, 1):
        if isinstance(item, str | PathLike):
            yield from read_source(fspath(item), format, listener)
        else:
            kind_of(puzzle := as_puzzle(item))  # a slip in the program is raised, and is no verdict
            yield Entry(None, position, puzzle)


def listed(items: Item | Iterable[Item]) -> list[Item]:
    return [items] if isinstance(items, Puzzle | Mudcraft | str | PathLike) else list(items)


def paths_in(items: list[Item]) -> list[str]:
    return [fspath(item) for item in items if isinstance(item, str | PathLike)]
