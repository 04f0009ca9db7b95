"""Finding a kind: a built-in one, one that this program has made, or one that an installed package offers."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gridproof.core.kind import BUILT_IN, Kind, loaded
from gridproof.core.view import View
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

ENTRY_POINT_GROUP = "gridproof.kinds"


def kind_named(name: str) -> Kind:
    """A name may come from any file, so it can only choose among the kinds that are there already."""
    if name in loaded:
        return loaded[name]
    if name in BUILT_IN:
        import_module(f"gridproof.kinds.{name}.kind")
        return loaded[name]
    offered = _entry_points()
    if name not in offered.names:
        known = " or ".join(
            f'"{known}"' for known in dict.fromkeys([*BUILT_IN, *sorted(offered.names), *loaded])
        )
        raise PuzzleError(f'"kind" must be {known}, not {quoted(name)}; other kinds must be installed first')
    try:
        kind = offered[name].load()
    except Exception as error:
        raise PuzzleError(f"the kind {name!r} is installed, but cannot be loaded: {error!r}") from None
    if not isinstance(kind, Kind) or kind.name != name:
        raise PuzzleError(f"the entry point {name!r} must lead to the Kind of that name")
    return kind


def kind_of(puzzle: Puzzle) -> Kind:
    kind: Kind | None = getattr(puzzle, "_kind", None)
    if kind is None and puzzle.is_built_in:
        kind = kind_named(puzzle.kind)
    # An encoder that knows nothing of an added rule would give wrong counts and minima.
    if kind is None or kind.name != puzzle.kind or type(puzzle).fault_in is not kind.model.fault_in:
        model = type(puzzle).__name__
        raise TypeError(
            f"{model} has rules of its own, so it needs its own `kind`, and Kind({model}, sat=...)"
        )
    return kind


def view_of(puzzle: Puzzle) -> View:
    """A kind that adds a rule to a built-in one looks like that one."""
    built_in = (model for model in type(puzzle).__mro__ if vars(model).get("is_built_in"))
    return next((kind_named(vars(model)["kind"]).view() for model in built_in), View())


@cache
def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points  # too slow to load on every run

    return entry_points(group=ENTRY_POINT_GROUP)
