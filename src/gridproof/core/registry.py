"""Finding a kind: a built-in one, one that this program has made, or one that an installed package offers."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gridproof.core.kind import BUILT_IN, Kind, loaded
from gridproof.core.view import View
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

ENTRY_POINT_GROUP = "gridproof.kinds"


def kind_named(name: str) -> Kind:
    """Return the kind of this name, and load it if need be.

    The name may come from any file. So it can only choose among the kinds that are installed, and is never
    taken for the name of a module.
    """
    if name in loaded:
        return loaded[name]
    if name in BUILT_IN:
        import_module(f"gridproof.kinds.{name}.kind")
        return loaded[name]
    offered = _entry_points()
    if name not in offered.names:
        names = dict.fromkeys([*BUILT_IN, *sorted(offered.names), *loaded])
        known = " or ".join(f'"{known_name}"' for known_name in names)
        raise PuzzleError(f'"kind" must be {known}, not {quoted(name)}; other kinds must be installed first')
    try:
        kind = offered[name].load()
    except Exception as error:
        raise PuzzleError(f"the kind {name!r} is installed, but cannot be loaded: {error!r}") from None
    if not isinstance(kind, Kind) or kind.name != name:
        raise PuzzleError(f"the entry point {name!r} must lead to the Kind of that name")
    return kind


def kind_of(puzzle: Puzzle) -> Kind:
    """Return the puzzle's kind. Raise TypeError if no kind has the puzzle's rules."""
    kind: Kind | None = getattr(puzzle, "_kind", None)  # making a Kind sets this on its puzzles' class
    if kind is None and getattr(puzzle, "kind", None) in BUILT_IN:
        kind = kind_named(puzzle.kind)
    # A subclass that overrides the checker, `fault_in`, may add a rule.
    # An encoder that knows nothing of an added rule would give wrong counts and minima.
    if kind is None or kind.name != puzzle.kind or type(puzzle).fault_in is not kind.model.fault_in:
        model = type(puzzle).__name__
        raise TypeError(
            f"{model} has rules of its own, so it needs its own `kind`, and Kind({model}, sat=...)"
        )
    return kind


def view_of(puzzle: Puzzle) -> View:
    """Return the view of the puzzle's kind; failing that, of the nearest kind that it extends."""
    for model in type(puzzle).__mro__:
        name = vars(model).get("kind", "")
        kind = kind_named(name) if BUILT_IN.get(name) is model else vars(model).get("_kind")
        if kind and (view := kind.view()):
            return view
    return View()


@cache
def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points  # too slow to load on every run

    return entry_points(group=ENTRY_POINT_GROUP)
