"""Saying whose fault an unexpected exception is: gridproof's, or that of a kind from another package."""

from gridproof.core.kind import BUILT_IN, Kind, loaded
from gridproof.core.result import FAULT
from gridproof.models.puzzle import Puzzle


def fault_in_a_kind(error: BaseException) -> str | None:
    """Describe an exception that passed through another kind's code, with the innermost line of that code."""
    from traceback import walk_tb

    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        package = _package(frame.f_globals.get("__name__"))
        owners = [kind.name for kind in loaded.values() if package in _packages_of(kind)]
        if owners:
            place = f"{frame.f_code.co_filename}, line {line}, in {frame.f_code.co_name}"
            whose = f"the kind {owners[0]}" if len(owners) == 1 else f"a kind of the module {package}"
            return f"a fault in {whose}: {type(error).__name__}: {error} ({place})"
    return None


def described(error: BaseException, puzzle: object = None) -> str:
    """Describe an exception that no input should cause. `puzzle` is the one that was being worked on."""
    if description := fault_in_a_kind(error):
        return description
    message = str(error) or type(error).__name__
    if isinstance(puzzle, Puzzle) and puzzle.kind not in BUILT_IN:
        # Such as a clause that the solver refuses, or a solution that the kind's own checker rejects.
        return f"a fault in the kind {puzzle.kind}, or in gridproof: {message}"
    return f"{FAULT}: {message}"


def _packages_of(kind: Kind) -> set[str]:
    """Return the top-level packages, other than gridproof, that hold a kind's model and encoders."""
    parts = (type(kind), kind.model, kind.sat, kind.cpsat)
    unwrapped = (getattr(part, "func", part) for part in parts if part)  # a partial belongs to functools
    return {_package(part.__module__) for part in unwrapped} - {"gridproof"}


def _package(module: object) -> str:
    return str(module).partition(".")[0]
