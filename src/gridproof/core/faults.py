"""Saying whose fault an unexpected exception is: gridproof's, or that of a kind from another package."""

from gridproof.core.kind import BUILT_IN, Kind, loaded
from gridproof.core.result import FAULT, InternalFault
from gridproof.models.puzzle import Puzzle
from gridproof.system.limits import Cause, Stopped, as_stop


class KindFault(InternalFault):
    """The methods of a kind contradict each other. The message tells the kind's author how."""

    def __str__(self) -> str:
        kind, problem = self.args
        return f"a fault in the kind {kind}: {problem}"


def stop_for(error: Exception, puzzle: object = None) -> Stopped:
    """Turn whatever ended the work on a puzzle into the reason and the cause of its `undecided`."""
    if isinstance(error, Stopped | MemoryError):
        return as_stop(error)
    return Stopped(describe_fault(error, puzzle), Cause.FAULT)


def describe_fault(error: BaseException, puzzle: object = None) -> str:
    """Describe an exception that no input should cause. `puzzle` is the one that was being worked on."""
    if description := fault_in_a_kind(error):
        return description
    if str(error).startswith("a fault in "):  # it is a KindFault, or has been described in a worker
        return str(error)
    message = str(error) or type(error).__name__
    if isinstance(puzzle, Puzzle) and puzzle.kind not in BUILT_IN:
        # Such as a clause that the solver refuses, or a solution that the kind's own checker rejects.
        return f"a fault in the kind {puzzle.kind}, or in gridproof: {message}"
    return f"{FAULT}: {message}"


def fault_in_a_kind(error: BaseException) -> str | None:
    """If an exception passed through the code of a kind from another package, describe it with its line."""
    from traceback import walk_tb

    innermost_first = reversed(list(walk_tb(error.__traceback__)))
    for frame, line in innermost_first:
        package = _package(frame.f_globals.get("__name__"))
        owners = [kind.name for kind in loaded.values() if package in _packages_of(kind)]
        if owners:
            place = f"{frame.f_code.co_filename}, line {line}, in {frame.f_code.co_name}"
            whose = f"the kind {owners[0]}" if len(owners) == 1 else f"a kind of the module {package}"
            return f"a fault in {whose}: {type(error).__name__}: {error} ({place})"
    return None


def _packages_of(kind: Kind) -> set[str]:
    """Return the top-level packages, other than gridproof, that hold a kind's model and encoders."""
    parts = (type(kind), kind.model, kind.sat, kind.cpsat)
    unwrapped = (getattr(part, "func", part) for part in parts if part)  # a partial belongs to functools
    return {_package(part.__module__) for part in unwrapped} - {"gridproof"}


def _package(module: object) -> str:
    return str(module).partition(".")[0]
