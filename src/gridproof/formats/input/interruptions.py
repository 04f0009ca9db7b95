"""What becomes of a puzzle if a limit of time or memory is reached while it is being read."""

from collections.abc import Callable
from typing import TypeVar

from gridproof.models.validation import PuzzleError
from gridproof.system.limits import Cause, Stopped
from gridproof.system.watchdog import Overrun

T = TypeVar("T")


class ReadingStopped(PuzzleError):
    """Stands in for a puzzle that was not read to its end. Such a puzzle is undecided, and not invalid."""

    def __init__(self, reason: str, cause: Cause | None = None) -> None:
        super().__init__(reason)
        self.cause = cause

    @classmethod
    def by(cls, limit: Stopped | Overrun) -> "ReadingStopped":
        """Return the error that says which limit stopped the reading."""
        stop = limit.stop if isinstance(limit, Overrun) else limit
        return cls(f"its reading was stopped: {stop}", stop.cause)


def attempt_within_limits(parse: Callable[..., T], *arguments: object) -> T | PuzzleError:
    """Call `parse`, and return its result or the error, so that a collection's next puzzle can still be read.

    Unlike `document.attempt`, this also catches a limit of time or memory, and returns a ReadingStopped.
    `parse` must not read from the input stream, since a read that is interrupted cannot be resumed.
    """
    try:
        return parse(*arguments)
    except PuzzleError as error:
        return error
    except (Stopped, Overrun) as limit:
        return ReadingStopped.by(limit)
