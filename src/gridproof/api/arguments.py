"""The arguments that several public functions share."""

from collections.abc import Callable, Iterable
from os import PathLike, fspath
from typing import TypedDict

from gridproof.batch.runner import Runner
from gridproof.commands.inputs import Inputs, Item
from gridproof.core.question import Command, Question
from gridproof.formats.sources import SourceReader
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle
from gridproof.system.limits import Limits
from gridproof.utilities.errors import UsageError

Path = str | PathLike[str]
OnWarning = Callable[[str], None]


class Options(TypedDict, total=False):
    """The keywords that every question takes. docs/cli.md explains the options of the same names."""

    engine: str
    solver: str | None
    cross_check: bool
    expect: bool
    jobs: int  # cores
    time_limit: float | None  # seconds
    memory_limit: float | None  # MB


def ignore(warning: str) -> None:
    """Do nothing with a warning. This is the default of `on_warning`."""


def question_for(command: Command, options: Options, most: int | None = None, all: bool = False) -> Question:
    """Make the question that a function's keywords ask. `most` is that function's `max`.

    If `most` is None, `solve` lists one solution (or every one, with `all`), and `count` counts them all.
    """
    if unknown := options.keys() - Options.__optional_keys__:
        name = min(unknown)
        if name == "start":
            advice = "a start belongs to the puzzle, as in MudcraftPuzzle(start=..., target=...)"
        else:
            advice = f"there are {', '.join(sorted(Options.__optional_keys__))}"
        raise TypeError(f"there is no option {name!r}; {advice}")
    if command not in ("solve", "check", "count"):
        raise UsageError(f"the command must be solve, check or count, not {command!r}")
    if all and (most is not None or command != "solve"):
        raise UsageError("all is for solve only, and in place of max")
    if command == "check" and most is not None:
        raise UsageError("check takes no max")
    if command == "solve" and most is None and not all:
        most = 1
    return Question(
        command,
        most,
        limits=Limits(options.get("time_limit"), options.get("memory_limit")),
        engine=options.get("engine", "auto"),
        solver=options.get("solver"),
        cross_check=options.get("cross_check", False),
        expect=options.get("expect", False),
    )


def inputs_for(
    items: Item | Iterable[Item],
    runner: Runner,
    *,
    format: str | None = None,
    layout: str | None = None,
    strict: bool = False,
    output: object = None,
) -> Inputs:
    """Make a command's inputs from a puzzle, a source, or several of these.

    `format`, `layout` and `strict` are as for `load`, and reading is held to the runner's limits.
    If `output` is a path, raise UsageError if writing there would replace one of the inputs.
    """
    listed = [items] if isinstance(items, Puzzle | Mudcraft | str | PathLike) else list(items)
    outputs = [fspath(output)] if isinstance(output, str | PathLike) else []
    return Inputs(listed, SourceReader(format, layout=layout, strict=strict, limits=runner.limits), outputs)
