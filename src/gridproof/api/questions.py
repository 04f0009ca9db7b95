"""The public functions that answer questions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike, fspath
from typing import Unpack

from gridproof.api.arguments import Options, Path, question_for
from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Inputs, Item
from gridproof.commands.questions import answer_all, answer_one
from gridproof.core.question import Command, Question
from gridproof.core.result import Result
from gridproof.formats.sources import SourceReader
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.system.limits import usable_cores


def solve(
    puzzle: Puzzle | Mudcraft, *, max: int | None = None, all: bool = False, **options: Unpack[Options]
) -> Result:
    """Find a solution; for a click puzzle, one that is proved shortest. `max` or `all` lists more.

    docs/python.md explains the `options`.
    """
    return _answer(puzzle, question_for("solve", options, max, all), options)


def check(
    puzzle: Puzzle | Mudcraft,
    *,
    answer: Sequence[str] | Sequence[int] | Sequence[Sequence[int]] | None = None,
    grade: bool = False,
    require: str | None = None,
    ambiguity: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Say whether the solution is unique; for a click puzzle, whether the shortest solution is.

    `grade` rates a unique nonogram, and `ambiguity` finds the cells on which solutions differ.
    `require` is the hardest grade allowed; what falls short of it, or of `expect`, is in the result's
    `unmet`. Given a player's `answer`, it judges that instead, and the verdict is `solved` or `wrong`.
    docs/python.md explains the `options`.
    """
    question = replace(question_for("check", options), grade=grade, require=require, ambiguity=ambiguity)
    if answer is None:
        return _answer(puzzle, question, options)
    from gridproof.core.judging import judge

    puzzle = as_puzzle(puzzle)
    return judge(puzzle, answer, question).remember_puzzle(puzzle)


def count(
    puzzle: Puzzle | Mudcraft, *, max: int | None = None, groups: bool = False, **options: Unpack[Options]
) -> Result:
    """Count the solutions exactly; for a click puzzle, the shortest ones.

    If there are more than `max`, the result says only that there are more.
    `groups` also lists Mudcraft's multisets of clicks, each with its number of orders. `max` then caps that
    list. docs/python.md explains the `options`.
    """
    return _answer(puzzle, replace(question_for("count", options, max), groups=groups), options)


def _answer(puzzle: Puzzle | Mudcraft, question: Question, options: Options) -> Result:
    puzzle = as_puzzle(puzzle)
    runner = Runner(question.limits, options.get("jobs", 1))
    return answer_one(puzzle, question, runner).remember_puzzle(puzzle)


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
    no_duplicates: bool = False,
    junit: Path | None = None,
    format: str | None = None,
    layout: str | None = None,
    strict: bool = False,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """Answer "solve", "check" or "count" for many puzzles, and yield the results in input order.

    Each item is a puzzle, or a source as `load` takes it. `jobs` defaults to all the usable cores. Unreadable
    input, a limit or a worker's death spoils only the one puzzle's result.

    With `duplicates`, a result names any earlier puzzle that is the same, and with `no_duplicates` that is
    also in its `unmet`. `junit` is the path of a JUnit XML file to write, and `scheduler` is the address of a
    Dask cluster to run on. `format`, `layout` and `strict` are as for `load`. The other keywords are those of
    `solve`, `check` and `count`.
    """
    question = question_for(command, options, max, all)
    question = replace(question, grade=grade, require=require, ambiguity=ambiguity, groups=groups)
    runner = Runner(question.limits, options.get("jobs", usable_cores()), scheduler)
    items = [puzzles] if isinstance(puzzles, str | PathLike) else puzzles
    inputs = Inputs(items, SourceReader(format, layout=layout, strict=strict, limits=question.limits))
    junit_path = None if junit is None else fspath(junit)
    answers = answer_all(
        inputs, question, runner, duplicates=duplicates, no_duplicates=no_duplicates, junit=junit_path
    )
    with closing(answers):
        for answer in answers:
            yield answer.result
